// Times warm calls one by one, for their distribution. It follows the turns, so the clocks between the calls cannot
// disturb the mean.
import { callMsOf } from '../../../analysis/rounds/turn.js';
import { PERCENTILES } from '../../../record/limits.js';
import type { Reading } from '../../../record/schema.js';
import { platform } from '../platform.js';
import type { Subject } from '../subject.js';
import { noTimes } from './stopwatch.js';

/**
 * The range of call times for which a p99 is read. Reading the clocks adds 3% to the shortest call, and a hundred of
 * the longest, with their inputs, take 10 s.
 */
const CALL_MS = { shortest: 0.002, longest: 100 };
/**
 * A pass lasts `ms`. It goes on up to `mostMs` to reach `wanted` calls, and always makes the `fewest` that have a p99.
 */
const PASS = { ms: 150, wanted: 500, mostMs: 2000, fewest: 100 };
/** As at the start of a turn, the core has to recover from the process before. */
const LEAD_IN_MS = 8;

/** The nearest-rank percentile of sorted values. */
function percentile(sorted: readonly number[], share: number): number {
  return sorted[Math.ceil(share * sorted.length) - 1];
}

export async function read({ loop, turns, check }: Subject): Promise<Reading> {
  if (turns.callMs < CALL_MS.shortest || turns.pace.costMs > CALL_MS.longest) return {};
  /** Times one call without its waits for a core, since another program's time slice would pass for the worst call. */
  async function timeOne(): Promise<number> {
    loop.stopwatch.times = noTimes();
    await check(await loop.time(1));
    if (!loop.drains) await platform.nextTask();
    return callMsOf({ ...loop.stopwatch.times, calls: 1 });
  }
  const startMs = platform.wallNowMs();
  const isWithin = (ms: number) => platform.wallNowMs() < startMs + ms;
  while (isWithin(LEAD_IN_MS)) await timeOne();
  const times: number[] = [];
  while (times.length < PASS.fewest || isWithin(times.length < PASS.wanted ? PASS.mostMs : PASS.ms))
    times.push(await timeOne());
  await loop.drain();
  await loop.finishCall();

  times.sort((a, b) => a - b);
  return {
    p99Ms: percentile(times, 0.99),
    maxMs: percentile(times, 1),
    percentilesMs: PERCENTILES.map((share) => Number(percentile(times, share).toPrecision(4))),
  };
}
