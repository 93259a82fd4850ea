// A snapshot is a copy of some projects as they were at one moment. Nothing runs in the snapshot itself: each process
// takes a disposable copy, so that what it writes reaches neither the user's files nor another process.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { isAlive } from '../process-mark.js';
import { causeOf, isSystemError } from '../system-error.js';
import { UsageError } from '../usage-error.js';
import { type Entry, entriesOf } from './entries.js';
import { originalOf, snapshotsFolderIn } from './paths.js';
import { writeEntries } from './write.js';

/** A snapshot, as plain data that other processes can be given. */
export interface Snapshot {
  /** Stands for the root of the file system. */
  folder: string;
  /** The real folders that it was taken of. */
  projects: string[];
}

/** The name of a lease: an empty file beside a copy, which names the copy and the process that holds it. */
const LEASE = /^(\w+)\.held-by-(\d+)$/;

const entriesFileOf = ({ folder }: Snapshot) => `${folder}.entries.json`;

function explainingFailure(copy: () => void): void {
  try {
    copy();
  } catch (thrown) {
    if (!isSystemError(thrown)) throw thrown;
    throw new UsageError(
      `stagebench cannot copy ${originalOf(thrown.path ?? 'the project')} to the temporary folder: ${causeOf(thrown)}. ` +
        'Set TMPDIR to a folder with room for a copy of the project per stage',
    );
  }
}

/** Takes a snapshot, or updates the run's earlier one of the same projects. Two processes must not do so at once. */
export function takeSnapshot(projects: readonly string[], scratchFolder: string): Snapshot {
  const snapshots = snapshotsFolderIn(scratchFolder);
  const sorted = [...new Set(projects)].sort();
  const key = createHash('sha256').update(JSON.stringify(sorted)).digest('hex').slice(0, 12);
  const snapshot = { folder: join(snapshots, key, 'snapshot'), projects: sorted };
  explainingFailure(() => {
    const entries = entriesOf(sorted, dirname(snapshots));
    writeEntries(snapshot.folder, entries);
    fs.writeFileSync(entriesFileOf(snapshot), JSON.stringify(entries));
  });
  return snapshot;
}

/** Leases a copy's folder to this process: one whose holder has ended, or else a new one. */
function leaseFolder(parent: string): string {
  const ownLeaseOf = (folder: string) => `${folder}.held-by-${process.pid}`;
  for (const lease of fs.readdirSync(parent)) {
    const [, name, pid] = LEASE.exec(lease) ?? [];
    if (!name || isAlive(Number(pid))) continue;
    try {
      fs.renameSync(join(parent, lease), ownLeaseOf(join(parent, name)));
      return join(parent, name);
    } catch {
      // Another process was quicker.
    }
  }
  const folder = fs.mkdtempSync(join(parent, 'copy'));
  fs.writeFileSync(ownLeaseOf(folder), '');
  return folder;
}

/** The folder of a copy that equals the snapshot, and that no other process gets while this one lives. */
export function disposableCopyOf(snapshot: Snapshot): string {
  const entries: Entry[] = JSON.parse(fs.readFileSync(entriesFileOf(snapshot), 'utf8'));
  const folder = leaseFolder(dirname(snapshot.folder));
  explainingFailure(() => writeEntries(folder, entries, snapshot.folder));
  return folder;
}
