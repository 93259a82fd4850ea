// Decides how the metrics other than time stand to a gate's threshold.
import type { Comparison, Gate, OkResult, RawRun } from '../../record/schema.js';
import { anytimeInterval, ERROR_RATE, FEWEST_ROUNDS, geometricInterval } from '../../statistics/intervals.js';
import { blurred, type MetricVerdict, metricVerdictOf, pairedMetricRatios } from '../estimates.js';
import { METRICS, type Metric, readingsOf } from '../metrics.js';
import { judgeAllocation } from './allocation.js';

/**
 * A stage is settled once its 80% interval lies on one side of the threshold. In simulation, a 10% slowdown whose
 * rounds vary by 6% then passes in 1 of 100 gates, and most unchanged stages need no fifth round.
 */
export const SETTLING_ERROR_RATE = 0.2;
/** A change must show in this many processes, since the windows of one share a hash seed and addresses. */
const FEWEST_PROCESSES = 2;

/** A metric that a gate judges, with the rise that it allows. */
export interface GatedMetric extends Metric {
  percent: number;
}

/** How a metric stands on one pair of results. */
interface Judgement {
  /** `suspected` needs more rounds, and `unconfirmed` varies too much to fail. */
  finding: 'within' | 'suspected' | 'unconfirmed' | 'regression';
  /** More rounds could change the finding. */
  isOpen: boolean;
  verdict: MetricVerdict;
}

export function gatedMetrics({ metrics, gate }: Pick<RawRun, 'metrics' | 'gate'>): GatedMetric[] {
  return METRICS.flatMap((metric) => {
    const own = metric.name === 'allocation' ? gate?.allocationThresholdPercent : undefined;
    const percent = own ?? (metrics.includes(metric.name) ? gate?.thresholdPercent : undefined);
    return percent === undefined ? [] : { ...metric, percent };
  });
}

/** Judges one metric on a pair of results. Undefined where a side has no figure. */
export function judgeMetric(
  metric: GatedMetric,
  result: OkResult,
  baseline: OkResult,
  gate: Gate,
): Judgement | undefined {
  const ratios = pairedMetricRatios(metric, result, baseline);
  if (ratios.length === 0) return undefined;
  const limit = 1 + Math.max(metric.blur, metric.percent / 100);
  const proven = blurred(anytimeInterval(ratios, ERROR_RATE / gate.plannedComparisons), metric);
  const isProven = ['more', 'less'].includes(metricVerdictOf(metric, proven));
  const verdict = metricVerdictOf(metric, blurred(geometricInterval(ratios), metric), isProven);
  // The optimizer may remove an allocation in only some processes, which no t-interval allows for.
  if (metric.name === 'allocation') {
    const finding = judgeAllocation(result, baseline, metric.percent);
    return { finding, isOpen: finding === 'suspected', verdict };
  }
  const { estimate, low, high } = geometricInterval(ratios, SETTLING_ERROR_RATE);
  const processes = new Set(readingsOf(metric, result).map(({ round }) => round)).size;
  if (estimate <= limit) {
    const isUnconfirmedGain = estimate * limit < 1 && processes < FEWEST_PROCESSES;
    const isOpen = ratios.length < FEWEST_ROUNDS || Number(high) > limit || isUnconfirmedGain;
    return { finding: 'within', isOpen, verdict };
  }
  return verdict === 'more' && processes >= FEWEST_PROCESSES
    ? { finding: 'regression', isOpen: Number(low) <= limit, verdict }
    : { finding: 'suspected', isOpen: true, verdict };
}

/** The metric passes, but its interval reaches past the threshold. */
export function isMetricNotRuledOut({ name, percent, blur }: GatedMetric, row: Comparison): boolean {
  const high = row.ratios[name]?.high;
  const isJudged = row.regressedIn.includes(name) || row.findings[name] !== undefined;
  return !isJudged && high !== undefined && (high === null || high > 1 + Math.max(2 * blur, percent / 100));
}
