import type { Runtime } from 'node:inspector';
import { fileURLToPath } from 'node:url';
import { isAdapterFile, isHarnessFile, pathOfScript } from '../measure/agent/node/harness-files.js';
import type { Frame, FrameNamer } from './frames.js';

const BATCH_FILE = fileURLToPath(new URL('../measure/agent/timing/batch.js', import.meta.url));

const THE_CALL: Frame = { name: '(calling and draining)', file: '', line: null };

/** A call in the stage, with what was sampled in it and not below it: samples, or bytes. */
export interface CallNode {
  frame: Frame;
  self: number;
  children: Map<Frame, CallNode>;
  /** In a profile of time, `self` by the line of the frame's file. */
  lines: Map<number, number>;
}

export function emptyNode(frame: Frame): CallNode {
  return { frame, self: 0, children: new Map(), lines: new Map() };
}

export function addTo<Key>(sums: Map<Key, number>, key: Key, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}

/** All calls below a root. */
export function nodesOf(root: CallNode): CallNode[] {
  const nodes = [...root.children.values()];
  for (const node of nodes) nodes.push(...node.children.values());
  return nodes;
}

/** How far a walk down one of V8's trees has come: into the stage, into the harness, or to neither yet. */
export type Position = CallNode | 'at-the-call' | 'harness' | 'runtime';

/** The stage's part of a profile. Making inputs, checking answers and waiting for a turn are left out. */
export class CallTree {
  readonly root = emptyNode({ name: '(root)', file: '', line: null });
  private readonly namer: FrameNamer;

  constructor(namer: FrameNamer) {
    this.namer = namer;
  }

  childOf(parent: CallNode, frame: Frame): CallNode {
    const child = parent.children.get(frame) ?? emptyNode(frame);
    parent.children.set(frame, child);
    return child;
  }

  /** The node that a sample counts for. V8 charges a built-in that has no frame, such as a spread, to its caller. */
  ownerOf(position: Position, { url }: Runtime.CallFrame): CallNode | undefined {
    if (typeof position === 'object') return position;
    const file = pathOfScript(url);
    return file === BATCH_FILE || (position === 'at-the-call' && isAdapterFile(file))
      ? this.childOf(this.root, THE_CALL)
      : undefined;
  }

  step(from: Position, callFrame: Runtime.CallFrame): Position {
    if (typeof from === 'object') return this.childOf(from, this.namer.frameOf(callFrame));
    const file = pathOfScript(callFrame.url);
    // Where `runBatch` is inlined, the allocation profiler sees only its caller.
    if (file === BATCH_FILE || (isHarnessFile(file) && callFrame.functionName === 'timedBatch'))
      return 'at-the-call';
    if (from === 'at-the-call' && isAdapterFile(file)) return from;
    if (from === 'harness' || isHarnessFile(file)) return 'harness';
    // After an await, and in a stack too deep to be sampled whole, the stage stands right on the runtime.
    if (from === 'runtime' && (file === '' || file.startsWith('node:'))) return 'runtime';
    return this.childOf(this.root, this.namer.frameOf(callFrame));
  }
}

export function rounded(share: number): number {
  return Number(share.toFixed(4));
}

export function totalOf(node: CallNode): number {
  let total = node.self;
  for (const child of node.children.values()) total += totalOf(child);
  return total;
}

/** For each function, what was sampled in it, and in it or below it. Recursion counts once. */
export function sumsByFrame(root: CallNode): Map<Frame, { self: number; total: number }> {
  const sums = new Map<Frame, { self: number; total: number }>();
  const open = new Set<Frame>();
  function visit({ frame, self, children }: CallNode): number {
    const isOutermost = !open.has(frame);
    open.add(frame);
    let total = self;
    for (const child of children.values()) total += visit(child);
    const sum = sums.get(frame) ?? { self: 0, total: 0 };
    sums.set(frame, { self: sum.self + self, total: sum.total + (isOutermost ? total : 0) });
    if (isOutermost) open.delete(frame);
    return total;
  }
  for (const child of root.children.values()) visit(child);
  return sums;
}
