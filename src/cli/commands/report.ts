import { type ListedRun, listRuns, loadRun, withShownRuns } from '../../actions/stored-runs.js';
import { type ExportFormat, exportRuns } from '../../report/exports/index.js';
import { describeShardProblems } from '../../report/view/conclusions/summary.js';
import { historyTables, shiftLines } from '../../report/view/tables/history-tables.js';
import { UsageError } from '../../usage-error.js';
import { EXIT } from '../exit-codes.js';
import { printError } from '../print-error.js';
import { Screen } from '../screen.js';
import { conclude, exitCodeOf } from './conclude.js';

/** The flags of `report`. */
interface ReportOptions {
  out: string;
  json?: boolean;
  format?: ExportFormat;
}

async function printExport(listed: readonly ListedRun[], format: ExportFormat): Promise<number> {
  const last = loadRun(listed[listed.length - 1]);
  if (last.range && listed.length === 1)
    throw new UsageError('A record of history has no results to export. Its run.json lists the changes.');
  // Each write is awaited, or the output would pile up in memory behind a slow reader.
  for (const piece of exportRuns(format, listed, loadRun))
    await new Promise((resolve) => process.stdout.write(piece, resolve));
  return exitCodeOf(last);
}

function render(listed: readonly ListedRun[], options: ReportOptions): Promise<number> {
  return withShownRuns(listed, options.out, (runs, output) => {
    const record = runs[runs.length - 1];
    const screen = new Screen(options.json);
    for (const line of shiftLines(runs)) screen.line(line);
    for (const suite of record.suites) screen.suite(record, suite);
    for (const table of historyTables(runs)) screen.table(table);
    return conclude(runs, output, screen, options);
  });
}

export async function report(paths: string[], options: ReportOptions): Promise<number> {
  const listed = listRuns(paths);
  // A report's headlines give the shard problems of the last run only, and an export has no headlines.
  const problems = (options.format ? listed : listed.slice(0, -1)).flatMap((run) =>
    describeShardProblems(run).map((problem) => `In the run of ${run.startedAt}: ${problem}`),
  );
  for (const problem of problems) printError(problem);

  const exitCode = options.format ? await printExport(listed, options.format) : await render(listed, options);
  return exitCode || (problems.length > 0 ? EXIT.badUsage : EXIT.ok);
}
