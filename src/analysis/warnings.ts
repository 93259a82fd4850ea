import type { Clock, RawOkResult, Sample } from '../record/schema.js';
import { type Warning, withholdsRatio } from '../record/warnings.js';
import { median } from '../statistics/averages.js';
import { worksOffThread } from './rounds/clock.js';
import { MOST_CALLS_PER_BATCH } from './rounds/turn.js';
import { isMostlyWarm } from './rounds/warmth.js';

/** A call this short is near the harness's own time: the timing loop takes 1 to 2 ns per call, up to a tenth of it. */
const HARNESS_CALL_MS = 2e-5;
/** An unchecked call that is shorter has done no more than an empty function would. */
const EMPTY_CALL_MS = 3e-6;
/** Limits on the time of a batch. Reading the clocks adds about 60 ns: 0.3% of `short`, and 3% of `shortest`. */
const BATCH_MS = { short: 0.02, shortest: 0.002 };
/**
 * With fewer short calls, a turn is nearly all inputs and checks, so the calls stay unoptimized and meet cold caches.
 */
const FEWEST_CALLS_PER_TURN = 50;

function medianOf(samples: readonly Sample[], read: (sample: Sample) => number): number {
  return median(samples.map(read));
}

function batchMsOf(samples: readonly Sample[]): number {
  return medianOf(samples, (sample) =>
    sample.cpuMs === null ? Number.NaN : sample.wallMs * sample.callsPerBatch,
  );
}

/** Whether a stage's batches would be worth making longer. */
export function hasShortBatches(samples: readonly Sample[]): boolean {
  return (
    batchMsOf(samples) < BATCH_MS.short &&
    medianOf(samples, (sample) => sample.callsPerBatch) < MOST_CALLS_PER_BATCH
  );
}

/** The reasons to doubt a time that its samples show. */
export function warningsAbout({ samples, warningCodes, checked }: RawOkResult, clock: Clock): Warning[] {
  // A stage whose ratio is withheld is fast because it leaves out work, so advice on its input would not help.
  if (warningCodes.some(withholdsRatio)) return [];
  const callsPerTurn = medianOf(
    samples,
    ({ calls, turnsMs, timedFrom }) => calls / (turnsMs.length - timedFrom),
  );
  const isCrowdedOut =
    callsPerTurn < FEWEST_CALLS_PER_TURN && medianOf(samples, ({ wallMs }) => wallMs) < BATCH_MS.short;
  const isBelowClock = isCrowdedOut || batchMsOf(samples) < BATCH_MS.shortest;
  const isSingle = samples.every(({ callsPerBatch }) => callsPerBatch === 1);
  const callMs = medianOf(samples, (sample) => sample.cpuMs ?? sample.wallMs);
  // An answer that is checked has been computed.
  const isEmpty = !checked && callMs < EMPTY_CALL_MS;
  const findings: [Warning['code'], boolean][] = [
    ['waits', clock === 'cpu' && worksOffThread(samples)],
    ['not-warm', !isMostlyWarm(samples)],
    ['optimized-away', isEmpty],
    ['near-harness-time', callMs < HARNESS_CALL_MS && !isEmpty && !warningCodes.includes('optimized-away')],
    [isSingle && !isCrowdedOut ? 'timed-singly' : 'short-batches', isBelowClock],
  ];
  return findings.filter(([, isFound]) => isFound).map(([code]) => ({ code }));
}
