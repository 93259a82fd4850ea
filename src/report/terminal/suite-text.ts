// What the terminal shows of one suite: a table, the answer in a sentence, and what must not be missed.
import type { RunRecord, SuiteEntry } from '../../record/schema.js';
import { isSkipped, type StageRow } from '../view/case-view.js';
import { findingsOf } from '../view/conclusions/findings.js';
import { isGrid, type Ladder, laddersOf, rowsOf } from '../view/ladder.js';
import { effortNote, suiteNotes } from '../view/notes/suite-notes.js';
import { type Line, plain } from '../view/table.js';
import { metricTables } from '../view/tables/metric-tables.js';
import { tablesAcrossCases, tablesOfCases } from '../view/tables/suite-tables.js';
import { reversed } from '../view/wording/figures.js';
import { bytesGrid, caseGrid } from './case-grid.js';
import { ladderList } from './ladder-list.js';
import type { Terminal } from './terminal.js';

function findings(record: RunRecord, ladder: Ladder): Line[] {
  return findingsOf(record, ladder).map((text) => plain(text));
}

function ladderTable(terminal: Terminal, ladder: Ladder, firstRuntime?: string): string[] {
  const rows = rowsOf(ladder);
  if (rows.every(isSkipped)) return [];
  if (!isGrid(ladder)) return [...terminal.grid(ladderList(ladder, terminal.width, firstRuntime)), ''];

  const hasPeers = rows.some(({ againstPeer }) => againstPeer.length > 0);
  const against = `the stage before${hasPeers ? ", or for a peer the ladder's best" : ''}`;
  const stepOf = ({ step, againstPeer: [best] }: StageRow) => step ?? (best && reversed(best));
  const byRuntime = rows.some((row) => row.overFirstRuntime)
    ? [...caseGrid(terminal, ladder, (row) => row.overFirstRuntime, `${firstRuntime}`), '']
    : [];
  return [...caseGrid(terminal, ladder, stepOf, against), '', ...bytesGrid(terminal, ladder), ...byRuntime];
}

/** With `--verbose`, and in a comparison of commits, each case has a table of its own. */
function timeText(
  terminal: Terminal,
  record: RunRecord,
  suite: SuiteEntry,
  ladders: readonly Ladder[],
): string[] {
  const firstRuntime = ladders[0].runtime;
  if (record.gate || terminal.isVerbose) {
    const tables = [...tablesOfCases(record, suite), ...tablesAcrossCases(record, suite)];
    const answers = ladders.flatMap((ladder) => {
      const notes = terminal.notes(findings(record, ladder));
      return notes.length > 0 ? [...terminal.heading(ladder.name, suite.description), ...notes] : [];
    });
    return [...tables.flatMap((table) => terminal.table(table)), ...answers];
  }
  return ladders.flatMap((ladder, index) => [
    ...terminal.heading(ladder.name, index === 0 ? suite.description : undefined),
    ...ladderTable(terminal, ladder, firstRuntime),
    ...terminal.notes([
      ...findings(record, ladder),
      ...suiteNotes(ladder),
      ...(index === ladders.length - 1 ? effortNote(ladders) : []),
    ]),
  ]);
}

export function suiteText(terminal: Terminal, record: RunRecord, suite: SuiteEntry): string[] {
  const ladders = laddersOf(record, suite);
  const { before, after } = metricTables(record, ladders);
  const [head, tail] = [before, after].map((tables) => tables.flatMap((table) => terminal.table(table)));
  return [...head, ...timeText(terminal, record, suite, ladders), ...tail];
}
