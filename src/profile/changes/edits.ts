// Matches the lines of a file across a change.
import { diffArrays } from 'diff';
import type { SourceFiles } from '../source-files.js';

/** A file that differs in more lines counts as rewritten. */
const MOST_EDITED_LINES = 4000;
const COMMENT_OR_BLANK = /^(?:$|\/\/|\/\*(?:(?!\*\/).)*(?:\*\/)?$|\*(?: |\/$|$))/;

/** The ref is `before`, and the side that is judged `after`. */
export type SideName = 'before' | 'after';
export const SIDES: readonly SideName[] = ['before', 'after'];

/** A line that both sides have, or a run of lines that was edited. It lists its lines on each side. */
export interface Passage extends Record<SideName, number[]> {
  file: string;
  isEdit: boolean;
}

function codeLines(lines: readonly string[]) {
  return lines
    .map((text, index) => ({ text: text.trim(), line: index + 1 }))
    .filter(({ text }) => !COMMENT_OR_BLANK.test(text));
}

/** Splits a file into passages. Changes to comments and indentation do not count as edits. */
function passagesOf(file: string, files: Record<SideName, SourceFiles>): Passage[] {
  const [before, after] = SIDES.map((side) => codeLines(files[side].linesOf(file)));
  const parts = diffArrays(before, after, {
    comparator: (a, b) => a.text === b.text,
    maxEditLength: MOST_EDITED_LINES,
  }) ?? [
    { count: before.length, removed: true, added: false },
    { count: after.length, removed: false, added: true },
  ];
  const take = (lines: typeof before, count: number) => lines.splice(0, count).map(({ line }) => line);
  const passages: Passage[] = [];
  for (const { count, added, removed } of parts) {
    const [old, now] = [take(before, added ? 0 : count), take(after, removed ? 0 : count)];
    const last = passages.at(-1);
    if (!added && !removed)
      for (const [index, line] of old.entries())
        passages.push({ file, isEdit: false, before: [line], after: [now[index]] });
    else if (last?.isEdit)
      Object.assign(last, { before: last.before.concat(old), after: last.after.concat(now) });
    else passages.push({ file, isEdit: true, before: old, after: now });
  }
  return passages;
}

/** The source of both sides, matched line by line. */
export class Edits {
  readonly files: Record<SideName, SourceFiles>;
  private readonly byLine = new Map<string, Record<SideName, Map<number, Passage>>>();

  constructor(files: Record<SideName, SourceFiles>) {
    this.files = files;
  }

  passageAt(side: SideName, file: string, line: number): Passage | undefined {
    const known = this.byLine.get(file) ?? { before: new Map(), after: new Map() };
    if (!this.byLine.has(file)) {
      this.byLine.set(file, known);
      for (const passage of passagesOf(file, this.files))
        for (const each of SIDES) for (const own of passage[each]) known[each].set(own, passage);
    }
    return known[side].get(line);
  }
}
