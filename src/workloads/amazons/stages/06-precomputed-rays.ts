// Idea: look each ray up whole. A bit scan finds its first blocker, and the ray from there is cut off,
// so the work no longer grows with the ray's length.
// Cost: a table of 13 kB, and a search through the words for the blocker.
import { AXES, DIRECTIONS, rayFrom } from '../rules/directions.js';
import { ARROW_SHIFT, END_SHIFT, PLAYER_SHIFT } from '../rules/move.js';
import { type GameState, opponentOf, SQUARES } from '../rules/state.js';
import {
  empty,
  highestSquare,
  load,
  lowestSquare,
  queens,
  setOf,
  toggle,
  toggleMove,
  WORDS,
} from '../solver/boards/word-board.js';
import { moveStack } from '../solver/move-stack.js';

/** The blocker of a ray that reaches the edge. Its own rays are empty. */
const NOWHERE = SQUARES;

const rayAt = (square: number, direction: number) => (square * DIRECTIONS.length + direction) * WORDS;
const RAYS = new Int32Array(rayAt(NOWHERE + 1, 0));
for (let square = 0; square < SQUARES; square++) {
  DIRECTIONS.forEach((direction, index) => {
    RAYS.set(setOf(rayFrom(square, direction)), rayAt(square, index));
  });
}

const seen = new Int32Array(WORDS);
const starts = new Uint32Array(SQUARES);
const ends = new Uint32Array(SQUARES);

function blockerUp(ray: number): number {
  for (let word = 0; word < WORDS; word++) {
    const blockers = RAYS[ray + word] & ~empty[word];
    if (blockers !== 0) return lowestSquare(word, blockers);
  }
  return NOWHERE;
}

function blockerDown(ray: number): number {
  for (let word = WORDS - 1; word >= 0; word--) {
    const blockers = RAYS[ray + word] & ~empty[word];
    if (blockers !== 0) return highestSquare(word, blockers);
  }
  return NOWHERE;
}

/** The result is valid until the next call. */
function reach(from: number): Int32Array {
  let word0 = 0;
  let word1 = 0;
  let word2 = 0;
  let word3 = 0;
  for (let direction = 0; direction < DIRECTIONS.length; direction++) {
    const ray = rayAt(from, direction);
    const hidden = rayAt(direction < AXES.length ? blockerUp(ray) : blockerDown(ray), direction);
    word0 |= RAYS[ray] ^ RAYS[hidden];
    word1 |= RAYS[ray + 1] ^ RAYS[hidden + 1];
    word2 |= RAYS[ray + 2] ^ RAYS[hidden + 2];
    word3 |= RAYS[ray + 3] ^ RAYS[hidden + 3];
  }
  // Cutting the rays has left the blockers themselves in the set.
  seen[0] = word0 & empty[0];
  seen[1] = word1 & empty[1];
  seen[2] = word2 & empty[2];
  seen[3] = word3 & empty[3];
  return seen;
}

/** Writes `prefix` with each square of the set in its arrow field. */
function writeSet(set: Int32Array, prefix: number, moves: Uint32Array, at: number): number {
  for (let word = 0; word < WORDS; word++) {
    for (let bits = set[word]; bits !== 0; bits &= bits - 1) {
      moves[at++] = prefix | (lowestSquare(word, bits) << ARROW_SHIFT);
    }
  }
  return at;
}

function generate(player: number, moves: Uint32Array, at: number): number {
  const startCount = writeSet(queens[player], 0, starts, 0);
  for (let slot = 0; slot < startCount; slot++) {
    const start = starts[slot] >> ARROW_SHIFT;
    const endCount = writeSet(reach(start), 0, ends, 0);
    toggle(empty, start);
    for (let index = 0; index < endCount; index++) {
      const end = ends[index] >> ARROW_SHIFT;
      at = writeSet(reach(end), start | (end << END_SHIFT) | (player << PLAYER_SHIFT), moves, at);
    }
    toggle(empty, start);
  }
  return at;
}

function search(player: number, depth: number, first: number): number {
  if (depth === 0) return 1;
  const last = generate(player, moveStack, first);
  if (depth === 1) return last - first;
  let leaves = 0;
  for (let index = first; index < last; index++) {
    toggleMove(moveStack[index]);
    leaves += search(opponentOf(player), depth - 1, last);
    toggleMove(moveStack[index]);
  }
  return leaves;
}

export function perft({ board, turn }: GameState, depth: number): number {
  load(board);
  return search(turn, depth, 0);
}

export function writeMoves({ board, turn }: GameState, moves: Uint32Array, at: number): number {
  load(board);
  return generate(turn, moves, at);
}
