import { isOk, ownResults, timingOf } from '../../record/lookup.js';
import { withRuntime } from '../../record/runtimes.js';
import type { OkResult, RunRecord } from '../../record/schema.js';

export const NS_PER_MS = 1e6;

/** "suite / case / stage". A slash inside a name is written as `\/`, so that different results get different names. */
function fullName(run: RunRecord, result: OkResult): string {
  const { suite, case: caseName, stage } = result;
  const path = [suite, caseName, stage].map((name) => name.replace(/[\\/]/g, '\\$&')).join(' / ');
  return (
    withRuntime(path, run, result) + (timingOf(run, result) === 'whole-process' ? ' (whole process)' : '')
  );
}

export function namedTimes(run: RunRecord): { name: string; result: OkResult }[] {
  return ownResults(run)
    .filter(isOk)
    .map((result) => ({ name: fullName(run, result), result }));
}
