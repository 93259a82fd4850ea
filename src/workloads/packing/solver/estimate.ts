import type { Method, Path } from './method.js';

/** On each level: the live nodes that the sample looks for, and the most nodes that it tries. */
const LIVE_SAMPLES = 6;
const MOST_SAMPLES = 24;
const GOLDEN_FRACTION = 0.618034;

/**
 * A guess at the number of nodes in a method's tree. Each level is taken to grow by as much as a few of its
 * nodes do, which are drawn from the children of the sample before. It stops once it is past `enough`.
 */
export function estimateNodes(method: Method, enough = Number.POSITIVE_INFINITY): number {
  let [total, width] = [0, 1];
  for (let level: Path[] = [[]]; level.length > 0 && total <= enough; ) {
    const children: Path[] = [];
    let [samples, live] = [0, 0];
    while (level.length > 0 && live < LIVE_SAMPLES && samples < MOST_SAMPLES) {
      const [path] = level.splice(Math.floor(((++samples * GOLDEN_FRACTION) % 1) * level.length), 1);
      method.begin(path);
      const choices = method.choices();
      live += Number(choices.length > 0);
      for (const choice of choices) children.push([...path, choice]);
    }
    width *= children.length / samples;
    total += width;
    level = children;
  }
  return total;
}
