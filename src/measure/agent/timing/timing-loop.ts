import type { CallKind } from '../../../analysis/rounds/turn.js';
import { blame } from '../blame.js';
import type { Inputs } from '../inputs/inputs.js';
import { platform } from '../platform.js';
import { Failure, type Method } from '../protocol.js';
import type { Solver } from '../solver.js';
import { type Batch, partOf, runAdaptedBatch, runBatch } from './batch.js';
import { Stopwatch } from './stopwatch.js';

function blameStage(thrown: unknown): never {
  if (thrown instanceof Failure) throw thrown;
  throw new Failure('error', `the stage threw ${platform.describeError(thrown)}`);
}

/** Makes batches of calls. Inputs are made before the clocks start, and answers are handed on after they stop. */
export class TimingLoop {
  /** The stage has returned a promise. */
  isAsync = false;
  readonly stopwatch: Stopwatch;
  private readonly solver: Solver;
  private readonly inputs: Inputs;
  private readonly batch: Batch = { inputs: [], answers: [], counters: {}, firstVariant: 0 };
  private readonly method: Method;
  private dueHook?: () => unknown;

  constructor(solver: Solver, inputs: Inputs, method: Method = {}, stopwatch = new Stopwatch()) {
    this.stopwatch = stopwatch;
    this.solver = solver;
    this.method = method;
    this.inputs = inputs;
    solver.takeStopwatch?.(this.stopwatch);
  }

  /** Whether each batch is one call, as for a command, or for a stage with hooks, which must not be timed. */
  get isCallByCall(): boolean {
    return !!(
      this.solver.beforeEach ||
      this.solver.afterEach ||
      this.solver.wire ||
      this.solver.takeStopwatch ||
      this.method.isCallByCall
    );
  }

  get callKind(): CallKind {
    if (this.solver.wire) return 'command';
    return this.isAsync ? 'async' : 'sync';
  }

  /** The callbacks that calls leave run under the stopwatch. */
  get drains(): boolean {
    return this.method.drainMs !== undefined;
  }

  /** Each call gets the input of a new seed, and of a batch's answers at most the last is checked. */
  get hasNewSeeds(): boolean {
    return !!this.method.hasNewSeeds;
  }

  /** Makes the inputs of a batch, and runs `beforeEach`. */
  async prepare(calls: number): Promise<Batch> {
    const { batch } = this;
    const { makeInput, beforeEach, afterEach, wire } = this.solver;
    await this.finishCall();
    if (batch.inputs.length !== calls) {
      batch.inputs = Array.from({ length: calls });
      batch.answers = Array.from({ length: calls });
    }
    const { inputs } = batch;
    batch.firstVariant = this.inputs.nextVariant;
    batch.counters = {};
    if (!makeInput) await this.inputs.fill(inputs);
    else {
      await blame('error', 'making its arguments', async () => {
        for (let call = 0; call < calls; call++) inputs[call] = await makeInput();
      });
    }
    await this.solver.afterInputs?.();
    const [input] = inputs;
    await beforeEach?.(input);
    this.dueHook = afterEach && (() => afterEach(input));
    if (wire) batch.inputs = inputs.map(wire.encode);
    return batch;
  }

  /** Runs the last call's `afterEach`. The hook runs after the check, since it may destroy the answer. */
  async finishCall(): Promise<void> {
    const { dueHook, batch } = this;
    this.dueHook = undefined;
    // Otherwise the next batch would pay for keeping these inputs and answers alive.
    batch.inputs.fill(undefined);
    batch.answers.fill(undefined);
    await dueHook?.();
  }

  /**
   * Makes a batch of calls under the stopwatch. Lead-in calls come first, and are not timed. The batch stays valid
   * until the next is prepared.
   */
  async time(calls: number, leadInCalls = 0): Promise<Batch> {
    if (leadInCalls === 0) return this.timeCalls(await this.prepare(calls));
    const batch = await this.prepare(leadInCalls + calls);
    const [leadIn, timed] = [partOf(batch, 0, leadInCalls), partOf(batch, leadInCalls)];
    await this.timedBatch(leadIn);
    // A collection in the timed calls would otherwise copy the whole lead-in's inputs and answers.
    if (this.hasNewSeeds)
      for (const list of [batch.inputs, leadIn.inputs, leadIn.answers]) list.fill(undefined, 0, leadInCalls);
    await this.timeCalls(timed);
    batch.answers = [...leadIn.answers, ...timed.answers];
    return batch;
  }

  private async timeCalls(batch: Batch): Promise<Batch> {
    const { stopwatch, isCallByCall } = this;
    const { wire } = this.solver;
    const wallBeforeMs = stopwatch.times.wallMs;

    stopwatch.start();
    const pending = this.timedBatch(batch);
    // A turn of the microtask queue would show in the time of a single call.
    if (pending || !isCallByCall) await pending;
    stopwatch.stop();

    this.isAsync ||= pending !== undefined;
    if (wire) {
      const { answer, reportedMs } = wire.decode(batch.answers[0]);
      batch.answers[0] = answer;
      if (reportedMs !== undefined) stopwatch.times.wallMs = wallBeforeMs + reportedMs;
    }
    return batch;
  }

  /** Waits for the timers that calls have left. Their callbacks are timed, and the wait for them is not. */
  async drain(): Promise<void> {
    const { stopwatch, method } = this;
    if (!method.drainMs) return;
    if (this.solver.takeStopwatch) return platform.sleep(method.drainMs);
    const { wallMs, cpuMs, queuedMs, sleptMs } = stopwatch.times;
    stopwatch.start();
    await platform.sleep(method.drainMs);
    stopwatch.stop();
    const workMs = stopwatch.times.cpuMs - cpuMs;
    stopwatch.times = { wallMs: wallMs + workMs, cpuMs: cpuMs + workMs, queuedMs, sleptMs };
  }

  /** Makes a batch's calls, and reads no clock. */
  timedBatch(batch: Batch): Promise<void> | undefined {
    const { solve, isAdapted } = this.solver;
    try {
      const pending = (isAdapted ? runAdaptedBatch : runBatch)(solve, batch)?.catch(blameStage);
      return this.drains ? Promise.resolve(pending).then(platform.nextTask) : pending;
    } catch (thrown) {
      return blameStage(thrown);
    }
  }
}
