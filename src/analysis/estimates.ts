// The intervals, ratios and verdicts of the metrics other than time. All metrics share these rules.
import type { Comparison, Interval, MetricName, OkResult } from '../record/schema.js';
import { mean } from '../statistics/averages.js';
import { geometricInterval } from '../statistics/intervals.js';
import { type Metric, type MetricReading, readingsOf } from './metrics.js';

/** How a figure stands to its baseline's. */
export type MetricVerdict = NonNullable<Comparison['verdicts'][MetricName]>;

/** Figures are the `same` if their interval lies within this share: 5% as for time, or the finest usual threshold. */
const SAME_WITHIN = { timed: 0.05, counted: 0.015 };

/** Widens an interval to the metric's blur. */
export function blurred({ estimate, low, high }: Interval, { blur }: Metric): Interval {
  if (low === null || high === null) return { estimate, low, high };
  return { estimate, low: Math.min(low, estimate / (1 + blur)), high: Math.max(high, estimate * (1 + blur)) };
}

/**
 * One ratio per pair of values. Windows are summed, or a rare collection would count for less than it costs. So their
 * ratios are linearized around the ratio of the sums (the delta method), which becomes their geometric mean.
 */
export function ratiosOfPairs(
  { phase }: Pick<Metric, 'phase'>,
  pairs: readonly (readonly number[])[],
): number[] {
  if (phase !== 'counting') return pairs.map(([own, base]) => own / base);
  const [ownMean, baseMean] = [0, 1].map((side) => mean(pairs.map((pair) => pair[side])));
  return pairs.map(([own, base]) => (ownMean / baseMean) * Math.exp(own / ownMean - base / baseMean));
}

/**
 * Pairs two results' readings. Samples pair by round. Windows pair by position, and the shorter list is repeated, since
 * a ladder's stages have different numbers of windows.
 */
function pairsOf({ phase }: Metric, own: MetricReading[], base: MetricReading[]): MetricReading[][] {
  if (phase !== 'counting')
    return own.flatMap((one) => base.filter(({ round }) => round === one.round).map((other) => [one, other]));
  const length = own.length > 0 && base.length > 0 ? Math.max(own.length, base.length) : 0;
  return Array.from({ length }, (_, index) => [own[index % own.length], base[index % base.length]]);
}

/** The stage's value over the baseline's, for each pair of readings. */
export function pairedMetricRatios(metric: Metric, result: OkResult, baseline: OkResult): number[] {
  if (!result.warm || !baseline.warm) return [];
  const pairs = pairsOf(metric, readingsOf(metric, result), readingsOf(metric, baseline));
  return ratiosOfPairs(
    metric,
    pairs.map((pair) => pair.map(({ value }) => Math.max(metric.floor, value))),
  );
}

/** The interval of each metric that a result has a figure for. Its estimate is the result's own field. */
export function intervalsOf(
  metrics: readonly Metric[],
  result: Omit<OkResult, 'intervals'>,
  errorRate: number,
): OkResult['intervals'] {
  const entries = metrics.flatMap((metric) => {
    const estimate = result[metric.field];
    if (estimate === null) return [];
    const pairs = readingsOf(metric, result).map(({ value }) => [Math.max(metric.floor, value), 1]);
    const spread = blurred(geometricInterval(ratiosOfPairs(metric, pairs), errorRate), metric);
    const bound = (value: number | null) => value && (estimate * value) / spread.estimate;
    return [[metric.name, { estimate, low: bound(spread.low), high: bound(spread.high) }]];
  });
  return Object.fromEntries(entries);
}

/** Where a difference may not be claimed, the verdict is `same` or `unclear`. */
export function metricVerdictOf(
  { isTimed }: Metric,
  { low, high }: Interval,
  mayDiffer = true,
): MetricVerdict {
  if (low === null || high === null) return 'unclear';
  if (mayDiffer && low > 1) return 'more';
  if (mayDiffer && high < 1) return 'less';
  const within = 1 + (isTimed ? SAME_WITHIN.timed : SAME_WITHIN.counted);
  return low >= 1 / within && high <= within ? 'same' : 'unclear';
}

export function compareMetrics(
  metrics: readonly Metric[],
  result: OkResult,
  baseline: OkResult,
  errorRate: number,
): Pick<Comparison, 'ratios' | 'verdicts'> {
  const compared: Pick<Comparison, 'ratios' | 'verdicts'> = { ratios: {}, verdicts: {} };
  for (const metric of metrics) {
    const ratios = pairedMetricRatios(metric, result, baseline);
    if (ratios.length === 0) continue;
    const ratio = blurred(geometricInterval(ratios, errorRate), metric);
    compared.verdicts[metric.name] = metricVerdictOf(metric, ratio);
    if ([result, baseline].every((side) => Number(side[metric.field]) > metric.floor))
      compared.ratios[metric.name] = ratio;
  }
  return compared;
}

/** Whether a change is shown to save instructions and to cost time, or the other way round. */
export function countOpposesTime({ verdict, verdicts: { instructions } }: Comparison): boolean {
  return (
    (verdict === 'faster' && instructions === 'more') || (verdict === 'slower' && instructions === 'less')
  );
}
