// The words for a time and for a change. Every output takes them from here, so one change has one figure.

import type { Link } from '../../../analysis/chain.js';
import { OPPOSITE } from '../../../analysis/verdict.js';
import type { Comparison, OkResult, StageEntry } from '../../../record/schema.js';
import {
  formatChangeInterval,
  formatFactor,
  formatSpeedup,
  formatSpeedupInterval,
  formatTime,
  formatTimeInterval,
  listOf,
} from '../../format.js';
import { type ComparisonView, timeLabel } from '../case-view.js';
import type { Tone } from '../table.js';
import { warningMark, withMark } from './marks.js';
import { inverse, nounOf } from './metrics.js';

const VERDICT_TONES: Record<Comparison['verdict'], Tone> = {
  faster: 'good',
  slower: 'bad',
  same: 'plain',
  unclear: 'doubt',
};

/** The size of a change, how sure it is, and the results behind it. */
export type Change = Pick<
  ComparisonView,
  'kind' | 'speedup' | 'verdict' | 'regression' | 'regressedIn' | 'undecided' | 'sides'
>;

export function isShownToDiffer({ verdict }: Pick<Change, 'verdict'>): boolean {
  return verdict === 'faster' || verdict === 'slower';
}

/** The same change from the baseline's side. A peer's row needs this, since the comparison's subject is our stage. */
export function reversed(change: Change): Change {
  const speedup = inverse(change.speedup);
  return { ...change, speedup, verdict: OPPOSITE[change.verdict], sides: change.sides.toReversed() };
}

/**
 * Whether a change gets a figure. Both sides must be warm, since the ratio of a time that is still falling misleads.
 */
export function hasFigure({ sides }: Pick<Change, 'sides'>): boolean {
  return sides.every(({ warm }) => warm);
}

/** A change between commits is a percentage of time, as the gate's threshold is. Any other is a factor. */
export function changeFigure({ kind, speedup, sides }: Pick<Change, 'kind' | 'speedup' | 'sides'>): string {
  if (!hasFigure({ sides })) return 'not warm';
  return kind === 'commit' ? formatChangeInterval(speedup) : formatSpeedupInterval(speedup);
}

/** The figure, led by the verdict where the figure alone would claim too much: "unclear: 1.08× faster ±20%". */
export function describeChange(change: Change): string {
  return isShownToDiffer(change) ? changeFigure(change) : `${change.verdict}: ${changeFigure(change)}`;
}

export function hasRegressedBesideTime({ regression, regressedIn }: Change): boolean {
  return regression && !regressedIn.includes('time');
}

/** The figure and then the verdict, for a label that has no column of verdicts beside it. */
export function labelChange(comparison: Change): string {
  if (comparison.kind !== 'commit') return describeChange(comparison);
  const measure = hasRegressedBesideTime(comparison) ? ' in time' : '';
  return `${changeFigure(comparison)}${measure}, ${gateVerdict(comparison)}`;
}

/** The verdict on a change between commits. A regression is in time, unless it says otherwise. */
export function gateVerdict(change: Change): string {
  if (!change.regression) return change.undecided ? 'UNDECIDED' : change.verdict;
  return hasRegressedBesideTime(change)
    ? `REGRESSION in ${listOf(change.regressedIn.map(nounOf))}`
    : 'REGRESSION';
}

export function withoutInterval<Item extends Change>(change: Item): Item {
  return { ...change, speedup: { estimate: change.speedup.estimate, low: null, high: null } };
}

/** A time with its label: "cold 2.03 s". */
export function timeEstimate(stage: StageEntry, result: OkResult): string {
  return `${timeLabel(stage, result)} ${formatTime(result.solveMs.estimate)}`.trim();
}

/** A time with its label and its interval. */
export function timeFigure(stage: StageEntry, result: OkResult): string {
  return `${timeLabel(stage, result)} ${formatTimeInterval(result.solveMs)}`.trim();
}

/** A time with its label, its interval and the codes of its warnings. */
export function timeCell(stage: StageEntry, result: OkResult): string {
  return withMark(timeFigure(stage, result), warningMark([result]));
}

/** A gain over the first stage that multiplies steps from different cases. */
export function chainedFigure(overFirst: number): string {
  return `≈${formatSpeedup(overFirst)}`;
}

/** The results that a total gain rests on. A result that ends one step and starts the next cancels out. */
export function sidesOfTotal({ steps }: Link<ComparisonView>): OkResult[] {
  const all = steps.flatMap(({ sides }) => sides);
  return all.filter((result) => all.indexOf(result) === all.lastIndexOf(result));
}

export const CHAINED_NOTE =
  '≈ marks a chained figure, which multiplies steps from different cases. It was not measured, and has no interval.';

/** A change's tone. A gain with a warning is only `doubt`, and so is a slowdown that passes the gate. */
export function toneOfChange({ kind, verdict, regression, sides }: Change): Tone {
  if (regression) return 'bad';
  if (kind === 'commit' && verdict === 'slower') return 'doubt';
  return warningMark(sides) && verdict === 'faster' ? 'doubt' : VERDICT_TONES[verdict];
}

export function describeSplit({ lessWork, cheaperWork }: NonNullable<Comparison['split']>): string {
  const work =
    lessWork === 1 ? 'the same nodes' : `${formatFactor(lessWork)} ${lessWork > 1 ? 'fewer' : 'more'} nodes`;
  return `${work}, each costs ${formatFactor(cheaperWork)} ${cheaperWork >= 1 ? 'less' : 'more'}`;
}
