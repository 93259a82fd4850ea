import type {
  AnalysedResult,
  Comparison,
  Environment,
  OkResult,
  RawResult,
  RawRun,
  RunRecord,
  StageEntry,
  SuiteEntry,
  UntimedResult,
} from './schema.js';

export function isOk<Item extends RawResult>(result: Item): result is Item & { status: 'ok' } {
  return result.status === 'ok';
}

export function isFailed<Item extends RawResult>(result: Item): result is Item & UntimedResult {
  return result.status !== 'ok' && result.status !== 'skipped';
}

export function resultsOfCase<Item extends RawResult>(
  run: { results: readonly Item[] },
  suite: string,
  caseName: string,
): Item[] {
  return run.results.filter((result) => result.suite === suite && result.case === caseName);
}

export function comparisonsOfCase(record: RunRecord, suite: string, caseName: string): Comparison[] {
  return record.comparisons.filter(
    (comparison) => comparison.suite === suite && comparison.case === caseName,
  );
}

export function stageNamed(suite: Pick<SuiteEntry, 'name' | 'stages'>, name: string): StageEntry {
  const stage = suite.stages.find((candidate) => candidate.name === name);
  if (!stage) throw new Error(`The record's suite "${suite.name}" has no stage "${name}".`);
  return stage;
}

export function timingOf(run: Pick<RawRun, 'suites'>, row: { suite: string; stage: string }) {
  const suite = run.suites.find(({ name }) => name === row.suite);
  return suite?.stages.find(({ name }) => name === row.stage)?.timing ?? 'in-process';
}

export function environmentOf(
  run: Pick<RawRun, 'environments'>,
  { environment }: { environment: string },
): Environment {
  return run.environments.find(({ id }) => id === environment) ?? run.environments[0];
}

export function isAtRef(run: Pick<RawRun, 'environments'>, result: { environment: string }): boolean {
  return environmentOf(run, result).baseline === true;
}

/** The results that decide a run's status: in a comparison of commits, all but the ref's. */
export function ownResults(record: RunRecord): RunRecord['results'] {
  return record.results.filter((result) => !isAtRef(record, result));
}

/** The results behind a comparison: the baseline's, then the stage's. */
export function sidesOf(
  { results }: { results: readonly AnalysedResult[] },
  comparison: Comparison,
): OkResult[] {
  const ofCase = resultsOfCase({ results }, comparison.suite, comparison.case).filter(isOk);
  const side = (stage: string, environment: string) =>
    ofCase.filter((row) => row.stage === stage && row.environment === environment);
  const { baseline, baselineEnvironment, stage, environment } = comparison;
  return [...side(baseline, baselineEnvironment), ...side(stage, environment)];
}
