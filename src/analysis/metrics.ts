// A metric is a measurement of a stage other than its time. A new metric needs a name and fields in the record, an
// entry here, its words in the reports and, if it is read after the turns, a module in the agent's `METERS`.
import type { MetricName, OkResult, RawOkResult, RawRun, Sample } from '../record/schema.js';
import { mean, median } from '../statistics/averages.js';
import { FLOOR_BYTES } from './allocation.js';

/** What the engine, the analysis and the gate know of a metric. */
export interface Metric {
  name: MetricName;
  /** The field of a result, and of each sample or window, that holds the figure. */
  field: 'instructions' | 'allocatedBytes' | 'p99Ms' | 'retainedBytes' | 'setupMs';
  /** When a process reads the metric. `counting` takes processes of its own. */
  phase: 'set-up' | 'after-turns' | 'counting';
  /** The machine's noise moves the readings, so the metric gets the budget's rounds, as time does. */
  isTimed: boolean;
  /** The figure is valid for a stage that also works on other threads. */
  allowsThreads: boolean;
  /** Figures up to this size count as none. */
  floor: number;
  /** The least half-width of an interval, as a share. It covers the bias that moves all readings of a run alike. */
  blur: number;
}

/** In the order of reading. The meters of memory change V8's flags, so they follow whatever is timed. */
export const METRICS: readonly Metric[] = [
  // A set-up that does nothing takes about 0.1 ms. The blur is what `verdict.ts` allows two processes' times.
  {
    name: 'setup',
    field: 'setupMs',
    phase: 'set-up',
    isTimed: true,
    allowsThreads: true,
    floor: 0.3,
    blur: 0.02,
  },
  {
    name: 'p99',
    field: 'p99Ms',
    phase: 'after-turns',
    isTimed: true,
    allowsThreads: true,
    floor: 0,
    blur: 0.02,
  },
  // For bytes, the blur is a third of the 3% that they are calibrated to.
  {
    name: 'allocation',
    field: 'allocatedBytes',
    phase: 'after-turns',
    isTimed: false,
    allowsThreads: false,
    floor: FLOOR_BYTES,
    blur: 0.01,
  },
  {
    name: 'retained',
    field: 'retainedBytes',
    phase: 'after-turns',
    isTimed: false,
    allowsThreads: true,
    floor: FLOOR_BYTES,
    blur: 0.01,
  },
  // The blur covers what unrelated edits change in `calibrate:instructions`.
  {
    name: 'instructions',
    field: 'instructions',
    phase: 'counting',
    isTimed: false,
    allowsThreads: false,
    floor: 1,
    blur: 0.001,
  },
];

/** The metrics that a run was asked for, in the user's order. */
export function askedMetrics({ metrics }: Pick<RawRun, 'metrics'>): Metric[] {
  return metrics.flatMap((name) => METRICS.filter((metric) => metric.name === name));
}

/**
 * Whether enough processes have read the allocation that every run reports. The optimizer treats some processes
 * differently, so the figure is a median of three, which two readings that agree already give.
 */
export function isSettled({ field, blur }: Metric, samples: readonly Sample[]): boolean {
  const values = readingsOf({ field }, { samples }).map(({ value }) => value);
  return values.length > 2 || Math.abs(values[0] - values[1]) <= blur * values[0];
}

/** One value of a metric, from one process or one window. */
export interface MetricReading {
  round: number;
  calls: number;
  value: number;
}

export function readingsOf(
  { field }: Pick<Metric, 'field'>,
  { samples, windows = [] }: { samples: readonly Sample[]; windows?: RawOkResult['windows'] },
): MetricReading[] {
  const all: (Omit<MetricReading, 'value'> & Partial<Record<Metric['field'], number | null>>)[] = [
    ...samples,
    ...windows,
  ];
  return all.flatMap(({ round, calls, [field]: value }) =>
    typeof value === 'number' ? { round, calls, value } : [],
  );
}

/** The fields of a result that its warm samples and its windows give. */
type Summary = Pick<
  OkResult,
  'allocatedBytes' | 'gcShare' | 'retainedBytes' | 'p99Ms' | 'maxMs' | 'percentilesMs' | 'instructions'
>;

/** Each field is null where no process has read it. */
export function summaryOf(samples: readonly Sample[], windows: RawOkResult['windows'] = []): Summary {
  const over = (field: Exclude<keyof Summary, 'percentilesMs' | 'instructions'>) => {
    const values = samples.flatMap((sample) => sample[field] ?? []);
    return values.length > 0 ? median(values) : null;
  };
  const curves = samples.flatMap(({ percentilesMs }) => (percentilesMs ? [percentilesMs] : []));
  return {
    allocatedBytes: over('allocatedBytes'),
    gcShare: over('gcShare'),
    retainedBytes: over('retainedBytes'),
    p99Ms: over('p99Ms'),
    maxMs: over('maxMs'),
    percentilesMs: curves[0]?.map((_, level) => median(curves.map((curve) => curve[level]))) ?? null,
    instructions: windows.length > 0 ? mean(windows.map(({ instructions }) => instructions)) : null,
  };
}
