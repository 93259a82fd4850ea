// A suite as one table of cases by stages, for when the same stages run on several cases.
import stringWidth from 'string-width';
import { isTimed, type StageRow, stageLabel } from '../view/case-view.js';
import { type Ladder, measuredCases, measuredStages } from '../view/ladder.js';
import { type Line, plain } from '../view/table.js';
import { bytesFigure } from '../view/wording/allocation.js';
import { type Change, toneOfChange, withoutInterval } from '../view/wording/figures.js';
import { briefTime, changeCell } from './cells.js';
import { naturalWidth, type TextGrid } from './columns.js';
import type { Terminal } from './terminal.js';

/** A larger grid gives only verdicts, unless its figures fit side by side. */
const MOST_CELLS_WITH_FIGURES = 80;

const MARKS: Record<Change['verdict'], string> = { faster: '▲', slower: '▼', same: '=', unclear: '?' };
const LEGEND = Object.entries(MARKS)
  .map(([verdict, mark]) => `${mark} ${verdict}`)
  .join(', ');

/** How much a cell says of its change. */
type Wording = (row: StageRow, change: Change) => Line;

const WITH_INTERVAL: Wording = changeCell;
const FIGURE_ONLY: Wording = (row, change) => changeCell(row, withoutInterval(change));
const MARK_ONLY: Wording = (_, change) => ({ text: MARKS[change.verdict], tone: toneOfChange(change) });

/** The names along both sides of a table, and the result for each pair. */
interface Matrix {
  corner: string;
  rowNames: string[];
  columnNames: string[];
  cells: (StageRow | undefined)[][];
}

function matrixOf(ladder: Ladder): Matrix {
  const [cases, stages] = [measuredCases(ladder), measuredStages(ladder)];
  return {
    corner: 'case',
    rowNames: cases.map(({ testCase }) => testCase.name),
    columnNames: stages.map(stageLabel),
    cells: cases.map(({ rows }) => stages.map((stage) => rows.find((row) => row.stage === stage))),
  };
}

function transposed({ rowNames, columnNames, cells }: Matrix): Matrix {
  const turned = columnNames.map((_, column) => cells.map((row) => row[column]));
  return { corner: 'stage', rowNames: columnNames, columnNames: rowNames, cells: turned };
}

function gridOf(matrix: Matrix, changeOf: (row: StageRow) => Change | undefined, word: Wording): TextGrid {
  const times = matrix.cells.map((rows) => rows.map((row) => (row ? briefTime(row) : plain())));
  const timeWidths = matrix.columnNames.map((_, column) =>
    Math.max(...times.map((row) => stringWidth(row[column].text))),
  );
  const cell = (row: number, column: number): Line => {
    const stageRow = matrix.cells[row][column];
    const change = stageRow && changeOf(stageRow);
    const time = { ...times[row][column], text: times[row][column].text.padStart(timeWidths[column]) };
    if (!stageRow || !change) return time;
    const { text, tone } = word(stageRow, change);
    return { text: `${time.text} ${text}`, tone };
  };
  return {
    columns: [matrix.corner, ...matrix.columnNames].map((title) => ({ title, isNumeric: false })),
    rows: matrix.rowNames.map((name, row) => [
      plain(name),
      ...timeWidths.map((_, column) => cell(row, column)),
    ]),
    isPadded: true,
  };
}

/**
 * The most detailed grid that fits the width, preferably with cases as rows. If none fits, the one with the fewest
 * lines.
 */
export function caseGrid(
  terminal: Terminal,
  ladder: Ladder,
  changeOf: (row: StageRow) => Change | undefined,
  against: string,
): string[] {
  const matrix = matrixOf(ladder);
  const forms = (word: Wording) => [matrix, transposed(matrix)].map((each) => gridOf(each, changeOf, word));
  const fitting = [WITH_INTERVAL, FIGURE_ONLY]
    .flatMap(forms)
    .find((grid) => naturalWidth(grid) <= terminal.width);
  const hasMarks = !fitting && matrix.cells.flat().length > MOST_CELLS_WITH_FIGURES;
  const [lines] = (fitting ? [fitting] : forms(hasMarks ? MARK_ONLY : FIGURE_ONLY))
    .map((grid) => terminal.grid(grid))
    .sort((a, b) => a.length - b.length);
  const hasChanges = matrix.cells.flat().some((row) => row && changeOf(row));
  const caption = `  Time, and change against ${against}${hasMarks ? ` (${LEGEND})` : ''}:`;
  return [...(hasChanges ? terminal.line(plain(caption)) : []), ...lines];
}

/** What each stage allocates on each case. Empty where no allocation is known, or the grid is too large for figures. */
export function bytesGrid(terminal: Terminal, ladder: Ladder): string[] {
  const matrix = matrixOf(ladder);
  const bytesOf = (row?: StageRow) => (row && isTimed(row) ? bytesFigure(row.result) : '');
  const all = matrix.cells.flat();
  if (!all.some(bytesOf) || all.length > MOST_CELLS_WITH_FIGURES) return [];
  const forms = [matrix, transposed(matrix)].map(
    ({ corner, columnNames, rowNames, cells }): TextGrid => ({
      columns: [corner, ...columnNames].map((title, index) => ({ title, isNumeric: index > 0 })),
      rows: rowNames.map((name, row) => [name, ...cells[row].map(bytesOf)].map((text) => plain(text))),
    }),
  );
  const grid = forms.find((form) => naturalWidth(form) <= terminal.width) ?? forms[0];
  return [...terminal.line(plain('  Allocated per call:')), ...terminal.grid(grid), ''];
}
