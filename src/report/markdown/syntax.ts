// Text, lists, tables and folds in GitHub's Markdown.
import { escapeHtml } from '../escape-html.js';
import { printable } from '../format.js';
import type { Grid } from '../view/table.js';

/**
 * A word that GitHub acts on even behind a backslash: a mention, a reference, an address, a formula or an emoji.
 * It stops at whatever could end a code span or a cell, and before closing punctuation.
 */
const ACTIVE_WORD =
  /((?<![^\s|`\\(])[^\s|`\\(]*(?:[@#$]|gh-\d|:\/\/|www\.|:[\w+-]+:)(?:[^\s|`\\]*[^\s|`\\.,:;)])?)/i;

/** Splits a string so that the parts at odd indexes are active words, which only a code span keeps as plain text. */
function aroundActiveWords(text: string): string[] {
  return printable(text).trim().split(ACTIVE_WORD);
}

/** Keeps text as text, in a cell, a heading or at the start of a line. */
export function escapeMarkdown(text: string): string {
  const escaped = (part: string) =>
    part.replace(/[\\`*_[\]|~]|^[-+=]|(?<=^\d+)[.)](?= |$)/g, '\\$&').replace(/[<>&]/g, escapeHtml);
  return aroundActiveWords(text)
    .map((part, index) => (index % 2 === 1 ? `\`${part}\`` : escaped(part)))
    .join('');
}

/** The tags before and after a fold's content. */
export function foldAround(summary: string, isOpen = false): [opening: string, closing: string] {
  const words = aroundActiveWords(summary)
    .map(escapeHtml)
    .map((part, index) => (index % 2 === 1 ? `<code>${part}</code>` : part));
  return [`<details${isOpen ? ' open' : ''}><summary>${words.join('')}</summary>`, '</details>'];
}

export function paragraphs(...parts: string[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** A closed fold, or an empty string where there is no content. */
export function folded(summary: string, content: string): string {
  const [opening, closing] = foldAround(summary);
  return content && paragraphs(opening, content, closing);
}

export function list(lines: readonly string[]): string {
  return lines.map((line) => `- ${escapeMarkdown(line)}`).join('\n');
}

export function markdownGrid({ columns, rows }: Grid): string {
  const linked = (text: string, url?: string) => (url ? `[${text}](${url})` : text);
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`;
  return [
    line(columns.map(({ title }) => escapeMarkdown(title))),
    line(columns.map(({ isNumeric }) => (isNumeric ? '--:' : '---'))),
    ...rows.map(({ cells, links }) =>
      line(cells.map((cell, column) => linked(escapeMarkdown(cell), links?.[column]))),
    ),
  ].join('\n');
}

/** A block of code, whose fence is longer than any run of backticks inside. */
export function fenced(language: string, code: string): string {
  const fence = '`'.repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}${language}\n${code.trimEnd()}\n${fence}`;
}
