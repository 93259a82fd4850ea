// Runs a benchmark file. A run is a call by which the file would time benchmarks, such as `bench.run()`. While the file
// is outlined, every run is passed: it returns at once, with NaN for each figure. To measure a stage, the file is held
// at that stage's run, so that whatever the file has set up stays up.
import { UsageError } from '../../../usage-error.js';
import type { Group } from '../benchmark.js';
import { STOP } from './stop.js';
import { type Channel, Confinement, halt, idle, nextTurn, refusalToHalt, sleep } from './surroundings.js';

/** How long a file may go on with a server or a timer open, and reach no further run. */
const IDLE_MS = { outlining: 3000, seeking: 30_000, cleaningUp: 100 };
/**
 * How long a file with a pending timer may pause between runs, as it may to cool down. This stays under the 20 s that
 * an import may take.
 */
const LONGEST_PAUSE_MS = 15_000;
const LONGEST_CLEAN_UP_MS = 2000;

/** Where a file runs benchmarks: the nth call of a `run` within a section, such as a test. */
export interface RunAddress {
  section: number;
  nth: number;
}

/** The benchmarks that one call of a `run` would have timed. */
export interface Run {
  address: RunAddress;
  groups: Group[];
  /** The heading that the file has printed since the run before, as in `# Strings`. */
  heading?: string;
}

/** The one benchmark file of this process, while it runs. */
class Script {
  readonly runs: Run[] = [];
  /** What a reader should know of how the file was run. */
  readonly notes = new Set<string>();
  /** The note that says why later runs may be missing. */
  stop?: string;
  /** The runs to start if the file defines benchmarks but ends without running any. */
  readonly runsOfLastResort: (() => unknown)[] = [];
  file = '';
  /** The name of the tool whose module the file has used. */
  tool?: string;
  /** The run to hold the file at. Without one, the file is being outlined. */
  wanted?: RunAddress;
  /** The error that ended the file early. */
  failure?: { thrown: unknown };
  private next: RunAddress = { section: 0, nth: 0 };
  private channel!: Channel;
  private finished: Promise<unknown> = Promise.resolve();
  private interrupt = () => {};
  private onRun = () => {};
  private release?: () => void;
  private held?: Run;
  private readonly confinement = new Confinement({
    onError: (thrown) => this.fail(thrown),
    onExit: (code) => {
      this.fail(code ? new Error(`the file called process.exit(${code})`) : STOP);
      throw STOP;
    },
  });

  /** Whether the file goes on after a run of the current section, as if that had been timed. */
  get hasPassedRun(): boolean {
    return this.next.nth > 0 && !(this.held && this.wanted);
  }

  /** Runs the file to the wanted run, which it returns, or else to its end. */
  async start(main: () => Promise<unknown>, channel: Channel): Promise<Run | undefined> {
    this.channel = channel;
    await this.confinement.during(async () => {
      const interrupted = this.interruption();
      // The file gets a call stack of its own, since halting in a blocking run drops the stack.
      this.finished = nextTurn()
        .then(main)
        .catch((thrown) => this.fail(thrown));
      const isCutOff = await Promise.race([interrupted, this.finished.then(() => this.outlast(interrupted))]);
      if (isCutOff)
        this.noteMissing(
          'The file kept a timer or a server open and reached no further run, so any later one is missing.',
        );
      if (this.runs.length === 0 && !this.failure) await Promise.race([interrupted, this.runWhatIsDefined()]);
      // An error that stops the file is still on its way up.
      await nextTurn();
    });
    return this.held;
  }

  /** Lets a held file go on, so that it removes what it has set up. Its further runs are passed. */
  async finish(): Promise<void> {
    const { release } = this;
    if (!release) return;
    this.wanted = undefined;
    await this.confinement.during(async () => {
      const over = Promise.race([this.interruption(), sleep(LONGEST_CLEAN_UP_MS)]);
      release();
      await Promise.race([over, this.finished.then(() => this.idle(IDLE_MS.cleaningUp, over))]);
    });
  }

