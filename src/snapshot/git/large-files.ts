// Git LFS can be told to leave pointers in a checkout, and the user then pulls the files that they need. A snapshot
// must have the pulled files too, or both sides would measure the pointers.
import { readFileSync, statSync } from 'node:fs';
import { isFile } from '../repository-paths.js';

/** Both are from https://github.com/git-lfs/git-lfs/blob/main/docs/spec.md. */
const POINTER_START = 'version https://git-lfs.github.com/spec/';
const POINTER_BYTES_LIMIT = 1024;

/** The pathspec of the files that Git LFS stores. */
export const IN_LFS = ':(attr:filter=lfs)';

/** Git's flags that undo `git lfs install --skip-smudge`, and clear the lists of paths to fetch or leave out. */
export const WITHOUT_SKIPPING = [
  'filter.lfs.process=GIT_LFS_SKIP_SMUDGE=0 git-lfs filter-process',
  'filter.lfs.required=true',
  'lfs.fetchinclude=',
  'lfs.fetchexclude=',
].flatMap((setting) => ['-c', setting]);

export function isPointer(file: string): boolean {
  return (
    isFile(file) &&
    statSync(file).size < POINTER_BYTES_LIMIT &&
    readFileSync(file, 'utf8').startsWith(POINTER_START)
  );
}
