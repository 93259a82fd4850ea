// Whether two versions of a stage differ, for `history` and `watch`. Both commands check after every round.

import { sidesOf } from '../../record/lookup.js';
import type { Comparison, Measure, OkResult, RunRecord } from '../../record/schema.js';
import { anytimeInterval, ERROR_RATE, FEWEST_ROUNDS, geometricInterval } from '../../statistics/intervals.js';
import { pairedRatios } from '../compare.js';
import { pairedMetricRatios } from '../estimates.js';
import { METRICS } from '../metrics.js';
import { verdictOf } from '../verdict.js';
import { SETTLING_ERROR_RATE } from './metric-decision.js';

/**
 * The error rate of the test that confirms a change. A change is first suspected and then tested on new rounds, so the
 * few tests in a range of commits together stay under 5%.
 */
const CONFIRMING_ERROR_RATE = 0.02;
/** A change is suspected from this share of the threshold, since one that is just past it may be measured as less. */
const SUSPECTED_SHARE = 0.75;

/** The later version's figure over the earlier one's, in each round that both have. */
export function costRatios(measure: Measure, later: OkResult, earlier: OkResult): number[] {
  const metric = METRICS.find(({ name }) => name === measure);
  return metric ? pairedMetricRatios(metric, later, earlier) : pairedRatios(earlier, later);
}

/** What some rounds say of a change. `isOpen` means that more rounds could say otherwise. */
export interface Standing {
  isChange: boolean;
  isOpen: boolean;
}

function sizesOf(ratios: readonly number[]) {
  const { estimate, low, high } = geometricInterval(ratios, SETTLING_ERROR_RATE);
  const [size, halfWidth] = [Math.abs(Math.log(estimate)), Math.log(Number(high) / estimate)];
  return low === null
    ? { size, least: 0, most: Number.POSITIVE_INFINITY }
    : { size, least: size - halfWidth, most: size + halfWidth };
}

export function isSuspectedRatio(ratio: number, percent: number): boolean {
  return Math.abs(Math.log(ratio)) > SUSPECTED_SHARE * Math.log1p(percent / 100);
}

/** Whether the commits between two samples are worth a search. */
export function suspicionOf(ratios: readonly number[], percent: number): Standing {
  const { least, most } = sizesOf(ratios);
  const limit = Math.log1p(percent / 100);
  const isChange = most > limit && isSuspectedRatio(geometricInterval(ratios).estimate, percent);
  return { isChange, isOpen: most > limit && least < SUSPECTED_SHARE * limit };
}

/** Whether a change is confirmed: past the threshold, and significant by an anytime-valid test. */
export function confirmationOf(ratios: readonly number[], percent: number): Standing {
  const { size, least, most } = sizesOf(ratios);
  const limit = Math.log1p(percent / 100);
  const { low, high } = anytimeInterval(ratios, CONFIRMING_ERROR_RATE);
  const isReal = low !== null && high !== null && (low > 1 || high < 1);
  return { isChange: isReal && size > limit, isOpen: most > limit && !(isReal && least > limit) };
}

/** A ladder of attempts, with intervals that hold whenever the user stops. Each attempt's steps share the 5%. */
export function withAnytimeIntervals(record: RunRecord): RunRecord {
  const comparisons = record.comparisons.map((row): Comparison => {
    const [baseline, result] = sidesOf(record, row);
    const ratios = result.warm && baseline.warm ? pairedRatios(result, baseline) : [];
    if (ratios.length < FEWEST_ROUNDS) return row;
    const steps = record.comparisons.filter(({ kind, stage }) => kind === 'step' && stage === row.stage);
    const speedup = anytimeInterval(ratios, ERROR_RATE / Math.max(1, steps.length));
    return { ...row, speedup, verdict: verdictOf(speedup), settlingBudgetSeconds: undefined };
  });
  return { ...record, comparisons };
}
