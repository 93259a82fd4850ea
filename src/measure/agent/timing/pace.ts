// Decides when a part of a turn is over. Batches count at their median cost, and not by the clock: a part that ended by
// the clock would often end on a collection, and so shift the next ones into or out of the timed calls.
import { median } from '../../../statistics/averages.js';

/** The fewest batches whose median ignores two pauses. */
const RECENT_BATCHES = 5;
/**
 * A part ends by the clock at this many times its length, for a stage that spends nearly all its time in rare pauses.
 */
export const MOST_OVERRUN = 5;

/** The recent costs of one process's calls. */
export class Pace {
  private readonly recentMs: number[] = [];

  /** The usual wall time of one call, with its input and its check. */
  get costMs(): number {
    return median(this.recentMs);
  }

  note(batchMs: number, calls: number): void {
    if (this.recentMs.push(batchMs / calls) > RECENT_BATCHES) this.recentMs.shift();
  }

  /** Returns a function that takes each batch of a part, and says whether another would end nearer to `ms`. */
  countDown(ms: number): (batchMs: number, calls: number) => boolean {
    let [usualMs, spentMs] = [0, 0];
    return (batchMs, calls) => {
      this.note(batchMs, calls);
      const stepMs = calls * this.costMs;
      usualMs += Math.min(stepMs, batchMs);
      spentMs += batchMs;
      return usualMs + stepMs / 2 < ms && spentMs < MOST_OVERRUN * ms;
    };
  }
}
