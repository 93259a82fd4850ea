// A chart of horizontal bars. Each row has its name at the left, and its figure as text at the right.
import type { Chart, ChartConfiguration, Plugin, Scale } from 'chart.js';
import type { Interval } from '../../record/schema.js';
import { sum } from '../../statistics/averages.js';
import { shortenerOf } from '../format.js';
import type { Line } from '../view/table.js';
import { WARNING_SIGN } from '../view/wording/marks.js';
import {
  type Axis,
  type Drawing,
  ERROR_BARS,
  frameOf,
  type Heading,
  type Kind,
  MARGIN,
  reachOf,
  SMALL_PRINT,
  TONE_INKS,
  valueAxis,
  WIDTH,
} from './frame.js';
import { canvasFont, INK, lineHeight, type TextLine, textWidth, wrapped } from './text.js';

const NAME = { size: 14, colour: INK, isBold: true };
const FIGURE = { size: 14, colour: INK };
const WIDEST = { names: 270, figures: 300 };
const LONGEST_NAME = 80;
const GAP = 14;
const BAR_THICKNESS = 18;
const AXIS_HEIGHT = 58;

/** One row of the chart. A row without a `value` has text but no bar. */
export interface Bar {
  name: string;
  /** Small print below the name. */
  note?: string;
  /** Small print above the bar. */
  caption?: string;
  value?: Interval;
  colour: string;
  /** The bar is pale up to this value. */
  paleUpTo?: number;
  /** A label at the bar's end. */
  tip?: Line;
  figure: Line;
  /** Small print below the figure. */
  remarks?: Line[];
}

/** The content of a chart of bars. */
interface BarChart extends Heading {
  bars: Bar[];
  axis: Axis;
  /** Where the bars start. The default is half the least value, so that every bar has a length. */
  base?: number;
  legend?: { text: string; colour: string }[];
}

/** The lines of text in one row, by column. */
interface RowText {
  left: TextLine[];
  tip: TextLine[];
  right: TextLine[];
}

export function pale(colour: string): string {
  return `${colour}4d`;
}

function rowTexts(bars: readonly Bar[]): RowText[] {
  const labelOf = shortenerOf(
    bars.map(({ name }) => name),
    LONGEST_NAME,
  );
  return bars.map(({ name, note = '', tip, figure, remarks = [] }) => ({
    left: [...wrapped(labelOf(name), NAME, WIDEST.names), ...wrapped(note, SMALL_PRINT, WIDEST.names, 3)],
    tip: tip ? wrapped(tip.text, tip.tone === 'quiet' ? SMALL_PRINT : NAME, WIDTH, 1) : [],
    right: [
      ...wrapped(figure.text, { ...FIGURE, colour: TONE_INKS[figure.tone] }, WIDEST.figures),
      ...remarks.flatMap(({ text, tone }) =>
        wrapped(text, { ...SMALL_PRINT, colour: TONE_INKS[tone] }, WIDEST.figures, 2),
      ),
    ],
  }));
}

/** The width of a column of these lines, with the gap beside it. */
function widthOf(lines: readonly TextLine[]): number {
  return GAP + Math.max(0, ...lines.map((line) => textWidth(line.text, line)));
}

function heightOf(lines: readonly TextLine[]): number {
  return sum(lines.map(lineHeight));
}

/** Draws lines so that their middle is at `y`. */
function drawLines({ ctx }: Chart, lines: readonly TextLine[], x: number, y: number): void {
  let top = y - heightOf(lines) / 2;
  for (const line of lines) {
    Object.assign(ctx, {
      font: canvasFont(line),
      fillStyle: line.colour,
      textAlign: 'left',
      textBaseline: 'middle',
    });
    ctx.fillText(line.text, x, top + lineHeight(line) / 2);
    top += lineHeight(line);
  }
}

/** Where the text of the rows goes. */
interface Layout {
  texts: RowText[];
  captions: TextLine[][];
  figuresLeft: number;
  /** How far a row's middle is above its bar, to make room for the captions. */
  rise: number;
}

/** Draws the rows' stripes and text. Axis ticks would not do: a tick has one font, and a row needs several. */
function rowTextPlugin(bars: readonly Bar[], { texts, captions, figuresLeft, rise }: Layout): Plugin {
  return {
    id: 'row-text',
    beforeDraw({ ctx, chartArea, width }) {
      const rowHeight = chartArea.height / bars.length;
      ctx.fillStyle = '#f6f8fa';
      for (let row = 0; row < bars.length; row += 2)
        ctx.fillRect(MARGIN / 2, chartArea.top + row * rowHeight - rise, width - MARGIN, rowHeight);
    },
    afterDraw(chart) {
      const { scales, chartArea } = chart;
      for (const [row, { left, tip, right }] of texts.entries()) {
        const { value } = bars[row];
        const y = scales.y.getPixelForValue(row);
        const end = value ? scales.x.getPixelForValue(reachOf(value)[1]) + GAP / 2 : chartArea.left;
        drawLines(chart, left, MARGIN, y - rise);
        drawLines(
          chart,
          captions[row],
          chartArea.left,
          y - (BAR_THICKNESS + heightOf(captions[row])) / 2 - 1,
        );
        drawLines(chart, tip, end, y);
        drawLines(chart, right, figuresLeft, y - rise);
      }
    },
  };
}

