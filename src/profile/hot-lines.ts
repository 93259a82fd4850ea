import type { HotLine } from '../record/schema.js';
import { addTo, type CallNode, nodesOf, rounded, totalOf } from './call-tree.js';
import type { SourceFiles } from './source-files.js';

const MOST_LINES = 20;
const LEAST_SHARE = 0.005;

/** The samples of each line, by file. */
export function samplesByLine(time: CallNode): Map<string, Map<number, number>> {
  const files = new Map<string, Map<number, number>>();
  for (const { frame, lines } of nodesOf(time)) {
    const ofFile = files.get(frame.file) ?? new Map<number, number>();
    files.set(frame.file, ofFile);
    for (const [line, samples] of lines) addTo(ofFile, line, samples);
  }
  return files;
}

/** A profile's hottest lines, the most self time first. */
export function hotLinesOf(time: CallNode, files: SourceFiles): HotLine[] {
  const whole = totalOf(time);
  return [...samplesByLine(time)]
    .flatMap(([file, lines]) =>
      [...lines].map(([line, samples]) => ({ file, line, selfShare: rounded(samples / whole) })),
    )
    .filter(({ selfShare }) => selfShare >= LEAST_SHARE)
    .sort((a, b) => b.selfShare - a.selfShare)
    .slice(0, MOST_LINES)
    .map((each) => ({ ...each, text: files.textAt(each.file, each.line) }));
}
