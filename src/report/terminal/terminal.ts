// The report as text for a terminal or a pipe. This file draws lines and tables that fit the width;
// suite-text.ts chooses what a suite shows. Colour only adds to what the words say.
import picocolors from 'picocolors';
import { printable } from '../format.js';
import { type Line, type Table, type Tone, withColumns } from '../view/table.js';
import { layOut, type TextGrid } from './columns.js';
import { type Output, widthOf, wrapLine } from './wrap.js';

function withoutDetails(table: Table): Table {
  const rows = table.rows.filter(({ status }) => status !== 'skipped');
  return withColumns({ ...table, rows }, ({ role }) => role !== 'detail');
}

/** Draws for one stream. Each method returns lines, and leaves out details unless `--verbose` was given. */
export class Terminal {
  readonly isVerbose: boolean;
  private readonly output: Output;
  private readonly colours: ReturnType<typeof picocolors.createColors>;

  constructor(output: Output, isVerbose: boolean) {
    this.output = output;
    this.isVerbose = isVerbose;
    // picocolors on its own would colour a pipe wherever CI is set.
    this.colours = picocolors.createColors(output.isTTY === true && output.hasColors?.() === true);
  }

  /** Read afresh each time, since a window can be resized during a run. */
  get width(): number {
    return widthOf(this.output);
  }

  line({ text, tone }: Line): string[] {
    if (tone === 'quiet' && !this.isVerbose) return [];
    return wrapLine(printable(text), this.width)
      .split('\n')
      .map((line) => this.paint(tone, line));
  }

  heading(title: string, subtitle = ''): string[] {
    const name = this.colours.bold(printable(title));
    const text = subtitle ? `${name}: ${printable(subtitle)}` : name;
    return wrapLine(text, this.width).split('\n');
  }

  grid(grid: TextGrid): string[] {
    return layOut(grid, this.width, (tone, text) => this.paint(tone, text));
  }

  /** Indented below a table, and closed by an empty line. */
  notes(notes: readonly Line[]): string[] {
    const lines = notes.flatMap(({ text, tone }) => this.line({ text: `  ${text}`, tone }));
    return lines.length > 0 ? [...lines, ''] : [];
  }

  table(whole: Table): string[] {
    const { title, subtitle, columns, rows, notes } = this.isVerbose ? whole : withoutDetails(whole);
    const remarks = this.notes(notes);
    if (rows.length === 0) return remarks.length > 0 ? [...this.heading(title, subtitle), ...remarks] : [];
    const cells = rows.map((row) =>
      row.cells.map(
        (text, index): Line => ({ text, tone: index === columns.length - 1 ? row.tone : 'plain' }),
      ),
    );
    return [...this.heading(title, subtitle), ...this.grid({ columns, rows: cells }), '', ...remarks];
  }

  private paint(tone: Tone, text: string): string {
    const { dim, green, yellow, red } = this.colours;
    return { plain: String, quiet: dim, good: green, doubt: yellow, bad: red }[tone](text);
  }
}