  /** Runs some of the file's code that is not timed, without letting it print. */
  quietly<T>(action: () => T): Promise<Awaited<T>> {
    return this.confinement.muted(action);
  }

  /** Notes that the file, or a test in it, has failed after a run that was passed. */
  noteStop(what: string, thrown: unknown): void {
    const [cause] = String(thrown).split('\n');
    this.noteMissing(
      `With no real results to use, ${what} stopped after a run, so any later one is missing (${cause}).`,
    );
  }

  private noteMissing(note: string): void {
    this.stop ??= note;
    this.notes.add(note);
  }

  /**
   * Calls one of the file's listeners, and ignores its failure, since made-up results may be the cause. The failure of
   * a `complete` listener is noted, because such a listener often starts the next run.
   */
  callListener(type: string, listener: () => unknown): void {
    const ignore = (thrown: unknown) => {
      if (thrown === STOP || thrown instanceof UsageError) throw thrown;
      if (type === 'complete') this.noteStop('a "complete" listener', thrown);
    };
    try {
      const returned = listener();
      if (returned instanceof Promise) returned.catch(ignore);
    } catch (thrown) {
      ignore(thrown);
    }
  }

  /** Starts a section. Returns whether its runs are needed: the caller may skip a section whose runs are not. */
  enter(section: number): boolean {
    this.next = { section, nth: 0 };
    return this.held ? false : !this.wanted || this.wanted.section === section;
  }

  /** For a `run` that returns a promise. It stays pending while the file is held here. */
  async run(groups: Group[]): Promise<void> {
    if (!this.isHeldAt(groups)) return;
    await new Promise<void>((resolve) => {
      this.release = resolve;
    });
  }

  /** For a `run` that blocks. To be held here, the file is halted, and never goes on. */
  runSync(groups: Group[]): void {
    const refusal = this.isWanted() && refusalToHalt(this.file);
    if (refusal) this.fail(refusal);
    if (refusal || this.isHeldAt(groups)) halt();
  }

  private isWanted(): boolean {
    const { wanted, next } = this;
    return !this.held && wanted?.section === next.section && wanted.nth === next.nth;
  }

  private isHeldAt(groups: Group[]): boolean {
    const { wanted, next: address } = this;
    // The file has caught the exception that was to end it, or starts several runs at once.
    if (wanted && this.held) return false;
    const isWanted = this.isWanted();
    const run = { address, groups, heading: this.confinement.takeHeading() };
    this.next = { ...address, nth: address.nth + 1 };
    this.runs.push(run);
    this.onRun();
    if (!isWanted) return false;
    this.held = run;
    // Halting also drops the promise callbacks that are waiting.
    nextTurn().then(this.interrupt);
    return true;
  }

  private fail(thrown: unknown): void {
    if (thrown !== STOP) this.failure ??= { thrown };
    nextTurn().then(this.interrupt);
  }

  private interruption(): Promise<void> {
    return new Promise((resolve) => {
      this.interrupt = resolve;
    });
  }

  private async runWhatIsDefined(): Promise<void> {
    try {
      for (const run of this.runsOfLastResort) await nextTurn().then(run);
    } catch (thrown) {
      this.fail(thrown);
    }
  }

  /** Lets the file go on after its top level has ended. Returns whether waiting was given up. */
  private async outlast(over: Promise<unknown>): Promise<boolean> {
    if (this.wanted) return this.idle(IDLE_MS.seeking, over);
    if (!(await this.idle(IDLE_MS.outlining, over))) return false;
    const hasTimer = process.getActiveResourcesInfo?.().includes('Timeout');
    return !hasTimer || this.idle(LONGEST_PAUSE_MS - IDLE_MS.outlining, over);
  }

  /** Waits until the event loop is empty, no run has come for `ms`, or `over` settles. True if `ms` ran out. */
  private idle(ms: number, over: Promise<unknown>): Promise<boolean> {
    return idle(this.channel, ms, over, (restart) => {
      this.onRun = restart;
    });
  }
}

export const script = new Script();
