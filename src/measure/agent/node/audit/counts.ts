// V8's block counts: how often each stretch of the user's JavaScript ran. They are the same on every machine.
import type { Profiler } from 'node:inspector';
import { isUsersScript } from '../harness-files.js';
import { addAssignments } from './assignments.js';
import { ask, session, sourceOf } from './inspector.js';

/** A function that ran. Its first range is all of it, and the others are the blocks whose count differs. */
export interface FunctionCount {
  name: string;
  scriptId: string;
  url: string;
  /** It was made from a string, as by `new Function`. */
  isGenerated: boolean;
  ranges: Profiler.CoverageRange[];
}

/** What ran between two moments. */
export type Counts = FunctionCount[];

/** The names of all scripts in the counts that have been taken. */
export const scriptsSoFar = new Set<string>();

/** Turns block counts on. V8 counts blocks only in code that it compiles from now on. */
export function startCounting(): void {
  session.connect();
  ask('Profiler.enable');
  restart();
}

/** Restarts coverage, which discards optimized code. V8 would omit a function that has run only as optimized code. */
function restart(): void {
  ask('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
}

/** What has run since this was last called. */
export function takeCounts(): Counts {
  const { result } = ask<Profiler.TakePreciseCoverageReturnType>('Profiler.takePreciseCoverage');
  restart();
  addAssignments(result);
  for (const { url } of result) scriptsSoFar.add(url);
  return result
    .filter(({ url }) => isUsersScript(url))
    .flatMap(({ scriptId, url, functions }) =>
      functions
        .filter(({ ranges }) => ranges.some(({ count }) => count > 0))
        .map(({ functionName: name, ranges }) => ({ name, scriptId, url, isGenerated: url === '', ranges })),
    );
}

export function blocksIn(counts: Counts): number {
  return counts.flatMap(({ ranges }) => ranges).reduce((blocks, { count }) => blocks + count, 0);
}

/** The count of the innermost range around an offset. Ranges are listed from the outside in. */
function countAt(ranges: readonly Profiler.CoverageRange[], offset: number): number {
  return (
    ranges.findLast(({ startOffset, endOffset }) => startOffset <= offset && offset < endOffset)?.count ?? 0
  );
}

export function textOf({ scriptId, ranges: [whole] }: FunctionCount): string {
  return sourceOf(scriptId).slice(whole.startOffset, whole.endOffset);
}

/** A function's text, with spaces in place of the blocks that did not run. */
export function textThatRan(each: FunctionCount): string {
  const [whole, ...blocks] = each.ranges;
  let text = textOf(each);
  for (const { count, startOffset, endOffset } of blocks) {
    const [start, end] = [startOffset - whole.startOffset, endOffset - whole.startOffset];
    if (count === 0) text = text.slice(0, start).padEnd(end) + text.slice(end);
  }
  return text;
}

/** A block that one call ran and a later call passed over. */
interface SkippedBlock {
  /** How often the earlier call ran the block. `reached` is how often the later call ran the code around it. */
  ran: number;
  reached: number;
  owner: FunctionCount;
  /** Its source, which is fetched only on demand. */
  text(): string;
}

export function skippedBlocks(earlier: Counts, later: Counts): SkippedBlock[] {
  const keyOf = ({ scriptId, ranges: [whole] }: FunctionCount) =>
    `${scriptId} ${whole.startOffset} ${whole.endOffset}`;
  const before = new Map(earlier.map((each) => [keyOf(each), each.ranges]));
  return later.flatMap((each) =>
    each.ranges.flatMap(({ count, startOffset, endOffset }, index) => {
      const ran = count === 0 ? countAt(before.get(keyOf(each)) ?? [], startOffset) : 0;
      const text = () => sourceOf(each.scriptId).slice(startOffset, endOffset);
      return ran > 0
        ? { ran, reached: countAt(each.ranges.slice(0, index), startOffset), owner: each, text }
        : [];
    }),
  );
}

/** A call, a loop or a spread, with the name before it. */
const WORK = /([\w$]+|[)\]])\s*\(|\.\.\.|yield\s*\*/g;
const KEYWORDS = ['if', 'return', 'switch', 'typeof', 'await', 'yield'];

/**
 * Whether a function's source may do real work. Counts do not see into a built-in, so any call may be heavy. Code with
 * no call and no loop only moves stored values.
 */
export function mayWork(functionText: string, harmlessCalls: readonly string[] = []): boolean {
  const body = functionText.slice(functionText.search(/=>|\{/));
  return [...body.matchAll(WORK)].some(
    ([, name]) => !KEYWORDS.includes(name) && !harmlessCalls.includes(name),
  );
}

export function doesWork(counts: Counts, harmlessCalls?: readonly string[]): boolean {
  return counts.some((each) => mayWork(textThatRan(each), harmlessCalls));
}
