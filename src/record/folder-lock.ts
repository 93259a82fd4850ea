// Keeps two runs from writing to one folder at once.
import { readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exclusively } from '../exclusively.js';
import { isAlive, OWN_MARK, processIdOf } from '../process-mark.js';
import { UsageError } from '../usage-error.js';

const LOCK_FILE = '.stagebench.lock';

/** The locks that this process holds. One program may start several runs, which all have the same mark. */
const ownLocks = new Set<string>();

function markIn(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

/**
 * The id of the live process that holds a lock. A lock from another machine cannot be checked, and counts as abandoned.
 */
function holderOf(file: string): number | undefined {
  const pid = processIdOf(markIn(file));
  if (pid === undefined) return undefined;
  return (pid === process.pid ? ownLocks.has(file) : isAlive(pid)) ? pid : undefined;
}

function writeMark(file: string): void {
  try {
    writeFileSync(file, OWN_MARK);
  } catch {
    // A full disk does not stop the measuring, and the store keeps a second run's record even without a lock.
  }
}

/** Returns the function that unlocks. The lock of a run that was killed is taken over. */
export function lockFolder(folder: string): () => void {
  const file = join(realpathSync(folder), LOCK_FILE);
  const holder = exclusively(file, () => {
    const found = holderOf(file);
    if (found === undefined) writeMark(file);
    return found;
  });
  if (holder !== undefined) {
    throw new UsageError(
      `Another run is writing to ${folder}, in process ${holder}. Wait for it, or choose another --out. ` +
        `If that process is no run, delete ${join(folder, LOCK_FILE)}.`,
    );
  }
  ownLocks.add(file);
  let isHeld = true;
  return () => {
    if (!isHeld) return;
    isHeld = false;
    ownLocks.delete(file);
    if (OWN_MARK.startsWith(markIn(file))) rmSync(file, { force: true });
  };
}
