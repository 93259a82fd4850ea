import { printable } from '../../../report/format.js';
import { UsageError } from '../../../usage-error.js';
import { whyNoSolution } from '../../../workloads/packing/geometry/no-solution.js';
import { connectedParts, GRIDS } from '../../../workloads/packing/rules/grid.js';
import { PuzzleError } from '../../../workloads/packing/rules/puzzle.js';
import type { Shard } from '../../../workloads/packing/solver/parts.js';
import { PreparedPuzzle } from '../../../workloads/packing/solver/prepared-puzzle.js';
import { defaultThreadCount } from '../../../workloads/packing/solver/threads/thread-pool.js';
import type { Task } from '../../../workloads/packing/solver/work.js';
import { EXIT, Interrupted } from '../../exit-codes.js';
import { print } from '../../print.js';
import { type FoundPuzzle, findPuzzle } from './find-puzzle.js';
import { OUTPUTS } from './outputs.js';
import { Search } from './search.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** An SVG is built whole in memory, so the number of cells in it is limited. */
const SVG = { usualSolutions: 12, mostCells: 500_000 };

/** The flags of the `pack` command. */
interface PackOptions {
  count?: boolean;
  distinct?: boolean;
  limit?: number;
  format: keyof typeof OUTPUTS;
  date?: string;
  shard?: Shard;
  threads?: number;
  memory: number;
}

function limitOf({ format, limit }: PackOptions, boardCells: number): number {
  if (format !== 'svg') return limit ?? Number.POSITIVE_INFINITY;
  const most = Math.floor(SVG.mostCells / boardCells);
  if (limit !== undefined && limit > most)
    throw new UsageError(`An SVG holds at most ${most} solutions of this puzzle. Lower --limit.`);
  return limit ?? SVG.usualSolutions;
}

/**
 * The message for a puzzle without a solution. Other programs draw a blocked cell as `*` or `#`, which here are cells
 * to fill, so a drawing whose board is disconnected gets a hint.
 */
function explain(reason: string, { puzzle, isDrawing }: FoundPuzzle): string {
  const mayBeInverted = isDrawing && connectedParts(GRIDS[puzzle.grid], puzzle.board).length > 1;
  const hint = mayBeInverted
    ? ' In a drawing, "#", "*", "x" and "o" are cells to fill, and "." is a gap.'
    : '';
  return printable(`There is no solution: ${reason}.${hint}`);
}

async function solve(found: FoundPuzzle, options: PackOptions, signal: AbortSignal): Promise<void> {
  const prepared = new PreparedPuzzle(found.puzzle);
  const { puzzle } = prepared.problem;
  const { count: isCount = false, distinct = false, shard, memory } = options;
  const limit = limitOf(options, puzzle.board.length);
  const goal = isCount && options.limit === undefined ? 'count' : 'list';
  const task: Task = { goal, distinct, shard, memoryMb: memory };
  const output = OUTPUTS[options.format]({ puzzle, isDistinct: distinct, isCount });
  const threads = options.threads ?? defaultThreadCount(memory);

  const search = new Search(prepared, task, output, { threads, limit, signal });
  const outcome = await search.run();
  const reason = outcome.ending === 'complete' && outcome.count === 0n ? whyNoSolution(puzzle) : undefined;
  if (outcome.ending !== 'unread') await print(output.end({ ...outcome, reason }));
  if (reason) console.error(explain(reason, found));
  if (outcome.ending !== 'interrupted') return;
  console.error(`Stopped after ${search.progress.describe(outcome.count)}.`);
  throw signal.reason;
}

export async function pack(name: string, options: PackOptions): Promise<number> {
  if (options.count && (options.format === 'svg' || options.format === 'contest'))
    throw new UsageError(`--count does not go with --format ${options.format}.`);
  const controller = new AbortController();
  const interrupt = (signal: NodeJS.Signals) => controller.abort(new Interrupted(signal));
  try {
    const found = await findPuzzle(name, options.date);
    // Only once, so that a second Ctrl-C ends the process outright.
    for (const signal of SIGNALS) process.once(signal, interrupt);
    await solve(found, options, controller.signal);
  } catch (thrown) {
    if (!(thrown instanceof PuzzleError)) throw thrown;
    throw new UsageError(printable(`Cannot solve ${name}: ${thrown.message}.`));
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
  return EXIT.ok;
}
