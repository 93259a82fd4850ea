// A chart of times, with a line per stage.
import type { ChartConfiguration } from 'chart.js';
import { isOk } from '../../record/lookup.js';
import type { AnalysedResult, Interval, StageEntry } from '../../record/schema.js';
import { shortenerOf } from '../format.js';
import { timeLabel } from '../view/case-view.js';
import { warningMark } from '../view/wording/marks.js';
import {
  type Axis,
  colourOf,
  type Drawing,
  ERROR_BARS,
  frameOf,
  type Heading,
  type Kind,
  reachOf,
  TIME_AXIS,
  valueAxis,
} from './frame.js';
import { INK } from './text.js';

const POINT_STYLES = ['circle', 'rect', 'triangle', 'rectRot', 'crossRot'];
const RING_STYLES = ['circle', 'rect', 'triangle', 'rectRot', 'rectRounded'];
const LONGEST_NAME = 40;
const PLOT_HEIGHT = { least: 340, most: 460 };

/** A point of a line. Its height is `value` if given, or else the result's time. */
interface LinePoint {
  x: number;
  result?: AnalysedResult;
  value?: number;
}

/** A stage's results along the horizontal axis. The line has a gap where a result has no time. */
interface StageLine {
  stage: StageEntry;
  points: LinePoint[];
}

/** The content of a chart of lines. */
interface LineChart extends Heading {
  lines: StageLine[];
  /** The Chart.js options of the horizontal axis. */
  xAxis: object;
  /** The vertical axis, for values that are not times. */
  yAxis?: Axis;
  /** Points to draw a ring around. `ms` is the height, in the unit of the vertical axis. */
  rings?: { label: string; x: number; ms: number }[];
}

function intervalAt({ result, value }: LinePoint): Interval | undefined {
  if (value !== undefined) return { estimate: value, low: null, high: null };
  return result && isOk(result) ? result.solveMs : undefined;
}

function timedOf({ points }: StageLine) {
  return points.flatMap(({ result }) => (result && isOk(result) ? result : []));
}

/** The labels and warnings of all of a line's times. They go into the legend, since a line has no text beside it. */
function marksOf(line: StageLine): string {
  const labels = new Set(timedOf(line).map((result) => timeLabel(line.stage, result)));
  const marks = [line.stage.peer && 'peer', ...labels, warningMark(timedOf(line))].filter(Boolean);
  return marks.length > 0 ? ` (${marks.join(', ')})` : '';
}

export function drawLines(
  { title, subtitle, lines, xAxis, yAxis, rings = [] }: LineChart,
  width: number,
): Drawing {
  const labelOf = shortenerOf(
    lines.map(({ stage }) => stage.name),
    LONGEST_NAME,
  );
  const datasets = [
    ...lines.map((line, index) => ({
      ...ERROR_BARS,
      label: labelOf(line.stage.name) + marksOf(line),
      data: line.points.map((point) => {
        const time = intervalAt(point);
        return {
          x: point.x,
          y: time?.estimate ?? Number.NaN,
          yMin: time?.low ?? Number.NaN,
          yMax: time?.high ?? Number.NaN,
        };
      }),
      borderColor: colourOf(index),
      backgroundColor: colourOf(index),
      borderWidth: 2,
      borderDash: line.stage.peer ? [6, 4] : [],
      // Lines differ in their points as well as their colours.
      pointStyle: POINT_STYLES[index % POINT_STYLES.length],
      radius: 4,
    })),
    ...rings.map(({ label, x, ms }, index) => ({
      label,
      data: [{ x, y: ms, yMin: Number.NaN, yMax: Number.NaN }],
      borderColor: INK,
      backgroundColor: 'transparent',
      borderWidth: 2,
      pointStyle: RING_STYLES[index % RING_STYLES.length],
      radius: 11,
    })),
  ];

  const times = lines.flatMap(({ points }) => points.flatMap((point) => intervalAt(point) ?? []));
  const whiskers = times.some(({ low }) => low !== null) ? ' Whiskers are 95% intervals.' : '';
  const heading = {
    title,
    subtitle: yAxis ? subtitle : `${subtitle} Warm CPU time unless marked.${whiskers}`,
  };
  const frame = frameOf(
    heading,
    datasets.map(({ label }) => label),
    width,
  );
  Object.assign(frame.options.plugins.legend.labels, { usePointStyle: true });
  const configuration = {
    type: 'lineWithErrorBars',
    data: { datasets },
    options: {
      ...frame.options,
      scales: { x: xAxis, y: valueAxis(yAxis ?? TIME_AXIS, times.flatMap(reachOf)) },
    },
  } as ChartConfiguration<Kind>;
  const plotHeight = Math.min(PLOT_HEIGHT.most, Math.max(PLOT_HEIGHT.least, width / 2));
  return { width, height: frame.height + plotHeight, configuration };
}
