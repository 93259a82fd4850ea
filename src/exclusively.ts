// Lets one process at a time read a lock file and write it. Creating the file with `wx` would not do: two processes
// that both find a dead owner's lock would each remove it, and the later one would remove the other's new lock.
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isAlive, OWN_MARK, processIdOf } from './process-mark.js';

/** The longest wait. A claim lasts only a moment, so an older one is from a killed process whose id is in use again. */
const MOST_WAIT_MS = 5000;
const MOST_PAUSE_MS = 10;

/** A claim is an empty file beside the lock, named for the process that wants its turn. */
const claimOf = (lock: string, mark: string) => `${lock}.claim-${mark}`;

/** Whether another live process has a claim. Removes the claims of processes that have ended. */
function hasOtherClaim(lock: string): boolean {
  const prefix = basename(claimOf(lock, ''));
  let isFound = false;
  for (const name of readdirSync(dirname(lock)).filter((each) => each.startsWith(prefix))) {
    const pid = processIdOf(name.slice(prefix.length));
    if (pid === undefined || pid === process.pid) continue;
    if (isAlive(pid)) isFound = true;
    else rmSync(join(dirname(lock), name), { force: true });
  }
  return isFound;
}

/**
 * Each process writes its claim before it looks for others, so of two rivals at least one sees the other. A process
 * that sees a rival withdraws its claim, and tries again after a random pause.
 */
function waitForTurn(lock: string): void {
  for (const endMs = performance.now() + MOST_WAIT_MS; ; ) {
    writeFileSync(claimOf(lock, OWN_MARK), '');
    if (!hasOtherClaim(lock) || performance.now() > endMs) return;
    rmSync(claimOf(lock, OWN_MARK));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, MOST_PAUSE_MS * Math.random());
  }
}

/** Runs a brief action while no other process on this machine runs one for the same lock file. */
export function exclusively<Result>(lock: string, action: () => Result): Result {
  try {
    waitForTurn(lock);
  } catch {
    // Where no claim can be written, as on a full disk, the action meets the same error and handles it.
  }
  try {
    return action();
  } finally {
    rmSync(claimOf(lock, OWN_MARK), { force: true });
  }
}
