// Measures one case. Each lane holds whole rounds on its own core, until the budget is spent or the precision reached.

import { isSettled, METRICS, type Metric } from '../../analysis/metrics.js';
import { worksOffThread } from '../../analysis/rounds/clock.js';
import type { Comparison, Effort, MetricName } from '../../record/schema.js';
import { mean, sum } from '../../statistics/averages.js';
import {
  type Budget,
  deadlineMs,
  isRoundOver,
  nextOvertimeRound,
  nextRound,
  type OvertimeRound,
  RELIABLE_ROUNDS,
  type RoundLimits,
} from './budget.js';
import type { Host } from './host.js';
import { Interference } from './interference.js';
import { stagesToGoOn } from './precision.js';
import { Round, type RoundResult } from './round.js';
import { isActive, type StageRun } from './stage-run.js';

/** How far a case has come. */
export interface CaseProgress {
  round: number;
  /** Both are known once a round has finished. */
  rounds?: number;
  msLeft?: number;
  isOvertime?: boolean;
}

/** What to measure, and for how long. */
export interface CaseJob {
  stageRuns: readonly StageRun[];
  /** The budget for the stages that are still active. */
  budget(): Budget;
  /** Time that the case has already taken, and that counts against its budget. */
  spentMs: number;
  /** The memory that one round takes, if known. Otherwise the first round opens alone, to show it. */
  roundMemoryMb?: number;
  /** Called after each round. True if the calls are now timed in another way, so that no sample so far counts. */
  changesMethod(): boolean;
  /** All stages are timed by the wall clock. */
  usesWallClock: boolean;
  /** Every process reads these metrics. */
  metrics: readonly MetricName[];
  precision?: { percent: number; comparisons(): Comparison[] };
  /** The stages that need more rounds although the budget is spent. */
  openStages?(): StageRun[];
  /** The stages that read past a gate's threshold, but not significantly. */
  undecidedStages?(): StageRun[];
  /** A gate judges only metrics other than time. */
  ignoresTime?: boolean;
  onProgress(progress: CaseProgress): void;
}

/** A round that is under way in a lane. */
interface Running {
  core: number;
  hasHadCompany: boolean;
  isOvertime: boolean;
  /** The round's processes stop after the current cycle, and its results are dropped. */
  isAbandoned: boolean;
}

/** The lanes of one case, and what their finished rounds have shown. */
class Lanes {
  private readonly host: Host;
  private readonly job: CaseJob;
  private readonly interference = new Interference();
  private readonly running = new Set<Running>();
  /** Of each finished round: its length, and the time at which it was first warm. */
  private finished: { ms: number; warmMs: number }[] = [];
  /** What the first round has shown by its first calls. Until then, stages start in the suite's order. */
  private opening?: { ms: number; memoryMb: number };
  private readonly onceUndecided = new Set<StageRun>();
  private startMs: number;
  private wake = () => {};

  constructor(host: Host, job: CaseJob) {
    this.host = host;
    this.job = job;
    this.startMs = host.nowMs() - job.spentMs;
  }

  async measure(): Promise<Effort> {
    const { running, job } = this;
    const errors: unknown[] = [];
    job.onProgress({ round: 0 });
    do {
      while (errors.length === 0 && running.size < this.lanes) {
        const holding = this.startRound();
        if (!holding) break;
        holding.catch((thrown) => errors.push(thrown)).finally(() => this.wake());
      }
      if (running.size === 0) break;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      if (errors.length > 0) this.abandonAll();
    } while (running.size > 0 || errors.length === 0);
    if (errors.length > 0) throw errors[0];
    this.interference.conclude();
    for (const stageRun of job.stageRuns) stageRun.needsOneLane = this.interference.needsOneLane;
    const roundMs = this.finished.length > 0 ? mean(this.finished.map(({ ms }) => ms)) / this.lanes : 0;
    return { rounds: this.finished.length, seconds: this.spentMs / 1000, roundSeconds: roundMs / 1000 };
  }

  private get spentMs(): number {
    return this.host.nowMs() - this.startMs;
  }

  private get active(): StageRun[] {
    return this.job.stageRuns.filter(isActive);
  }

  /** Whether only one lane may run. Another lane would add to a wall time, and two processes may write to one place. */
  private get needsMachine(): boolean {
    const isDemanding = ({ stage, isOffThread, writes }: StageRun) => stage.parallel || isOffThread || writes;
    return this.job.usesWallClock || this.active.some(isDemanding);
  }

  private get lanes(): number {
    const { host } = this;
    const memoryMb = this.opening?.memoryMb ?? this.job.roundMemoryMb;
    if (memoryMb === undefined || this.needsMachine || this.interference.needsOneLane) return 1;
    const peaksMb = this.active.map(({ samples }) =>
      Math.max(0, ...samples.map((each) => each.peakMemoryMb ?? 0)),
    );
    const roundMb = Math.max(memoryMb, sum(peaksMb));
    return Math.max(1, Math.min(host.cores.length, Math.floor(host.memoryMb / roundMb)));
  }

