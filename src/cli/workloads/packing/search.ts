import { setImmediate } from 'node:timers/promises';
import { EarlySolutions } from '../../../workloads/packing/solver/early-solutions.js';
import type { Path } from '../../../workloads/packing/solver/method.js';
import type { PreparedPuzzle } from '../../../workloads/packing/solver/prepared-puzzle.js';
import { ThreadPool } from '../../../workloads/packing/solver/threads/thread-pool.js';
import { finalCount, type Slice, solutionsIn, type Task } from '../../../workloads/packing/solver/work.js';
import { print } from '../../print.js';
import type { Ending, Outcome, Output } from './outputs.js';
import { Progress } from './progress.js';

/** How long the main thread searches alone. Starting a thread takes about this long, so a shorter search needs none. */
const ALONE_MS = 50;
const PATHS_PER_WRITE = 16;

/** How many threads a search takes, and what stops it early. */
interface Settings {
  threads: number;
  limit: number;
  signal: AbortSignal;
}

/** One task on all threads, with its solutions passed to an output as they come. */
export class Search {
  readonly progress: Progress;
  private readonly prepared: PreparedPuzzle;
  private readonly task: Task;
  private readonly output: Output;
  private readonly settings: Settings;
  private count = 0n;

  constructor(prepared: PreparedPuzzle, task: Task, output: Output, settings: Settings) {
    this.progress = new Progress(prepared, task.goal);
    this.prepared = prepared;
    this.task = task;
    this.output = output;
    this.settings = settings;
  }

  async run(): Promise<Outcome> {
    const pool = new ThreadPool(this.settings.threads);
    try {
      const slices = pool.work(this.prepared, this.task, ALONE_MS);
      const ending = await (this.task.goal === 'count' ? this.countAll(slices) : this.list(slices));
      return { count: this.count, ending };
    } finally {
      this.progress.clear();
      await pool.close();
    }
  }

  private async countAll(slices: AsyncIterable<Slice>): Promise<Ending> {
    const { prepared, task } = this;
    let paths = 0n;
    for await (const slice of slices) {
      paths += slice.count;
      this.count = solutionsIn(prepared, task, paths);
      this.progress.note(slice);
      if (!(await this.goesOn())) return 'interrupted';
    }
    const finishing = finalCount(prepared, task, paths);
    let step = finishing.next();
    for (; !step.done; step = finishing.next()) {
      await setImmediate();
      if (!(await this.goesOn())) return 'interrupted';
    }
    this.count = step.value;
    return 'complete';
  }

  private async list(slices: AsyncIterable<Slice>): Promise<Ending> {
    const early = new EarlySolutions(this.prepared, this.task);
    try {
      for await (const slice of slices) {
        this.progress.note(slice);
        const paths = early.merge(slice.paths);
        for (let first = 0; first < paths.length && (await this.goesOn()); first += PATHS_PER_WRITE) {
          const ending = await this.pass(paths.slice(first, first + PATHS_PER_WRITE));
          if (ending) return ending;
        }
        if (!(await this.goesOn())) return 'interrupted';
      }
      return 'complete';
    } finally {
      early.stop();
    }
  }

  private async pass(paths: Path[]): Promise<Ending | undefined> {
    const { limit } = this.settings;
    const solutions = this.prepared
      .solutionsOf(paths, this.task.distinct)
      .slice(0, limit - Number(this.count));
    this.count += BigInt(solutions.length);
    const text = solutions.map((solution) => this.output.add(solution)).join('');
    if (text !== '') {
      if (process.stdout.isTTY) this.progress.clear();
      if (!(await print(text))) return 'unread';
      // A write to a terminal or a file is synchronous, and Ctrl-C is handled only when the event loop turns.
      await setImmediate();
    }
    return this.count >= limit ? 'limit' : undefined;
  }

  private async goesOn(): Promise<boolean> {
    if (this.progress.isDue) await this.progress.show(this.count);
    return !this.settings.signal.aborted;
  }
}
