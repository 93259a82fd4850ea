import { existsSync, statSync } from 'node:fs';
import { quoteAll, UsageError } from '../../../usage-error.js';
import { parsePuzzle } from '../../../workloads/packing/notation/parse-puzzle.js';
import { BUILT_IN_NAMES, builtInPuzzle } from '../../../workloads/packing/notation/puzzles/built-in.js';
import { calendar, parseDay } from '../../../workloads/packing/notation/puzzles/calendar.js';
import type { Puzzle } from '../../../workloads/packing/rules/puzzle.js';
import { validatePuzzle } from '../../../workloads/packing/rules/validate.js';

/** Many times the size of any puzzle within the other limits, even in JSON with one number per line. */
const MOST_JSON_CHARACTERS = 5_000_000;

/** A puzzle, and whether it was read from a drawing. */
export interface FoundPuzzle {
  puzzle: Puzzle;
  isDrawing?: boolean;
}

async function readPuzzle(file: string): Promise<FoundPuzzle> {
  const { readTextFile } = await import('../../../text-file.js');
  const text = readTextFile(file);
  const isJson = /\.jsonc?$/i.test(file) || /^[ \t]*[{[]\s*(?:["/}\]]|$)/m.test(text);
  if (!isJson) return { puzzle: parsePuzzle(text), isDrawing: true };
  if (text.length > MOST_JSON_CHARACTERS)
    throw new UsageError(`${file} has ${text.length} characters; the limit is ${MOST_JSON_CHARACTERS}.`);
  const { readJsonFile } = await import('../../../json-file.js');
  return { puzzle: validatePuzzle(readJsonFile(file, text)) };
}

/** A file comes before a built-in puzzle of the same name. */
export async function findPuzzle(name: string, date?: string): Promise<FoundPuzzle> {
  if (date !== undefined) {
    if (name.toLowerCase() === 'calendar') return { puzzle: calendar(parseDay(date)) };
    throw new UsageError('--date goes with the built-in puzzle "calendar".');
  }
  const exists = existsSync(name);
  const builtIn = exists && !statSync(name).isDirectory() ? undefined : builtInPuzzle(name);
  if (builtIn) return { puzzle: builtIn };
  if (exists) return readPuzzle(name);
  throw new UsageError(
    `${JSON.stringify(name)} is neither a file nor a built-in puzzle. The built-in puzzles are ${quoteAll(BUILT_IN_NAMES)}.`,
  );
}
