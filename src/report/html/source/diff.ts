// Two versions of a file, side by side.
import { type ChangeObject, diffLines } from 'diff';
import { plural } from '../../format.js';
import { fold, html, type Markup } from '../markup.js';
import { type CodeLine, code, codeLinesOf, linesOf } from './lines.js';

/**
 * The diff gives up past this many edits. Unrelated files would take long to align, and the result would be useless.
 */
const MOST_EDITS = 1500;
/**
 * A file of `fromLines` lines or more counts as rewritten if under `belowShare` of the shorter version is unchanged.
 */
const REWRITE = { fromLines: 30, belowShare: 0.15 };
/** The unchanged lines that stay in view on each side of a change. */
const CONTEXT = 6;

function unchanged(before: readonly CodeLine[], after: readonly CodeLine[]): Markup {
  const hunk = (start: number, end?: number) =>
    html`<div class="hunk">${code(before.slice(start, end), 'code', 'copy')}${code(after.slice(start, end), 'code', 'kept')}</div>`;
  if (after.length <= 3 * CONTEXT) return hunk(0);
  const hidden = fold(plural(after.length - 2 * CONTEXT, 'unchanged line'), hunk(CONTEXT, -CONTEXT));
  return html`${hunk(0, CONTEXT)}${hidden}${hunk(-CONTEXT)}`;
}

/** Lines that were removed share a hunk with those that replace them. */
function hunks(changes: readonly ChangeObject<string>[], before: CodeLine[], after: CodeLine[]): Markup[] {
  return changes.flatMap(({ count, added, removed }, index) => {
    if (!added && !removed) return unchanged(before.splice(0, count), after.splice(0, count));
    if (added && changes[index - 1]?.removed) return [];
    const next = changes[index + 1];
    const addedCount = added ? count : next?.added ? next.count : 0;
    return html`<div class="hunk">${code(before.splice(0, removed ? count : 0), 'del')}${code(after.splice(0, addedCount), 'ins')}</div>`;
  });
}

/** The diff in two columns, headed by `names`. Undefined for a rewrite. */
export function sideBySide(before: string, after: string, names: readonly string[]): Markup | undefined {
  const changes = diffLines(before, after, {
    maxEditLength: MOST_EDITS,
    stripTrailingCr: true,
    ignoreNewlineAtEof: true,
  });
  const shared =
    changes?.flatMap(({ value, added, removed }) => (added || removed ? [] : value)).join('') ?? '';
  const isLong = [before, after].some((text) => linesOf(text).length >= REWRITE.fromLines);
  if (!changes || (isLong && shared.length < REWRITE.belowShare * Math.min(before.length, after.length)))
    return undefined;
  const heading = html`<div class="hunk names">${code([{ content: names[0] }], 'del')}${code([{ content: names[1] }], 'ins')}</div>`;
  return html`<div class="source diff">${heading}${hunks(changes, codeLinesOf(before), codeLinesOf(after))}</div>`;
}
