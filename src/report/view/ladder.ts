// The view of a record: what there is to say about it, with no thought of how it is drawn.
// A suite has a ladder per runtime, a ladder has a view per case, and a view has a row per stage.
// The tables, notes and sentences of every output are made from these.
// Beside this file, `wording` phrases single figures, `conclusions` says which stage won and how the run went,
// `notes` writes remarks and doubts, and `tables` builds tables.
import { type Chain, chainOf, isChained } from '../../analysis/chain.js';
import { type Scaling, scalingsOf } from '../../analysis/scaling.js';
import { comparedRuntimes } from '../../record/runtimes.js';
import type { CaseEntry, RunRecord, StageEntry, SuiteEntry } from '../../record/schema.js';
import {
  type CaseView,
  type ComparisonView,
  caseView,
  isSkipped,
  ladderNameOf,
  type NamedView,
  type StageRow,
} from './case-view.js';

/** With this share of the ladder's cells measured, the cases count as running the same stages. */
const LEAST_FILLED = 0.85;
const MOST_LISTED_CASES = 5;

/** A suite's stages on one runtime. Code that shows a ladder needs no knowledge of other runtimes. */
export interface Ladder {
  suite: SuiteEntry;
  /** Absent where the run had only one runtime. */
  runtime?: string;
  /** The suite's name, with the runtime. */
  name: string;
  cases: CaseView[];
  /** The comparisons of all the ladder's cases. */
  comparisons: ComparisonView[];
}

export function laddersOf(record: RunRecord, suite: SuiteEntry): Ladder[] {
  const runtimes = comparedRuntimes(record);
  return (runtimes.length > 0 ? runtimes : [undefined]).map((runtime) => {
    const cases = suite.cases
      .map((testCase) => caseView(record, suite, testCase, runtime))
      .filter(({ rows }) => rows.length > 0);
    const comparisons = cases.flatMap((view) => view.comparisons);
    return { suite, runtime, name: ladderNameOf(suite, runtime), cases, comparisons };
  });
}

/** One case on each runtime that ran it. None in a comparison of commits, or with a single runtime. */
export function runtimeViews(record: RunRecord, suite: SuiteEntry, testCase: CaseEntry): NamedView[] {
  if (record.gate) return [];
  return comparedRuntimes(record)
    .map((runtime) => ({ ...caseView(record, suite, testCase, runtime), name: runtime }))
    .filter(({ rows }) => rows.length > 0);
}

export function rowsOf({ cases }: Ladder): StageRow[] {
  return cases.flatMap(({ rows }) => rows);
}

export function measuredCases({ cases }: Ladder): CaseView[] {
  return cases.filter(({ rows }) => !rows.every(isSkipped));
}

/** The stages that were not skipped everywhere: the ladder in order, then the peers. */
export function measuredStages({ suite, cases }: Ladder): StageEntry[] {
  return suite.stages
    .filter((stage) => cases.some(({ rows }) => rows.some((row) => row.stage === stage && !isSkipped(row))))
    .sort((a, b) => Number(a.peer) - Number(b.peer));
}

/**
 * Whether the same stages run on several cases.
 * False for a ladder that takes each step on a case that suits it, or on a few such cases.
 */
export function isGrid(ladder: Ladder): boolean {
  const cases = measuredCases(ladder);
  const stages = measuredStages(ladder).filter(({ peer }) => !peer);
  const rows = cases.flatMap((view) => view.rows).filter((row) => !row.stage.peer && !isSkipped(row));
  // Neighbouring cases share one stage where each step is measured once.
  const repeatsSteps = rows.length - cases.length >= stages.length;
  const isFilled = rows.length >= LEAST_FILLED * cases.length * stages.length;
  const isSeries =
    cases.length > MOST_LISTED_CASES || cases.every(({ testCase }) => testCase.size !== undefined);
  return cases.length > 1 && (isFilled || (repeatsSteps && isSeries));
}

/** The ladder's steps joined across cases. Undefined where one case gives all the steps. */
export function chainAcrossCases(ladder: Ladder): Chain<ComparisonView> | undefined {
  const chain = chainOf(ladder, ladder.suite);
  return chain?.links.some(isChained) ? chain : undefined;
}

/** Each family of sized cases, as time against size. None in a comparison of commits. */
export function scalingsOfLadder({ gate }: RunRecord, ladder: Ladder): Scaling[] {
  return gate ? [] : scalingsOf({ results: rowsOf(ladder).map(({ result }) => result) }, ladder.suite);
}
