import type { FlameBox } from '../record/schema.js';
import { type CallNode, emptyNode, rounded, totalOf } from './call-tree.js';

const NARROWEST_SHARE = 0.004;
const DEEPEST = 30;

/** Folds a recursive call into the box that its function already has on the stack, so that a search is not a tower. */
function foldRecursion(node: CallNode, stack: readonly CallNode[]): void {
  const top = stack[stack.length - 1];
  top.self += node.self;
  for (const child of node.children.values()) {
    const earlier = stack.findIndex(({ frame }) => frame === child.frame);
    if (earlier >= 0) foldRecursion(child, stack.slice(0, earlier + 1));
    else {
      const box = top.children.get(child.frame) ?? emptyNode(child.frame);
      top.children.set(child.frame, box);
      foldRecursion(child, [...stack, box]);
    }
  }
}

function folded(root: CallNode): CallNode {
  const top = emptyNode(root.frame);
  foldRecursion(root, [top]);
  return top;
}

/**
 * The boxes of a flame graph. `before` is the same stage before a change, with the same frames and unit. With `before`,
 * each box also tells the self time that it gained, as a share of the whole width.
 */
export function flameOf(root: CallNode, before?: CallNode): FlameBox[] {
  const whole = totalOf(root);

  function boxesBelow(node: CallNode, former: CallNode | undefined, depth: number, from: number): FlameBox[] {
    let next = from;
    return [...node.children.values()]
      .map((child) => ({ child, share: totalOf(child) / whole }))
      .filter(({ share }) => share >= NARROWEST_SHARE && depth < DEEPEST)
      .sort((a, b) => b.share - a.share)
      .flatMap(({ child, share }) => {
        const start = next;
        next += share;
        const twin = former?.children.get(child.frame);
        const selfGain = before && rounded((child.self - (twin?.self ?? 0)) / whole);
        const box = { ...child.frame, depth, start: rounded(start), share: rounded(share), selfGain };
        return [box, ...boxesBelow(child, twin, depth + 1, start)];
      });
  }
  return boxesBelow(folded(root), before && folded(before), 0, 0);
}
