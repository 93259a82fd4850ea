// Follows the timers and jobs that a call starts, and counts the code that runs after the call has returned.
import { createHook, executionAsyncId } from 'node:async_hooks';
import { platform } from '../../platform.js';
import type { Audit } from '../../protocol.js';
import { collectGarbage } from '../memory/collect-garbage.js';
import { blocksIn, doesWork, takeCounts } from './counts.js';

/** The longest timer that a turn waits for. A turn waits twice, so a longer delay would take most of a round. */
const LONGEST_DRAINED_MS = 50;
const HELD_MS = 1e9;
/** A callback may set a timer, whose callback sets another. */
const MOST_WAITS = 3;
/** Node's names for the jobs that work on libuv's pool: those of `crypto`, `zlib` and `fs`. */
const POOL_JOB = /^(?:ZLIB|FSREQ\w+|(?!HTTP)[A-Z0-9]+REQUEST)$/;

/** What a guard against a time-out calls when it fires. */
const GUARD_CALLS = ['Error', 'reject', 'resolve', 'abort'];

/** The fields of Node's timers, which have had these names since Node 11. */
interface Timer extends NodeJS.Timeout {
  _idleTimeout: number;
  _destroyed: boolean;
  _timerArgs?: unknown[];
}

/** The timers and jobs that descend from one call. */
export class Leftovers {
  /** One of the call's jobs came back from the thread pool after the call had returned. */
  hasLateJob = false;
  hasSetLongTimer = false;
  private isInCall = false;
  private readonly descendants = new Map<number, string>();
  private readonly timers: Timer[] = [];
  private readonly hook = createHook({
    init: (id, type, _, resource) => {
      if (!this.isInCall && (type === 'PROMISE' || !this.descendants.has(executionAsyncId()))) return;
      this.descendants.set(id, type);
      if (type === 'Timeout') this.timers.push(resource as Timer);
    },
    before: (id) => {
      this.hasLateJob ||= !this.isInCall && POOL_JOB.test(this.descendants.get(id) ?? '');
    },
  });

  begin(): void {
    this.isInCall = true;
    this.hook.enable();
  }

  end(): void {
    this.isInCall = false;
    this.hasSetLongTimer = this.pendingLong().length > 0;
    // The audit's own waits are not the stage's.
    this.descendants.delete(executionAsyncId());
  }

  /** Lets the callbacks run that are due soon. Returns the time that they need, if they do any work. */
  async drain(): Promise<number | undefined> {
    let drainMs = 0;
    for (let waits = 0; waits < MOST_WAITS; waits++) {
      const delayMs = Math.max(
        0,
        ...this.pending()
          .map((timer) => timer._idleTimeout)
          .filter((ms) => ms <= LONGEST_DRAINED_MS),
      );
      drainMs += delayMs;
      await (delayMs > 0 ? platform.sleep(delayMs) : platform.nextTask());
    }
    if ([...this.descendants.values()].some((type) => POOL_JOB.test(type)))
      await platform.sleep(LONGEST_DRAINED_MS);
    this.hook.disable();
    return doesWork(takeCounts()) ? drainMs : undefined;
  }

  /** Runs the long timers at once, and the finalizers. A timer that the next call clears is no cost of each call. */
  async undrained(callAgain: () => Promise<unknown>): Promise<NonNullable<Audit['undrained']>[]> {
    this.hook.disable();
    if (this.pendingLong().length > 0) await callAgain();
    // On a busy machine, a timer could fire by itself before the count starts.
    for (const timer of this.pendingLong()) Object.assign(timer, { _idleTimeout: HELD_MS }).refresh();
    for (let waits = 0; waits < MOST_WAITS; waits++) await platform.nextTask();
    takeCounts();
    this.fireTimers();
    const onTimers = takeCounts();
    collectGarbage();
    for (let waits = 0; waits < MOST_WAITS; waits++) await platform.sleep(1);
    return [
      { place: 'a timer' as const, counts: onTimers },
      { place: 'a finalizer' as const, counts: takeCounts() },
    ]
      .filter(({ counts }) => doesWork(counts, GUARD_CALLS))
      .map(({ place, counts }) => ({ place, blocks: blocksIn(counts) }));
  }

  fireTimers(): void {
    for (const timer of this.pendingLong()) {
      try {
        timer._onTimeout?.(...(timer._timerArgs ?? []));
      } catch {
        // A guard against time-outs may throw.
      }
      clearTimeout(timer);
    }
  }

  private pendingLong(): Timer[] {
    return this.pending().filter((timer) => timer._idleTimeout > LONGEST_DRAINED_MS);
  }

  private pending(): Timer[] {
    return this.timers.filter((timer) => !timer._destroyed);
  }
}
