import { escapeHtml } from '../escape-html.js';
import { printable, unbreakableWords } from '../format.js';
import type { Line } from '../view/table.js';

/** HTML that is safe to insert as it is. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** What may be put into a template. `false` and `undefined` leave nothing. */
export type Content = Markup | string | number | false | undefined | readonly Content[];

function written(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(written).join('');
  return content === false || content === undefined ? '' : escapeHtml(String(content));
}

/**
 * A template tag that escapes every value except `Markup`, so that a user's string cannot become a tag by oversight.
 */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.reduce((text, part, index) => text + written(contents[index - 1]) + part));
}

export function joined(items: readonly Content[], separator: Content): Markup {
  return html`${items.map((item, index) => [index > 0 && separator, item])}`;
}

/** A longer word may break, to fit a phone. */
const LONGEST_WHOLE_WORD = 24;

function word(text: string): Content {
  if (text.length > LONGEST_WHOLE_WORD || !/[ –-]/.test(text)) return text;
  return html`<span class="${/^[^(]*× (faster|slower)/.test(text) ? 'factor' : 'whole'}">${text}</span>`;
}

/** A text in which no line breaks inside a figure, or at the hyphen of a name. */
export function words(text: string): Markup {
  return joined(unbreakableWords(printable(text)).map(word), ' ');
}

/** A line in its tone's colour, or nothing for an empty line. */
export function toned({ text, tone }: Line): Markup | false {
  return text !== '' && html`<span class="${tone}">${words(text)}</span>`;
}

/** A `<details>` element. The id is on the content, since a browser opens only the folds that hide a link's target. */
export function fold(
  summary: Content,
  content: Content,
  { id = '', isOpen = false, kind = 'more' } = {},
): Markup {
  return html`<details class="${kind}"${isOpen && html` open`}><summary>${summary}</summary><div class="content"${id !== '' && html` id="${id}"`}>${content}</div></details>`;
}
