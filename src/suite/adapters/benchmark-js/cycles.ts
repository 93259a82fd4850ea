// benchmark.js calls a function in cycles: `setup`, then exactly `this.count` calls, then `teardown`. A setup may make
// one input for each of those calls, so the harness's batches are fitted into such cycles.
import { type AdaptedModule, AS_IN_TOOL } from '../adapted-module.js';
import { script } from '../script/script.js';

/** A cycle whose setup has run. */
export interface Cycle {
  call(): unknown;
  teardown(): void;
}

/** The length of a cycle: about 40 batches, so that most batches need no setup. benchmark.js's cycles last 50 ms. */
const CYCLE_MS = 10;
/**
 * The most calls that the trials may choose for a cycle. A cycle of 4 times the harness's largest batch spreads the
 * cost of a setup. A setup that makes one input per call gains nothing from a long cycle, and its inputs would look
 * like a leak.
 */
const MOST_CALLS = { withInputs: 16, without: 1 << 16 };
/** The factor between the calls of two trial cycles. From one call, 5 trials reach the longest cycle. */
const GROWTH = 16;

async function makeCalls(cycle: Cycle, calls: number): Promise<void> {
  for (let made = 0; made < calls; made++) {
    const pending = cycle.call();
    if (pending instanceof Promise) await pending;
  }
}

/** How many calls fill a cycle, as ever longer trial cycles show. */
async function callsPerCycle(setUp: (count: number) => Cycle, most: number): Promise<number> {
  for (let count = 1; ; count *= GROWTH) {
    const cycle = setUp(count);
    const start = performance.now();
    await makeCalls(cycle, count);
    const fitting = Math.ceil((count * CYCLE_MS) / (performance.now() - start));
    cycle.teardown();
    if (fitting <= count * GROWTH || count >= most) return Math.min(fitting, most);
  }
}

/** A stage whose calls lie in whole cycles. The first cycle has one call, which is all that a check needs. */
export function inCycles(setUp: (count: number) => Cycle, makesInputs: boolean): AdaptedModule {
  let count = 1;
  let cycle = setUp(count);
  let hasHadTrials = false;
  /** `made` counts the harness's calls in this cycle. `announced` also counts the calls that it is about to make. */
  let made = 0;
  let announced = 0;

  async function endCycle(): Promise<void> {
    await makeCalls(cycle, count - made);
    cycle.teardown();
  }

  /** The harness makes all inputs of a batch before its clock starts. A batch that would not fit gets a new cycle. */
  async function nextCycle(): Promise<void> {
    await endCycle();
    if (!hasHadTrials) count = await callsPerCycle(setUp, MOST_CALLS[makesInputs ? 'withInputs' : 'without']);
    hasHadTrials = true;
    announced -= made;
    made = 0;
    if (announced > count) count *= 2;
    cycle = setUp(count);
  }

  return {
    solve() {
      made++;
      return cycle.call();
    },
    teardown: endCycle,
    [AS_IN_TOOL]: { makeInput: () => (++announced > count ? script.quietly(nextCycle) : undefined) },
  };
}
