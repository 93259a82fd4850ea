import { existsSync } from 'node:fs';
import { printable } from '../../../report/format.js';
import { UsageError } from '../../../usage-error.js';
import { parseFen } from '../../../workloads/amazons/notation/fen.js';
import {
  MOST_CHARACTERS,
  parseGameText,
  parseMoveList,
  type WrittenGame,
} from '../../../workloads/amazons/notation/game-text.js';
import { replay } from '../../../workloads/amazons/notation/replay.js';
import { AmazonsError } from '../../../workloads/amazons/rules/error.js';
import type { GameState } from '../../../workloads/amazons/rules/state.js';

/** The flag that says where a game starts. */
export interface PositionOptions {
  fen?: string;
}

const LOOKS_LIKE_A_FILE = /\.[a-z]{2,}$/i;

/** Runs `work`, and turns an `AmazonsError` into a usage error that starts with `failure`. */
export function orUsageError<T>(failure: string, work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    throw thrown instanceof AmazonsError
      ? new UsageError(printable(`${failure}: ${thrown.message}.`))
      : thrown;
  }
}

export function readFen(fen: string): GameState {
  return orUsageError('Cannot read --fen', () => parseFen(fen));
}

/** Reads a file, or standard input for `-`. Input is refused past `MOST_CHARACTERS`, since a pipe may never end. */
async function readText(name: string): Promise<string> {
  const { cannotRead, readTextFile, streamText } = await import('../../../text-file.js');
  if (name !== '-') return readTextFile(name);
  let text = '';
  try {
    for await (const piece of streamText(process.stdin)) {
      text += piece;
      if (text.length > MOST_CHARACTERS) throw new Error('it has over a million characters');
    }
    return text;
  } catch (thrown) {
    throw cannotRead('standard input', thrown);
  }
}

/** `words` are moves, or the name of a file. */
export async function readGame(words: string[], { fen }: PositionOptions): Promise<WrittenGame> {
  const start = fen === undefined ? undefined : readFen(fen);
  const [name] = words;
  const isFile = words.length === 1 && (name === '-' || existsSync(name) || LOOKS_LIKE_A_FILE.test(name));
  if (!isFile) return orUsageError('Cannot read the game', () => parseMoveList(words.join(' '), start));
  const text = await readText(name);
  return orUsageError(`Cannot read ${name === '-' ? 'standard input' : name}`, () =>
    parseGameText(text, start),
  );
}

/** The position after the game's moves. An illegal move is a usage error here; only `check` reports one as a result. */
export async function readPosition(words: string[], options: PositionOptions) {
  const game = await readGame(words, options);
  const { state, fault } = replay(game);
  if (fault) throw new UsageError(printable(fault));
  return { state, lastMove: game.moves.at(-1)?.move };
}
