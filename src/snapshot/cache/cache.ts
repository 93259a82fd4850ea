// Keeps installs and built checkouts between runs. A build holds absolute paths, so it is made and used in one place.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { exclusively } from '../../exclusively.js';
import { isInside } from '../../path-inside.js';
import { isAlive } from '../../process-mark.js';
import { isSystemError } from '../../system-error.js';
import { UsageError } from '../../usage-error.js';
import { restore, sealOf } from './seal.js';

/** An install of a library's usual tools takes 100 to 350 MB, and a build that shares it up to 15 more. */
const DEFAULT_MEGABYTES = 500;
const ENTRY_NAME = /^[0-9a-f]{16}-\d+$/;
const FILES = { note: 'build.json', seal: 'seal.json' };

export function hashOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}

/** Anything may have happened to a file in a cache, and one that cannot be read counts as absent. */
function orUndefined<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const readJson = (file: string) => JSON.parse(fs.readFileSync(file, 'utf8'));

/** A folder of the cache that one run holds. `Note` is the metadata that is stored beside the files. */
export class CacheEntry<Note> {
  readonly folder: string;
  /** The folder that is sealed. */
  readonly files: string;

  constructor(folder: string) {
    this.folder = folder;
    this.files = join(folder, 'files');
  }

  /** Restores the files to their sealed state, and returns the note. Undefined if they are unsealed or damaged. */
  open(): Note | undefined {
    return orUndefined(() => {
      const { note } = readJson(join(this.folder, FILES.note));
      return restore(this.files, new Map(readJson(join(this.folder, FILES.seal)))) ? note : undefined;
    });
  }

  /**
   * Marks the entry as finished. A file with several hard links counts towards the size limit only in the entry that is
   * sealed with `sharesFiles`.
   */
  seal(note: Note, sharesFiles = false): void {
    const { seal, bytes, unsharedBytes } = sealOf(this.files);
    const text = JSON.stringify([...seal]);
    fs.writeFileSync(join(this.folder, FILES.seal), text);
    const whole = { bytes: text.length + (sharesFiles ? bytes : unsharedBytes), note };
    fs.writeFileSync(join(this.folder, FILES.note), JSON.stringify(whole));
  }

  /** The note goes first, so that an entry which is half removed is never taken for whole. */
  remove(): void {
    for (const path of [join(this.folder, FILES.note), this.folder])
      fs.rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  }

  empty(): void {
    this.remove();
    fs.mkdirSync(this.files, { recursive: true });
  }
}

function limitInBytes(): number {
  const megabytes = Number(process.env.STAGEBENCH_CACHE_MB || DEFAULT_MEGABYTES);
  if (megabytes >= 0) return megabytes * 1e6;
  throw new UsageError('STAGEBENCH_CACHE_MB must be a number of megabytes, such as 2000.');
}

/** The folder that lasts between runs. Undefined if the cache is off, lies in the repository, or cannot be written. */
function lastingFolder(root: string): string | undefined {
  const setting = process.env.STAGEBENCH_CACHE ?? envPaths('stagebench', { suffix: '' }).cache;
  if (setting === '' || isInside(root, resolve(setting))) return undefined;
  try {
    fs.mkdirSync(join(setting, 'refs'), { recursive: true, mode: 0o700 });
    fs.accessSync(join(setting, 'refs'), fs.constants.W_OK);
    return join(setting, 'refs');
  } catch (thrown) {
    if (isSystemError(thrown)) return undefined;
    throw thrown;
  }
}

/** One run's use of the cache. The run lets go of its entries by ending, or by removing its scratch folder. */
export class Cache {
  private readonly folder: string;
  private readonly scratchFolder: string;
  private readonly limit = limitInBytes();
  private readonly shared = new Map<string, CacheEntry<unknown>>();

  /** Without a lasting cache, the entries lie in the scratch folder. */
  constructor(root: string, scratchFolder: string) {
    this.scratchFolder = scratchFolder;
    this.folder = fs.realpathSync(lastingFolder(root) ?? fs.mkdtempSync(join(scratchFolder, 'refs-')));
  }

  /** An entry that nothing else holds, with whatever an earlier run left under the same key. */
  hold<Note>(key: string): CacheEntry<Note> {
    let copy = 1;
    while (!this.tryToHold(join(this.folder, `${key}-${copy}`))) copy++;
    return new CacheEntry(join(this.folder, `${key}-${copy}`));
  }

  /** The same entry each time that this run asks. */
  share<Note>(key: string): CacheEntry<Note> {
    if (!this.shared.has(key)) this.shared.set(key, this.hold(key));
    return this.shared.get(key) as CacheEntry<Note>;
  }

  /** Removes the entries that were used longest ago, until the rest are within the limit or in use. */
  trim(): void {
    const usedAt = (entry: string) => fs.statSync(`${entry}.lock`, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const names = fs.readdirSync(this.folder).map((name) => name.replace(/\.lock$/, ''));
    const newestFirst = [...new Set(names)]
      .filter((name) => ENTRY_NAME.test(name))
      .map((name) => join(this.folder, name))
      .sort((a, b) => usedAt(b) - usedAt(a));
    let total = 0;
    for (const entry of newestFirst) {
      const bytes = Number(orUndefined(() => readJson(join(entry, FILES.note)).bytes));
      total += bytes || 0;
      if ((bytes >= 0 && total <= this.limit) || !this.tryToHold(entry)) continue;
      new CacheEntry(entry).remove();
      fs.rmSync(`${entry}.lock`, { force: true });
    }
  }

  private tryToHold(entry: string): boolean {
    const lock = `${entry}.lock`;
    return exclusively(lock, () => {
      const holder = orUndefined(() => readJson(lock));
      if (holder && fs.existsSync(holder.scratchFolder) && isAlive(holder.pid)) return false;
      fs.rmSync(lock, { force: true, recursive: true });
      fs.writeFileSync(lock, JSON.stringify({ pid: process.pid, scratchFolder: this.scratchFolder }));
      return true;
    });
  }
}
