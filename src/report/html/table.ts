import stringWidth from 'string-width';
import { sum } from '../../statistics/averages.js';
import { printable, unbreakableWords } from '../format.js';
import type { Grid, Line, Table } from '../view/table.js';
import { type Content, html, type Markup, toned, words } from './markup.js';

/**
 * The screen on which a table is stacked, by the most characters that the table needs. A wider one is always stacked.
 */
const STACKINGS: [mostCharacters: number, className: string][] = [
  [42, 'never'],
  [76, 'on-phone'],
  [142, 'on-tablet'],
];
const CELL_PADDING = 2;

export function lineList(lines: readonly Line[]): Markup | false {
  return (
    lines.length > 0 && html`<ul class="notes">${lines.map((line) => html`<li>${toned(line)}</li>`)}</ul>`
  );
}

/** The characters that a table needs if it breaks no word. */
function leastWidth({ columns, rows }: Grid): number {
  const longest = (texts: string[]) =>
    Math.max(...texts.flatMap(unbreakableWords).map((word) => stringWidth(word)));
  return sum(
    columns.map(
      ({ title }, column) => CELL_PADDING + longest([title, ...rows.map(({ cells }) => cells[column])]),
    ),
  );
}

/** A table. On a page that is too narrow, each row becomes a paragraph of labelled figures. */
export function grid(table: Grid): Markup {
  const { columns, rows } = table;
  const width = leastWidth(table);
  const stacking = STACKINGS.find(([most]) => width <= most)?.[1] ?? 'always';
  const alignment = (column: number) => (columns[column].isNumeric ? 'number' : 'text');
  const head = columns.map(
    ({ title }, column) => html`<th scope="col" class="${alignment(column)}">${printable(title)}</th>`,
  );
  const body = rows.map(({ cells: [name, ...rest], tone, links }) => {
    const linked = (content: Content, column: number) =>
      links?.[column] ? html`<a href="${links[column]}">${content}</a>` : content;
    const data = rest.map((cell, index) => {
      const classes = [alignment(index + 1), ...(index === rest.length - 1 ? [tone] : [])].join(' ');
      return html`<td class="${classes}" data-title="${printable(columns[index + 1].title)}">${linked(words(cell), index + 1)}</td>`;
    });
    return html`<tr><th scope="row">${linked(printable(name), 0)}</th>${data}</tr>`;
  });
  return html`<div class="scroll"><table class="stack-${stacking}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

/** A table without its title, which the surrounding fold or heading gives. */
export function tableBody(table: Table, picture?: Content): Markup {
  return html`<p class="quiet small">${words(table.subtitle)}</p>${picture}${table.rows.length > 0 && grid(table)}${lineList(table.notes)}`;
}
