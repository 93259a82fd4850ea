// Reads V8's two kinds of profile into trees of the stage's own calls.
import type { HeapProfiler, Profiler } from 'node:inspector';
import { addTo, type CallNode, CallTree, type Position } from './call-tree.js';
import { type FrameNamer, GARBAGE_COLLECTOR } from './frames.js';
import { LineOwners, type ScriptFunction } from './inlining.js';

/** The CPU profiler's samples that fell in the stage. */
export interface TimeSamples {
  root: CallNode;
  /** In the order taken. */
  samples: CallNode[];
}

/** Moves `count` of a call's samples to a function that was inlined in it. V8 does not tell which samples they were. */
function moveSamples(samples: CallNode[], from: CallNode, to: CallNode, count: number): void {
  for (let index = 0, left = count; index < samples.length && left > 0; index++) {
    if (samples[index] !== from) continue;
    samples[index] = to;
    left--;
  }
}

export function timeSamplesOf(
  { nodes, samples = [] }: Profiler.Profile,
  namer: FrameNamer,
  ran: readonly ScriptFunction[],
): TimeSamples {
  const tree = new CallTree(namer);
  const nodesById = new Map(nodes.map((node) => [node.id, node]));
  const positions = new Map<number, Position>([[nodes[0].id, 'runtime']]);
  for (const [id, position] of positions) {
    for (const child of nodesById.get(id)?.children ?? []) {
      const callFrame = nodesById.get(child)?.callFrame;
      if (callFrame) positions.set(child, tree.step(position, callFrame));
    }
  }

  const kept: CallNode[] = [];
  let isInStage = false;
  for (const id of samples) {
    const { callFrame } = nodesById.get(id) as Profiler.ProfileNode;
    // A collection has no stack. It belongs to whoever it interrupted.
    if (callFrame.functionName === GARBAGE_COLLECTOR.name) {
      if (isInStage) kept.push(tree.childOf(tree.root, GARBAGE_COLLECTOR));
    } else {
      const owner = tree.ownerOf(positions.get(id) ?? 'runtime', callFrame);
      isInStage = owner !== undefined;
      if (owner) kept.push(owner);
    }
  }
  const owners = new LineOwners(namer, ran);
  for (const { id, callFrame, positionTicks = [] } of nodes) {
    const node = positions.get(id);
    if (typeof node !== 'object') continue;
    for (const { line, ticks } of positionTicks) {
      const owned = owners.ownerOf({ frame: node.frame, script: callFrame.url }, line);
      if (!owned) continue;
      const owner: CallNode = owned.frame === node.frame ? node : tree.childOf(node, owned.frame);
      addTo(owner.lines, owned.line, ticks);
      if (owner !== node) moveSamples(kept, node, owner, ticks);
    }
  }
  for (const node of kept) node.self++;
  return { root: tree.root, samples: kept };
}

export function allocationsOf(head: HeapProfiler.SamplingHeapProfileNode, namer: FrameNamer): CallNode {
  const tree = new CallTree(namer);
  function visit(
    { callFrame, selfSize, children }: HeapProfiler.SamplingHeapProfileNode,
    from: Position,
  ): void {
    // What a built-in such as `push` allocates is its caller's doing.
    const isBuiltIn = callFrame.url === '' && typeof from === 'object';
    const position = isBuiltIn ? from : tree.step(from, callFrame);
    const owner = selfSize > 0 && tree.ownerOf(position, callFrame);
    if (owner) owner.self += selfSize;
    for (const child of children) visit(child, position);
  }
  visit(head, 'runtime');
  return tree.root;
}
