import type { Environment } from '../record/schema.js';

export function droppedFlagsIn(environments: readonly Environment[]): string[] {
  return [...new Set(environments.flatMap(({ settings }) => settings.droppedFlags))];
}

/** The note on Node flags that stagebench was started with but its stages were not, if there are any. */
export function describeDroppedFlags(flags: readonly string[]): string[] {
  if (flags.length === 0) return [];
  return [
    `The stages ran without ${flags.join(' ')}. To measure with a flag, give it in --runtime "node FLAG".`,
  ];
}
