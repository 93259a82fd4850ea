// What a report says, apart from how a terminal, Markdown or HTML draws it.

/** How a text is stressed. `quiet` is routine: the terminal shows such a line only with `--verbose`. */
export type Tone = 'plain' | 'quiet' | 'good' | 'doubt' | 'bad';

/** A result or a comparison, as far as a note names it. */
export interface Subject {
  stage: string;
  case: string;
  environment: string;
}

/** A sentence or a note, with its tone. */
export interface Line {
  text: string;
  tone: Tone;
  /** For a note that starts with the names of its subjects: the subjects, and the rest of the text. */
  about?: { subjects: readonly Subject[]; remark: string };
}

export function plain(text = ''): Line {
  return { text, tone: 'plain' };
}

/** A table's column. The first column names the rows. */
export interface Column {
  title: string;
  isNumeric: boolean;
  /**
   * For the terminal. Where a table is split, a `key` is repeated with the first column, and a `verdict` stays
   * in the first part. A `detail` is shown only with `--verbose`.
   */
  role?: 'key' | 'verdict' | 'detail';
}

/** A table's row, with one cell per column. */
export interface Row {
  cells: string[];
  /** By column, the web page that a cell leads to. */
  links?: (string | undefined)[];
  /** The tone of the last cell, which holds the verdict. */
  tone: Tone;
  /** `failed` is a wrong answer, an error, a time-out or a regression. */
  status?: 'skipped' | 'failed';
}

/** Rows and columns, with a heading above them and notes below. */
export interface Table {
  title: string;
  subtitle: string;
  columns: Column[];
  rows: Row[];
  notes: Line[];
}

/** A table without its heading and notes. */
export type Grid = Pick<Table, 'columns' | 'rows'>;

export function withColumns<Whole extends Grid>(
  table: Whole,
  isKept: (column: Column, index: number) => boolean,
): Whole {
  const kept = table.columns.map(isKept);
  return {
    ...table,
    columns: table.columns.filter((_, index) => kept[index]),
    rows: table.rows.map((row) => ({
      ...row,
      cells: row.cells.filter((_, index) => kept[index]),
      links: row.links?.filter((_, index) => kept[index]),
    })),
  };
}

export function withoutEmptyColumns<Whole extends Grid>(table: Whole): Whole {
  return withColumns(table, (_, index) => table.rows.some((row) => row.cells[index] !== ''));
}