  /** Starts a round in a free lane, if the case needs one. */
  private startRound(): Promise<void> | undefined {
    const { job, running, finished, active, lanes, spentMs } = this;
    const { precision } = job;
    const mayStop = precision && finished.length >= RELIABLE_ROUNDS;
    const imprecise = mayStop ? stagesToGoOn(active, precision.comparisons(), precision.percent) : active;
    const budget = job.budget();
    const rounds = finished.length + running.size;
    const coldRounds = Math.max(
      0,
      ...active.map(({ samples }) => samples.filter(({ warm }) => !warm).length),
    );
    const shortestRoundMs =
      finished.length > 0 ? mean(finished.map(({ warmMs }) => warmMs)) : 2 * (this.opening?.ms ?? 0);
    const standing = { spentMs, lanes, rounds, warmRounds: rounds - coldRounds, shortestRoundMs };
    const budgeted =
      nextRound(budget, standing) ??
      (this.interference.isUndecided ? { wantedMs: 0, fixedMs: 0 } : undefined);
    const isOvertime = !budgeted || imprecise.length === 0;
    // Which stages are open shows only once the budget's own rounds have ended.
    if (isOvertime && [...running].some((each) => !each.isOvertime)) return undefined;
    const overtime = isOvertime ? nextOvertimeRound(budget, standing, job.ignoresTime) : undefined;
    const limits = isOvertime ? overtime : budgeted;
    const stageRuns = overtime ? this.stagesIn(overtime) : imprecise;
    if (!limits || stageRuns.length === 0) return undefined;

    if (finished.length > 0) {
      const msLeft = Math.max(0, (overtime?.endMs ?? deadlineMs(budget, rounds)) - spentMs);
      const toCome = Math.floor((lanes * msLeft) / mean(finished.map(({ ms }) => ms)));
      job.onProgress({ round: finished.length, rounds: rounds + Math.max(1, toCome), msLeft, isOvertime });
    }
    const core = this.host.cores.find((each) => ![...running].some((other) => other.core === each)) as number;
    const own = { core, hasHadCompany: false, isOvertime, isAbandoned: false };
    running.add(own);
    if (running.size > 1) for (const each of running) each.hasHadCompany = true;
    return new Round(this.host, core)
      .hold((round) => this.play(round, own, stageRuns, limits))
      .finally(() => running.delete(own));
  }

  /**
   * The stages of a round in overtime. A stage that was once undecided in the second period goes on until it is
   * settled, since to stop at its first reading within the threshold would favour a pass.
   */
  private stagesIn({ period }: OvertimeRound): StageRun[] {
    const open = this.job.openStages?.() ?? [];
    if (period === 'open') return open;
    for (const stageRun of this.job.undecidedStages?.() ?? []) this.onceUndecided.add(stageRun);
    return open.filter((stageRun) => this.onceUndecided.has(stageRun));
  }

  private async play(round: Round, own: Running, stageRuns: readonly StageRun[], limits: RoundLimits) {
    const { host } = this;
    const startMs = host.nowMs();
    const elapsedMs = () => host.nowMs() - startMs - round.lostMs;
    let lostMs = 0;
    /** Deals with the failures since it was last called. */
    const goesOn = () => {
      // A budget does not pay for stages that fail.
      this.startMs += round.lostMs - lostMs;
      lostMs = round.lostMs;
      const failed = round.failed.splice(0);
      if (own.hasHadCompany && this.interference.suspect(failed)) this.abandonAll();
      return !own.isAbandoned && round.entrants.length > 0;
    };

    await round.open(stageRuns, !this.opening);
    if (!goesOn()) return;
    const memoryMb = sum(round.entrants.map(({ coldStart }) => coldStart.peakMemoryMb));
    this.opening ??= { ms: elapsedMs(), memoryMb };
    this.wake();

    const cycleStartsMs = [elapsedMs()];
    let warmMs: number | undefined;
    for (let isOver = false; !isOver; ) {
      await round.takeCycle();
      if (!goesOn()) return;
      cycleStartsMs.push(elapsedMs());
      const { timedFrom, isWarm: each } = round.warmth;
      const isWarm = each.every(Boolean);
      if (isWarm) warmMs ??= elapsedMs();
      isOver = isRoundOver(limits, { cycleStartsMs, timedFrom, isWarm, processes: each.length });
    }
    const results = await round.close((stageRun) => this.metricsFor(stageRun));
    if (goesOn()) this.keep(results, own, { ms: elapsedMs(), warmMs: warmMs ?? elapsedMs() });
  }

  private metricsFor({ samples }: StageRun): Metric[] {
    const isWanted = (metric: Metric) =>
      this.job.metrics.includes(metric.name) || (metric.name === 'allocation' && !isSettled(metric, samples));
    return METRICS.filter((metric) => metric.phase === 'after-turns' && isWanted(metric));
  }

  /**
   * Keeps a round's samples. The case starts again if the method changed, or a stage lacked the cores that it needs.
   */
  private keep(results: readonly RoundResult[], own: Running, length: Lanes['finished'][number]): void {
    let wasPinned = false;
    for (const { stageRun, sample, writes } of results) {
      stageRun.samples.push({ round: this.finished.length, ...sample });
      stageRun.writes ||= writes;
      stageRun.isOffThread ||= worksOffThread(stageRun.samples);
      wasPinned ||= stageRun.isOffThread && sample.pinned;
    }
    this.finished.push(length);
    this.interference.afterRound();
    if (!this.job.changesMethod() && !wasPinned && !(own.hasHadCompany && this.needsMachine)) return;
    this.abandonAll();
    for (const stageRun of this.job.stageRuns) stageRun.samples = [];
    this.finished = [];
    this.onceUndecided.clear();
    this.startMs = this.host.nowMs() - this.job.spentMs;
  }

  private abandonAll(): void {
    for (const each of this.running) each.isAbandoned = true;
  }
}

/** Fills the job's stages with samples. */
export function measureCase(host: Host, job: CaseJob): Promise<Effort> {
  return new Lanes(host, job).measure();
}
