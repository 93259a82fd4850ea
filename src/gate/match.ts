import type { Gate, Unmatched } from '../record/schema.js';
import type { SuiteOutline } from '../suite/outline.js';

/** How the suites of the two sides correspond. */
interface Match {
  unmatched: Unmatched[];
  /** The number of comparisons: the stages on both sides, times their cases. */
  pairs: number;
}

function lacking<Item extends { name: string }>(items: readonly Item[], others: readonly Item[]): string[] {
  return items.map(({ name }) => name).filter((name) => !others.some((other) => other.name === name));
}

/** Suites and stages are matched by name, never by position. */
export function matchSuites(own: readonly SuiteOutline[], atRef: readonly SuiteOutline[]): Match {
  const unmatched: Unmatched[] = [
    ...lacking(own, atRef).map((suite) => ({ suite, only: 'working-tree' as const })),
    ...lacking(atRef, own).map((suite) => ({ suite, only: 'ref' as const })),
  ];
  let pairs = 0;
  for (const { name: suite, stages, cases } of own) {
    const namesake = atRef.find(({ name }) => name === suite);
    if (!namesake) continue;
    const added = lacking(stages, namesake.stages);
    unmatched.push(
      ...added.map((stage) => ({ suite, stage, only: 'working-tree' as const })),
      ...lacking(namesake.stages, stages).map((stage) => ({ suite, stage, only: 'ref' as const })),
    );
    pairs += (stages.length - added.length) * cases.length;
  }
  return { unmatched, pairs };
}

/** One sentence for each suite or stage that is not compared. */
export function describeUnmatched({ unmatched, ref, to }: Gate): string[] {
  return unmatched.map(({ suite, stage, only, reason }) => {
    const what = stage === undefined ? `Suite ${suite}` : `Stage ${stage} of ${suite}`;
    if (reason)
      return `${what} is not compared. ${reason}. If it needs a build, give the command with --build.`;
    const side = only === 'ref' ? ref : to;
    return `${what} exists only ${side === undefined ? 'in the working tree' : `at ${side}`}, and is not compared.`;
  });
}
