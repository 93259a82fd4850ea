// Idea: the first moves' subtrees are independent, so threads share them out, each with a kernel of its own.
// Cost: starting the threads, an engine's memory for each, and two messages per thread and call.
import { usableCores } from '../../../../cores.js';
import type { GameState } from '../../rules/state.js';
import { legalMoves } from '../../solver/legal-moves.js';
import { PerftPool, totalOf } from '../../solver/threads/perft-pool.js';

/** Each thread takes about 15 MB. */
const MOST_THREADS = 4;

let pool: PerftPool;

export async function setup(): Promise<void> {
  pool = await PerftPool.start(Math.min(MOST_THREADS, usableCores()));
}

export async function perft(state: GameState, depth: number): Promise<number> {
  return depth === 0 ? 1 : Number(totalOf(await pool.divide(state, depth, legalMoves(state))));
}

export function teardown(): Promise<void> {
  return pool.close();
}
