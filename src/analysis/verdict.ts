import { MOST_ADVISED_SECONDS, MOST_ROUNDS } from '../record/limits.js';
import type { Comparison, Effort, Interval, RawRun } from '../record/schema.js';
import {
  ERROR_RATE,
  FEWEST_ROUNDS,
  geometricInterval,
  logDeviation,
  logHalfWidth,
  tQuantile,
} from '../statistics/intervals.js';

/** Two processes of the same code differ by up to this much for reasons that rounds do not average out. */
const NOISE_THRESHOLD = 1.02;
const SAME_WITHIN = 1.05;
const DETECTION_RATE = 0.9;
/** The error rate of a run that stops once its intervals are narrow. Some are narrow by luck, so all are widened. */
const SEQUENTIAL_ERROR_RATE = 0.035;

/** The error rate at which a run's intervals hold the truth 95 times in 100. */
export function errorRateOf({ environments, gate }: Pick<RawRun, 'environments' | 'gate'>): number {
  return gate || environments[0].settings.precisionPercent !== undefined ? SEQUENTIAL_ERROR_RATE : ERROR_RATE;
}

/** A verdict as the baseline sees it. */
export const OPPOSITE = { faster: 'slower', slower: 'faster', same: 'same', unclear: 'unclear' } as const;

/** Where a difference may not be claimed, the verdict is `same` or `unclear`. */
export function verdictOf({ estimate, low, high }: Interval, mayDiffer = true): Comparison['verdict'] {
  if (low === null || high === null) return 'unclear';
  if (mayDiffer && low > 1 && estimate > NOISE_THRESHOLD) return 'faster';
  if (mayDiffer && high < 1 && estimate < 1 / NOISE_THRESHOLD) return 'slower';
  return low >= 1 / SAME_WITHIN && high <= SAME_WITHIN ? 'same' : 'unclear';
}

function roundsToSettle(ratios: readonly number[]): number {
  if (ratios.length < FEWEST_ROUNDS) return FEWEST_ROUNDS;
  const distance = Math.abs(Math.log(geometricInterval(ratios).estimate));
  const toDiffer = distance > Math.log(NOISE_THRESHOLD) ? distance : 0;
  // The next estimate will not be this one, so aim for some room.
  const wantedWidth = 0.8 * Math.max(toDiffer, Math.log(SAME_WITHIN) - distance);
  const deviation = logDeviation(ratios);
  let rounds = ratios.length + 1;
  while (rounds < MOST_ROUNDS && logHalfWidth(deviation, rounds) > wantedWidth) {
    rounds = Math.ceil(rounds * 1.1);
  }
  return rounds;
}

/** The budget that should turn `unclear` into a verdict, if a person would spend it. */
export function settlingBudgetSeconds(ratios: readonly number[], effort: Effort): number | undefined {
  // With room for rounds that take longer than these did.
  const seconds = 1.3 * (effort.seconds + (roundsToSettle(ratios) - ratios.length) * effort.roundSeconds);
  return seconds <= MOST_ADVISED_SECONDS ? Math.ceil(seconds) : undefined;
}

/** The smallest slowdown, as a factor, that rounds as noisy as these would find 9 times in 10. */
export function smallestDetectableChange(ratios: readonly number[]): number | null {
  const rounds = ratios.length;
  if (rounds < FEWEST_ROUNDS) return null;
  const deviation = logDeviation(ratios);
  const needed = Math.max(logHalfWidth(deviation, rounds), Math.log(NOISE_THRESHOLD));
  return Math.exp(needed + (tQuantile(DETECTION_RATE, rounds) * deviation) / Math.sqrt(rounds));
}
