// A round is one fresh process per stage. Only one process works at a time, and none is moved to another core.
import type { Metric } from '../../analysis/metrics.js';
import { type ProcessTurns, samplesOfRound, warmthOfRound } from '../../analysis/rounds/samples.js';
import { callMsOf, type Turn } from '../../analysis/rounds/turn.js';
import type { Warmth } from '../../analysis/rounds/warmth.js';
import type { Reading, Sample } from '../../record/schema.js';
import { Failure } from '../agent/protocol.js';
import type { ColdStart, Host, StageProcess } from './host.js';
import { isActive, type StageRun } from './stage-run.js';
import { inRandomOrder, planCycle } from './turn-order.js';

/** From this share of work on other threads, a metric that sees one thread would miss its accuracy of 3%. */
const UNSEEN_SHARE = 0.03;

/** A stage's process in one round, with all that it has reported. */
export interface Entrant<Process extends StageProcess = StageProcess> extends ProcessTurns {
  stageRun: StageRun;
  process: Process;
  coldStart: ColdStart;
  turns: Turn[];
}

/** What a round has measured of one stage. */
export interface RoundResult {
  stageRun: StageRun;
  sample: Omit<Sample, 'round'>;
  /** The process wrote in each of its timed turns. */
  writes: boolean;
}

/** The processes of one round. Its methods are called in the order written. */
export class Round<Process extends StageProcess = StageProcess> {
  /** The stages that failed in this round. */
  readonly failed: StageRun[] = [];
  /** The time that was spent on their failing requests. */
  lostMs = 0;
  private readonly host: Host<Process>;
  private readonly core?: number;
  private readonly started: Process[] = [];
  private readonly all: Entrant<Process>[] = [];

  /** Without a core, no process is pinned. */
  constructor(host: Host<Process>, core?: number) {
    this.host = host;
    this.core = core;
  }

  /** Ends the round's processes when `play` is over, however it ends. */
  async hold<T>(play: (round: Round<Process>) => Promise<T>): Promise<T> {
    try {
      return await play(this);
    } finally {
      await Promise.all(this.started.map((process) => process.end()));
    }
  }

  /** The entrants that have not failed. */
  get entrants(): Entrant<Process>[] {
    return this.all.filter(({ stageRun }) => isActive(stageRun));
  }

  get warmth(): Warmth {
    return warmthOfRound(this.entrants);
  }

  /**
   * Starts a process per stage, and has each make its first call. Where the first answer is the reference for the
   * others, the stages must go in the suite's order with the peers last. `prepare` comes before the stage's set-up.
   */
  async open(
    stageRuns: readonly StageRun[],
    isFirst: boolean,
    prepare?: (process: Process) => Promise<void>,
  ) {
    const items = stageRuns.map((stageRun) => ({ stageRun }));
    const ordered = isFirst
      ? items.toSorted((a, b) => Number(a.stageRun.stage.peer) - Number(b.stageRun.stage.peer))
      : inRandomOrder(items, this.host.random);
    // The layout does not come from the run's seed, so that a second run is an independent trial.
    const layoutSeed = Math.floor(Math.random() * 2 ** 32);
    await this.each(ordered, async ({ stageRun }) => {
      const { stage, isOffThread } = stageRun;
      const process = this.host.start(stageRun, stage.parallel || isOffThread ? undefined : this.core);
      this.started.push(process);
      await process.open(layoutSeed);
      await prepare?.(process);
      const coldStart = await process.callFirst();
      this.all.push({ stageRun, process, coldStart, turns: [], isCommand: stage.timing !== 'in-process' });
    });
    this.all.sort((a, b) => stageRuns.indexOf(a.stageRun) - stageRuns.indexOf(b.stageRun));
  }

  /** Runs an action for each item in turn. A stage that fails is out, and the others go on. */
  async each<Item extends { stageRun: StageRun }>(
    items: readonly Item[],
    action: (item: Item) => Promise<unknown>,
  ) {
    for (const item of items) {
      if (!isActive(item.stageRun)) continue;
      const startMs = this.host.nowMs();
      try {
        await action(item);
      } catch (thrown) {
        if (!(thrown instanceof Failure)) throw thrown;
        if (thrown.status === 'skipped') item.stageRun.skipReason = thrown.message;
        else item.stageRun.failure ??= thrown;
        this.failed.push(item.stageRun);
        this.lostMs += this.host.nowMs() - startMs;
      }
    }
  }

  /** Gives each process one turn. */
  takeCycle(planOf = planCycle(this.host.random)): Promise<void> {
    return this.each(
      inRandomOrder(this.entrants, this.host.random),
      async ({ process, turns, coldStart, isCommand }) => {
        const plan = planOf(turns.length > 0 ? callMsOf(turns[turns.length - 1]) : coldStart.firstCallMs);
        turns.push(await process.takeTurn(isCommand ? { ...plan, leadInMs: 0 } : plan));
      },
    );
  }

  /** Reads the metrics of the warm processes, tears the stages down, and gives each one's sample. */
  async close(metricsOf: (stageRun: StageRun) => readonly Metric[]): Promise<RoundResult[]> {
    const { entrants } = this;
    const timed = samplesOfRound(entrants);
    const results: RoundResult[] = [];
    await this.each(entrants, async (entrant) => {
      const { stageRun, process, coldStart, turns, isCommand } = entrant;
      const times = timed[entrants.indexOf(entrant)];
      const isOnOneThread = !stageRun.stage.parallel && Number(times.helperShare) < UNSEEN_SHARE;
      const reading: Reading = {};
      for (const { name, allowsThreads } of times.warm ? metricsOf(stageRun) : [])
        if (isOnOneThread || allowsThreads) Object.assign(reading, await process.read(name));
      const { peakMemoryMb } = await process.close();
      const sample = {
        ...times,
        setupMs: isCommand ? null : coldStart.setupMs,
        firstCallMs: coldStart.firstCallMs,
        peakMemoryMb: isCommand ? null : peakMemoryMb,
        ...reading,
        pinned: process.isPinned,
      };
      const writes = !isCommand && turns.slice(times.timedFrom).every(({ hasWritten }) => hasWritten);
      results.push({ stageRun, sample, writes });
    });
    return results;
  }
}
