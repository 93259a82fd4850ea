// Finds the files below a folder that were written for other tools.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { UsageError } from '../../../usage-error.js';
import { filesReachedFrom, findSourceFile, relativeImportsOf } from '../../source-files.js';
import { timesItself, toolBundledIn, usesTool } from './tool-use.js';

const CODE_FILES = '**/*.{js,mjs,cjs,ts,mts,cts,jsx,tsx}';
const IGNORED = ['**/node_modules', '**/dist', '**/*.d.{ts,mts,cts}', '**/*.suite.*'];
/** A benchmark file's name, by vitest's convention. Such a file may use vitest's globals, and import nothing. */
const BENCH_FILE = /\.bench(?:mark)?\.\w+$/i;
const TEST_FILE = /[._](?:test|spec)\.\w+$/i;
const TELLING_PATH = /bench|perf/i;
const DEFINITION = /\b(?:bench|add)\(/;
const ONLY_AS_MAIN = /\bimport\.meta\.(?:main|vitest)\b|\brequire\.main\b/;

const has = (file: string, pattern: RegExp) => pattern.test(readFileSync(file, 'utf8'));

function importsOf(file: string): string[] {
  return relativeImportsOf(file).flatMap((path) => findSourceFile(path, file) ?? []);
}

/**
 * The files that are named as benchmarks, or import a tool, or have `bench` or `perf` in their path from `project` and
 * import a tool through a helper. `quickDepth` limits the search to that depth, and to paths with `bench` or `perf`.
 */
export function benchFilesUnder(folder: string, project: string, quickDepth?: number): string[] {
  const isTelling = (file: string) => TELLING_PATH.test(relative(project, file));
  const files = globSync(CODE_FILES, {
    cwd: folder,
    ignore: IGNORED,
    deep: quickDepth,
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
  })
    .sort()
    .map((path) => join(folder, path))
    .filter((file) => !quickDepth || isTelling(file));

  // A load test may have such a name too, and would run for minutes.
  const isNamed = (file: string) =>
    BENCH_FILE.test(file) && (!timesItself(file) || [...filesReachedFrom(file)].some(usesTool));
  const hasHelper = (file: string) =>
    isTelling(file) && !TEST_FILE.test(file) && importsOf(file).some(usesTool);
  // A file that only imports named benchmark files would run their benchmarks a second time.
  const onlyGathers = (file: string) => importsOf(file).some(isNamed) && !has(file, DEFINITION);
  const found = files.filter(
    (file) => isNamed(file) || ((usesTool(file) || hasHelper(file)) && !onlyGathers(file)),
  );
  // What a found file imports runs as a part of that file.
  const parts = new Set(found.flatMap((file) => [...filesReachedFrom(file)].slice(1)));
  return found.filter((file) => isNamed(file) || !parts.has(file) || has(file, ONLY_AS_MAIN));
}

/** Refuses a file that bundles its tool. The bundled copy would do its own timing for minutes, and yield no suite. */
export function refuseBundledTool(file: string, shownAs: string): void {
  const reached = [...filesReachedFrom(file)];
  if (reached.some(usesTool)) return;
  const tool = reached.map(toolBundledIn).find(Boolean);
  if (!tool) return;
  throw new UsageError(
    `${shownAs} bundles its own copy of ${tool}, which stagebench cannot take the place of. ` +
      'Name the source file, or have the bundler leave the tool external.',
  );
}
