// Questions about paths in a repository that need no git.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { isInside } from '../path-inside.js';

const CODE_FILE = /\.([cm]?[jt]sx?|wasm|node|so|dylib|dll|exe|out|jar|class|pyc?|sh|rb)$/i;
const SUPPORT_FOLDER = /^_*(bench(marks?|es)?|perf|tests?|fixtures?)_*$/i;

/** A folder and those around it, as far as `root`. */
export function foldersUpTo(root: string, folder: string): string[] {
  return folder === root || !isInside(root, folder)
    ? [root]
    : [folder, ...foldersUpTo(root, dirname(folder))];
}

/** The folders from `folder` up to `root` that have a package.json, the nearest first. */
export function packageFoldersAround(root: string, folder: string): string[] {
  return foldersUpTo(root, folder).filter((each) => existsSync(join(each, 'package.json')));
}

/** The relative path leads through a folder that is named for benchmarks, tests or their fixtures. */
export function isSupportFile(path: string): boolean {
  return dirname(path)
    .split(sep)
    .some((name) => SUPPORT_FOLDER.test(name));
}

/** Whether a file's extension shows that a runtime or the system can run it. */
export function isCodeFile(path: string): boolean {
  return CODE_FILE.test(path);
}

/** Whether a package manager has put the file at this path. */
export function isInstalledFile(path: string): boolean {
  return path
    .split(sep)
    .some((name) => name === 'node_modules' || name === '.yarn' || name.startsWith('.pnp.'));
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function haveSameContent(one: string, other: string): boolean {
  return isFile(one) && isFile(other) && readFileSync(one).equals(readFileSync(other));
}