/** An axis that draws nothing, and keeps a column free for text. */
function textColumn(position: 'left' | 'right', width: number, rows: number) {
  return {
    type: 'category',
    axis: 'y',
    position,
    labels: Array.from({ length: rows }, (_, row) => String(row)),
    offset: true,
    ticks: { display: false },
    grid: { display: false },
    border: { display: false },
    afterFit(axis: Scale) {
      axis.width = width;
    },
  };
}

function datasetsOf(bars: readonly Bar[], base: number) {
  // Chart.js draws nothing for NaN.
  const point = (x = Number.NaN, low?: number | null, high?: number | null) => ({
    x,
    xMin: low ?? Number.NaN,
    xMax: high ?? Number.NaN,
  });
  const paleEnds = bars.map(({ value, paleUpTo }) => value && paleUpTo && Math.min(paleUpTo, value.estimate));
  const common = { grouped: false, barThickness: BAR_THICKNESS, ...ERROR_BARS };
  return [
    {
      ...common,
      data: bars.map(({ value }) =>
        value?.low && value.high ? point(value.estimate, ...reachOf(value)) : point(value?.estimate),
      ),
      base: paleEnds.map((end) => end ?? base),
      backgroundColor: bars.map(({ colour }) => colour),
    },
    {
      ...common,
      data: paleEnds.map((end) => point(end)),
      base,
      backgroundColor: bars.map(({ colour }) => pale(colour)),
    },
  ];
}

export function drawBars({ title, subtitle, bars, axis, base, legend = [] }: BarChart): Drawing {
  const texts = rowTexts(bars);
  // The tip of a row without a bar starts at the axis, and needs no room beyond the plot.
  const tipWidth = widthOf(texts.flatMap(({ tip }, row) => (bars[row].value ? tip : [])));
  const [leftWidth, rightWidth] = [
    texts.flatMap(({ left }) => left),
    texts.flatMap(({ right }) => right),
  ].map(widthOf);
  const captionWidth = WIDTH - 2 * MARGIN - leftWidth - rightWidth;
  const captions = bars.map(({ caption = '' }) =>
    wrapped(caption, { ...SMALL_PRINT, colour: INK }, captionWidth, 3),
  );
  const rise = Math.max(...captions.map(heightOf)) / 2;
  const rowHeight =
    GAP +
    Math.max(BAR_THICKNESS + 2 * rise, ...texts.flatMap(({ left, right }) => [left, right].map(heightOf)));

  const values = bars.flatMap(({ value }) => value ?? []);
  const start = base ?? Math.min(...values.map(({ estimate }) => estimate)) / 2;
  const shown = [...values.flatMap(reachOf), ...(base ? [base / 1.05, base * 1.05] : [start])];
  const x = valueAxis(axis, shown, true);
  // A chart with captions has no grid lines, which would run through the text.
  Object.assign(x.grid, { drawOnChartArea: rise === 0 });

  const whiskers = values.some(({ low }) => low !== null) ? ' Whiskers are 95% intervals.' : '';
  const isWarned = texts.some(({ right }) => right.some(({ text }) => text.includes(WARNING_SIGN)));
  const warnings = isWarned ? ` The report explains each ${WARNING_SIGN}.` : '';
  const frame = frameOf(
    { title, subtitle: subtitle + whiskers + warnings },
    legend.map(({ text }) => text),
    WIDTH,
  );
  Object.assign(frame.options.plugins.legend.labels, {
    generateLabels: () =>
      legend.map(({ text, colour }) => ({ text, fillStyle: colour, fontColor: INK, lineWidth: 0 })),
  });
  frame.options.plugins.subtitle.padding.bottom += rise;
  const configuration = {
    type: 'barWithErrorBars',
    data: {
      datasets: datasetsOf(bars, base ?? ('min' in x ? x.min : start)),
      labels: bars.map((_, row) => String(row)),
    },
    options: {
      ...frame.options,
      indexAxis: 'y',
      scales: {
        x,
        y: textColumn('left', leftWidth, bars.length),
        figures: textColumn('right', tipWidth + rightWidth, bars.length),
      },
    },
    plugins: [rowTextPlugin(bars, { texts, captions, rise, figuresLeft: WIDTH - MARGIN - rightWidth + GAP })],
  } as ChartConfiguration<Kind>;
  return {
    width: WIDTH,
    height: frame.height + Math.ceil(rise) + AXIS_HEIGHT + rowHeight * bars.length,
    configuration,
  };
}
