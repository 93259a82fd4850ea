// Makes a folder hold a list of entries and nothing else. What the folder already holds unchanged is not copied again.
import fs from 'node:fs';
import { join } from 'node:path';
import { type Entry, stampOf } from './entries.js';
import { placeIn } from './paths.js';

/** For each path in the folder, the entry that was written there and the stamp that the path had afterwards. */
type Receipts = Record<string, string>;

function receiptOf(entry: Entry, stats: fs.Stats): string {
  const origin =
    entry.kind === 'link' ? `${entry.isShared} ${entry.target}` : entry.kind === 'file' && entry.stamp;
  return `${origin} ${stampOf(stats)}`;
}

/** Removes whatever has been added or changed, and takes the places that are intact out of `lacking`. */
function prune(folder: string, lacking: Map<string, Entry>, receipts: Receipts): void {
  for (const name of fs.readdirSync(folder)) {
    const place = join(folder, name);
    const entry = lacking.get(place);
    const stats = fs.lstatSync(place);
    const isIntact =
      entry?.kind === 'folder' ? stats.isDirectory() : entry && receipts[place] === receiptOf(entry, stats);
    if (!isIntact) fs.rmSync(place, { recursive: true, force: true });
    else lacking.delete(place);
    if (isIntact && stats.isDirectory()) prune(place, lacking, receipts);
  }
}

/** Copies a file, as a clone where the file system can. The copy keeps the times by which build tools judge it. */
function copyFile(from: string, to: string): void {
  // An editor or a build may have removed the file since it was listed.
  const stats = fs.statSync(from, { throwIfNoEntry: false });
  if (!stats) return;
  fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL);
  fs.utimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
}

/** Takes the files from the snapshot at `source`, or else from the originals. Keeps its receipts beside `folder`. */
export function writeEntries(folder: string, entries: readonly Entry[], source?: string): void {
  const receiptsFile = `${folder}.receipts.json`;
  const receipts: Receipts = fs.existsSync(receiptsFile)
    ? JSON.parse(fs.readFileSync(receiptsFile, 'utf8'))
    : {};
  const lacking = new Map(entries.map((entry) => [placeIn(folder, entry.path), entry]));
  fs.mkdirSync(folder, { recursive: true });
  prune(folder, lacking, receipts);

  for (const [place, entry] of lacking) {
    if (entry.kind === 'folder') fs.mkdirSync(place, { recursive: true });
    else if (entry.kind === 'file') copyFile(source ? placeIn(source, entry.path) : entry.path, place);
    else fs.symlinkSync(entry.isShared ? entry.target : placeIn(folder, entry.target), place, 'junction');
    const stats = fs.lstatSync(place, { throwIfNoEntry: false });
    if (stats) receipts[place] = receiptOf(entry, stats);
  }
  fs.writeFileSync(`${receiptsFile}.new`, JSON.stringify(receipts));
  fs.renameSync(`${receiptsFile}.new`, receiptsFile);
}
