// Reads the records that `report` is given. Each record is read once to validate and sort it, and again only if the
// report shows it, so that a long history takes no more memory than a short one.
import { runsShown, seriesKeysOf } from '../analysis/history.js';
import { headOf, mergeParts, type RecordHead, runsAmong, type StoredRun } from '../record/merge.js';
import { readRecord, recordFilesAt } from '../record/read.js';
import type { RunRecord } from '../record/schema.js';
import { UsageError } from '../usage-error.js';
import { OutputFolder } from './output-folder.js';

/** A record's head, with its file and the series that it belongs to. */
interface FileHead extends RecordHead {
  file: string;
  seriesKeys: readonly string[];
}

/** A run whose records are still on disk. */
export type ListedRun = StoredRun<FileHead>;

/** Whole runs, oldest first. */
export function listRuns(paths: readonly string[]): ListedRun[] {
  // Most runs have the same series keys, and share one array of keys to save memory.
  const lists = new Map<string, string[]>();
  const heads = paths.flatMap(recordFilesAt).map((file) => {
    const record = readRecord(file);
    const keys = seriesKeysOf(record);
    const seriesKeys = lists.get(keys.join()) ?? keys;
    lists.set(keys.join(), seriesKeys);
    return { ...headOf(record), file, seriesKeys };
  });
  return runsAmong(heads);
}

export function loadRun(run: ListedRun): RunRecord {
  const records = run.parts.map(({ file }) => readRecord(file));
  return mergeParts(run, records);
}

/** Calls `use` with the runs that a report shows, and with the locked output folder if `out` names one. */
export async function withShownRuns<T>(
  listed: readonly ListedRun[],
  out: string | undefined,
  use: (runs: RunRecord[], output?: OutputFolder) => Promise<T>,
): Promise<T> {
  const runs = runsShown(listed, ({ parts }) => parts.flatMap(({ seriesKeys }) => seriesKeys)).map(loadRun);
  const output = out === undefined ? undefined : new OutputFolder(out);
  try {
    const held = output?.heldRecord();
    const heldKey = held?.shard && headOf(held).runKey;
    if (
      listed.some(({ parts }) =>
        parts.some((part) => part.runKey === heldKey && part.startedAt === held?.startedAt),
      )
    ) {
      throw new UsageError(
        `${out} holds one of the shards, which the merged record would replace. Choose another --out.`,
      );
    }
    return await use(runs, output);
  } finally {
    output?.unlock();
  }
}
