// The words for the metrics other than time, and for their changes.
import type { MetricVerdict } from '../../../analysis/estimates.js';
import type { Comparison, Interval, Measure, MetricName, OkResult } from '../../../record/schema.js';
import {
  formatBytes,
  formatChange,
  formatChangeInterval,
  formatCount,
  formatFactor,
  formatPercent,
  formatSpeedupBounds,
  formatTime,
  WIDE_INTERVAL,
} from '../../format.js';
import type { Line, Tone } from '../table.js';

/** How a metric is named and explained. */
interface MetricWords {
  noun: string;
  /** The opposite of "more". */
  less: 'fewer' | 'less';
  format(value: number): string;
  /** What the metric measures. */
  about: string;
  /** What a stage must be for the metric to have a figure. */
  needs: string;
  /** A second figure, which is shown and not compared. */
  beside?: { title: string; field: 'maxMs' };
}

export const METRIC_WORDS: Record<MetricName, MetricWords> = {
  instructions: {
    noun: 'instructions',
    less: 'fewer',
    format: formatCount,
    about: 'instructions per warm call, with the optimizer on',
    needs: 'a warm function on Node that neither waits nor uses other threads',
  },
  allocation: {
    noun: 'allocation',
    less: 'less',
    format: formatBytes,
    about: 'bytes allocated per warm call',
    needs: 'a warm function on Node, on one thread, whose memory V8 counts',
  },
  p99: {
    noun: 'p99',
    less: 'less',
    format: formatTime,
    about: 'the time within which 99 of 100 warm calls end',
    needs: 'a warm function whose call takes from 2 µs to 100 ms',
    beside: { title: 'worst call', field: 'maxMs' },
  },
  retained: {
    noun: 'retained memory',
    less: 'less',
    format: formatBytes,
    about: 'bytes that one answer keeps alive',
    needs: 'a warm function on Node that returns its answer',
  },
  setup: {
    noun: 'set-up time',
    less: 'less',
    format: formatTime,
    about: 'the time to import a stage and set it up',
    needs: 'a function, and not a command',
  },
};

const TONES: Record<MetricVerdict, Tone> = { less: 'good', more: 'bad', same: 'plain', unclear: 'doubt' };

export function nounOf(measure: Measure): string {
  return measure === 'time' ? measure : METRIC_WORDS[measure].noun;
}

export function verdictWord(name: MetricName, verdict: MetricVerdict): string {
  return verdict === 'less' ? METRIC_WORDS[name].less : verdict;
}

/** "1.20 MB ±1.0%". Empty where the stage has no figure. */
export function metricFigure(name: MetricName, { intervals }: OkResult): string {
  const interval = intervals[name];
  if (!interval) return '';
  const { estimate, low, high } = interval;
  const { format } = METRIC_WORDS[name];
  if (!low || !high) return format(estimate);
  const bounds =
    high / estimate > WIDE_INTERVAL
      ? `(${format(low)} to ${format(high)})`
      : `±${formatPercent(high / estimate)}`;
  return `${format(estimate)} ${bounds}`;
}

/** The reciprocal of an interval. It turns a ratio of costs into the speed-up that `formatChangeInterval` takes. */
export function inverse({ estimate, low, high }: Interval): Interval {
  return { estimate: 1 / estimate, low: high && 1 / high, high: low && 1 / low };
}

/** A percentage between commits, and otherwise a factor: "2.40× fewer ±0.1%". Empty where there is no ratio. */
export function ratioFigure(name: MetricName, { kind, ratios }: Comparison, withInterval = true): string {
  const ratio = ratios[name];
  if (!ratio) return '';
  const shown = withInterval ? ratio : { ...ratio, low: null, high: null };
  if (kind === 'commit') return formatChangeInterval(inverse(shown));
  const factor = formatFactor(ratio.estimate);
  const direction = factor === formatFactor(1) ? '' : verdictWord(name, ratio.estimate > 1 ? 'more' : 'less');
  return [factor, direction, formatSpeedupBounds(shown).replace(/^\d.*/, '($&)')].filter(Boolean).join(' ');
}

/** A step of a ladder, led by its verdict where the figure alone would claim too much. */
export function metricChange(name: MetricName, comparison?: Comparison): Line {
  const verdict = comparison?.verdicts[name];
  if (!comparison || !verdict) return { text: '', tone: 'plain' };
  const figure = ratioFigure(name, comparison);
  const lead = figure && (verdict === 'more' || verdict === 'less') ? '' : verdictWord(name, verdict);
  return { text: [lead, figure].filter(Boolean).join(': '), tone: TONES[verdict] };
}

/** The verdict on a change between commits. A rise that passes the gate is no alarm. */
export function metricGateVerdict(name: MetricName, { regressedIn, findings, verdicts }: Comparison): Line {
  const verdict = verdicts[name];
  if (regressedIn.includes(name)) return { text: 'REGRESSION', tone: 'bad' };
  if (findings[name] === 'suspected') return { text: 'UNDECIDED', tone: 'bad' };
  if (!verdict) return { text: 'not compared', tone: 'doubt' };
  return { text: verdictWord(name, verdict), tone: verdict === 'more' ? 'doubt' : TONES[verdict] };
}

/** What a regression is in: "+12%", "allocation +89%" or both. */
export function describeRegression({ regressedIn, speedup, ratios, allocationRatio }: Comparison): string {
  const known = { allocation: allocationRatio ? { estimate: allocationRatio } : undefined, ...ratios };
  const describe = (measure: Measure) => {
    if (measure === 'time') return formatChange(speedup.estimate);
    const ratio = known[measure];
    return `${nounOf(measure)} ${ratio ? formatChange(1 / ratio.estimate) : 'up from none'}`;
  };
  return regressedIn.map(describe).join(', ');
}
