import { groupBy } from '../group-by.js';
import { isFailed, isOk, ownResults } from '../record/lookup.js';
import { runtimeOf } from '../record/runtimes.js';
import type { AnalysedResult, RunRecord } from '../record/schema.js';

/** How a run or a gate went. */
export type RunStatus = 'passed' | 'failed' | 'incomplete' | 'nothing-compared' | 'undecided';

/** In a gate: for each stage that could not be compared although both sides have it, the result that is the cause. */
export function undecidedIn(record: RunRecord): AnalysedResult[] {
  const sides = groupBy(record.gate ? record.results : [], (result) =>
    JSON.stringify([result.suite, result.case, result.stage, runtimeOf(record, result)]),
  );
  return sides.flatMap(
    (both) =>
      both.findLast(lacksFile) ??
      (both.length > 1 && both.every(isOk)
        ? both.findLast(({ warm, comparable }) => !warm || !comparable)
        : undefined) ??
      [],
  );
}

function lacksFile(result: AnalysedResult): boolean {
  return isFailed(result) && !!result.lacksFile;
}

/** The failures that fail a run. A file that a checkout lacks is not the stage's fault, and does not count. */
export function failuresIn(record: RunRecord): AnalysedResult[] {
  return ownResults(record).filter((result) => isFailed(result) && !lacksFile(result));
}

/** How a run went. A failure at the ref alone does not count. */
export function statusOf(record: RunRecord): RunStatus {
  const { gate, shard, merged, complete, comparisons } = record;
  if (failuresIn(record).length > 0 || comparisons.some(({ regression }) => regression)) return 'failed';
  if (!complete || (merged && merged.missing.length + merged.doubled.length > 0)) return 'incomplete';
  if (undecidedIn(record).length > 0 || comparisons.some(({ undecided }) => undecided)) return 'undecided';
  // One shard may hold no comparison, so only the merged record can say that nothing was compared.
  return gate && comparisons.length === 0 && (shard?.count ?? 1) === 1 ? 'nothing-compared' : 'passed';
}
