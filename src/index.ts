import type { CompareOptions, HistoryOptions, ReportOptions, RunOptions, RunResult } from './api/types.js';

export type { CompareOptions, HistoryOptions, ReportOptions, RunOptions, RunResult } from './api/types.js';
export type { RunRecord } from './record/schema.js';
export { defineSuite } from './suite/define-suite.js';
export type {
  Case,
  Counters,
  Hooks,
  Solve,
  Stage,
  StageModule,
  Suite,
  SuiteDefinition,
} from './suite/types.js';
export { UsageError } from './usage-error.js';

/** Loads the harness on demand, since suites import this entry in every measuring process. */
async function call(command: (commands: typeof import('./api/commands.js')) => Promise<RunResult>) {
  try {
    return await command(await import('./api/commands.js'));
  } catch (thrown) {
    throw (await import('./system-error.js')).explained(thrown);
  }
}

/** Checks and measures, as `stagebench run` does. */
export async function run(options: RunOptions = {}): Promise<RunResult> {
  return call((commands) => commands.run(options));
}

/** Measures the working tree against a git ref, as `stagebench compare` does. */
export async function compare(ref: string, options: CompareOptions = {}): Promise<RunResult> {
  return call((commands) => commands.compare(ref, options));
}

/** Lists in the record's `changes` the commits of a range that changed the speed, as `stagebench history` does. */
export async function history(range: string, options: HistoryOptions = {}): Promise<RunResult> {
  return call((commands) => commands.history(range, options));
}

/** Reads stored runs, merges shards, and renders the last run with its history, as `stagebench report` does. */
export async function report(records: readonly string[], options: ReportOptions = {}): Promise<RunResult> {
  return call((commands) => commands.report(records, options));
}
