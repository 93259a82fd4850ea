// A file's lines, numbered and coloured.
import jsTokens from 'js-tokens';
import { type Content, html, type Markup } from '../markup.js';

/** TypeScript's keywords. C and Rust share enough of its keywords, comments and literals to read well too. */
const KEYWORDS = new Set(
  `as async await break case class const continue default do else enum export extends false finally for from function if
  import in interface let new null of private readonly return static switch this throw true try type typeof var while yield`.split(
    /\s+/,
  ),
);

/** The CSS class that colours a token. */
function classOf(type: string, value: string): string | undefined {
  if (type.endsWith('Comment')) return 'c';
  if (type === 'NumericLiteral') return 'n';
  if (/String|Template|RegularExpression/.test(type)) return 's';
  return KEYWORDS.has(value) ? 'k' : undefined;
}

export function linesOf(text: string): string[] {
  return text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/** One line of a file. */
export interface CodeLine {
  number: number;
  content: Content;
}

export function codeLinesOf(text: string): CodeLine[] {
  const lines: Content[][] = [[]];
  for (const { type, value } of jsTokens(linesOf(text).join('\n'))) {
    const name = classOf(type, value);
    value.split('\n').forEach((part, index) => {
      if (index > 0) lines.push([]);
      lines[lines.length - 1].push(name && part ? html`<b class="${name}">${part}</b>` : part);
    });
  }
  return lines.map((content, index) => ({ number: index + 1, content }));
}

/** One element per line, so that a long line wraps with an indent, and stays level with the other side of a diff. */
export function code(
  lines: readonly Partial<CodeLine>[],
  tag: 'del' | 'ins' | 'code' = 'code',
  className = '',
): Markup {
  const attribute = className !== '' && html` class="${className}"`;
  return html`${lines.map(({ number, content }) => html`<${tag}${attribute} data-n="${number}">${content}</${tag}>`)}`;
}
