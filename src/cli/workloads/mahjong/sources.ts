// Where hands come from.
import { createReadStream } from 'node:fs';
import { UsageError } from '../../../usage-error.js';
import { MOST_CHARACTERS } from '../../../workloads/mahjong/notation/tile-text.js';
import { linesOf } from './lines.js';
import { isTitle } from './title.js';

export const STANDARD_INPUT = '-';

/** One line of a file, or one argument, that may hold a hand. */
export interface HandLine {
  text: string;
  /** The line's number in its file, or the hand's on the command line. */
  number: number;
  /** Titles stand only above a file's first hand. A `firstHand` may be a title that `isTitle` did not recognize. */
  role: 'title' | 'firstHand' | 'hand';
}

/** A file, standard input or the command line, as a sequence of hands. */
export interface HandSource {
  /** What stands before an entry's number in a message. */
  label: string;
  /** The entries, in batches as they are read. */
  portions: AsyncIterable<HandLine[]> | Iterable<HandLine[]>;
}

export function argumentSource(hands: readonly string[]): HandSource {
  return { label: 'Hand', portions: [hands.map((text, at) => ({ text, number: at + 1, role: 'hand' }))] };
}

/** A spreadsheet saves an empty row as its separators. */
const isBlankOrComment = (text: string): boolean =>
  /^\s*#/.test(text) || (text.length <= MOST_CHARACTERS && /^[\s,;"]*$/.test(text));

async function* entriesOf(path: string, name: string): AsyncGenerator<HandLine[]> {
  const { cannotRead, streamText } = await import('../../../text-file.js');
  let number = 0;
  let hasHand = false;
  try {
    const bytes = path === STANDARD_INPUT ? process.stdin : createReadStream(path);
    for await (const lines of linesOf(streamText(bytes), MOST_CHARACTERS + 1)) {
      const entries: HandLine[] = [];
      for (const text of lines) {
        number++;
        if (isBlankOrComment(text)) continue;
        if (hasHand) entries.push({ text, number, role: 'hand' });
        else {
          hasHand = !isTitle(text);
          entries.push({ text, number, role: hasHand ? 'firstHand' : 'title' });
        }
      }
      yield entries;
    }
  } catch (thrown) {
    const isFolder = (thrown as NodeJS.ErrnoException).code === 'EISDIR';
    throw cannotRead(name, isFolder ? new Error('it is a folder') : thrown);
  }
  if (!hasHand) throw new UsageError(`There is no hand in ${name}. A hand looks like 123m456p789s1122z.`);
}

export function fileSource(path: string): HandSource {
  const isInput = path === STANDARD_INPUT;
  return {
    label: isInput ? 'Standard input, line' : `${path}, line`,
    portions: entriesOf(path, isInput ? 'standard input' : path),
  };
}
