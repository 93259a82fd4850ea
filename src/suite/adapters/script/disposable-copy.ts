// Moves the process of a benchmark file into a disposable copy of its project, where the file may write what it likes.
import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';
import { isInside } from '../../../path-inside.js';
import { placeIn } from '../../../snapshot/paths.js';
import { isCommonFolder, projectAround } from '../../../snapshot/project.js';
import { disposableCopyOf, type Snapshot, takeSnapshot } from '../../../snapshot/snapshot.js';
import { filesReachedFrom } from '../../source-files.js';

/** On GitHub, these name files outside the project that a script reports its results to. */
const REPORT_FILES = ['GITHUB_STEP_SUMMARY', 'GITHUB_OUTPUT', 'GITHUB_ENV'];

/** A snapshot of the projects around the current folder, the file, and the files that it imports by a path. */
export function snapshotFor(file: string, scratchFolder: string): Snapshot {
  const projects = [realpathSync(process.cwd()), dirname(file)].map(projectAround);
  for (const reached of filesReachedFrom(file)) {
    const folder = dirname(realpathSync(reached));
    const isCovered = projects.some((project) => isInside(project, folder) && !isCommonFolder(project));
    if (!isCovered) projects.push(projectAround(folder));
  }
  return takeSnapshot(projects, scratchFolder);
}

/** Redirects the current folder, and variables such as `PWD` and `INIT_CWD`, to a new copy. Returns its folder. */
export function enterCopyOf(snapshot: Snapshot): string {
  const copy = disposableCopyOf(snapshot);
  const projects = snapshot.projects.filter((project) => !isCommonFolder(project));
  for (const [name, value = ''] of Object.entries(process.env)) {
    if (!isAbsolute(value)) continue;
    const path = existsSync(value) ? realpathSync(value) : value;
    if (REPORT_FILES.includes(name)) process.env[name] = placeIn(copy, name);
    else if (projects.some((project) => isInside(project, path))) process.env[name] = placeIn(copy, path);
  }
  process.chdir(placeIn(copy, realpathSync(process.cwd())));
  return copy;
}
