import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { isInside } from '../path-inside.js';
import { quoteAll, UsageError } from '../usage-error.js';
import { benchFilesUnder, refuseBundledTool } from './adapters/modules/bench-files.js';

const BUILT_IN_FOLDER = fileURLToPath(new URL('../../bench', import.meta.url));
/** Lists the built-in suites in the order that they run in. The compiler does not copy this file to dist. */
const ORDER_FILE = new URL('../../../bench/order.json', import.meta.url);
const SUITE_FILE = /^([^.].*)\.suite\.(?:[cm]?[jt]s|tsx)$/i;

const CODE_FILE = /(?<!\.d)\.(?:[cm]?[jt]s|[jt]sx)$/i;
/** The limits of `hintAtBenchFiles`. The search is shallow, since the command may run in a home folder. */
const HINT = { depth: 5, mostFiles: 3 };

/** Whether a file is named `NAME.suite.*`. Any other file may have been written for another tool. */
export function isNamedAsSuite(file: string): boolean {
  return SUITE_FILE.test(basename(file));
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

export function suiteFilesIn(folder: string): string[] {
  if (!isFolder(folder)) return [];
  return readdirSync(folder)
    .filter((name) => SUITE_FILE.test(name))
    .sort()
    .map((name) => join(folder, name));
}

function byName(files: readonly string[]): Map<string, string> {
  const named = files.map((file) => [basename(file).replace(SUITE_FILE, '$1').toLowerCase(), file] as const);
  return new Map(named.sort(([a], [b]) => a.localeCompare(b)));
}

/** Each workload has a folder, in which `NAME.suite.js` is the suite NAME. */
export function builtInSuites(): Map<string, string> {
  const order: string[] = JSON.parse(readFileSync(ORDER_FILE, 'utf8'));
  const placeOf = (name: string) => (order.includes(name) ? order.indexOf(name) : order.length);
  const files = readdirSync(BUILT_IN_FOLDER).flatMap((folder) => suiteFilesIn(join(BUILT_IN_FOLDER, folder)));
  return new Map([...byName(files)].sort(([a], [b]) => placeOf(a) - placeOf(b)));
}

/** A folder's suites, or else the files below it that were written for other tools. */
function filesInFolder(path: string, folder: string): string[] {
  const suites = suiteFilesIn(path);
  return suites.length > 0 ? suites : benchFilesUnder(path, folder);
}

/** The files and folders that a glob matches, as a shell would list them, but for installed packages. */
function pathsMatching(glob: string, folder: string): string[] {
  const ignore = glob.includes('node_modules') ? [] : ['**/node_modules'];
  const options = { cwd: folder, ignore, onlyFiles: false, expandDirectories: false };
  return globSync(glob, { ...options, followSymbolicLinks: !glob.includes('**') })
    .sort()
    .map((path) => resolve(folder, path));
}

function filesMatching(glob: string, folder: string): string[] {
  return pathsMatching(glob, folder).flatMap((path) => {
    if (isFolder(path)) return filesInFolder(path, folder);
    return CODE_FILE.test(path) ? [path] : [];
  });
}

function filesFor(argument: string, folder: string): string[] {
  const builtIn = builtInSuites();
  const builtInFile = builtIn.get(argument.toLowerCase());
  if (builtInFile) return [builtInFile];

  const path = resolve(folder, argument);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return [path];
  const own = byName(suiteFilesIn(resolve(folder, 'bench')));
  const ownFile = own.get(argument.toLowerCase());
  if (ownFile && suiteFilesIn(path).length === 0) return [ownFile];
  const isGlob = !stats && isDynamicPattern(argument);
  const files = isGlob ? filesMatching(argument, folder) : stats ? filesInFolder(path, folder) : [];
  if (files.length > 0) return files;

  if (isGlob)
    throw new UsageError(`The glob ${JSON.stringify(argument)} matches no suite or benchmark file.`);
  const cause = stats
    ? 'is a folder with no *.suite.* file, and no file below it that imports a benchmark tool'
    : 'is neither a file nor a built-in suite';
  throw new UsageError(
    `${JSON.stringify(argument)} ${cause}. The built-in suites are ${quoteAll(builtIn.keys())}.` +
      (own.size > 0 ? ` Those in ./bench are ${quoteAll(own.keys())}.` : ''),
  );
}

/** A line that names the project's benchmark files, for a command that falls back on the built-in suites. */
export function hintAtBenchFiles(suiteArguments: readonly string[]): string | undefined {
  if (suiteArguments.length > 0 || suiteFilesIn(resolve('bench')).length > 0) return undefined;
  const here = process.cwd();
  // In a clone of stagebench, the built-in suites are the project's own.
  if (isInside(here, BUILT_IN_FOLDER) && !relative(here, BUILT_IN_FOLDER).includes('node_modules'))
    return undefined;
  const files = benchFilesUnder(here, here, HINT.depth).map((file) => relative(here, file));
  if (files.length === 0) return undefined;
  const more = files.length > HINT.mostFiles ? ` and ${files.length - HINT.mostFiles} more` : '';
  return `These are the built-in suites. For ${files.slice(0, HINT.mostFiles).join(', ')}${more}, name a file, or "." for all.`;
}

/** An argument that begins with `!` leaves out what it matches. */
export const isExclusion = (argument: string): boolean => argument.startsWith('!');

/** The files behind some SUITE arguments, which may exclude them all. Paths, globs and `bench` start from `folder`. */
export function suiteFilesLeft(suiteArguments: readonly string[], folder: string): string[] {
  const wanted = suiteArguments.filter((argument) => !isExclusion(argument));
  const found =
    wanted.length > 0
      ? wanted.flatMap((argument) => filesFor(argument, folder))
      : suiteFilesIn(resolve(folder, 'bench'));
  if (found.length === 0) return [...builtInSuites().values()];

  const excluded = suiteArguments
    .filter(isExclusion)
    .flatMap((argument) => pathsMatching(argument.slice(1), folder));
  const files = found.filter((file) => !excluded.some((path) => isInside(path, file)));
  for (const file of files) if (!isNamedAsSuite(file)) refuseBundledTool(file, relative(folder, file));
  return [...new Set(files.map((file) => realpathSync(file)))];
}

export function requireFiles(files: string[], suiteArguments: readonly string[]): string[] {
  if (files.length > 0) return files;
  throw new UsageError(`No file is left after ${quoteAll(suiteArguments.filter(isExclusion))}.`);
}

/** The files behind all of a command's SUITE arguments. */
export function findSuiteFiles(suiteArguments: readonly string[], folder = process.cwd()): string[] {
  return requireFiles(suiteFilesLeft(suiteArguments, folder), suiteArguments);
}
