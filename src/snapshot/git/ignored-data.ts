// Finds the data and settings that git ignores, and that no tree therefore has. A suite's data may be ignored for its
// size, or because it is downloaded.
import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, normalize } from 'node:path';
import { isInside } from '../../path-inside.js';
import { isMadeByTool } from '../project.js';
import { isCodeFile, isFile, isInstalledFile } from '../repository-paths.js';
import { git, itemsOf } from './repository.js';

const ANY_EXECUTE_BIT = 0o111;
/** Files that an install or a build reads, and that git often ignores because they hold tokens. */
const SETTINGS = /^(\.npmrc|\.yarnrc(\.yml)?|bunfig\.toml|\.env(\..+)?)$/;

/**
 * The relative paths of the user's ignored files that are no code. Ignored code is the output of some build, and would
 * be the same in every version. A link to a folder of data outside the repository counts as one file. `isLeftOut` is
 * asked about files and folders.
 */
export function ignoredDataOf(root: string, isLeftOut: (path: string) => boolean): string[] {
  function dataAt(path: string): string[] {
    const place = join(root, path);
    if (isInstalledFile(path) || isLeftOut(path) || !existsSync(place)) return [];
    const stats = statSync(place);
    if (stats.isFile()) return isCodeFile(path) || isProgram(path, stats.mode) ? [] : [path];
    // A folder such as .next or .turbo belongs to a tool.
    if (!stats.isDirectory() || basename(path).startsWith('.') || isMadeByTool(place)) return [];
    if (lstatSync(place).isSymbolicLink()) {
      const target = realpathSync(place);
      // A link to the repository's own files would lead every version to the same code.
      return isInside(root, target) || isInside(target, root) || holdsCode(target) ? [] : [path];
    }
    return readdirSync(place).flatMap((name) => dataAt(join(path, name)));
  }
  const flags = ['-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const ignored = itemsOf(git(root, ['ls-files', ...flags]).output);
  return [...new Set(ignored.flatMap((path) => dataAt(normalize(path.replace(/\/$/, '')))))];
}

/** The relative paths of the ignored files that hold settings of a package manager, or variables. */
export function ignoredSettingsOf(root: string): string[] {
  return ignoredDataOf(root, (path) => !SETTINGS.test(basename(path))).filter((path) =>
    isFile(join(root, path)),
  );
}

/** Whether a folder holds code or a program. A folder that cannot be read is assumed to. */
function holdsCode(folder: string): boolean {
  try {
    return readdirSync(folder, { withFileTypes: true }).some((entry) => {
      const place = join(folder, entry.name);
      if (entry.isDirectory()) return !entry.name.startsWith('.') && holdsCode(place);
      return isCodeFile(place) || (isFile(place) && isProgram(place, statSync(place).mode));
    });
  } catch {
    return true;
  }
}

/** An executable file without an extension. Some file systems mark every file as executable. */
function isProgram(path: string, mode: number): boolean {
  return (mode & ANY_EXECUTE_BIT) !== 0 && !basename(path).includes('.');
}
