// What all charts share: colours, axes, and the title and legend around the plot.
import type { ChartConfiguration, Scale } from 'chart.js';
import type {} from 'chartjs-chart-error-bars';
import type { Interval } from '../../record/schema.js';
import { formatTime } from '../format.js';
import type { Tone } from '../view/table.js';
import { chartFont, INK, lineHeight, QUIET_INK, textWidth, wrapped } from './text.js';

/** The types of Chart.js chart that are used. */
export type Kind = 'barWithErrorBars' | 'lineWithErrorBars';

/** A chart that is ready to render, with its size in pixels. */
export interface Drawing {
  width: number;
  height: number;
  /** Plain Chart.js, so that any other renderer can draw it too. */
  configuration: ChartConfiguration<Kind>;
}

/** What a chart says above its plot. The title states the chart's point. */
export interface Heading {
  title: string;
  subtitle: string;
}

/** An axis of values, and how its ticks are worded. */
export interface Axis {
  title: string;
  formatTick(value: number): string;
}

/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
export const COLOURS = {
  blue: '#0072b2',
  vermilion: '#d55e00',
  green: '#009e73',
  purple: '#cc79a7',
  orange: '#e69f00',
  sky: '#56b4e9',
  grey: '#8c959f',
};

export const TONE_INKS: Record<Tone, string> = {
  plain: INK,
  quiet: QUIET_INK,
  good: '#116329',
  doubt: '#8a5600',
  bad: '#b3202a',
};

export const ERROR_BARS = {
  errorBarColor: INK,
  errorBarWhiskerColor: INK,
  errorBarLineWidth: 1,
  errorBarWhiskerLineWidth: 1,
  errorBarWhiskerRatio: 0.4,
  errorBarWhiskerSize: 8,
};

export const TIME_AXIS: Axis = { title: 'time per call, log scale (less is better)', formatTick: formatTime };

export const WIDTH = 1200;
export const MARGIN = 20;
export const SMALL_PRINT = { size: 13, colour: QUIET_INK };
const LEGEND = { box: 12, gap: 16 };
/**
 * The factor on each side of an estimate at which a whisker is cut. An interval from three rounds can be wide enough to
 * squash all other bars.
 */
const WIDEST_SHOWN = 10;

export function colourOf(index: number): string {
  const colours = Object.values(COLOURS);
  return colours[index % colours.length];
}

/** Round values that enclose the data: powers of ten, or finer steps where the data span little. */
function ticksAround(least: number, most: number): number[] {
  const span = most / least;
  let mantissas = [1];
  if (span < 1.5) mantissas = [1, 1.1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9];
  else if (span < 5) mantissas = [1, 1.5, 2, 3, 5, 7];
  else if (span < 300) mantissas = [1, 2, 5];
  const values: number[] = [];
  for (let power = Math.floor(Math.log10(least)) - 1; power <= Math.ceil(Math.log10(most)) + 1; power++) {
    values.push(...mantissas.map((mantissa) => Number(`${mantissa}e${power}`)));
  }
  const first = values.findLastIndex((value) => value <= least);
  return values.slice(first, values.findIndex((value) => value >= most) + 1);
}

/** The part of an interval that an axis must reach. */
export function reachOf({ estimate, low, high }: Interval): number[] {
  return [
    Math.max(low ?? estimate, estimate / WIDEST_SHOWN),
    Math.min(high ?? estimate, estimate * WIDEST_SHOWN),
  ];
}

/** An axis, logarithmic if all values are positive. It ends at round values, or with `isTight` at the data. */
export function valueAxis({ title, formatTick }: Axis, values: readonly number[], isTight = false) {
  const axis = {
    ticks: {
      color: QUIET_INK,
      font: chartFont(SMALL_PRINT),
      maxRotation: 0,
      autoSkipPadding: 12,
      callback: (value: unknown) =>
        formatTick(Number(value)).replace(/\.0+(?!\d)|(?<=\.\d*[1-9])0+(?!\d)/, ''),
    },
    title: { display: true, text: title, color: QUIET_INK, font: chartFont(SMALL_PRINT) },
    grid: { color: '#e8eaed' },
  };
  const [least, most] = [Math.min(...values) / 1.02, Math.max(...values) * 1.02];
  if (least <= 0) return { ...axis, type: 'linear' };
  const ticks = ticksAround(least, most).filter((tick) => !isTight || (tick >= least && tick <= most));
  return {
    ...axis,
    type: 'logarithmic',
    min: isTight ? least : ticks[0],
    max: isTight ? most : ticks.at(-1),
    afterBuildTicks(scale: Scale) {
      scale.ticks = ticks.map((value) => ({ value }));
    },
  };
}

function legendLines(labels: readonly string[], width: number): number {
  let [lines, used] = [0, Number.POSITIVE_INFINITY];
  for (const label of labels) {
    const own = LEGEND.box + SMALL_PRINT.size / 2 + textWidth(label, SMALL_PRINT) + LEGEND.gap;
    [lines, used] = used + own > width ? [lines + 1, own] : [lines, used + own];
  }
  return lines;
}

/** The options for the heading and for a legend with these labels, and the height that the two take. */
export function frameOf({ title, subtitle }: Heading, legend: readonly string[], width: number) {
  const room = width - 2 * MARGIN;
  const block = (text: string, style: typeof SMALL_PRINT & { isBold?: boolean }, bottom: number) => {
    const lines = wrapped(text, style, room, 6).map((line) => line.text);
    const font = { ...chartFont(style), lineHeight: `${lineHeight(style)}px` };
    return {
      height: lines.length * lineHeight(style) + bottom,
      options: { display: true, align: 'start', text: lines, color: style.colour, font, padding: { bottom } },
    };
  };
  const head = block(title, { size: width < WIDTH ? 15 : 21, colour: INK, isBold: true }, 6);
  const subhead = block(subtitle, SMALL_PRINT, 14);
  const labels = {
    boxWidth: LEGEND.box,
    boxHeight: LEGEND.box,
    padding: LEGEND.gap,
    color: INK,
    font: chartFont(SMALL_PRINT),
  };
  return {
    height:
      2 * MARGIN + head.height + subhead.height + legendLines(legend, room) * (SMALL_PRINT.size + LEGEND.gap),
    options: {
      animation: false,
      responsive: false,
      layout: { padding: MARGIN },
      plugins: {
        title: head.options,
        subtitle: subhead.options,
        legend: { display: legend.length > 0, position: 'bottom', align: 'start', labels },
      },
    },
  };
}
