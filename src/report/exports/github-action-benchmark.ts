import type { Interval, RunRecord } from '../../record/schema.js';
import { plural } from '../format.js';
import { allocates, bytesFigure } from '../view/wording/allocation.js';
import { isUnchecked, UNCHECKED, warningMark } from '../view/wording/marks.js';
import { exportedMetrics } from './metric-units.js';
import { namedTimes } from './named-times.js';

function figureOf({ estimate, low, high }: Interval) {
  return {
    value: estimate,
    range: low === null || high === null ? undefined : `± ${((high - low) / 2).toPrecision(3)}`,
  };
}

/**
 * JSON for `tool: customSmallerIsBetter`. The action divides values without reading units, so times are always in ms.
 */
export function githubActionBenchmark(run: RunRecord): string {
  const entries = namedTimes(run).flatMap(({ name, result }) => {
    const time = {
      name,
      unit: 'ms',
      ...figureOf(result.solveMs),
      extra: [
        `${result.clock} time`,
        plural(result.samples.length, 'round'),
        allocates(bytesFigure(result)),
        isUnchecked(result) && UNCHECKED,
        warningMark([result]),
      ]
        .filter(Boolean)
        .join(', '),
    };
    const metrics = exportedMetrics(run, result).map((metric) => ({
      name: `${name} (${metric.name})`,
      unit: metric.unit,
      ...figureOf(metric.interval),
    }));
    return [time, ...metrics];
  });
  return `${JSON.stringify(entries, null, 1)}\n`;
}
