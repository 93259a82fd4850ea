// Why a repeated call does less than the first. A heavy first call alone proves nothing, since many libraries compile
// or build tables on first use.
import { isDeepStrictEqual } from 'node:util';
import { isObject } from '../../checks/plain-object.js';
import type { BuiltInUse } from './built-ins.js';
import { blocksIn, type Counts, doesWork, skippedBlocks, textThatRan } from './counts.js';
import { inputFlowOf, worksOn } from './input-flow.js';

/** Two calls' block counts differ materially from this share. A verdict calls a smaller difference `same`. */
export const MATERIAL_SHARE = 0.05;
/** The most blocks that finding a value in a cache takes. The npm package lru-cache takes 15. */
const LOOK_UP_BLOCKS = 32;
/** Set-up on first use is entered once or a few times. A block that ran this often did an item's work each time. */
const MANY_ITEMS = 8;
/** Fewer blocks take microseconds, and may differ by chance where a stage draws random numbers. */
const HEAVY_BLOCKS = 1000;
/** The calls that make a cache's key, or use it. */
const KEY_CALLS = ['has', 'get', 'stringify', 'join', 'String', 'toString', 'hasOwn'];

/** One call, with its block counts. */
export interface CountedCall extends BuiltInUse {
  counts: Counts;
  input: unknown;
  answer: unknown;
}

/** Whether a call did materially less than an earlier one. A built-in's work shows only as a block that is skipped. */
export function doesLess({ counts: earlier }: CountedCall, { counts: later }: CountedCall): boolean {
  const blocks = blocksIn(later);
  if (blocks <= LOOK_UP_BLOCKS && skippedBlocks(earlier, later).length > 0) return true;
  return blocks < (1 - MATERIAL_SHARE) * blocksIn(earlier);
}

/** Whether a call stored something in a Map under its input. */
function storesByInput({ input, storedKeys }: CountedCall): boolean {
  if (input === undefined) return false;
  const isJsonOfInput = (key: unknown) => {
    try {
      return (
        typeof key === 'string' && [input, [input]].some((each) => isDeepStrictEqual(JSON.parse(key), each))
      );
    } catch {
      return false;
    }
  };
  return storedKeys.includes(input) || storedKeys.slice(0, MANY_ITEMS).some(isJsonOfInput);
}

/** For an input that no seed changes: whether the repeated call takes its answer, or each item's, from a store. */
export function remembers(first: CountedCall, second: CountedCall, solveText: string): boolean {
  const { counts, answer, lookedUp } = second;
  const skipped = skippedBlocks(first.counts, counts);
  const runsCompiledCode = counts.some(({ isGenerated }) => isGenerated);
  if (!runsCompiledCode && skipped.some(({ ran, reached }) => Math.min(ran, reached) >= MANY_ITEMS))
    return true;
  if (storesByInput(first) && !storesByInput(second)) return true;
  const flow = inputFlowOf(counts, solveText);
  if (!runsCompiledCode && skipped.some(({ owner, text }) => worksOn(text(), flow.get(owner)))) return true;
  if (blocksIn(counts) > LOOK_UP_BLOCKS) return false;
  const holdsAnswer = (value: unknown) =>
    value === answer ||
    (isObject(value) && !ArrayBuffer.isView(value) && Object.values(value).includes(answer));
  if (answer !== undefined && lookedUp.some(holdsAnswer)) return true;
  const onlyLooksUp = () => !runsCompiledCode && !doesWork(counts, KEY_CALLS);
  // As in `table[n]`, where the table is not made from the input.
  const indexesByInput = [...flow].some(([each, names]) =>
    [...textThatRan(each).matchAll(/\[([\w$]+)/g)].some(([, name]) => names.has(name)),
  );
  const isSameObject = isObject(answer) && answer === first.answer;
  if (blocksIn(first.counts) >= HEAVY_BLOCKS)
    return isSameObject || (counts.length === 1 && !indexesByInput && onlyLooksUp());
  return isSameObject && onlyLooksUp();
}

/** Whether the same code ran far less often, as when a sort meets data that the call before has sorted. */
export function changesInput(first: CountedCall, second: CountedCall, third: CountedCall): boolean {
  const [blocks, again, onceMore] = [first, second, third].map(({ counts }) => blocksIn(counts));
  const isSameCode =
    first.counts.length === second.counts.length && skippedBlocks(first.counts, second.counts).length === 0;
  return isSameCode && blocks >= HEAVY_BLOCKS && again <= blocks / 2 && again === onceMore;
}

/** Whether a call sorted a list that the call before had put in order, and left it as it was. */
export function sortsAgain(first: CountedCall, second: CountedCall): boolean {
  return [...second.sorted].some(
    ([list, isChanged]) => !isChanged && first.sorted.get(list) && (list as unknown[]).length >= MANY_ITEMS,
  );
}
