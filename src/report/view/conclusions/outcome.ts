// A ladder's result in a line or two, for the summary that opens the page and the Markdown.
import { chainOf, isChained } from '../../../analysis/chain.js';
import { isFailed, stageNamed } from '../../../record/lookup.js';
import type { RawResult, RunRecord } from '../../../record/schema.js';
import { firstFew, plural } from '../../format.js';
import {
  type CaseView,
  type ComparisonView,
  ladderRows,
  type StageRow,
  type TimedRow,
} from '../case-view.js';
import { isGrid, type Ladder, rowsOf } from '../ladder.js';
import { type Line, plain, type Tone } from '../table.js';
import { aroundTime } from '../tables/metric-tables.js';
import { chainedFigure, reversed, sidesOfTotal, timeEstimate, withoutInterval } from '../wording/figures.js';
import { isWarned, WARNING_SIGN, warningMark, withMark } from '../wording/marks.js';
import { describeRegression } from '../wording/metrics.js';
import { describeTie, fastestOfWhat, fastestOn, noWinnerOn } from './fastest.js';
import {
  countVerdicts,
  describeStanding,
  runtimeStandings,
  strongestPeer,
  topCase,
  winsOf,
} from './findings.js';
import { metricClaim } from './metric-claims.js';

/** A few words on how a stage compares, with the warning mark of the comparison behind them. */
interface Claim {
  text: string;
  mark?: string;
}

/** What won, and by how much. */
interface Answer {
  /** The fastest stage's name, or a phrase such as "No clear fastest" or "2 regressions". */
  lead: Line;
  /** The cases that the lead is true of: "on full". */
  place: string;
  /** How the fastest stage compares with the first stage, the peers and other runtimes. */
  claims: Claim[];
  /** Whether a claim has a chained figure, which needs its note. */
  isChained?: boolean;
  /** Whether several stages may be the fastest. */
  isTie?: boolean;
}

/** A ladder's answer, with the counts of what is wrong or in doubt. */
export interface Outcome extends Answer {
  flags: Line[];
}

/** A claim for each string that is not empty. */
function claimsOf(...texts: string[]): Claim[] {
  return texts.filter(Boolean).map((text) => ({ text }));
}

function prefixed(words: string, claim: Claim): Claim {
  return { ...claim, text: words + claim.text };
}

/** How a comparison's stage stands to its baseline, or the other way round. */
function standing(ladder: Ladder, comparison: ComparisonView, isReversed = false): Claim {
  const [change, other] = isReversed
    ? [reversed(comparison), comparison.stage]
    : [comparison, comparison.baseline];
  return {
    text: describeStanding(withoutInterval(change), stageNamed(ladder.suite, other)),
    mark: warningMark(comparison.sides),
  };
}

/** The fastest stage's gain over the first stage. If the first stage is the fastest, its lead over the runner-up. */
function gainOf(ladder: Ladder, view: CaseView, row: TimedRow): Pick<Answer, 'claims' | 'isChained'> {
  const chain = chainOf(ladder, ladder.suite);
  const link = chain?.links.find(({ step }) => step === row.step);
  if (chain && link && isChained(link) && row.overFirst?.baseline !== chain.first) {
    const text = `${chainedFigure(link.overFirst)} than ${chain.first}`;
    return { claims: [{ text, mark: warningMark(sidesOfTotal(link)) }], isChained: true };
  }
  if (row.overFirst) return { claims: [standing(ladder, row.overFirst)] };
  const [next] = view.rows
    .flatMap(({ overFirst }) => overFirst ?? [])
    .sort((a, b) => b.speedup.estimate - a.speedup.estimate);
  const time = { text: timeEstimate(row.stage, row.result), mark: warningMark([row.result]) };
  return { claims: [next ? standing(ladder, next, true) : time] };
}

/**
 * A claim on the strongest peer, and one on the other cases that a peer wins. The first claim names our stage and the
 * case, unless `lead` has named them.
 */
function peerClaims(ladder: Ladder, lead?: { stage: string; caseName?: string }): Claim[] {
  const strongest = strongestPeer(rowsOf(ladder));
  if (!strongest) return [];
  const where = strongest.case === lead?.caseName ? '' : `on ${strongest.case}, `;
  const who = strongest.stage === lead?.stage ? '' : `${strongest.stage} is `;
  const losses = rowsOf(ladder)
    .flatMap(({ againstPeer }) => againstPeer.slice(0, 1))
    .filter((row) => row.verdict === 'slower' && row.case !== strongest.case)
    .map((row) => `${row.baseline} wins on ${row.case}`);
  return [prefixed(where + who, standing(ladder, strongest)), ...claimsOf(firstFew(losses))];
}

/** The fastest stage on one case, and its gain. */
export function answerOn(ladder: Ladder, view: CaseView): Answer {
  const place = `on ${view.testCase.name}`;
  const fastest = fastestOn(view);
  if (fastest.length === 1)
    return { ...gainOf(ladder, view, fastest[0]), lead: plain(fastest[0].stage.name), place };
  const tie = { lead: plain(noWinnerOn([view])), place, claims: claimsOf(describeTie(view)), isTie: true };
  // A tie at the top of a ladder must not hide what the ladder has gained.
  const [earliest] = fastest;
  if (earliest?.overFirst?.verdict !== 'faster' || view.winner.doubt) return tie;
  const { claims, isChained } = gainOf(ladder, view, earliest);
  const gains = claims.map((claim) => prefixed(`${earliest.stage.name} is `, claim));
  return { ...tie, isChained, claims: [...gains, ...tie.claims] };
}

