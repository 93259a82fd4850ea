import type { Interval, RunRecord } from '../../record/schema.js';
import { isUnchecked, UNCHECKED } from '../view/wording/marks.js';
import { exportedMetrics } from './metric-units.js';
import { NS_PER_MS, namedTimes } from './named-times.js';

function measureOf({ estimate, low, high }: Interval, scale: number) {
  const scaled = (value: number | null) => (value === null ? undefined : value * scale);
  return { value: scaled(estimate), lower_value: scaled(low), upper_value: scaled(high) };
}

/** Bencher Metric Format in version 1, whose latency is in nanoseconds. */
export function bencher(run: RunRecord): string {
  const entries = namedTimes(run).map(({ name, result }) => {
    const metrics = exportedMetrics(run, result).map((metric) => [
      metric.bencher,
      measureOf(metric.interval, metric.scale),
    ]);
    // The format has no place for a remark.
    const label = isUnchecked(result) ? `${name} (${UNCHECKED})` : name;
    const bytes = typeof result.allocatedBytes === 'number' ? { value: result.allocatedBytes } : undefined;
    const measures = {
      latency: measureOf(result.solveMs, NS_PER_MS),
      'allocated-bytes': bytes,
      ...Object.fromEntries(metrics),
    };
    return [label, [{ measures }]];
  });
  return `${JSON.stringify(Object.fromEntries(entries), null, 1)}\n`;
}
