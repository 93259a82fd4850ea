// The full tables of a report, as data. Markdown, HTML and the terminal's `--verbose` draw the same ones.
import type { CaseEntry, RunRecord, SuiteEntry } from '../../../record/schema.js';
import type { CaseView } from '../case-view.js';
import { chainAcrossCases, laddersOf, scalingsOfLadder } from '../ladder.js';
import type { Table } from '../table.js';
import { caseTable } from './case-table.js';
import { gateTable } from './gate-table.js';
import { ladderTable } from './ladder-table.js';
import { runtimeTables } from './runtime-table.js';
import { scalingTable } from './scaling-table.js';

/** One case on one runtime. */
export function tableOfView({ gate }: RunRecord, view: CaseView): Table {
  return gate ? gateTable(gate, view) : caseTable(view);
}

/** For each case, a table per runtime and then one across the runtimes. */
export function tablesOfCases(record: RunRecord, suite: SuiteEntry): Table[] {
  const ladders = laddersOf(record, suite);
  const viewsOf = (testCase: CaseEntry) =>
    ladders.flatMap(({ cases }) => cases.filter((view) => view.testCase === testCase));
  return suite.cases.flatMap((testCase) => [
    ...viewsOf(testCase).map((view) => tableOfView(record, view)),
    ...runtimeTables(record, suite, testCase),
  ]);
}

/** The tables that span a suite's cases: the chained ladder, and time against size. */
export function tablesAcrossCases(record: RunRecord, suite: SuiteEntry): Table[] {
  return laddersOf(record, suite).flatMap((ladder) => [
    ...(chainAcrossCases(ladder) ? [ladderTable(ladder)] : []),
    ...scalingsOfLadder(record, ladder).map((scaling) => scalingTable(ladder.name, scaling)),
  ]);
}
