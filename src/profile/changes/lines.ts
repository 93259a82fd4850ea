// Finds the source lines that gained or lost. V8 tells a line's own time, but not which line made a call, or which
// allocated. So an edit is charged with all that its function gained, down to the next function that was edited.
import type { Costs, LineChange } from '../../record/schema.js';
import { sum } from '../../statistics/averages.js';
import { type CallNode, nodesOf, totalOf } from '../call-tree.js';
import type { Frame } from '../frames.js';
import { samplesByLine } from '../hot-lines.js';
import { type Edits, type Passage, SIDES, type SideName } from './edits.js';
import { costsIn, type FunctionMatcher, type SideTrees, UNITS } from './functions.js';

type Sides = Record<SideName, SideTrees>;

const gainMs = ({ beforeMs, afterMs }: Costs) => afterMs - beforeMs;

/** The edits that lie in each function that ran. One in a function inside another belongs to the inner one. */
function editsByFunction(edits: Edits, { starts }: FunctionMatcher): Map<Frame, Set<Passage>> {
  const found = new Map<Frame, Set<Passage>>();
  for (const side of SIDES) {
    const owners = new Map<string, Frame>();
    const outerFirst = [...starts].sort(([, a], [, b]) => (a[side] ?? 0) - (b[side] ?? 0));
    for (const [frame, { [side]: start }] of outerFirst) {
      if (start === undefined || start > edits.files[side].linesOf(frame.file).length) continue;
      const end = edits.files[side].endOfFunction(frame.file, start);
      for (let line = start; line <= end; line++) {
        const passage = edits.passageAt(side, frame.file, line);
        if (!passage?.isEdit) continue;
        const key = `${line} ${frame.file}`;
        const outer = owners.get(key);
        // The line on which a function starts is also a line of the one around it.
        if (outer && line > start && !passage[side].includes(start)) found.get(outer)?.delete(passage);
        owners.set(key, frame);
        found.set(frame, (found.get(frame) ?? new Set<Passage>()).add(passage));
      }
    }
  }
  return new Map([...found].filter(([, passages]) => passages.size > 0));
}

/**
 * For a function that calls edited ones, the one of them whose time changed most. The allocation profiler does not see
 * an inlined function, and charges its bytes to the caller.
 */
function editedCallees(edited: ReadonlyMap<Frame, unknown>, sides: Sides): Map<Frame, Frame> {
  const costs = new Map<Frame, Map<Frame, Costs>>();
  for (const side of SIDES) {
    const visit = (node: CallNode, callers: Frame[]) => {
      if (!edited.has(node.frame))
        for (const child of node.children.values()) visit(child, [...callers, node.frame]);
      else
        for (const caller of new Set(callers)) {
          const callees = costs.get(caller) ?? new Map<Frame, Costs>();
          costsIn(callees, node.frame)[`${side}Ms`] += totalOf(node);
          costs.set(caller, callees);
        }
    };
    for (const top of sides[side].Ms.children.values()) visit(top, []);
  }
  const largestOf = (callees: Map<Frame, Costs>) =>
    [...callees].sort(([, a], [, b]) => Math.abs(gainMs(b)) - Math.abs(gainMs(a)))[0][0];
  return new Map([...costs].map(([caller, callees]) => [caller, largestOf(callees)]));
}

/** What each edited function costs with all that it calls, but without the edited functions among those. */
function costsBelow(edited: ReadonlyMap<Frame, unknown>, sides: Sides): Map<Frame, Costs> {
  const costs = new Map<Frame, Costs>();
  const callees = editedCallees(edited, sides);
  for (const side of SIDES) {
    for (const unit of UNITS) {
      const visit = (node: CallNode, above?: Frame, inlined?: Frame) => {
        const owner = edited.has(node.frame) ? node.frame : above;
        const callee = unit === 'Bytes' ? (callees.get(node.frame) ?? inlined) : undefined;
        const charged = owner ?? callee;
        if (charged) costsIn(costs, charged)[`${side}${unit}`] += node.self;
        for (const child of node.children.values()) visit(child, owner, callee);
      };
      visit(sides[side][unit]);
    }
  }
  return costs;
}

/**
 * The edit that best explains a function's change in time: by the edit's own time, plus that of the callees that it
 * names. `shownMs` is the size of the change in that sum.
 */
function chiefEdit(
  frame: Frame,
  passages: Set<Passage>,
  own: Map<Passage, Costs>,
  edits: Edits,
  sides: Sides,
) {
  const scoreOf = (passage: Passage) => {
    const words = new Set(
      SIDES.flatMap((side) =>
        passage[side].flatMap((line) => edits.files[side].textAt(passage.file, line).split(/[^\w$#]+/)),
      ),
    );
    const [before, after] = SIDES.map((side) =>
      sum(
        nodesOf(sides[side].Ms)
          .filter((node) => node.frame === frame)
          .flatMap((node) => [...node.children.values()])
          .filter((callee) => callee.frame !== frame && words.has(callee.frame.name))
          .map(totalOf),
      ),
    );
    return Math.abs(after - before + gainMs(costsIn(own, passage)));
  };
  return [...passages]
    .map((passage) => ({ passage, shownMs: scoreOf(passage) }))
    .sort((a, b) => b.shownMs - a.shownMs)[0];
}

export function lineChanges(edits: Edits, matcher: FunctionMatcher, sides: Sides): LineChange[] {
  const byLine = { before: samplesByLine(sides.before.Ms), after: samplesByLine(sides.after.Ms) };
  const own = new Map<Passage, Costs>();
  for (const side of SIDES) {
    for (const [file, lines] of byLine[side]) {
      for (const [line, ms] of lines) {
        const passage = edits.passageAt(side, file, line);
        if (passage) costsIn(own, passage)[`${side}Ms`] += ms;
      }
    }
  }

  const edited = editsByFunction(edits, matcher);
  const charged = new Map<Passage, Costs>();
  const shown = new Map<Passage, number>();
  for (const [frame, below] of costsBelow(edited, sides)) {
    const { passage, shownMs } = chiefEdit(frame, edited.get(frame) as Set<Passage>, own, edits, sides);
    shown.set(passage, shownMs + (shown.get(passage) ?? 0));
    const chief = costsIn(charged, passage);
    for (const field of Object.keys(below) as (keyof Costs)[]) chief[field] += below[field];
  }

  return [...new Map([...own, ...charged])].map(([passage, costs]) => {
    const { file, isEdit } = passage;
    const side = passage.after.length > 0 ? 'after' : 'before';
    const hottestOn = (each: SideName) => {
      const msAt = (line: number) => byLine[each].get(file)?.get(line) ?? 0;
      const line = passage[each].reduce((hottest, next) => (msAt(next) > msAt(hottest) ? next : hottest));
      return { line, text: edits.files[each].textAt(file, line), url: edits.files[each].urlOf(file, line) };
    };
    const edit = isEdit ? (side === 'after' ? 'edited' : 'removed') : undefined;
    const before = side === 'after' && passage.before.length > 0 ? hottestOn('before') : undefined;
    // Where less than half of the gain is shown to be the edit's, the rest may as well be another line's.
    const isGuess =
      (shown.get(passage) ?? Number.POSITIVE_INFINITY) <= Math.abs(gainMs(costs)) / 2 || undefined;
    return { file, ...hottestOn(side), edit, isGuess, before, ...costs };
  });
}
