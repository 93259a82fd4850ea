// How many calls are counted, and when there are enough. Sizes are powers of two, so that two runs of the same code
// make the same calls.
import { ratiosOfPairs } from '../../analysis/estimates.js';
import type { Sample } from '../../record/schema.js';
import { median, sum } from '../../statistics/averages.js';
import { geometricInterval } from '../../statistics/intervals.js';
import type { CallPlan } from '../agent/protocol.js';

/** The warm-up beyond what the timed processes needed: the calls of about two turns. */
const EXTRA_WARM_UP_MS = 60;
/** Callgrind counts about 100 million instructions a second. A window grows to `most` to hold a collection. */
const WINDOW_INSTRUCTIONS = { usual: 40e6, most: 100e6, mostWithHarness: 400e6 };
/** The most batches in a window. Each costs two of callgrind's files, at about 5 ms a file. */
const MOST_BATCHES = 32;
/** Four windows give the gate's test a bound. After the `most`, a costly collection is left to widen the interval. */
const WINDOWS = { fewest: 4, most: 12 };
/** Windows agree once their interval is this narrow: a quarter of the finest usual threshold. */
const AGREEMENT = 1.0025;

function powerOfTwo(value: number, round = Math.round): number {
  return 2 ** Math.max(0, round(Math.log2(value)));
}

function wholeVariants(calls: number, variants: number): number {
  return variants * Math.ceil(calls / variants);
}

/**
 * The warm-up for processes that are counted together, from their samples. All make the same calls, so that their
 * windows pair. A function that does more is optimized a few calls sooner, so a window may find only one side
 * optimized. Each further `round` therefore warms up for longer.
 */
export function warmUpPlan(samples: readonly Sample[], variants: number, round: number): CallPlan {
  const needed = median(samples.map(({ warmUpCalls }) => warmUpCalls));
  const extra = Math.min(
    EXTRA_WARM_UP_MS / median(samples.map(({ cpuMs, wallMs }) => cpuMs ?? wallMs)),
    median(samples.map(({ calls }) => calls)),
  );
  return {
    calls: wholeVariants(powerOfTwo(Math.min(needed, 2 * extra) + extra) * (1 + round / 2), variants),
    callsPerBatch: powerOfTwo(median(samples.map(({ callsPerBatch }) => callsPerBatch)), Math.floor),
  };
}

/** What one call costs, by a trial. */
export interface CallCost {
  instructions: number;
  /** With the inputs, the checks and the harness. */
  withHarness: number;
}

/** The calls of one window. `callsPerCollection` calls fill the young generation once. */
export function windowPlan(
  { instructions, withHarness }: CallCost,
  callsPerCollection: number,
  callsPerBatch: number,
  variants: number,
): CallPlan {
  const { usual, most, mostWithHarness } = WINDOW_INSTRUCTIONS;
  // Where not even all windows together could hold a collection, collections are a small part of the cost.
  const canCollect = callsPerCollection * instructions <= WINDOWS.fewest * most;
  const toCollect = canCollect
    ? Math.min(callsPerCollection, most / instructions, mostWithHarness / withHarness)
    : 0;
  const calls = Math.min(powerOfTwo(Math.max(usual / withHarness, toCollect)), MOST_BATCHES * callsPerBatch);
  return { calls: wholeVariants(calls, variants), callsPerBatch };
}

/** Whether counting can stop. A window has a count per version of a stage. Of several, only the ratios need agree. */
export function haveEnoughWindows(windows: readonly (readonly number[])[]): boolean {
  if (windows.length < WINDOWS.fewest) return false;
  const agrees = (version: number) => {
    const pairs = windows.map((counts) =>
      [counts[version], counts[version + 1] ?? 1].map((count) => Math.max(1, count)),
    );
    const { estimate, high } = geometricInterval(ratiosOfPairs({ phase: 'counting' }, pairs));
    return Number(high) / estimate <= AGREEMENT;
  };
  return (
    windows.length >= WINDOWS.most || [...Array(Math.max(1, windows[0].length - 1)).keys()].every(agrees)
  );
}

/** Whether two rounds show a change in opposite directions, as where the earlier one had only one side optimized. */
export function isReversed(
  earlier: readonly (readonly number[])[],
  later: readonly (readonly number[])[],
): boolean {
  const changesIn = (windows: typeof later) =>
    windows[0].slice(1).map((_, side) => {
      const [before, after] = [side, side + 1].map((each) => sum(windows.map((counts) => counts[each])));
      return after > AGREEMENT * before ? 1 : before > AGREEMENT * after ? -1 : 0;
    });
  const now = changesIn(later);
  return earlier.length > 0 && changesIn(earlier).some((change, side) => change * now[side] < 0);
}
