// Refuses an output folder in which a run would overwrite a file that stagebench did not write.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { RECORD_FILE } from '../record/limits.js';
import { historyFolderOf } from '../record/store.js';
import { CHART_FILE } from '../report/charts/catalogue.js';
import { CHART_FOLDER, HTML_FILE, MARKDOWN_FILE } from '../report/write-reports.js';
import { UsageError } from '../usage-error.js';

/** By file name, text that every version of stagebench writes. A damaged or newer record still matches. */
const SIGNATURES = {
  [RECORD_FILE]: /^(?=.*"format"\s*:\s*\d)(?=.*"stagebench"\s*:\s*")/s,
  [MARKDOWN_FILE]: /^\W*## stagebench\s+\*\*/,
  [HTML_FILE]: /<title>[^<]*stagebench report/,
};

const statsOf = (path: string) => statSync(path, { throwIfNoEntry: false });

/** Zero bytes are dropped, so that the ASCII signatures also match a file that was saved as UTF-16. */
function hasSignature(file: string, signature: RegExp): boolean {
  return !!statsOf(file)?.isFile() && signature.test(readFileSync(file, 'latin1').replaceAll('\0', ''));
}

export function refuseForeignFiles(folder: string): void {
  const refusal = (path: string, cause: string) => new UsageError(`${path} ${cause}. Choose another --out.`);
  const charts = join(folder, CHART_FOLDER);
  const hasRecord = statsOf(join(folder, RECORD_FILE)) !== undefined;
  for (const path of [charts, historyFolderOf(folder)]) {
    if (statsOf(path)?.isDirectory() === false) throw refusal(path, 'is a file, where a run needs a folder');
  }

  // Without the record that they were drawn from, reports and charts could not be made again.
  const files = Object.entries(SIGNATURES)
    .map(([name, signature]) => ({ path: join(folder, name), signature }))
    .filter(({ path, signature }) => statsOf(path) && !(hasRecord && hasSignature(path, signature)))
    .map(({ path }) => path);
  const chartNames = !hasRecord && statsOf(charts) ? readdirSync(charts) : [];
  const [foreign] = [
    ...files,
    ...chartNames.filter((name) => CHART_FILE.test(name)).map((name) => join(charts, name)),
  ];
  if (foreign) throw refusal(foreign, 'is not from a run, and would be overwritten');
}
