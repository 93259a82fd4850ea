// Which stage of a ladder is the fastest on one case. Every report words this one conclusion.
import type { Comparison, OkResult } from '../record/schema.js';
import { speedupOf } from './compare.js';
import { OPPOSITE, verdictOf } from './verdict.js';

/** The reasons for which a time can neither win nor lose. */
const DOUBTS = [
  'not-comparable',
  'optimized-away',
  'answers-differ',
  'answer-changed',
  'not-rivals',
  'not-warm',
] as const;

/** Who won a case. */
export interface Winner {
  /** The results that may be the fastest, in the ladder's order. A sole contender has beaten every other. */
  contenders: OkResult[];
  /** Why some contenders cannot be compared with the others. */
  doubt?: { code: (typeof DOUBTS)[number]; results: OkResult[] };
  /** The ladder's best is shown to be faster than every peer. */
  beatsPeers: boolean;
}

function hasDoubt(result: OkResult, code: (typeof DOUBTS)[number]): boolean {
  if (code === 'not-comparable') return !result.comparable;
  if (code === 'not-rivals') return !result.contends;
  return code === 'not-warm' ? !result.warm : result.warningCodes.includes(code);
}

/** The record's verdict where it compares the two, so that a sentence agrees with its table. */
function verdictBetween(
  comparisons: readonly Comparison[],
  one: OkResult,
  other: OkResult,
): Comparison['verdict'] {
  const stored = (a: OkResult, b: OkResult) =>
    comparisons.find(({ stage, baseline }) => stage === a.stage && baseline === b.stage)?.verdict;
  const backward = stored(other, one);
  return stored(one, other) ?? (backward ? OPPOSITE[backward] : verdictOf(speedupOf(one, other)));
}

function unbeatenOf(results: readonly OkResult[], comparisons: readonly Comparison[]): OkResult[] {
  const byTime = results.toSorted((a, b) => a.solveMs.estimate - b.solveMs.estimate);
  // The least time can lose a paired comparison, which may use another clock or fewer rounds.
  const isBeaten = (result: OkResult) =>
    results.some((other) => other !== result && verdictBetween(comparisons, result, other) === 'slower');
  const best = byTime.find((result) => !isBeaten(result)) ?? byTime[0];
  return results.filter(
    (result) => result === best || verdictBetween(comparisons, best, result) !== 'faster',
  );
}

/** The winner among `ladder`: the timed results of one case on one runtime, without the peers'. */
export function winnerOf(ladder: readonly OkResult[], comparisons: readonly Comparison[]): Winner {
  const isDoubted = (result: OkResult) => DOUBTS.some((code) => hasDoubt(result, code));
  const unbeaten = unbeatenOf(
    ladder.filter((result) => !isDoubted(result)),
    comparisons,
  );
  const peers = comparisons.filter(({ kind }) => kind === 'peer');
  return {
    contenders: ladder.filter((result) => isDoubted(result) || unbeaten.includes(result)),
    doubt: DOUBTS.map((code) => ({ code, results: ladder.filter((result) => hasDoubt(result, code)) })).find(
      ({ results }) => results.length > 0,
    ),
    // A peer's first comparison is with the ladder's best.
    beatsPeers: peers.every(
      (row) => row.verdict === 'faster' || peers.find(({ baseline }) => baseline === row.baseline) !== row,
    ),
  };
}
