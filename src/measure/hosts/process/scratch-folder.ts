// A run's temporary folder. Its name has the mark of the run's process.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { isAlive, OWN_MARK, processIdOf } from '../../../process-mark.js';
import { causeOf, isSystemError } from '../../../system-error.js';
import { UsageError } from '../../../usage-error.js';

/** A Unix socket's path holds about 100 bytes, and ours add up to 40 to the folder's. */
const LONGEST_TEMP_FOLDER = 60;
const NAME = /^stagebench-(.+)-\w{6}$/;

export function removeScratchFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Removes the folders of runs that were killed. */
function clearAbandoned(parent: string): void {
  try {
    for (const name of readdirSync(parent)) {
      const pid = processIdOf(NAME.exec(name)?.[1] ?? '');
      if (pid !== undefined && !isAlive(pid)) removeScratchFolder(join(parent, name));
    }
  } catch {
    // A folder that we may not list or remove belongs to another user.
  }
}

export function makeScratchFolder(): string {
  const wanted = resolve(tmpdir());
  const isTooLong = process.platform !== 'win32' && Buffer.byteLength(wanted) > LONGEST_TEMP_FOLDER;
  const parent = isTooLong ? '/tmp' : wanted;
  clearAbandoned(parent);
  try {
    return mkdtempSync(join(parent, `stagebench-${OWN_MARK}-`));
  } catch (thrown) {
    if (!isSystemError(thrown)) throw thrown;
    const variable = process.platform === 'win32' ? 'TEMP' : 'TMPDIR';
    throw new UsageError(
      `Cannot make a temporary folder in ${parent}: ${causeOf(thrown)}. Set ${variable} to a folder that you can write to.`,
    );
  }
}
