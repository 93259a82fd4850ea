// V8 has no counter for the right side of `??=` and `||=`, where many caches do their work. A breakpoint on the first
// call there counts the right side as a block like any other.
import type { Debugger, Profiler } from 'node:inspector';
import { isUsersScript } from '../harness-files.js';
import { ask, scriptsNow, session, sourceOf } from './inspector.js';

const OPERATOR = /(?:\?\?|\|\|)=/g;
/**
 * Limits on a breakpoint's hits, since a pause takes about a millisecond. The hits of a period tell once from often,
 * and the periods tell a first call from a repeat and from a new seed.
 */
const MOST = { hits: 8, periods: 3 };

/** The right side of one assignment. Its `count` is of the hits since the counts were last taken. */
interface RightSide extends Profiler.CoverageRange {
  location: Debugger.Location;
  breakpointId?: string;
  /** How many of the periods between two takings of the counts had a hit. */
  periods: number;
}

let sides: RightSide[] = [];

function locationOf(scriptId: string, offset: number): Debugger.Location {
  const lines = sourceOf(scriptId)
    .slice(0, offset)
    .split(/\r\n|[\r\n\u2028\u2029]/);
  return { scriptId, lineNumber: lines.length - 1, columnNumber: lines.at(-1)?.length };
}

async function rightSidesIn(scriptId: string): Promise<RightSide[]> {
  const source = sourceOf(scriptId);
  const operators = [...source.matchAll(OPERATOR)];
  if (operators.length === 0) return [];
  const { parseExpressionAt } = await import('acorn');
  const options = {
    ecmaVersion: 'latest',
    allowAwaitOutsideFunction: true,
    checkPrivateFields: false,
  } as const;
  return operators.flatMap(({ 0: operator, index }) => {
    try {
      const parsed = parseExpressionAt(source, index + operator.length, options);
      const { start: startOffset, end: endOffset } =
        parsed.type === 'SequenceExpression' ? parsed.expressions[0] : parsed;
      const [start, end] = [index, endOffset].map((offset) => locationOf(scriptId, offset));
      const request = { start, end, restrictToFunction: true };
      const { locations } = ask<Debugger.GetPossibleBreakpointsReturnType>(
        'Debugger.getPossibleBreakpoints',
        request,
      );
      const location = locations.find(({ type }) => type === 'call');
      return location ? [{ startOffset, endOffset, location, count: 0, periods: 0 }] : [];
    } catch {
      // The operator stands in a comment or a string.
      return [];
    }
  });
}

function arm(side: RightSide): void {
  side.breakpointId ??= ask<Debugger.SetBreakpointReturnType>('Debugger.setBreakpoint', {
    location: side.location,
  }).breakpointId;
}

function disarm(side: RightSide): void {
  if (side.breakpointId) ask('Debugger.removeBreakpoint', { breakpointId: side.breakpointId });
  side.breakpointId = undefined;
}

/** Sets the breakpoints in the user's scripts that have been loaded so far. */
export async function watchAssignments(): Promise<void> {
  const own = scriptsNow().filter(({ url }) => url && isUsersScript(url));
  for (const { scriptId } of own) sides.push(...(await rightSidesIn(scriptId)));
  if (sides.length === 0) return;
  session.on('Debugger.paused', ({ params: { hitBreakpoints = [] } }) => {
    for (const side of sides.filter(({ breakpointId = '' }) => hitBreakpoints.includes(breakpointId)))
      if (++side.count >= MOST.hits) disarm(side);
    session.post('Debugger.resume');
  });
  sides.forEach(arm);
  ask('Debugger.setSkipAllPauses', { skip: false });
}

/** Adds the right sides to the functions that hold them, and starts a new period. */
export function addAssignments(scripts: readonly Profiler.ScriptCoverage[]): void {
  for (const side of sides) {
    const { startOffset, endOffset, count, location } = side;
    const holds = (range: Profiler.CoverageRange) =>
      range.startOffset < startOffset && endOffset <= range.endOffset;
    const functions = scripts.find(({ scriptId }) => scriptId === location.scriptId)?.functions;
    const ranges = functions?.findLast(({ ranges: [whole] }) => holds(whole))?.ranges ?? [];
    const around = ranges.findLastIndex(holds);
    if (ranges[around]?.count > 0) ranges.splice(around + 1, 0, { startOffset, endOffset, count });
    side.periods += Number(count > 0);
    side.count = 0;
    (side.periods < MOST.periods ? arm : disarm)(side);
  }
  sides = sides.filter(({ periods }) => periods < MOST.periods);
}
