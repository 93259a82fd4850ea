// Statistics that know nothing of benchmarks. The schedule plans with them, and the analysis judges with them.
import jStat from 'jstat';
import { mean, variance } from './averages.js';

/** An estimate with its confidence bounds, which are null where there are too few values. */
export interface Interval {
  estimate: number;
  low: number | null;
  high: number | null;
}

/** With fewer rounds there is no interval. */
export const FEWEST_ROUNDS = 3;
export const ERROR_RATE = 0.05;
/** A cap on the logarithm of an interval's factor. Three wild rounds can give a bound that JSON cannot hold. */
const WIDEST_LOG = 200;

/** A cache of quantiles. Each takes a numerical search, and the schedule asks for the same ones before every round. */
const quantiles = new Map<string, number>();

export function tQuantile(probability: number, rounds: number): number {
  const key = `${probability} ${rounds}`;
  const quantile = quantiles.get(key) ?? jStat.studentt.inv(probability, rounds - 1);
  quantiles.set(key, quantile);
  return quantile;
}

export function logDeviation(values: readonly number[]): number {
  return Math.sqrt(variance(values.map(Math.log)));
}

/** Half the width of the interval of a mean of logarithms. */
export function logHalfWidth(deviation: number, rounds: number, errorRate = ERROR_RATE): number {
  return Math.min(WIDEST_LOG, (tQuantile(1 - errorRate / 2, rounds) * deviation) / Math.sqrt(rounds));
}

/** The geometric mean of one value per round, with its t-interval. Logarithms make it the same in any unit. */
export function geometricInterval(values: readonly number[], errorRate = ERROR_RATE): Interval {
  const estimate = Math.exp(mean(values.map(Math.log)));
  if (values.length < FEWEST_ROUNDS) return { estimate, low: null, high: null };
  const factor = Math.exp(logHalfWidth(logDeviation(values), values.length, errorRate));
  return { estimate, low: estimate / factor, high: estimate * factor };
}

/**
 * The precision of the prior on an effect, in standard deviations. At 0.1 the sequence is tightest for effects of
 * about three, such as 10% where rounds vary by 3%.
 */
const EFFECT_PRECISION = 0.1;

/**
 * An interval of the geometric mean that holds the truth at all numbers of rounds at once, so it may be looked at after
 * each. This is the confidence sequence of Wang and Ramdas, "Anytime-valid t-tests and confidence sequences for
 * Gaussian means with unknown variance" (2023). It has no bounds while the rounds are too few.
 */
export function anytimeInterval(values: readonly number[], errorRate = ERROR_RATE): Interval {
  const rounds = values.length;
  const estimate = Math.exp(mean(values.map(Math.log)));
  const weight = rounds + EFFECT_PRECISION;
  const root = ((errorRate ** 2 * EFFECT_PRECISION) / weight) ** (1 / rounds);
  if (rounds < FEWEST_ROUNDS || root * weight <= EFFECT_PRECISION) return { estimate, low: null, high: null };
  const spread = logDeviation(values) * Math.sqrt((rounds - 1) / rounds);
  const halfWidth = spread * Math.sqrt((weight * (1 - root)) / (root * weight - EFFECT_PRECISION));
  const factor = Math.exp(Math.min(WIDEST_LOG, halfWidth));
  return { estimate, low: estimate / factor, high: estimate * factor };
}
