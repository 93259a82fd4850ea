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
    this.leadInCalls = leadInMs > 0 ? await this.callFor(leadInMs, false) : 0;

    if (leadInMs > 0) await loop.drain();
    loop.stopwatch.times = noTimes();
    const withThreads = watchThreads();
    // A turn without a lead-in of its own times every call, which profiles and the check of memory rely on.
    const hasLeadIns = leadInMs > 0 && this.needsLeadIns;
    let calls = await this.callFor(timedMs, hasLeadIns);
    // Every variant counts equally often, or a stage's time would depend on where its turns begin.
    while (calls % variants !== 0) {
      const more = Math.min(this.callsPerBatch, variants - (calls % variants));
      await this.makeBatch(more, false);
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
   * Whether each timed batch begins with an untimed call. Inputs and checks that outlast the calls push the stage's code
   * and data out of the CPU's caches, which can double the next call's time.
   */
  private get needsLeadIns(): boolean {
    const { spentMs, callsPerBatch } = this;
    const hasRoom = callsPerBatch <= MOST_CALLS_AFTER_LEAD_IN && callsPerBatch + 2 <= this.mostCalls;
    return this.allowsLeadIns && hasRoom && spentMs.between > spentMs.inCalls;
  }

  /** Makes batches for about `ms`, and returns the number of calls, without the batches' lead-in calls. */
  private async callFor(ms: number, hasLeadIns: boolean): Promise<number> {
    const goesOn = this.pace.countDown(ms);
    for (let made = 0; ; ) {
      // In batches of one size, a stage's every second or tenth call could always be the untimed one.
      const calls = this.callsPerBatch + Number(hasLeadIns && Math.random() < 0.5);
      made += calls;
      if (!goesOn(await this.makeBatch(calls, hasLeadIns), calls + Number(hasLeadIns))) return made;
    }
  }

  /** Makes and checks one batch. Returns its wall time, with its inputs and checks. */
  private async makeBatch(calls: number, hasLeadIn: boolean): Promise<number> {
    const { loop, spentMs } = this;
    const [startMs, timedBeforeMs] = [platform.wallNowMs(), loop.stopwatch.times.wallMs];
    await this.check(await loop.time(calls, hasLeadIn));
    // Work that the calls leave to the event loop must not pile up. Where it is timed, it must not run here.
    if (!loop.drains && platform.yieldsInTurn) await platform.nextTask();
    const batchMs = platform.wallNowMs() - startMs;

    this.callMs = (loop.stopwatch.times.wallMs - timedBeforeMs) / calls;
    const allCalls = calls + Number(hasLeadIn);
    this.leadInCalls += allCalls - calls;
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
