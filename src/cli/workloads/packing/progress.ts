import { formatDuration } from '../../../report/format.js';
import { hasMoreNodesThan } from '../../../workloads/packing/solver/choose-method.js';
import type { PreparedPuzzle } from '../../../workloads/packing/solver/prepared-puzzle.js';
import type { Slice, Task } from '../../../workloads/packing/solver/work.js';
import type { StatusLine } from '../../status-line.js';

const QUIET_MS = 500;
const MS_BETWEEN_UPDATES = 100;
/** The size of a search is sampled once it has taken this long. */
const SAMPLE_AFTER_MS = 2000;
/** Years of work, at ten million nodes a second. */
const ENDLESS = {
  nodes: 1e15,
  note: 'A sample shows over 10^15 steps in all, so it is unlikely ever to end',
};

/** The progress line of a search. A short search shows none. */
export class Progress {
  private statusLine: StatusLine | undefined;
  private readonly startedAt = performance.now();
  private dueAt = this.startedAt + QUIET_MS;
  private isShown = false;
  private parts: number | undefined;
  private partsDone = 0;
  /** Whether solutions are visited one by one. A frontier graph counts them without doing so. */
  private goesOneByOne = false;
  private isEndless: boolean | undefined;
  private readonly prepared: PreparedPuzzle;
  private readonly goal: Task['goal'];

  constructor(prepared: PreparedPuzzle, goal: Task['goal']) {
    this.prepared = prepared;
    this.goal = goal;
  }

  note({ outline, partsDone }: Slice): void {
    this.parts ??= outline?.parts;
    if (outline) this.goesOneByOne = outline.method === 'search' || this.goal === 'list';
    this.partsDone += partsDone;
  }

  describe(solutions: bigint): string {
    const time = formatDuration((performance.now() - this.startedAt) / 1000);
    const share =
      this.parts === undefined ? 'still preparing' : `${this.partsDone} of ${this.parts} parts done`;
    return `${time}: ${share}, ${solutions} found so far`;
  }

  get isDue(): boolean {
    return performance.now() >= this.dueAt;
  }

  async show(solutions: bigint): Promise<void> {
    // The status line is imported late, since its libraries take longer to load than a short search takes.
    this.statusLine ??= new (await import('../../status-line.js')).StatusLine();
    this.dueAt = performance.now() + MS_BETWEEN_UPDATES;
    this.isShown = true;
    const isSampleDue =
      this.isEndless === undefined &&
      this.goesOneByOne &&
      performance.now() - this.startedAt > SAMPLE_AFTER_MS;
    if (isSampleDue) this.isEndless = hasMoreNodesThan(ENDLESS.nodes, this.prepared);
    const note = this.isEndless ? `. ${ENDLESS.note}` : '';
    this.statusLine.show(`Searching for ${this.describe(solutions)}${note}`, isSampleDue && this.isEndless);
  }

  clear(): void {
    if (this.isShown) this.statusLine?.clear();
    this.isShown = false;
  }
}
