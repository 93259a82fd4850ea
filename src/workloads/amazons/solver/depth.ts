import { AmazonsError, quote } from '../rules/error.js';
import { playMove } from '../rules/game.js';
import { copyState, type GameState } from '../rules/state.js';
import { legalMoves } from './legal-moves.js';
import { MOST_DEPTH } from './move-stack.js';

/** Counts are held to 64 bits, as other perft programs' are. Counting that far would take years. */
const OVERFLOW = 2 ** 64;
/** MOST_MOVES to this power still fits. */
const ALWAYS_SAFE_DEPTH = 4;
const PROBES = 200;
/** The multiples of this number spread evenly over [0, 1), and the same position always gets the same verdict. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/**
 * Knuth's estimate of the size of each ply: the mean, over random games, of the product of the numbers of
 * choices so far. An upper bound would refuse the deep counts of an endgame, which are small.
 */
function estimatePlySizes(root: GameState, depth: number): Float64Array {
  const sizes = new Float64Array(depth);
  let draws = 0;
  for (let probe = 0; probe < PROBES; probe++) {
    const state = copyState(root);
    for (let ply = 0, product = 1; ply < depth; ply++) {
      const moves = legalMoves(state);
      if (moves.length === 0) break;
      product *= moves.length;
      sizes[ply] += product / PROBES;
      draws++;
      playMove(state, moves[Math.floor(((draws * draws * GOLDEN_RATIO) % 1) * moves.length)]);
    }
  }
  return sizes;
}

/** Refuses at once a depth that is no depth, or on the way to which a count would overflow. */
export function assertDepth(state: GameState, depth: number): void {
  if (!Number.isInteger(depth))
    throw new AmazonsError(`the depth must be a whole number, but is ${quote(depth)}`);
  if (depth < 0) throw new AmazonsError(`the depth must not be negative, but is ${depth}`);
  if (depth <= ALWAYS_SAFE_DEPTH) return;
  const sizes = estimatePlySizes(state, Math.min(depth, MOST_DEPTH));
  const deepest = sizes.findIndex((size) => size >= OVERFLOW);
  if (deepest >= 0) {
    throw new AmazonsError(
      `depth ${depth} would overflow the 64-bit count: this position has about ${sizes[deepest].toExponential(0)} ` +
        `sequences of ${deepest + 1} turns, so its greatest depth is ${deepest}`,
    );
  }
  if (depth > MOST_DEPTH) {
    throw new AmazonsError(
      `the depth must be at most ${MOST_DEPTH}, the length of the longest game, but is ${depth}`,
    );
  }
}
