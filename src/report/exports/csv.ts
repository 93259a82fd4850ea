import { stringify } from 'csv-stringify/sync';
import { METRICS } from '../../analysis/metrics.js';
import { environmentOf, isOk, timingOf } from '../../record/lookup.js';
import { runtimeOf } from '../../record/runtimes.js';
import type { AnalysedResult, RunRecord } from '../../record/schema.js';
import { isUnchecked, UNCHECKED } from '../view/wording/marks.js';

function rowOf(run: RunRecord, result: AnalysedResult) {
  const { commit, machine, baseline } = environmentOf(run, result);
  const timed = isOk(result) ? result : undefined;
  const comparison = run.comparisons.find(
    (row) =>
      (row.kind === 'step' || row.kind === 'commit') &&
      (['suite', 'case', 'stage', 'environment'] as const).every((field) => row[field] === result[field]),
  );
  return {
    suite: result.suite,
    case: result.case,
    stage: result.stage,
    status: result.status,
    clock: timed?.clock,
    solveMs: timed?.solveMs.estimate,
    lowMs: timed?.solveMs.low,
    highMs: timed?.solveMs.high,
    setupMs: timed?.setupMs,
    firstCallMs: timed?.firstCallMs,
    peakMemoryMb: timed?.peakMemoryMb,
    nodes: timed?.counters.nodes,
    baseline: comparison?.baseline,
    speedup: comparison?.speedup.estimate,
    verdict: comparison?.verdict,
    regression: comparison && String(comparison.regression),
    message: isOk(result) ? '' : result.message,
    startedAt: run.startedAt,
    side: baseline ? 'ref' : 'working-tree',
    commit,
    cpu: machine.cpu,
    inputHash: result.inputHash,
    runtime: runtimeOf(run, result),
    timing: timingOf(run, result),
    check: timed && (isUnchecked(timed) ? UNCHECKED : 'passed'),
    warnings: timed?.warningCodes.join(' '),
    allocatedBytes: timed?.allocatedBytes,
    gcShare: timed?.gcShare,
    allocationRatio: comparison?.allocationRatio,
    maxMs: timed?.maxMs,
    ...Object.fromEntries(
      METRICS.filter(({ name }) => name !== 'allocation').flatMap(({ name, field }) => [
        [field, timed?.[field]],
        [`${name}Ratio`, comparison?.ratios[name]?.estimate],
      ]),
    ),
  };
}

/** One row per result. A string that a spreadsheet would take for a formula gets an apostrophe. */
export function csv(run: RunRecord): string {
  const rows = run.results.map((result) => rowOf(run, result));
  return stringify(rows, { header: true, escape_formulas: true, quoted_match: /[\r\n]/ });
}
