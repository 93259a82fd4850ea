// Fills turns with batches of calls. The agent sizes its own batches, so the engine only says how long a turn lasts.

import { MOST_CALLS_PER_BATCH, type Turn } from '../../../analysis/rounds/turn.js';
import { platform } from '../platform.js';
import type { InputFacts, TurnPlan } from '../protocol.js';
import type { Batch } from './batch.js';
import { Pace } from './pace.js';
import { noTimes } from './stopwatch.js';
import { watchThreads } from './threads.js';
import type { TimingLoop } from './timing-loop.js';

/** A batch's target time: a thousand times a clock reading, and short enough that inputs and answers die young. */
const BATCH_MS = 0.25;
/** The most that a batch may cost with its inputs, checks and callbacks, so that several fit in a turn. */
const MOST_BATCH_COST_MS = 10;
/** The most bytes of input in a batch: the size of V8's young generation, which more inputs would outlive. */
const MOST_INPUT_BYTES = 32 * 1024 * 1024;
/** A batch grows by a factor in this range. Less would be noise, and more could come from one lucky call. */
const GROWTH = { least: 1.25, most: 4 };
/** Larger batches get no lead-in call. A first call that takes twice as long adds under 6% to such a batch. */
const MOST_CALLS_AFTER_LEAD_IN = 16;
/**
 * A batch's lead-in on new seeds lasts `ms` in calls. On an AMD EPYC, look-ups in tables of several megabytes took 5 ms
 * to reach their steady speed: 12 calls, whose inputs cost 150 ms. The limits on calls and on the cost with inputs allow
 * a little more, and keep a round to seconds.
 */
const REFILL = { ms: 5, mostCalls: 16, mostCostMs: 200 };

/** Takes the turns of one process. */
export class Turns {
  /** The size of a batch. It grows as the stage gets faster, and never shrinks. */
  callsPerBatch = 1;
  /** The wall time of a call in the latest batch. */
  callMs = 0;
  readonly pace = new Pace();
  private readonly loop: TimingLoop;
  private readonly variants: number;
  private readonly mostCalls: number;
  private readonly allowsLeadIns: boolean;
  private readonly check: (batch: Batch) => Promise<void>;
  /** The wall time of all batches so far, in their calls and in their inputs and checks. */
  private readonly spentMs = { inCalls: 0, between: 0 };
  private leadInCalls = 0;
  /** The least `callMs` so far. If the latest sized a lead-in, a slow call would decide which calls are timed next. */
  private leastCallMs = Number.POSITIVE_INFINITY;

  constructor(
    loop: TimingLoop,
    { bytes, variants }: InputFacts,
    check: (batch: Batch) => Promise<void>,
    isBatchTried = false,
  ) {
    this.loop = loop;
    this.variants = variants;
    this.mostCalls = loop.isCallByCall ? 1 : Math.min(MOST_CALLS_PER_BATCH, MOST_INPUT_BYTES / bytes);
    this.check = check;
    // A lead-in call would take a variant's place in the order, and the callbacks that the call leaves would be timed.
    this.allowsLeadIns = isBatchTried && variants === 1 && !loop.drains;
  }

  async take({ leadInMs, timedMs }: TurnPlan): Promise<Turn> {
    const { writeCount } = platform;
    const { loop, variants } = this;
    const writesBefore = writeCount();
    this.leadInCalls = leadInMs > 0 ? await this.callFor(leadInMs, 0) : 0;

    if (leadInMs > 0) await loop.drain();
    loop.stopwatch.times = noTimes();
    const withThreads = watchThreads();
    // A turn without a lead-in of its own times every call, which profiles and the check of memory rely on.
    let calls = await this.callFor(timedMs, leadInMs > 0 ? this.batchLeadInCalls : 0);
    // Every variant counts equally often, or a stage's time would depend on where its turns begin.
    while (calls % variants !== 0) {
      const more = Math.min(this.callsPerBatch, variants - (calls % variants));
      await this.makeBatch(more, 0);
      calls += more;
    }
    await loop.drain();
    await loop.finishCall();

    const { callsPerBatch, leadInCalls } = this;
    const hasWritten = writeCount() !== writesBefore;
    return {
      ...withThreads(loop.stopwatch.times, loop.callKind),
      calls,
      leadInCalls,
      callsPerBatch,
      hasWritten,
    };
  }

  /**
   * The number of untimed calls that begin each timed batch. Inputs and checks that outlast the calls push the stage's
   * code and data out of the CPU's caches, which can double the next call's time. One call on the same input loads all
   * that the next one reads. A call on a new seed loads only a part of a stage's tables.
   */
  private get batchLeadInCalls(): number {
    const { spentMs, callsPerBatch } = this;
    const room = callsPerBatch <= MOST_CALLS_AFTER_LEAD_IN ? (this.mostCalls - callsPerBatch) / 2 : 0;
    if (!this.allowsLeadIns || room < 1 || spentMs.between <= spentMs.inCalls) return 0;
    if (!this.loop.hasNewSeeds) return 1;
    const refilling = Math.min(
      Math.ceil(REFILL.ms / this.leastCallMs),
      REFILL.mostCalls,
      REFILL.mostCostMs / this.pace.costMs,
      room,
    );
    return Math.max(1, Math.floor(refilling));
  }

  /** Makes batches for about `ms`, and returns the number of calls, without the batches' lead-in calls. */
  private async callFor(ms: number, leadInCalls: number): Promise<number> {
    const goesOn = this.pace.countDown(ms);
    for (let made = 0; ; ) {
      // In batches of one size, a stage's every second or tenth call could always be an untimed one.
      const calls = this.callsPerBatch + Math.floor(Math.random() * (leadInCalls + 1));
      made += calls;
      if (!goesOn(await this.makeBatch(calls, leadInCalls), calls + leadInCalls)) return made;
    }
  }

  /** Makes and checks one batch. Returns its wall time, with its inputs and checks. */
  private async makeBatch(calls: number, leadInCalls: number): Promise<number> {
    const { loop, spentMs } = this;
    const [startMs, timedBeforeMs] = [platform.wallNowMs(), loop.stopwatch.times.wallMs];
    await this.check(await loop.time(calls, leadInCalls));
    // Work that the calls leave to the event loop must not pile up. Where it is timed, it must not run here.
    if (!loop.drains && platform.yieldsInTurn) await platform.nextTask();
    const batchMs = platform.wallNowMs() - startMs;

    this.callMs = (loop.stopwatch.times.wallMs - timedBeforeMs) / calls;
    this.leastCallMs = Math.min(this.leastCallMs, this.callMs);
    const allCalls = calls + leadInCalls;
    this.leadInCalls += leadInCalls;
    spentMs.inCalls += allCalls * this.callMs;
    spentMs.between += batchMs - allCalls * this.callMs;

    const fitting = Math.min(
      BATCH_MS / this.callMs,
      (allCalls * MOST_BATCH_COST_MS) / batchMs,
      this.mostCalls,
    );
    if (fitting >= GROWTH.least * this.callsPerBatch)
      this.callsPerBatch = Math.floor(Math.min(fitting, GROWTH.most * this.callsPerBatch));
    return batchMs;
  }
}
