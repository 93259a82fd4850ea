// A snapshot's folder stands for the whole file system: /srv/app/a.js is FOLDER/srv/app/a.js there. So relative
// paths keep their meaning, and a path in a snapshot tells which file it is a copy of.
import { realpathSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';

/** In a run's scratch folder, the folder that holds all snapshots and their copies, each as `PROJECT/NAME`. */
const SNAPSHOTS = 'stagebench-snapshots';
/** Windows has no colon in a folder's name, so `C:` becomes the folder `C`. */
const DRIVE = sep === '/' ? '' : String.raw`[\\/]([A-Za-z])`;
const FROM_SNAPSHOTS_TO_ROOT = String.raw`[\\/]${SNAPSHOTS}[\\/]\w+[\\/]\w+${DRIVE}`;
const ROOT_OF_SNAPSHOT = new RegExp(`^.*${FROM_SNAPSHOTS_TO_ROOT}`);
const ORIGINAL_ROOT = sep === '/' ? '' : '$1:';

/** Where the processes of a checkout run. */
export interface Workplace {
  cwd: string;
  /** The variables that differ from the main process's. */
  variables: Record<string, string>;
  /** The checkout's folder that stands for the root of the file system. */
  mirror: string;
}

/** Replaces a checkout's paths and URLs by the user's in a string, such as an error's message. */
export function withoutMirror(text: string, { mirror }: Workplace): string {
  return text.replaceAll(mirror, '').replaceAll(pathToFileURL(mirror).pathname, '');
}

export function snapshotsFolderIn(scratchFolder: string): string {
  return join(realpathSync(scratchFolder), SNAPSHOTS);
}

/** The place of an absolute path in the snapshot at `folder`. */
export function placeIn(folder: string, path: string): string {
  return join(folder, path.replace(/^([A-Za-z]):/, '$1'));
}

/** The user's file that a path in a snapshot stands for. Any other path stays as it is. */
export function originalOf(path: string): string {
  return path.replace(ROOT_OF_SNAPSHOT, ORIGINAL_ROOT) || sep;
}

/** Replaces the paths and URLs of the run's snapshots by the user's in a string, such as an error's message. */
export function withOriginalPaths(text: string, scratchFolder: string): string {
  if (!text.includes(SNAPSHOTS)) return text;
  const real = realpathSync(scratchFolder);
  const spellings = [real, pathToFileURL(real).pathname].map((each) => each.replace(/\W/g, '\\$&'));
  return text.replace(new RegExp(`(?:${spellings.join('|')})${FROM_SNAPSHOTS_TO_ROOT}`, 'g'), ORIGINAL_ROOT);
}

/** A path and the folders around it, from the path up to the root. */
export function pathsUpFrom(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...pathsUpFrom(dirname(path))];
}
