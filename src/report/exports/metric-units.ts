// How the exports name and scale the metrics other than time.
import { askedMetrics } from '../../analysis/metrics.js';
import type { Interval, MetricName, OkResult, RunRecord } from '../../record/schema.js';
import { NS_PER_MS } from './named-times.js';

/** `unit` is the unit of the record's field. Bencher and Go get the record's figure times `scale`. */
const UNITS: Record<MetricName, { unit: string; bencher: string; go: string; scale: number }> = {
  instructions: { unit: 'instructions', bencher: 'instructions', go: 'instructions/op', scale: 1 },
  allocation: { unit: 'bytes', bencher: 'allocated-bytes', go: 'B/op', scale: 1 },
  retained: { unit: 'bytes', bencher: 'retained-bytes', go: 'retained-B/op', scale: 1 },
  p99: { unit: 'ms', bencher: 'p99-latency', go: 'p99-ns/op', scale: NS_PER_MS },
  setup: { unit: 'ms', bencher: 'setup-latency', go: 'setup-ns/op', scale: NS_PER_MS },
};

/** Each of a run's metrics that the result has a figure for. */
export function exportedMetrics(run: RunRecord, result: OkResult) {
  return askedMetrics(run).flatMap((metric) => {
    const interval: Interval | undefined = result.intervals[metric.name];
    return interval ? { ...metric, ...UNITS[metric.name], interval } : [];
  });
}
