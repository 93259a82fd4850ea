import type { Verdict } from '../../../workloads/klondike/rules/answer.js';

/** The normal quantile of a 95% interval. */
const Z = 1.959964;

/** Wilson's score interval, which unlike the normal approximation keeps its coverage near 0 and 1. */
function wilson(successes: number, trials: number): { low: number; high: number } {
  const middle = (successes + Z ** 2 / 2) / (trials + Z ** 2);
  const half = (Z * Math.sqrt((successes * (trials - successes)) / trials + Z ** 2 / 4)) / (trials + Z ** 2);
  return { low: Math.max(0, middle - half), high: Math.min(1, middle + half) };
}

/** Counts verdicts in the order of the deals. Easy deals finish first, and would bias a survey that is cut short. */
export class Tally {
  readonly counts: Record<Verdict, number> = { won: 0, lost: 0, unknown: 0 };
  readonly unknownDeals: number[] = [];
  deals = 0;
  private readonly early = new Map<number, Verdict>();
  private readonly first: number;

  constructor(first: number) {
    this.first = first;
  }

  add(number: number, verdict: Verdict): void {
    this.early.set(number, verdict);
    for (let next = this.first + this.deals; this.early.has(next); next++) {
      const counted = this.early.get(next) as Verdict;
      this.early.delete(next);
      this.counts[counted]++;
      if (counted === 'unknown') this.unknownDeals.push(next);
      this.deals++;
    }
  }

  /** The estimate counts the wins that were found. The interval allows each unknown deal to go either way. */
  winnable(): { estimate: number; low: number; high: number } {
    const { won, unknown } = this.counts;
    return {
      estimate: won / this.deals,
      low: wilson(won, this.deals).low,
      high: wilson(won + unknown, this.deals).high,
    };
  }
}
