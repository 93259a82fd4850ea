import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import * as v from 'valibot';
import { readJsonFile } from '../json-file.js';
import { UsageError } from '../usage-error.js';
import { FORMAT, RECORD_FILE } from './limits.js';
import { isOk } from './lookup.js';
import { migrate } from './migrate.js';
import { type Comparison, type RunRecord, recordSchema } from './schema.js';

/** The fields that name a result. */
type Address = Pick<Comparison, 'suite' | 'case' | 'stage' | 'environment'>;

/** The first inconsistency in a record, such as a result of a stage that its suite does not define. */
function contradiction({ suites, environments, results, comparisons, profiles = [] }: RunRecord) {
  const lacks = (name: string) => `it does not define ${JSON.stringify(name)}`;
  const compared = comparisons.flatMap((row) => [
    row,
    { ...row, stage: row.baseline, environment: row.baselineEnvironment },
  ]);
  for (const row of [...results, ...compared, ...profiles]) {
    const suite = suites.find(({ name }) => name === row.suite);
    if (!suite) return lacks(row.suite);
    if (!suite.cases.some(({ name }) => name === row.case)) return lacks(row.case);
    if (!suite.stages.some(({ name }) => name === row.stage)) return lacks(row.stage);
    if (!environments.some(({ id }) => id === row.environment)) return lacks(row.environment);
  }
  const keyOf = (row: Address) => [row.suite, row.case, row.stage, row.environment].join('\0');
  const timed = new Set(results.filter(isOk).map(keyOf));
  const untimed = compared.find((row) => !timed.has(keyOf(row)));
  return untimed && `it compares ${JSON.stringify(untimed.stage)}, which has no time on that case`;
}

export function readRecord(file: string): RunRecord {
  const refuse = (cause: string) => new UsageError(`Cannot read ${file}: ${cause}.`);
  const value = readJsonFile(file);
  const { format, results } = Object(value);
  if (Number.isInteger(format) && format > FORMAT) {
    throw refuse(`it has format ${format}, and this version reads up to ${FORMAT}. Update stagebench`);
  }
  if (format !== FORMAT || results === undefined)
    throw refuse(`it is not a stagebench run record, such as ${RECORD_FILE}`);

  migrate(Object(value));
  const { output, issues } = v.safeParse(recordSchema, value, { abortEarly: true });
  if (issues) throw refuse(`the record is damaged at ${v.getDotPath(issues[0])} (${issues[0].message})`);
  const fault = contradiction(output);
  if (fault) throw refuse(`the record is damaged: ${fault}`);
  return output;
}

/**
 * The record files that a path names. A folder with a run.json gives only that file. Any other folder gives its own
 * JSON files, and each run.json and `history` folder below it.
 */
export function recordFilesAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  if (existsSync(join(path, RECORD_FILE))) return [join(path, RECORD_FILE)];
  const files = readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.json') && !name.split(sep).includes('node_modules'))
    .map((name) => join(path, name))
    .filter(
      (file) =>
        basename(file) === RECORD_FILE ||
        dirname(file) === join(path, '.') ||
        basename(dirname(file)) === 'history',
    );
  if (files.length === 0) throw new UsageError(`The folder ${path} holds no run record.`);
  return files.sort();
}
