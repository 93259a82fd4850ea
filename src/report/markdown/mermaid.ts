// GitHub strips pictures from summaries and comments, but draws Mermaid.
import stringWidth from 'string-width';
import { chainOf } from '../../analysis/chain.js';
import type { Comparison, RunRecord } from '../../record/schema.js';
import { shortened, shortenerOf } from '../format.js';
import type { ComparisonView } from '../view/case-view.js';
import type { Ladder } from '../view/ladder.js';
import { labelChange, withoutInterval } from '../view/wording/figures.js';
import { warningMark, withMark } from '../view/wording/marks.js';

const MOST_BARS = 24;
const FULL_WIDTH_OFFSET = 0xfee0;
/** Blue for gains and orange for losses. */
const PALETTE = '#3d8fc6, #d55e00';
/** In pixels. Mermaid leaves out all labels where one does not fit beside the plot. */
const WIDTH = { ofPlot: 400, perLetter: 7 };
/** Small, since Mermaid 11 cuts the labels of a chart that is wider than the comment. */
const FONTS = { xAxis: { labelFontSize: 12 }, yAxis: { titleFontSize: 13 } };
/** The value that hides a bar, as a share of the axis. For 0, Mermaid would draw a stub. */
const NO_BAR = -0.1;

/** Replaces each character that Mermaid or Markdown would interpret by its full-width form. Mermaid has no escapes. */
function harmless(text: string): string {
  const twin = (character: string) => String.fromCharCode(character.charCodeAt(0) + FULL_WIDTH_OFFSET);
  return text.replace(/["#$%&;<>\\`{}]/g, twin);
}

/** The number in a change's figure: a percentage between commits, and otherwise a factor of at least 1. */
function lengthOf({ kind, speedup: { estimate } }: Comparison): number {
  return kind === 'commit' ? 100 * Math.abs(1 / estimate - 1) : Math.max(estimate, 1 / estimate);
}

/** A distinct label for each row, since Mermaid merges the bars of equal labels. */
function labelsOf(rows: readonly ComparisonView[], namesCases: boolean): string[] {
  const stageOf = shortenerOf(
    rows.map((row) => row.stage),
    28,
  );
  const caseOf = shortenerOf(
    rows.map((row) => row.case),
    16,
  );
  return rows.map((row) => {
    const place = namesCases ? ` (${caseOf(row.case)})` : '';
    const figure = withMark(labelChange(withoutInterval(row)), warningMark(row.sides));
    return `${harmless(stageOf(row.stage) + place)}: ${figure}`;
  });
}

/** Mermaid draws no bar to the left of 0, so gains and losses are two series that differ in colour. */
function barChart(
  title: string,
  axis: string,
  rows: readonly ComparisonView[],
  labels: readonly string[],
): string {
  if (rows.length === 0) return '';
  const isLoss = ({ speedup }: Comparison) => speedup.estimate < 1;
  const most = Math.max(1, Math.ceil(1.1 * Math.max(...rows.map(lengthOf))));
  const series = (rows.some(isLoss) ? [false, true] : [false]).map((ofLosses) =>
    rows.map((row) => (isLoss(row) === ofLosses ? lengthOf(row) : NO_BAR * most).toFixed(2)),
  );
  const width = WIDTH.ofPlot + WIDTH.perLetter * Math.max(...labels.map((label) => stringWidth(label)));
  const layout = {
    xyChart: { width, height: 130 + 28 * rows.length, plotReservedSpacePercent: 25, ...FONTS },
    themeVariables: { xyChart: { plotColorPalette: PALETTE } },
  };
  return [
    '```mermaid',
    `%%{init: ${JSON.stringify(layout)}}%%`,
    'xychart-beta horizontal',
    `  title "${title}"`,
    `  x-axis [${labels.map((label) => `"${label}"`).join(', ')}]`,
    `  y-axis "${axis}" 0 --> ${most}`,
    ...series.map((values) => `  bar [${values.join(', ')}]`),
    '```',
  ].join('\n');
}

function spansCases(rows: readonly ComparisonView[]): boolean {
  return rows.some((row) => row.case !== rows[0].case);
}

/** A gate's largest changes, or the gain of each step of a ladder. Empty where nothing was compared. */
export function mermaidChart(record: RunRecord, ladder: Ladder): string {
  const { comparisons } = ladder;
  const name = harmless(shortened(ladder.name, 24));
  if (record.gate) {
    const size = ({ speedup }: Comparison) => Math.abs(Math.log(speedup.estimate));
    const largest = comparisons.toSorted((a, b) => size(b) - size(a)).slice(0, MOST_BARS);
    const rows = comparisons.filter((row) => largest.includes(row));
    const axis = 'percent less time (blue) or more time (orange)';
    return barChart(`${name}: time against the ref`, axis, rows, labelsOf(rows, spansCases(comparisons)));
  }
  const steps = comparisons.filter(({ kind }) => kind === 'step');
  const rows = (chainOf(ladder, ladder.suite)?.links ?? []).slice(0, MOST_BARS).map(({ step }) => step);
  const axis = 'times faster (blue) or slower (orange) than the stage before';
  return barChart(`${name}: gain of each step`, axis, rows, labelsOf(rows, spansCases(steps)));
}
