// How long the turns of a cycle last, and in which order they come. A cycle is one turn of each process.
import { groupBy } from '../../group-by.js';
import type { Random } from '../../seeded-random.js';
import type { TurnPlan } from '../agent/protocol.js';
import { pairOf, type StageRun } from './stage-run.js';

/**
 * The turn of a stage with short calls. After another process has had the core, the CPU must learn the stage's branches
 * and load its data again. On an Intel Xeon that cost a search 2.3 ms in all, 80% of it in the first 8 ms. The rest is
 * 1.5% of 32 ms.
 */
const SHORT_CALLS = { leadInMs: 8, timedMs: 32 };
/**
 * The turn of a stage with longer calls. It has no lead-in, which would waste much of the time, and is long enough that
 * the 2.3 ms of a slow start are 2% of it.
 */
const LONG_CALLS = { fromMs: 25, timedMs: 100 };
/** Lengths vary by this share, so that a collection at every nth call does not always fall into a lead-in. */
const JITTER = 0.4;

/** Gives each turn of a cycle its plan, by the time of a call. A slow start takes about the same share of each. */
export function planCycle(random: Random): (callMs: number) => TurnPlan {
  const scale = 1 + JITTER * (2 * random() - 1);
  return (callMs) =>
    callMs > LONG_CALLS.fromMs
      ? { leadInMs: 0, timedMs: scale * LONG_CALLS.timedMs }
      : { leadInMs: SHORT_CALLS.leadInMs, timedMs: scale * Math.max(SHORT_CALLS.timedMs, 2 * callMs) };
}

/** A list's items in circular order, from a random item and in a random direction. */
function onceRound<Item>(items: readonly Item[], random: Random): Item[] {
  const start = Math.floor(random() * items.length);
  const cycle = [...items.slice(start), ...items.slice(0, start)];
  return random() < 0.5 ? cycle : cycle.reverse();
}

/**
 * A random order in which no stage has a better place than another. Neighbours in the ladder stay together, and so
 * do the two sides of a stage in a gate, so that both meet nearly the same state of the machine.
 */
export function inRandomOrder<Item extends { stageRun: StageRun }>(
  items: readonly Item[],
  random: Random,
): Item[] {
  const stages = groupBy(items, ({ stageRun }) => pairOf(stageRun));
  return onceRound(stages, random).flatMap((sides) => onceRound(sides, random));
}
