import { type Winner, winnerOf } from '../../analysis/winner.js';
import { comparisonsOfCase, isAtRef, isOk, resultsOfCase, sidesOf, stageNamed } from '../../record/lookup.js';
import { runtimeOf } from '../../record/runtimes.js';
import type {
  AnalysedResult,
  CaseEntry,
  Comparison,
  OkResult,
  RunRecord,
  StageEntry,
  SuiteEntry,
} from '../../record/schema.js';
import { sum } from '../../statistics/averages.js';
import { formatDuration, plural } from '../format.js';

/** A comparison with the two results behind it. A warning on either result applies to the comparison too. */
export interface ComparisonView extends Comparison {
  /** The baseline's result, then the stage's. */
  sides: OkResult[];
}

/** One stage's result on one case, with the comparisons that belong beside it. */
export interface StageRow {
  stage: StageEntry;
  result: AnalysedResult;
  /** Against the last stage before it that has a time. */
  step?: ComparisonView;
  /** Against the first stage that has a time. */
  overFirst?: ComparisonView;
  /** Against itself on the first runtime. */
  overFirstRuntime?: ComparisonView;
  /** On a peer's row: our fastest stage against the peer, and if that stage uses threads, our fastest on one thread. */
  againstPeer: ComparisonView[];
}

/** The row of a stage that has a time. */
export type TimedRow = StageRow & { result: OkResult };

/** One case on one runtime. */
export interface CaseView {
  /** The suite's name, with the runtime where a run has several. */
  ladderName: string;
  testCase: CaseEntry;
  /** The ladder in order, then the peers. In a comparison of commits, the rows are the working tree's. */
  rows: StageRow[];
  /** In a comparison of commits, the results at the ref. */
  atRef: AnalysedResult[];
  /** The case's comparisons on this runtime, without the comparisons between runtimes. */
  comparisons: ComparisonView[];
  winner: Winner;
  /** What `--precision` asked for. */
  precisionPercent?: number;
}

/** A case's view, with the name that tells it from the other views in one table or chart. */
export interface NamedView extends CaseView {
  name: string;
}

export function ladderNameOf(suite: SuiteEntry, runtime?: string): string {
  return runtime === undefined ? suite.name : `${suite.name} on ${runtime}`;
}

function withSides(comparison: Comparison, results: readonly AnalysedResult[]): ComparisonView {
  return { ...comparison, sides: sidesOf({ results }, comparison) };
}

/** The view of one case. For a run on several runtimes, `runtime` is required. */
export function caseView(
  record: RunRecord,
  suite: SuiteEntry,
  testCase: CaseEntry,
  runtime?: string,
): CaseView {
  const isOnRuntime = (row: { environment: string }) =>
    runtime === undefined || runtimeOf(record, row) === runtime;
  const onAllRuntimes = resultsOfCase(record, suite.name, testCase.name);
  const results = onAllRuntimes.filter(isOnRuntime);
  const comparisons = comparisonsOfCase(record, suite.name, testCase.name)
    .filter(isOnRuntime)
    .map((comparison) => withSides(comparison, onAllRuntimes));
  const rowOf = (result: AnalysedResult): StageRow => {
    const own = (wanted: Comparison['kind']) =>
      comparisons.find(({ kind, stage }) => kind === wanted && stage === result.stage);
    return {
      stage: stageNamed(suite, result.stage),
      result,
      step: own('step'),
      overFirst: own('first'),
      overFirstRuntime: own('runtime'),
      againstPeer: comparisons.filter(({ kind, baseline }) => kind === 'peer' && baseline === result.stage),
    };
  };
  const rows = results
    .filter((result) => !isAtRef(record, result))
    .map(rowOf)
    .sort((a, b) => Number(a.stage.peer) - Number(b.stage.peer));
  const ladder = ladderRows({ rows }).map(({ result }) => result);
  const onThisRuntime = comparisons.filter(({ kind }) => kind !== 'runtime');
  return {
    ladderName: ladderNameOf(suite, runtime),
    testCase,
    rows,
    winner: winnerOf(ladder, onThisRuntime),
    atRef: results.filter((result) => isAtRef(record, result)),
    comparisons: onThisRuntime,
    precisionPercent: record.environments[0].settings.precisionPercent,
  };
}

export function caseTitle({ ladderName, testCase }: CaseView): string {
  return `${ladderName} / ${testCase.name}`;
}

export function isTimed(row: StageRow): row is TimedRow {
  return isOk(row.result);
}

/** The rows that have a time, without the peers'. */
export function ladderRows({ rows }: Pick<CaseView, 'rows'>): TimedRow[] {
  return rows.filter(isTimed).filter(({ stage }) => !stage.peer);
}

export function isSkipped({ result }: StageRow): boolean {
  return result.status === 'skipped';
}

export function hasTime({ rows }: CaseView): boolean {
  return rows.some(isTimed);
}

/** "8 to 26 rounds in 30 s". At least one of the cases must have a time. */
export function describeEffort(views: readonly CaseView[]): string {
  const rounds = views.flatMap(({ rows }) => rows.filter(isTimed).map(({ result }) => result.samples.length));
  const [fewest, most] = [Math.min(...rounds), Math.max(...rounds)];
  const seconds = sum([...new Set(views.map(({ testCase }) => testCase))].map((each) => each.seconds));
  return `${fewest < most ? `${fewest} to ` : ''}${plural(most, 'round')} in ${formatDuration(seconds)}`;
}

export function stageLabel(stage: StageEntry): string {
  return stage.peer ? `${stage.name} (peer)` : stage.name;
}

/** The words before a time that is not the CPU time of a warm call in its own process, such as "cold wall". */
export function timeLabel({ timing }: StageEntry, { samples, clock }: OkResult): string {
  if (timing !== 'in-process') return timing === 'self-timed' ? 'self-timed' : 'whole process';
  return [...(samples[0].cold ? ['cold'] : []), ...(clock === 'wall' ? ['wall'] : [])].join(' ');
}