/** One case's result in a few words: "tuned is the fastest, at 2.00 ms". */
export function describeWinner(view: CaseView): string {
  const [best, tied] = fastestOn(view);
  if (!best) return 'no stage of the ladder has a time';
  if (tied) return noWinnerOn([view]).toLowerCase();
  const verb = ladderRows(view).length > 1 ? `is the ${fastestOfWhat([view]).toLowerCase()}, at` : 'takes';
  return withMark(
    `${best.stage.name} ${verb} ${timeEstimate(best.stage, best.result)}`,
    warningMark([best.result]),
  );
}

/** The case that a ladder's answer is taken from. None where no stage of the ladder has a time. */
export function leadingCase(ladder: Ladder): CaseView | undefined {
  return topCase(ladder) ?? ladder.cases.findLast((view) => ladderRows(view).length > 0);
}

function runAnswer(ladder: Ladder): Answer {
  const top = leadingCase(ladder);
  if (!top) return { lead: { text: 'No stage has a time', tone: 'doubt' }, place: '', claims: [] };
  const wins = isGrid(ladder) ? winsOf(ladder) : [];
  if (wins.length > 1) {
    const winners = claimsOf(
      ...wins.map(({ stage, where }) => `${stage ?? noWinnerOn(ladder.cases).toLowerCase()} on ${where}`),
    );
    return {
      lead: plain('It depends on the case'),
      place: '',
      claims: [...winners, ...peerClaims(ladder)],
    };
  }
  const answer = answerOn(ladder, top);
  const stage = answer.lead.text;
  if (wins.length === 0)
    return {
      ...answer,
      claims: [...answer.claims, ...peerClaims(ladder, { stage, caseName: top.testCase.name })],
    };
  const claims = answer.claims.map((claim) => prefixed(`${answer.place}, `, claim));
  return {
    ...answer,
    place: `on ${wins[0].where}`,
    claims: [...claims, ...peerClaims(ladder, { stage })],
  };
}

/** How the comparisons of commits went, on one case or on several. */
export function gateAnswer(comparisons: readonly ComparisonView[], ignoresTime = false): Answer {
  if (comparisons.length === 0)
    return { lead: { text: 'Not compared', tone: 'doubt' }, place: '', claims: [] };
  const regressions = comparisons.filter(({ regression }) => regression);
  const others = comparisons.filter(({ regression }) => !regression);
  const named = regressions.map((row) =>
    withMark(`${row.stage} on ${row.case} (${describeRegression(row)})`, warningMark(row.sides)),
  );
  return {
    lead:
      regressions.length > 0
        ? { text: plural(regressions.length, 'regression'), tone: 'bad' }
        : comparisons.some(({ undecided }) => undecided)
          ? { text: 'Undecided', tone: 'bad' }
          : plain('No regression'),
    place: `in ${plural(comparisons.length, 'comparison')}`,
    claims: claimsOf(firstFew(named), ignoresTime ? '' : countVerdicts(others)),
  };
}

function countsOf(rows: readonly StageRow[]) {
  const count = (test: (result: RawResult) => boolean) => rows.filter(({ result }) => test(result)).length;
  const unclear = rows
    .flatMap(({ step, overFirstRuntime, againstPeer }) => [step, overFirstRuntime, ...againstPeer])
    .filter((comparison) => comparison?.verdict === 'unclear').length;
  return { failed: count(isFailed), warned: count(isWarned), unclear };
}

function flagsOf(ladder: Ladder): Line[] {
  const { failed, warned, unclear } = countsOf(rowsOf(ladder));
  const flag = (count: number, word: string, tone: Tone) =>
    count > 0 ? [{ text: `${count} ${word}`, tone }] : [];
  return [
    ...flag(failed, 'failed', 'bad'),
    ...flag(warned, 'with warnings', 'doubt'),
    ...flag(unclear, 'unclear', 'doubt'),
  ];
}

/** Counts the warnings and unclear changes of a whole run. Only called for a run that has some doubt. */
export function describeDoubts(ladders: readonly Ladder[]): string {
  const { warned, unclear } = countsOf(ladders.flatMap(rowsOf));
  const counts = [
    warned > 0 && `Warnings on ${plural(warned, 'result')}`,
    unclear > 0 && plural(unclear, 'unclear change'),
  ];
  return `${WARNING_SIGN} ${counts.filter(Boolean).join(', ') || 'There is reason for doubt'}`;
}

export function outcomeOf(record: RunRecord, ladder: Ladder): Outcome {
  const answer = record.gate ? gateAnswer(ladder.comparisons, record.gate.ignoresTime) : runAnswer(ladder);
  const byRuntime = runtimeStandings(record, ladder).map((standing) => `against ${standing}`);
  const { before, after } = aroundTime(record, (name) => metricClaim(name, record, ladder));
  const claims = [...claimsOf(...before), ...answer.claims, ...claimsOf(...after, ...byRuntime)];
  return { ...answer, claims, flags: flagsOf(ladder) };
}
