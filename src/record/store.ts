import { accessSync, constants, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../usage-error.js';
import { RECORD_FILE } from './limits.js';
import { readRecord } from './read.js';
import type { RunRecord } from './schema.js';
import { writeWhole } from './write-file.js';

export function historyFolderOf(folder: string): string {
  const path = resolve(folder);
  return join(basename(path) === 'latest' ? dirname(path) : path, 'history');
}

/** Copies rather than moves, so that the folder holds a whole record at every moment. */
function archive(file: string, historyFolder: string): void {
  const content = readFileSync(file);
  const stamp = statSync(file).mtime.toISOString().replace(/\.\d+/, '').replaceAll(':', '-');
  mkdirSync(historyFolder, { recursive: true });
  for (let copy = 1; ; copy++) {
    const target = join(historyFolder, copy === 1 ? `${stamp}.json` : `${stamp}-${copy}.json`);
    if (!existsSync(target)) writeWhole(target, content);
    if (readFileSync(target).equals(content)) return;
  }
}

/** The record file in an output folder. Any record that this store did not write is first copied to the history. */
export class RecordStore {
  readonly folder: string;
  readonly file: string;
  private lastSaved?: string;

  /** Throws, before anything is measured, if the folder cannot be created or written to. */
  constructor(folder: string) {
    this.folder = folder;
    this.file = join(folder, RECORD_FILE);
    try {
      mkdirSync(folder, { recursive: true });
      accessSync(folder, constants.W_OK);
    } catch (thrown) {
      throw new UsageError(`Cannot write to ${folder}: ${(thrown as Error).message}. Choose another --out.`);
    }
  }

  /** The record that is there now, if it can be read. */
  heldRecord(): RunRecord | undefined {
    try {
      return readRecord(this.file);
    } catch {
      return undefined;
    }
  }

  save(record: RunRecord): void {
    if (existsSync(this.file) && readFileSync(this.file, 'utf8') !== this.lastSaved) {
      // The same record is being rendered again in its own folder, so there is nothing to archive or write.
      if (JSON.stringify(this.heldRecord()) === JSON.stringify(record)) return;
      archive(this.file, historyFolderOf(this.folder));
    }
    const text = `${JSON.stringify(record, null, 1)}\n`;
    writeWhole(this.file, text);
    this.lastSaved = text;
  }
}
