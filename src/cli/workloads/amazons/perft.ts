import { formatCount, formatDuration } from '../../../report/format.js';
import { UsageError } from '../../../usage-error.js';
import { START_FEN } from '../../../workloads/amazons/notation/fen.js';
import { formatMove, type Notation } from '../../../workloads/amazons/notation/move-text.js';
import type { GameState } from '../../../workloads/amazons/rules/state.js';
import { assertDepth } from '../../../workloads/amazons/solver/depth.js';
import { sortedMoves } from '../../../workloads/amazons/solver/legal-moves.js';
import { countAfter, countLeaves } from '../../../workloads/amazons/solver/perft.js';
import { PerftPool, totalOf } from '../../../workloads/amazons/solver/threads/perft-pool.js';
import { EXIT } from '../../exit-codes.js';
import { print } from '../../print.js';
import { orUsageError, type PositionOptions, readFen } from './input.js';

const QUIET_SECONDS = 1;
/** A count to this depth takes about as long as starting a thread. */
const DEEPEST_WITHOUT_THREADS = 3;

/** The flags of `amazons perft`. */
interface PerftOptions extends PositionOptions {
  divide?: boolean;
  notation: Notation;
  threads: number;
}

function describeProgress(done: number, all: number, seconds: number): string {
  const left = done === 0 ? '' : `, about ${formatDuration((seconds * (all - done)) / done)} left`;
  return `${formatCount(done)} of ${formatCount(all)} first moves counted in ${formatDuration(seconds)}${left}`;
}

/** A deep count uses a worker even with `--threads 1`, so that the main thread is free to show progress. */
async function countEach(state: GameState, depth: number, moves: Uint32Array, threads: number) {
  if (depth <= DEEPEST_WITHOUT_THREADS)
    return BigUint64Array.from(Array.from(moves, (move) => countAfter(state, move, depth)));
  const [pool, { StatusLine }] = await Promise.all([
    PerftPool.start(threads),
    import('../../status-line.js'),
  ]);
  const status = new StatusLine();
  const startedAt = performance.now();
  let isFirstLine = true;
  try {
    return await pool.divide(state, depth, moves, (done) => {
      const seconds = (performance.now() - startedAt) / 1000;
      if (seconds < QUIET_SECONDS) return;
      status.show(describeProgress(done, moves.length, seconds), isFirstLine);
      isFirstLine = false;
    });
  } finally {
    status.clear();
    await pool.close();
  }
}

export async function perft(depth: number, options: PerftOptions): Promise<number> {
  const state = readFen(options.fen ?? START_FEN);
  orUsageError('Cannot count', () => assertDepth(state, depth));
  if (depth === 0 && options.divide)
    throw new UsageError('--divide needs a depth of 1 or more: depth 0 has no first move.');
  if (depth <= DEEPEST_WITHOUT_THREADS && !options.divide) {
    await print(`${countLeaves(state, depth)}\n`);
    return EXIT.ok;
  }
  const moves = sortedMoves(state);
  const counts = await countEach(state, depth, moves, options.threads);
  const lines = Array.from(moves, (move, index) => `${formatMove(move, options)}: ${counts[index]}\n`);
  await print(`${options.divide ? `${lines.join('')}\n` : ''}${totalOf(counts)}\n`);
  return EXIT.ok;
}
