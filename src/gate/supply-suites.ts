// Copies or links into a checkout what a suite needs, where the checkout lacks that suite. The code under test is never
// among these files.
import { existsSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isInside } from '../path-inside.js';
import { dependenciesAround, isLocalRange, packagesOf, projectsAround } from '../snapshot/build/packages.js';
import type { Checkout } from '../snapshot/checkout.js';
import { foldersUpTo, isFile, isInstalledFile, isSupportFile } from '../snapshot/repository-paths.js';
import { filesReachedFrom } from '../suite/source-files.js';

const HARNESS_PACKAGE = realpathSync(fileURLToPath(new URL('../../..', import.meta.url)));
const DATA_FILE = /(?<!^package|^tsconfig.*)\.(json|jsonl|ndjson|txt|csv|tsv|xml|html|ya?ml)$/i;

/** The folder that files are copied from, and the relative paths of its files. */
interface Origin {
  folder: string;
  files: readonly string[];
}

/** Links a package into the mirror's node_modules, which an import searches after all those of the checkout. */
function linkPackage({ mirror }: Checkout, name: string, target: string): void {
  const link = join(mirror, 'node_modules', name);
  mkdirSync(dirname(link), { recursive: true });
  if (!existsSync(link)) symlinkSync(target, link, 'junction');
}

/** A suite may import `defineSuite` although its project does not list stagebench. */
export function linkHarness(checkout: Checkout): void {
  linkPackage(checkout, 'stagebench', HARNESS_PACKAGE);
}

/** The real folder of a package from outside the repository, as an import in `folder` finds it. */
function outsidePackage(root: string, folder: string, name: string): string | undefined {
  const link = foldersUpTo(root, join(root, folder))
    .map((each) => join(each, 'node_modules', name))
    .find(existsSync);
  const found = link && realpathSync(link);
  return found && (!isInside(root, found) || isInstalledFile(relative(root, found))) ? found : undefined;
}

/**
 * Links the dependencies that a suite's package declares in `from` but not in the checkout. A package of the repository
 * is linked to the checkout's own version.
 */
function linkPackages(checkout: Checkout, from: string, suiteFolder: string): void {
  const own = projectsAround(checkout.folder, join(checkout.folder, suiteFolder)).flatMap(packagesOf);
  const declared = dependenciesAround(checkout.folder, suiteFolder);
  for (const [name, range] of dependenciesAround(from, suiteFolder)) {
    if (declared.has(name)) continue;
    const outside = isLocalRange(range) ? undefined : outsidePackage(from, suiteFolder, name);
    const target = outside ?? own.find((each) => each.name === name)?.folder;
    if (target) linkPackage(checkout, name, target);
  }
}

/** Copies suites into a checkout, with the benchmark and test folders' files and the data files that it lacks. */
export function supplySuites(
  checkout: Checkout,
  { folder, files }: Origin,
  suiteFiles: readonly string[],
): void {
  const folders = [...new Set(suiteFiles.map(dirname))];
  for (const each of folders) linkPackages(checkout, folder, each);
  // Git may ignore a suite and its helpers.
  const imported = suiteFiles
    .flatMap((path) => [...filesReachedFrom(join(folder, path))])
    .filter((file) => isInside(folder, file))
    .map((file) => relative(folder, file));
  const isDataBeside = (path: string) => folders.includes(dirname(path)) && DATA_FILE.test(basename(path));
  const helpers = [...files, ...imported].filter((path) => isSupportFile(path) || isDataBeside(path));
  checkout.copyIn(
    folder,
    [...suiteFiles, ...helpers].filter((path) => isFile(join(folder, path))),
  );
}
