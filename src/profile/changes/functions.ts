// Matches the functions of a stage across a change, and sums what each costs on both sides.
import type { Costs } from '../../record/schema.js';
import { addTo, type CallNode, emptyNode, nodesOf } from '../call-tree.js';
import type { Frame } from '../frames.js';
import type { Edits, SideName } from './edits.js';

/** One side's calls, in milliseconds and in bytes per call of the stage. */
export interface SideTrees {
  Ms: CallNode;
  Bytes: CallNode;
}

export const UNITS = ['Ms', 'Bytes'] as const;

/** The costs under a key, to be added to. A new key starts with none. */
export function costsIn<Key>(costs: Map<Key, Costs>, key: Key): Costs {
  if (!costs.has(key)) costs.set(key, { beforeMs: 0, afterMs: 0, beforeBytes: 0, afterBytes: 0 });
  return costs.get(key) as Costs;
}

/** Gives both versions of a function one frame, which has the file and line of the version that is converted first. */
export class FunctionMatcher {
  /** Where each function starts, on the sides on which it ran. */
  readonly starts = new Map<Frame, Partial<Record<SideName, number>>>();
  private readonly edits: Edits;
  private readonly matched = new Map<Frame, Frame>();

  constructor(edits: Edits) {
    this.edits = edits;
  }

  /** A copy of a tree with the shared frames, and with all amounts multiplied by `scale`. */
  convert(side: SideName, node: CallNode, scale: number, into = emptyNode(node.frame)): CallNode {
    into.self += scale * node.self;
    for (const [line, samples] of node.lines) addTo(into.lines, line, scale * samples);
    for (const child of node.children.values()) {
      const frame = this.sharedFrame(side, child.frame);
      into.children.set(
        frame,
        this.convert(side, child, scale, into.children.get(frame) ?? emptyNode(frame)),
      );
    }
    return into;
  }

  /**
   * The frame for both sides. Functions of one name in one file are matched by their first lines, even if those moved.
   */
  private sharedFrame(side: SideName, frame: Frame): Frame {
    const known = this.matched.get(frame);
    if (known) return known;
    const { name, file, line } = frame;
    const passageOf = (of: SideName, start?: number | null) => start && this.edits.passageAt(of, file, start);
    const other = side === 'before' ? 'after' : 'before';
    const free = [...this.starts].filter(
      ([each, starts]) => each.name === name && each.file === file && starts[side] === undefined,
    );
    const [twin = frame, starts = {}] =
      free.find(([, each]) => passageOf(other, each[other]) === passageOf(side, line)) ??
      (name === '(anonymous)' ? [] : (free[0] ?? []));
    this.starts.set(twin, { ...starts, [side]: line ?? undefined });
    this.matched.set(frame, twin);
    return twin;
  }
}

/** Each function's own costs. */
export function costsByFunction(sides: Record<SideName, SideTrees>): Map<Frame, Costs> {
  const costs = new Map<Frame, Costs>();
  for (const [side, trees] of Object.entries(sides) as [SideName, SideTrees][]) {
    for (const unit of UNITS) {
      for (const { frame, self } of nodesOf(trees[unit])) costsIn(costs, frame)[`${side}${unit}`] += self;
    }
  }
  return costs;
}
