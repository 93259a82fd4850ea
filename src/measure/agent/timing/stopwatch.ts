// Reads the clocks around batches of calls, and adds up what they show.
import type { TurnTimes } from '../../../analysis/rounds/turn.js';
import { platform, type ThreadTimes } from '../platform.js';

export function noTimes(): TurnTimes {
  return { wallMs: 0, cpuMs: 0, queuedMs: 0, sleptMs: 0 };
}

/**
 * Adds up the times of batches. The wall clock is read last in `start` and first in `stop`, so the wall time leaves out
 * the reading of the other clocks.
 */
export class Stopwatch {
  times = noTimes();
  protected isRunning = false;
  private startWallMs = 0;
  private startCpuMs = 0;
  private startThread?: ThreadTimes;

  start(): void {
    this.isRunning = true;
    this.startCpuMs = platform.cpuNowMs();
    this.startThread = platform.threadTimes();
    this.startWallMs = platform.wallNowMs();
  }

  /** Forgets the time since `start`. It does nothing in a call that is not timed. */
  restart(): void {
    if (this.isRunning) this.start();
  }

  /** Adds the time since `start`, divided by the operations that were done in it. A second stop adds nothing. */
  stop(operations = 1): void {
    if (!this.isRunning) return;
    const wallMs = platform.wallNowMs() - this.startWallMs;
    const allThreadsMs = platform.cpuNowMs() - this.startCpuMs;
    const thread = platform.threadTimes();
    const { times, startThread } = this;
    this.isRunning = false;

    let [ownThreadMs, queuedMs, hasLeftCore] = [Math.min(allThreadsMs, wallMs), 0, true];
    if (thread && startThread) {
      ownThreadMs = thread.ranMs - startThread.ranMs;
      queuedMs = thread.queuedMs - startThread.queuedMs;
      hasLeftCore = thread.runs !== startThread.runs;
      // A wait that is longer than the batch lay outside it.
      if (queuedMs >= wallMs) queuedMs = 0;
    }
    times.wallMs += wallMs / operations;
    times.queuedMs += queuedMs / operations;
    // The compiler's threads take the core from the call, so this leaves their time out.
    times.cpuMs += Math.min(allThreadsMs, wallMs - queuedMs) / operations;
    // Where the thread never left its core, the gap is a pause of the virtual machine.
    if (hasLeftCore) times.sleptMs += Math.max(0, wallMs - queuedMs - ownThreadMs) / operations;
  }
}

/** What an action gives, and its times. */
export async function timeOf<Value>(action: () => Promise<Value>): Promise<{ value: Value } & TurnTimes> {
  const stopwatch = new Stopwatch();
  stopwatch.start();
  const value = await action();
  stopwatch.stop();
  return { value, ...stopwatch.times };
}
