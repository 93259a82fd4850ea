import type { ProcessOwner } from '../measure/hosts/process/process-owner.js';
import { lockFolder } from '../record/folder-lock.js';
import { RECORD_FILE } from '../record/limits.js';
import type { RunRecord } from '../record/schema.js';
import { RecordStore } from '../record/store.js';
import { appendStepSummary } from '../report/markdown/step-summary.js';
import { earlierReportFiles, removeFiles, writeReports } from '../report/write-reports.js';
import { isSystemError } from '../system-error.js';
import { refuseForeignFiles } from './foreign-files.js';

/** The folder behind `--out`. A failure to write, as on a full disk, is noted and never stops the measuring. */
export class OutputFolder {
  /** The message for the last write, if that write failed. */
  problem?: string;
  /** Lets other runs write here again. */
  readonly unlock: () => void;
  private readonly store: RecordStore;
  private readonly staleFiles: string[];

  /** Throws, before anything is measured, if the folder holds foreign files or another run is writing there. */
  constructor(folder: string) {
    this.store = new RecordStore(folder);
    refuseForeignFiles(folder);
    this.staleFiles = earlierReportFiles(folder);
    this.unlock = lockFolder(folder);
  }

  heldRecord(): RunRecord | undefined {
    return this.store.heldRecord();
  }

  saveRecord(record: RunRecord): void {
    try {
      this.store.save(record);
      this.problem = undefined;
      removeFiles(this.staleFiles.splice(0));
    } catch (thrown) {
      this.note(
        `Cannot save ${this.store.file}`,
        thrown,
        'What was saved before is intact; --json prints the whole record.',
      );
    }
  }

  /** Saves the last run and its reports, with the earlier runs as history. Returns a sentence on what was written. */
  async save(runs: readonly RunRecord[]): Promise<string | undefined> {
    this.saveRecord(runs[runs.length - 1]);
    // Reports are only drawn beside the record that they show.
    if (this.problem) return undefined;
    try {
      const written = await writeReports(this.store.folder, runs);
      appendStepSummary(runs);
      return `Wrote to ${this.store.folder}: ${[RECORD_FILE, ...written].join(', ')}.`;
    } catch (thrown) {
      this.note('Cannot write the reports', thrown, `The record ${this.store.file} is saved.`);
      return undefined;
    }
  }

  private note(what: string, thrown: unknown, comfort: string): void {
    if (!isSystemError(thrown)) throw thrown;
    this.problem = `${what}: ${thrown.message}. ${comfort}`;
  }
}

/** The folder that `out` names, if any. It stays locked until the owner closes. */
export function openOutput(owner: ProcessOwner, out?: string): OutputFolder | undefined {
  const output = out === undefined ? undefined : new OutputFolder(out);
  if (output) owner.atClose(output.unlock);
  return output;
}
