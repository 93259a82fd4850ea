// The answer in sentences: which stage is fastest, and how it stands to the peers.
import { groupBy } from '../../../group-by.js';
import { stageNamed } from '../../../record/lookup.js';
import { comparedRuntimes } from '../../../record/runtimes.js';
import type { Comparison, RunRecord, StageEntry } from '../../../record/schema.js';
import { firstFew, formatSpeedup, formatSpeedupBounds, listOf, plural } from '../../format.js';
import { type CaseView, type ComparisonView, ladderRows, type StageRow } from '../case-view.js';
import { isGrid, type Ladder, rowsOf, scalingsOfLadder } from '../ladder.js';
import { describeCrossing, MOST_SHOWN_CROSSINGS } from '../tables/scaling-table.js';
import { type Change, changeFigure, hasFigure, isShownToDiffer } from '../wording/figures.js';
import { warningMark, withMark } from '../wording/marks.js';
import { describeTie, fastestOfWhat, fastestOn, noWinnerOn } from './fastest.js';

/** How a stage stands to another, to follow its name and "is": "5.10× faster than c-yardstick (±4.0%)". */
export function describeStanding(comparison: Change, baseline: StageEntry): string {
  const { speedup, verdict } = comparison;
  if (!hasFigure(comparison)) return `not warm enough to set against ${baseline.name}`;
  const caveat = baseline.timing === 'whole-process' ? 'whose time includes the start of its process' : '';
  const [claim, figure] = isShownToDiffer(comparison)
    ? [`${formatSpeedup(speedup.estimate)} than`, formatSpeedupBounds(speedup).replace(/\d$/, '$&×')]
    : [verdict === 'same' ? 'as fast as' : 'not shown to differ from', changeFigure(comparison)];
  return `${claim} ${baseline.name}${figure && ` (${figure})`}${caveat && `, ${caveat}`}`;
}

/** `describeStanding` followed by any warning mark, for a sentence that has no time beside it. */
export function markedStanding(comparison: Change, baseline: StageEntry): string {
  return withMark(describeStanding(comparison, baseline), warningMark(comparison.sides));
}

function describeStandings({ suite }: Ladder, comparisons: readonly ComparisonView[]): string {
  return listOf(comparisons.map((row) => markedStanding(row, stageNamed(suite, row.baseline))));
}

function peerComparisons({ rows }: CaseView): ComparisonView[] {
  return rows.flatMap(({ againstPeer }) => againstPeer);
}

/**
 * The comparison of our best single-threaded stage with the peer that it leads by least. Each peer is judged by the
 * last case that it ran, since cases grow harder.
 */
export function strongestPeer(rows: readonly StageRow[]): ComparisonView | undefined {
  const lastOfEach = groupBy(
    rows.flatMap(({ againstPeer }) => againstPeer.slice(-1)),
    ({ suite, baseline }) => JSON.stringify([suite, baseline]),
  ).flatMap((all) => all.slice(-1));
  return lastOfEach.sort((a, b) => a.speedup.estimate - b.speedup.estimate)[0];
}

/** Of the cases that compare stages, the last that reaches furthest up the ladder. */
export function topCase({ suite, cases }: Ladder): CaseView | undefined {
  const reach = (view: CaseView) =>
    Math.max(...ladderRows(view).map(({ stage }) => suite.stages.indexOf(stage)));
  return cases
    .filter((view) => ladderRows(view).length > 1)
    .sort((a, b) => reach(a) - reach(b))
    .at(-1);
}

/** The sentence on the fastest stage, and the comparisons with peers that the sentence covers. */
function describeFastest(ladder: Ladder, view: CaseView): { text: string; told: Comparison[] } {
  const fastest = fastestOn(view);
  if (fastest.length > 1)
    return { text: `${noWinnerOn([view])} on ${view.testCase.name}: ${describeTie(view)}.`, told: [] };
  const [{ stage, overFirst }] = fastest;
  const told = peerComparisons(view).filter((row) => row.stage === stage.name);
  const standings = describeStandings(ladder, told.length === 0 && overFirst ? [overFirst] : told);
  const text = `${fastestOfWhat([view])} on ${view.testCase.name}: ${stage.name}${standings && `, ${standings}`}.`;
  return { text, told };
}

