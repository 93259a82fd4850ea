// A label is the prefix of the names of the suites in another tool's file. A ref's copy of the file must get the same
// label.
import { basename, dirname, sep } from 'node:path';

const ENDING = /(\.bench(mark)?)?\.\w+$/i;

function shortLabelOf(file: string): string {
  const stem = basename(file).replace(ENDING, '');
  return stem === 'index' ? basename(dirname(file)) : stem;
}

function endsWith(file: string, label: string): boolean {
  return file.replaceAll(sep, '/').endsWith(`/${label}`);
}

/** For each file that shares its short label, the shortest end of its path that no other has. */
export function longLabelsOf(files: readonly string[]): string[] {
  return files.flatMap((file) => {
    const rivals = files.filter((other) => other !== file && shortLabelOf(other) === shortLabelOf(file));
    const ends = file.split(sep).map((_, count, parts) => parts.slice(-1 - count).join('/'));
    return (rivals.length > 0 && ends.find((end) => !rivals.some((other) => endsWith(other, end)))) || [];
  });
}

/** `sort` for `sort.bench.ts` or `sort/index.js`, unless the file has a long label. */
export function labelOf(file: string, longLabels: readonly string[] = []): string {
  return longLabels.find((label) => endsWith(file, label)) ?? shortLabelOf(file);
}
