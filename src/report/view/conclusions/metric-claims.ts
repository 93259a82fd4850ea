// What the metrics other than time add to a summary.
import { gatedMetrics, isMetricNotRuledOut } from '../../../analysis/gate/metric-decision.js';
import type { Comparison, MetricName, RunRecord } from '../../../record/schema.js';
import { firstFew, listOf, plural } from '../../format.js';
import type { Ladder } from '../ladder.js';
import { METRIC_WORDS, metricChange, nounOf, ratioFigure, verdictWord } from '../wording/metrics.js';

/** "1 more, 9 same". */
export function countMetricVerdicts(name: MetricName, comparisons: readonly Comparison[]): string {
  return (['less', 'more', 'same', 'unclear'] as const)
    .flatMap((verdict) => {
      const count = comparisons.filter(({ verdicts }) => verdicts[name] === verdict).length;
      return count > 0 ? `${count} ${verdictWord(name, verdict)}` : [];
    })
    .join(', ');
}

/**
 * A metric's claim in a summary. A gate counts its verdicts. A run sets the stage with the lowest figure on the last
 * case against the first stage.
 */
export function metricClaim(name: MetricName, { gate }: RunRecord, { comparisons }: Ladder): string[] {
  const known = comparisons.filter(({ kind, verdicts }) => verdicts[name] && (gate || kind === 'first'));
  if (known.length === 0) return [];
  if (gate) return [`${nounOf(name)}: ${countMetricVerdicts(name, known)}`];
  const figure = ({ sides }: (typeof known)[number]) => Number(sides[1].intervals[name]?.estimate);
  const [best] = known.filter((row) => row.case === known.at(-1)?.case).sort((a, b) => figure(a) - figure(b));
  return [`${nounOf(name)} of ${best.stage} against ${best.baseline}, ${metricChange(name, best).text}`];
}

/** A gate's thresholds and their metrics: "of over 5% in time and p99". */
export function describeLimits(record: RunRecord, percent: number): string {
  const metrics = gatedMetrics(record).filter(({ name }) =>
    record.comparisons.some((row) => row.verdicts[name] ?? (name === 'allocation' && row.allocationRatio)),
  );
  const own = metrics.filter((metric) => !record.metrics.includes(metric.name) || metric.percent !== percent);
  const shared = record.metrics.filter((name) => !own.some((metric) => metric.name === name));
  if (own.length === 0 && shared.join() === 'time') return `of over ${percent}%`;
  const limits = [
    ...(shared.length > 0 ? [`${percent}% in ${listOf(shared.map(nounOf))}`] : []),
    ...own.map((metric) => `${metric.percent}% in ${nounOf(metric.name)}`),
  ];
  return `of over ${limits.join(' or ')}`;
}

/** The sentences of a gate's headline about its metrics, beside the regressions. */
export function metricRemarks(record: RunRecord, nameOf: (row: Comparison) => string): string[] {
  return gatedMetrics(record)
    .filter(({ name }) => record.metrics.includes(name))
    .flatMap((metric) => {
      const { name } = metric;
      const { noun, needs } = METRIC_WORDS[name];
      const rows = record.comparisons.filter(({ regressedIn }) => !regressedIn.includes(name));
      const list = (title: string, test: (row: Comparison) => boolean, withInterval = false) => {
        const named = rows
          .filter(test)
          .map((row) => `${nameOf(row)} (${ratioFigure(name, row, withInterval) || 'from or to none'})`);
        return named.length > 0 ? [`${title}: ${firstFew(named)}.`] : [];
      };
      const missing = rows.filter(({ verdicts }) => !verdicts[name]);
      return [
        ...list(
          `Past the threshold in ${noun}, but too noisy to confirm`,
          (row) => name in row.findings,
          true,
        ),
        ...list(
          `Higher in ${noun}, within the threshold`,
          (row) => row.verdicts[name] === 'more' && !(name in row.findings),
        ),
        ...list(`Lower in ${noun}`, (row) => row.verdicts[name] === 'less'),
        ...list(`Not settled in ${noun}`, (row) => isMetricNotRuledOut(metric, row), true),
        ...(missing.length > 0
          ? [
              `No figure for ${noun} in ${plural(missing.length, 'comparison')} (${firstFew(missing.map(nameOf))}): that needs ${needs}.`,
            ]
          : []),
      ];
    });
}
