import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { CONFIG_FILE } from '../../config-file.js';
import { benchFilesUnder } from '../../suite/adapters/modules/bench-files.js';
import { findSuiteFiles, suiteFilesIn } from '../../suite/find.js';
import { UsageError } from '../../usage-error.js';
import { EXIT } from '../exit-codes.js';

const FOLDER = 'bench';
const FILE = join(FOLDER, 'example.suite.mjs');

const SCHEMA = './node_modules/stagebench/dist/stagebench.schema.json';

const EXAMPLE = `// Put your own functions and inputs here, and run: npx stagebench run

function withArray(numbers) {
  const seen = [];
  for (const number of numbers) if (!seen.includes(number)) seen.push(number);
  return seen.length;
}

function withSet(numbers) {
  return new Set(numbers).size;
}

/** @type {import('stagebench').Suite} */
export default {
  name: 'example',
  description: 'Count the different numbers in a list.',
  cases: [2, 200, 10000].map((size) => ({
    name: \`\${size}-numbers\`,
    // Cases with a size get a chart of time against size.
    size,
    // Called afresh for every call, and never timed. It must always return the same.
    input: () => Array.from({ length: size }, (_, index) => index >> 1),
    // A stage that answers anything else gets no time. Without this, the stages must agree with each other.
    expected: size / 2,
  })),
  // Each stage is compared with the one before.
  stages: [
    { name: 'array', solve: withArray },
    { name: 'set', idea: 'Look each number up by its hash.', solve: withSet },
  ],
};
`;

function refuseToReplace(file: string): never {
  throw new UsageError(`${file} is there already, and stays as it is. Rename it to get a fresh one.`);
}

function writeNew(file: string, text: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: 'wx' });
  } catch (thrown) {
    const { code, syscall, message } = thrown as NodeJS.ErrnoException;
    if (code !== 'EEXIST') throw new UsageError(`Cannot write ${file}: ${message}.`);
    if (syscall !== 'mkdir') refuseToReplace(file);
    throw new UsageError(`Cannot write ${file}: ${dirname(file)} is a file, not a folder.`);
  }
}

function writeExample(): void {
  writeNew(FILE, EXAMPLE);
  console.log(`Wrote ${FILE}. Put your own functions in it, and run: npx stagebench run`);
}

/** Paths that cover the project's benchmarks: top-level folders where possible, so that new files count too. */
function pathsOfBenchmarks(): string[] {
  const here = process.cwd();
  const paths = benchFilesUnder(here, here).map((file) => {
    const parts = relative(here, file).split(sep);
    // A folder with suite files stands only for those suites, so the path goes down to the first part that has none.
    const depth = parts.findIndex((_, last) => suiteFilesIn(join(...parts.slice(0, last + 1))).length === 0);
    return `./${parts.slice(0, depth + 1).join('/')}`;
  });
  return [...new Set([...(suiteFilesIn(FOLDER).length > 0 ? [`./${FOLDER}`] : []), ...paths])];
}

function writeConfig(suites: readonly string[]): void {
  const count = findSuiteFiles(suites).length;
  writeNew(CONFIG_FILE, `${JSON.stringify({ $schema: SCHEMA, suites }, null, 2)}\n`);
  const files = count === 1 ? '1 benchmark file' : `${count} benchmark files`;
  console.log(`Wrote ${CONFIG_FILE}, for ${files} in ${suites.join(', ')}. Now run: npx stagebench list`);
}

/** A project that has benchmarks gets no example, since the gate would measure the example too. */
function writeConfigOrExample(paths: readonly string[]): void {
  if (existsSync(CONFIG_FILE)) refuseToReplace(CONFIG_FILE);
  const suites = paths.length > 0 ? paths : pathsOfBenchmarks();
  if (suites.length > 0) writeConfig(suites);
  else writeExample();
}

/** Without paths, the workflow names no suites, and so follows later edits of the config. */
async function writeWorkflow(paths: readonly string[], metrics: readonly string[]): Promise<void> {
  const { workflowOf } = await import('../../gate/workflow.js');
  // A wrong path is refused before anything is written.
  findSuiteFiles(paths);
  const workflow = await workflowOf(process.cwd(), paths, metrics);
  const file = relative('.', workflow.file);
  if (existsSync(file)) refuseToReplace(file);
  if (!existsSync(CONFIG_FILE)) writeConfigOrExample(paths);
  writeNew(file, workflow.text);
  console.log(`Wrote ${file}. Commit it with your suites, and it gates every pull request.`);
  if (workflow.advice) console.log(workflow.advice);
}

export async function init(
  given: readonly string[],
  { ci, metric }: { ci?: boolean; metric?: string[] },
): Promise<number> {
  // Paths become relative, with forward slashes, since the config and the workflow are read on other machines.
  const paths = given.map((path) =>
    (isAbsolute(path) ? `./${relative('.', path)}` : path).replaceAll(sep, '/'),
  );
  if (ci) await writeWorkflow(paths, metric ?? []);
  else if (metric && !existsSync(CONFIG_FILE)) throw new UsageError('init takes --metric only with --ci.');
  else writeConfigOrExample(paths);
  return EXIT.ok;
}
