import type { HotFunction, Profile } from '../record/schema.js';

/** A function's own time per call of its stage, in two stages. Null where a stage does not have it. */
interface FunctionChange {
  name: string;
  beforeMs: number | null;
  afterMs: number | null;
  savedMs: number;
}

/** The name by which a function is matched across stages, which share function names but not files or lines. */
function nameOf({ name, file, line }: HotFunction): string {
  return name === '(anonymous)' ? `${name} ${file.split('/').at(-1)}:${line}` : name;
}

function timesByName({ functions, profiledMs }: Profile): Map<string, number> {
  const times = new Map<string, number>();
  for (const each of functions)
    times.set(nameOf(each), (times.get(nameOf(each)) ?? 0) + each.selfShare * profiledMs);
  return times;
}

/** The largest changes first. */
export function functionChanges(before: Profile, after: Profile): FunctionChange[] {
  const [was, is] = [before, after].map(timesByName);
  return [...new Set([...was.keys(), ...is.keys()])]
    .map((name) => ({
      name,
      beforeMs: was.get(name) ?? null,
      afterMs: is.get(name) ?? null,
      savedMs: (was.get(name) ?? 0) - (is.get(name) ?? 0),
    }))
    .filter(({ savedMs }) => savedMs !== 0)
    .sort((a, b) => Math.abs(b.savedMs) - Math.abs(a.savedMs));
}
