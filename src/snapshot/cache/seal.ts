// A seal lists the files of a folder as they were when the folder was finished, so that any later change shows.
import { lstatSync, readdirSync, readlinkSync, rmSync, type Stats } from 'node:fs';
import { join } from 'node:path';

/** For each relative path, a string that changes when the file, link or folder there does. */
type Seal = Map<string, string>;

/** A stamp leaves out `ctime`, which changes whenever the file gets another hard link. */
function stampOf(path: string, stats: Stats): string {
  if (stats.isDirectory()) return 'folder';
  return stats.isSymbolicLink() ? readlinkSync(path) : `${stats.size} ${stats.mtimeMs} ${stats.mode}`;
}

/** Visits a folder before what it holds, and enters it only if `visit` returns true. */
export function walk(root: string, visit: (path: string, stats: Stats) => boolean, folder = ''): void {
  for (const name of readdirSync(join(root, folder))) {
    const path = join(folder, name);
    const stats = lstatSync(join(root, path));
    if (visit(path, stats) && stats.isDirectory()) walk(root, visit, path);
  }
}

/** A folder's seal, and its size on disk: in all, and without the files that have another hard link. */
export function sealOf(folder: string): { seal: Seal; bytes: number; unsharedBytes: number } {
  const result = { seal: new Map<string, string>(), bytes: 0, unsharedBytes: 0 };
  walk(folder, (path, stats) => {
    const bytes = Math.max(stats.size, 512 * stats.blocks);
    result.seal.set(path, stampOf(join(folder, path), stats));
    result.bytes += bytes;
    if (stats.nlink === 1 || stats.isDirectory()) result.unsharedBytes += bytes;
    return true;
  });
  return result;
}

/** Removes what has been added since the seal was made. False if anything else has changed. */
export function restore(folder: string, seal: Seal): boolean {
  let intact = 0;
  walk(folder, (path, stats) => {
    const isIntact = seal.get(path) === stampOf(join(folder, path), stats);
    if (isIntact) intact++;
    else if (!seal.has(path)) rmSync(join(folder, path), { recursive: true, force: true });
    return isIntact;
  });
  return intact === seal.size;
}
