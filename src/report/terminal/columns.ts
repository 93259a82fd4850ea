// Fits a table into a width: by wrapping cells where few need it, and else by moving columns to further blocks.
import stringWidth from 'string-width';
import { sum } from '../../statistics/averages.js';
import { printable } from '../format.js';
import type { Column, Line, Tone } from '../view/table.js';
import { longestWord, wrap } from './wrap.js';

/** The space before each column. */
export const GAP = 2;
/** A word that takes more than this share of the width may be broken. */
const WIDEST_WORD = 0.4;

/** Columns of text, in which each cell has its own tone. */
export interface TextGrid {
  columns: Column[];
  rows: Line[][];
  /** For each row, any text that stands above it, across all columns. */
  headings?: (string | undefined)[];
  /** Whether cells are padded inside to line up their parts. Such cells are not wrapped to fit one block. */
  isPadded?: boolean;
}

/** Colours a text. */
type Paint = (tone: Tone, text: string) => string;

/** A column with its title as its first cell, and the width that it is given. */
interface SizedColumn extends Column {
  cells: Line[];
  cellWidths: number[];
  width: number;
}

function sized({ columns, rows }: TextGrid): SizedColumn[] {
  return columns.map((column, index) => {
    const title: Line = { text: column.title, tone: 'quiet' };
    const cells = [title, ...rows.map((row) => row[index])].map(({ text, tone }) => ({
      text: printable(text),
      tone,
    }));
    const cellWidths = cells.map(({ text }) => stringWidth(text));
    return { ...column, cells, cellWidths, width: Math.max(...cellWidths) };
  });
}

function totalWidth(columns: readonly SizedColumn[]): number {
  return sum(columns.map(({ width }) => GAP + width));
}

/** The width that a grid takes with no cell wrapped. */
export function naturalWidth(grid: TextGrid): number {
  return totalWidth(sized(grid));
}

function leastWidth({ cells, width }: SizedColumn, room: number): number {
  return Math.min(
    width,
    Math.floor(WIDEST_WORD * room),
    Math.max(...cells.map(({ text }) => longestWord(text))),
  );
}

/** Narrows the columns until they fit, always taking a character from the column where that adds the fewest lines. */
function narrowed(natural: readonly SizedColumn[], room: number): SizedColumn[] {
  const columns = natural.map((column) => ({
    ...column,
    width: Math.min(column.width, room),
    least: leastWidth(column, room),
  }));
  const linesAt = ({ cellWidths }: SizedColumn, width: number) =>
    sum(cellWidths.map((cellWidth) => Math.ceil(cellWidth / width)));
  const cost = (column: SizedColumn) => linesAt(column, column.width - 1) - linesAt(column, column.width);
  while (totalWidth(columns) > room) {
    const [cheapest] = columns
      .filter(({ width, least }) => width > least)
      .sort((a, b) => cost(a) - cost(b) || b.width - a.width);
    (cheapest ?? columns.reduce((a, b) => (b.width > a.width ? b : a))).width--;
  }
  return columns;
}

/**
 * The columns narrowed into one block. Undefined if that would break a word other than a very long one, or wrap the
 * figures of most rows.
 */
function asOneBlock(columns: readonly SizedColumn[], room: number): SizedColumn[] | undefined {
  if (sum(columns.map((column) => GAP + leastWidth(column, room))) > room) return undefined;
  const block = narrowed(columns, room);
  const [names, ...rest] = block;
  const wrapped = names.cells.filter((_, row) =>
    rest.some(({ cellWidths, width }) => cellWidths[row] > width),
  );
  return wrapped.length <= names.cells.length / 2 ? block : undefined;
}

/** Splits the columns into blocks. Every block repeats the columns that name a row, and the first has the verdict. */
function asBlocks(columns: readonly SizedColumn[], room: number): SizedColumn[][] {
  const keys = columns.filter(({ role }, index) => index === 0 || role === 'key');
  const verdict = columns.filter(({ role }) => role === 'verdict');
  const keyWidth = Math.min(totalWidth(keys), (WIDEST_WORD + 0.1) * room);
  // A verdict with its figure fills the first block, which keeps the other columns together.
  const blocks: SizedColumn[][] = verdict.length > 1 ? [[], []] : [[]];
  for (const column of columns.filter((each) => !keys.includes(each) && !verdict.includes(each))) {
    const block = blocks[blocks.length - 1];
    const needed = keyWidth + totalWidth([...block, column, ...(blocks.length === 1 ? verdict : [])]);
    if (block.length > 0 && needed > room) blocks.push([column]);
    else block.push(column);
  }
  return blocks.map((block, index) => narrowed([...keys, ...block, ...(index === 0 ? verdict : [])], room));
}

function drawRow(columns: readonly SizedColumn[], row: number, paint: Paint): string[] {
  const wrapped = columns.map(({ cells, width }) => wrap(cells[row].text, width));
  return Array.from({ length: Math.max(...wrapped.map(({ length }) => length)) }, (_, line) =>
    columns
      .map(({ cells, width, isNumeric }, index) => {
        const text = wrapped[index][line]?.trimEnd() ?? '';
        const padding = ' '.repeat(Math.max(0, width - stringWidth(text)));
        const painted = text && paint(cells[row].tone, text);
        return ' '.repeat(GAP) + (isNumeric ? padding + painted : painted + padding);
      })
      .join('')
      .trimEnd(),
  );
}

/** A grid as lines that are no wider than `room`. */
export function layOut(grid: TextGrid, room: number, paint: Paint): string[] {
  const columns = sized(grid);
  const whole = totalWidth(columns) <= room ? columns : !grid.isPadded && asOneBlock(columns, room);
  const drawHeading = (text?: string) =>
    text ? wrap(printable(text), room - GAP).map((line) => ' '.repeat(GAP) + paint('quiet', line)) : [];
  return (whole ? [whole] : asBlocks(columns, room)).flatMap((block, index) => [
    ...(index > 0 ? [''] : []),
    ...drawRow(block, 0, paint),
    ...grid.rows.flatMap((_, row) => [
      ...drawHeading(grid.headings?.[row]),
      ...drawRow(block, 1 + row, paint),
    ]),
  ]);
}
