// Charts of the metrics other than time: one case's figures or changes, and the distribution of its single calls.
import { PERCENTILES } from '../../record/limits.js';
import { isOk } from '../../record/lookup.js';
import type { MetricName, OkResult, StageEntry } from '../../record/schema.js';
import { formatChange, formatTime, shortened } from '../format.js';
import { type CaseView, isTimed, stageLabel } from '../view/case-view.js';
import { countMetricVerdicts } from '../view/conclusions/metric-claims.js';
import { warningMark, withUnchecked } from '../view/wording/marks.js';
import {
  METRIC_WORDS,
  metricChange,
  metricFigure,
  metricGateVerdict,
  ratioFigure,
} from '../view/wording/metrics.js';
import { type Bar, drawBars } from './bars.js';
import { COLOURS, type Drawing, valueAxis } from './frame.js';
import { drawLines } from './lines.js';

const VERDICT_COLOURS = {
  less: COLOURS.green,
  more: COLOURS.vermilion,
  same: COLOURS.grey,
  unclear: COLOURS.grey,
};

function subtitleOf(name: MetricName, { rows }: CaseView): string {
  const { about } = METRIC_WORDS[name];
  return withUnchecked(
    `${about[0].toUpperCase()}${about.slice(1)}.`,
    rows.map(({ result }) => result),
  );
}

/** The rows whose figure can stand on a log scale. */
export function rowsWithBar(name: MetricName, { rows }: CaseView) {
  return rows.filter(isTimed).filter(({ result }) => result.intervals[name]?.estimate);
}

export function drawMetric(title: string, name: MetricName, view: CaseView): Drawing {
  const { noun, format } = METRIC_WORDS[name];
  const figures = view.rows.filter(isTimed).flatMap(({ result }) => result.intervals[name]?.estimate ?? []);
  const bars = view.rows.filter(isTimed).map(
    ({ stage, result, step }): Bar => ({
      name: stageLabel(stage),
      colour: stage.peer ? COLOURS.orange : COLOURS.blue,
      value: result.intervals[name]?.estimate ? result.intervals[name] : undefined,
      figure: { text: metricFigure(name, result) || 'no figure', tone: 'plain' },
      remarks: [metricChange(name, step), { text: warningMark([result]), tone: 'doubt' }],
    }),
  );
  return drawBars({
    title: `${title}: ${noun} from ${format(Math.min(...figures))} to ${format(Math.max(...figures))}`,
    subtitle: subtitleOf(name, view),
    bars,
    axis: { title: `${noun}, log scale (less is better)`, formatTick: format },
  });
}

export function drawMetricChanges(title: string, name: MetricName, view: CaseView): Drawing {
  const { noun } = METRIC_WORDS[name];
  const bars = view.comparisons.map((row): Bar => {
    const { text, tone } = metricGateVerdict(name, row);
    return {
      name: row.stage,
      colour: VERDICT_COLOURS[row.verdicts[name] ?? 'unclear'],
      value: row.ratios[name],
      figure: { text: [ratioFigure(name, row), text].filter(Boolean).join(', '), tone },
    };
  });
  return drawBars({
    title: `${title}: ${noun} against the ref, ${countMetricVerdicts(name, view.comparisons)}`,
    subtitle: subtitleOf(name, view),
    bars,
    axis: {
      title: `change in ${noun}, log scale (right is more)`,
      formatTick: (ratio) => (ratio === 1 ? '0%' : formatChange(1 / ratio)),
    },
    base: 1,
  });
}

/** A case's results that have percentiles of single calls. In a gate, the ref's results are included. */
export function distributionsOf({ rows, atRef }: CaseView): { stage: StageEntry; result: OkResult }[] {
  return rows
    .filter(isTimed)
    .flatMap(({ stage, result }) => [
      ...atRef
        .filter(isOk)
        .filter((other) => other.stage === stage.name)
        .map((other) => ({ stage: { ...stage, name: `${stage.name} at the ref` }, result: other })),
      { stage, result },
    ])
    .filter(({ result }) => result.percentilesMs);
}

/** Percentiles of single calls. The axis spaces 90%, 99% and 99.9% evenly, to give the tail most of the room. */
export function drawDistribution(title: string, view: CaseView, width: number): Drawing {
  const all = distributionsOf(view);
  const places = PERCENTILES.map((share) => 1 / (1 - share));
  const worstPlace = 1000;
  const lines = all.map(({ stage, result }) => ({
    stage,
    points: [...(result.percentilesMs ?? []), Number(result.maxMs)].map((ms, index) => ({
      x: places[index] ?? worstPlace,
      result,
      value: ms,
    })),
  }));
  const [worst] = all.toSorted((a, b) => Number(b.result.maxMs) - Number(a.result.maxMs));
  const formatTick = (place: number) =>
    place >= worstPlace ? 'worst' : `${Number((100 - 100 / place).toFixed(1))}%`;
  return drawLines(
    {
      title: `${title}: ${shortened(worst.stage.name)} has the worst call, at ${formatTime(Number(worst.result.maxMs))}`,
      subtitle: 'The time within which each share of single calls ends.',
      lines,
      xAxis: valueAxis({ title: 'share of calls', formatTick }, [places[0], 1.1 * worstPlace], true),
    },
    width,
  );
}