/** For a ladder that is read from top to bottom: its fastest stage, then every other comparison with a peer. */
function ladderFindings(ladder: Ladder): string[] {
  const top = topCase(ladder);
  const fastest = top && describeFastest(ladder, top);
  const others = ladder.cases.flatMap((view) => {
    const untold = peerComparisons(view).filter((row) => !fastest?.told.includes(row));
    return groupBy(untold, ({ stage }) => stage).map(
      (rows) => `On ${view.testCase.name}, ${rows[0].stage} is ${describeStandings(ladder, rows)}.`,
    );
  });
  return fastest ? [fastest.text, ...others] : others;
}

/** Counts verdicts: "3 faster, 1 unclear". */
export function countVerdicts(comparisons: readonly Comparison[]): string {
  return (['faster', 'slower', 'same', 'unclear'] as const)
    .flatMap((verdict) => {
      const count = comparisons.filter((row) => row.verdict === verdict).length;
      return count > 0 ? `${count} ${verdict}` : [];
    })
    .join(', ');
}

/** The cases on which a stage is the fastest of its ladder. Without `stage`, the cases that have no clear winner. */
interface Win {
  stage?: string;
  where: string;
}

/** For the same stages on many cases: the cases that each stage wins, followed by the cases without a winner. */
export function winsOf(ladder: Ladder): Win[] {
  const winners = ladder.cases
    .filter((view) => ladderRows(view).length > 1)
    .map((view) => {
      const [best, tied] = fastestOn(view);
      return { name: view.testCase.name, stage: tied ? undefined : best.stage.name };
    });
  return groupBy(winners, ({ stage }) => JSON.stringify([stage]))
    .map((group) => {
      const [{ stage }] = group;
      const everywhere = stage === undefined ? 'any case' : 'every case';
      return {
        stage,
        where: group.length === ladder.cases.length ? everywhere : firstFew(group.map(({ name }) => name)),
      };
    })
    .sort((a, b) => Number(a.stage === undefined) - Number(b.stage === undefined));
}

/** For the same stages on many cases: where each is the fastest, and how often each peer is beaten. */
function gridFindings(ladder: Ladder): string[] {
  const views = ladder.cases.filter((view) => ladderRows(view).length > 1);
  const wins = winsOf(ladder);
  const clear = wins.flatMap(({ stage, where }) => (stage === undefined ? [] : `${stage} on ${where}`));
  const peers = groupBy(
    rowsOf(ladder).flatMap(({ againstPeer }) => againstPeer.slice(0, 1)),
    ({ baseline }) => baseline,
  ).map((rows) =>
    rows.length === 1
      ? `On ${rows[0].case}, ${rows[0].stage} is ${describeStandings(ladder, rows)}.`
      : `The ladder's best against ${rows[0].baseline}, on ${plural(rows.length, 'case')}: ${countVerdicts(rows)}.`,
  );
  return [
    ...(clear.length > 0 ? [`${fastestOfWhat(views)}: ${clear.join('; ')}.`] : []),
    ...wins.flatMap(({ stage, where }) => (stage === undefined ? `${noWinnerOn(views)} on ${where}.` : [])),
    ...peers,
  ];
}

/** How a ladder's stages compare with themselves on the first runtime. Empty for the first runtime's own ladder. */
export function runtimeStandings(record: RunRecord, ladder: Ladder): string[] {
  const comparisons = rowsOf(ladder).flatMap((row) => row.overFirstRuntime ?? []);
  return comparisons.length > 0 ? [`${comparedRuntimes(record)[0]}: ${countVerdicts(comparisons)}`] : [];
}

/** A ladder's answer, in sentences. None in a comparison of commits, which compares a stage only with itself. */
export function findingsOf(record: RunRecord, ladder: Ladder): string[] {
  if (record.gate) return [];
  const crossings = scalingsOfLadder(record, ladder).flatMap(({ family, crossings }) =>
    crossings
      .filter(({ takesLead }) => takesLead)
      .slice(0, MOST_SHOWN_CROSSINGS)
      .map(
        (crossing) =>
          `By size${family ? ` of ${family}` : ''}, ${describeCrossing(crossing)} (interpolated).`,
      ),
  );
  return [
    ...(isGrid(ladder) ? gridFindings(ladder) : ladderFindings(ladder)),
    ...crossings,
    ...runtimeStandings(record, ladder).map((standing) => `Against ${standing}.`),
  ];
}
