// Says where a project begins and ends, in or out of git.
import { existsSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathsUpFrom } from './paths.js';

const MANIFESTS = ['package.json', 'deno.json', 'deno.jsonc'];
/** In node_modules: a package, or the store of pnpm, Bun, Deno or Yarn. A scope, or `.cache`, is neither. */
const INSTALLED = /[\\/]node_modules[\\/](?:(?:@[^\\/]+[\\/])?[^.@\\/][^\\/]*|\.(?:pnpm|bun|deno|store))$/;
/** Git only adds to its objects, and Yarn to its archives. */
const STORE =
  /[\\/](?:\.git[\\/](?:modules[\\/].+[\\/])?(?:objects|lfs)|(?:\.yarn|berry)[\\/](?:cache|unplugged))$/;
/** The files that mark a cache (https://bford.info/cachedir/), such as Cargo's `target`, and Python's packages. */
const CACHE_MARKS = ['CACHEDIR.TAG', 'pyvenv.cfg'];
const COMMON_FOLDERS = [homedir(), tmpdir(), '/tmp', '/home', '/Users']
  .filter(existsSync)
  .map((path) => realpathSync(path));

/** The root, the home folder or the temporary folder, which hold far more than one project. */
export function isCommonFolder(folder: string): boolean {
  // Some CI systems make the checkout the home folder.
  const isCheckout = () => ['.git', 'package.json'].every((name) => existsSync(join(folder, name)));
  return dirname(folder) === folder || (COMMON_FOLDERS.includes(folder) && !isCheckout());
}

/** Whether a package manager has put the folder or link at this path. */
export function isInstalled(path: string): boolean {
  return INSTALLED.test(path);
}

/** The folder holds no file of the user's, only what a tool has installed or cached. */
export function isMadeByTool(folder: string): boolean {
  return (
    isInstalled(folder) || STORE.test(folder) || CACHE_MARKS.some((name) => existsSync(join(folder, name)))
  );
}

/**
 * The nearest repository around a real folder, or else the outermost package, or else the folder itself. An installed
 * package is a project of its own.
 */
export function projectAround(folder: string): string {
  const candidates = pathsUpFrom(folder).filter((each) => !isCommonFolder(each));
  const has = (names: readonly string[]) => (each: string) =>
    names.some((name) => existsSync(join(each, name)));
  return (
    candidates.find((each) => has(['.git'])(each) || isMadeByTool(each)) ??
    candidates.findLast(has(MANIFESTS)) ??
    folder
  );
}
