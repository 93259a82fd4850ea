// Notes on results and comparisons, whether of one case or of a whole suite.

import { groupBy } from '../../../group-by.js';
import { MOST_ADVISED_SECONDS } from '../../../record/limits.js';
import { isFailed, isOk } from '../../../record/lookup.js';
import type { AnalysedResult, CaseEntry, Comparison, RawResult } from '../../../record/schema.js';
import { withholdsRatio } from '../../../record/warnings.js';
import { FEWEST_ROUNDS } from '../../../statistics/intervals.js';
import { firstFew, formatPercent } from '../../format.js';
import type { Line, Subject, Tone } from '../table.js';
import { hasPassedCheck } from '../wording/marks.js';

const COLD_REMARK =
  'a first call of about a second or more is the only one; if it does one-off work, move that to setup()';

/** Names the results or comparisons that a note is about. */
export type NameRows = (rows: readonly Subject[]) => string;

export const byStage: NameRows = (rows) => [...new Set(rows.map(({ stage }) => stage))].join(', ');

/** One remark on several subjects. None without a subject. */
export function noteOn(subjects: readonly Subject[], name: NameRows, remark: string, tone: Tone): Line[] {
  return subjects.length > 0
    ? [{ text: `${name(subjects)}: ${remark}`, tone, about: { subjects, remark } }]
    : [];
}

/** Says each remark once, however many results it is true of. */
function gathered(
  results: readonly AnalysedResult[],
  name: NameRows,
  tone: Tone,
  remarksOn: (result: AnalysedResult) => string[],
): Line[] {
  const remarks = results.flatMap((result) => remarksOn(result).map((remark) => ({ result, remark })));
  return groupBy(remarks, ({ remark }) => remark).flatMap((group) => {
    const subjects = group.map(({ result }) => result);
    return noteOn(subjects, name, group[0].remark, tone);
  });
}

/** The notes on results that do not depend on any comparison. */
export function resultNotes(results: readonly AnalysedResult[], name = byStage) {
  const isCold = (result: AnalysedResult) =>
    isOk(result) && result.samples[0].cold && result.setupMs !== null;
  return {
    failures: gathered(results, name, 'bad', (result) => (isFailed(result) ? [result.message] : [])),
    skips: gathered(results, name, 'quiet', (result) =>
      result.status === 'skipped' ? [`skipped, ${result.message}`] : [],
    ),
    coldCalls: gathered(results, name, 'plain', (result) => (isCold(result) ? [COLD_REMARK] : [])),
    warnings: gathered(results, name, 'doubt', (result) =>
      isOk(result)
        ? result.warnings.map((warning, index) =>
            withholdsRatio(result.warningCodes[index]) && !result.comparable
              ? warning
              : `warning, ${warning}`,
          )
        : [],
    ),
  };
}

function advisedBudget({ settlingBudgetSeconds: seconds }: Comparison): number[] {
  return seconds !== undefined && seconds <= MOST_ADVISED_SECONDS ? [Math.ceil(seconds)] : [];
}

/** Advice on the budget that would turn `unclear` into a verdict, or give an interval to a result that lacks one. */
export function budgetNotes(
  results: readonly AnalysedResult[],
  comparisons: readonly Comparison[],
  name = byStage,
): Line[] {
  const unclear = comparisons.filter(({ verdict }) => verdict === 'unclear');
  // A stage that is not warm has a warning of its own.
  const areWarm = results.every((result) => !isOk(result) || result.warm);
  const unbounded = unclear.filter(({ speedup }) => speedup.high === null && areWarm);
  const bounded = unclear.filter(({ speedup }) => speedup.high !== null);
  const settling = bounded.filter((comparison) => advisedBudget(comparison).length > 0);
  const tooSmall = bounded.filter((comparison) => !settling.includes(comparison));
  const advice = (rows: readonly Comparison[]) => {
    const budgets = rows.flatMap(advisedBudget);
    return rows.length > 0 && budgets.length === rows.length
      ? `--budget ${Math.max(...budgets)}`
      : 'a larger --budget';
  };
  const lacksInterval =
    unbounded.length > 0 ||
    results.some((result) => isOk(result) && result.warm && result.solveMs.high === null);
  const noInterval = `Under ${FEWEST_ROUNDS} rounds there is no interval: ${advice(unbounded)} would give one.`;
  return [
    ...(lacksInterval ? [{ text: noInterval, tone: 'doubt' as const }] : []),
    ...noteOn(settling, name, `unclear, and should settle with ${advice(settling)}`, 'doubt'),
    ...noteOn(tooSmall, name, 'unclear, too small a difference for this machine to settle', 'doubt'),
  ];
}

/** The comparisons whose intervals stayed wider than `--precision` asked for. */
export function precisionNotes(
  percent: number | undefined,
  comparisons: readonly Comparison[],
  name = byStage,
): Line[] {
  if (percent === undefined) return [];
  const widthOf = ({ speedup: { estimate, high } }: Comparison) =>
    (high ?? Number.POSITIVE_INFINITY) / estimate;
  const missed = comparisons.filter((row) => row.kind !== 'first' && widthOf(row) - 1 > percent / 100);
  const widest = Math.max(...missed.map(widthOf));
  const reached = Number.isFinite(widest)
    ? ` (${missed.length > 1 ? 'up to ' : ''}±${formatPercent(widest)})`
    : '';
  return noteOn(
    missed,
    name,
    `the budget ended before --precision ${percent} was reached${reached}`,
    'doubt',
  );
}

/** Names a comparison with a peer after the peer, since the comparison stands on the peer's row. */
export function underRowName(comparison: Comparison): Comparison {
  return comparison.kind === 'peer' ? { ...comparison, stage: comparison.baseline } : comparison;
}

/** What a case without an expected answer was checked for, given its results. */
export function checkNote(
  hasExpected: boolean,
  results: readonly RawResult[],
  subject = 'The case has',
): Line[] {
  const answered = results.filter(hasPassedCheck).length;
  if (hasExpected || answered === 0) return [];
  const text =
    answered > 1
      ? `${subject} no expected answer: all that was checked is that the stages agree.`
      : `${subject} no expected answer, and only one stage has a result: nothing shows that it is right.`;
  return [{ text, tone: 'doubt' }];
}

const METHOD_REMARKS: Record<CaseEntry['method'][number], string> = {
  'reads-answers': 'reading the answer is timed for all stages, since one leaves work to its reader',
  'drains-callbacks': 'callbacks and timers are timed for all stages, since one leaves work to them',
  'call-by-call': 'each call is timed by itself, since input() resets something that a stage uses',
  'new-seeds':
    'each call gets the input of a new seed, since a repeated one favours a stage. "cached: true" times the repeated one',
  'shared-input': 'all calls share one input, since making and checking cost far more than a call',
};

/** Notes on the cases whose calls were not timed by the default method. */
export function methodNotes(cases: readonly CaseEntry[]): Line[] {
  return Object.entries(METHOD_REMARKS).flatMap(([code, remark]) => {
    const names = cases.filter(({ method }) => method.some((each) => each === code)).map(({ name }) => name);
    return names.length > 0 ? { text: `On ${firstFew(names)}, ${remark}.`, tone: 'plain' as const } : [];
  });
}
