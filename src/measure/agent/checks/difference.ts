import { extraKeysOf } from '../inputs/extra-keys.js';
import { bytesOf, hiddenState } from '../inputs/fingerprint.js';
import { hasPrivateFields } from '../inputs/sharing.js';
import { platform } from '../platform.js';
import { Failure } from '../protocol.js';
import { isObject, isPlainObject } from './plain-object.js';

interface Pair {
  actual: unknown;
  expected: unknown;
  parent?: Pair;
  key?: unknown;
}

type Collection = Map<unknown, unknown> | Set<unknown>;

const LONG_TEXT = 60;
/** Properties that are not compared: each runtime's names for an error's position, and a RegExp's `lastIndex`. */
const NOT_DATA = ['stack', 'line', 'column', 'sourceURL', 'originalLine', 'originalColumn', 'lastIndex'];
const COLLECTION_KINDS = new Set(['[object Map]', '[object Set]']);

function kindOf(value: object): string {
  return Array.isArray(value) ? '[object Array]' : Object.prototype.toString.call(value);
}

/** An object's enumerable keys, symbols included. Of an array, only those beside its items. */
export function keysOf(value: object): (string | symbol)[] {
  const symbols = Object.getOwnPropertySymbols(value).filter((key) =>
    Object.prototype.propertyIsEnumerable.call(value, key),
  );
  const names = Object.keys(value);
  // An array lists its items first.
  const firstName = Array.isArray(value)
    ? names.findLastIndex((name) => /^(?:0|[1-9]\d*)$/.test(name)) + 1
    : 0;
  return [...names.slice(firstName), ...symbols];
}

function pathOf(pair: Pair): string {
  let path = '';
  for (let step = pair; step.parent && path.length < 200; step = step.parent) {
    const isWord = typeof step.key === 'string' && /^[A-Za-z_$][\w$]*$/.test(step.key);
    path = (isWord ? `.${step.key}` : `[${platform.preview(step.key)}]`) + path;
  }
  return path.replace(/^\./, '');
}

function describe(pair: Pair, what = contrast(pair)): string {
  return pair.parent ? `at ${pathOf(pair)}: ${what}` : what;
}

function contrast({ actual, expected }: Pair): string {
  if (typeof actual === 'string' && typeof expected === 'string') {
    let same = 0;
    while (same < actual.length && actual[same] === expected[same]) same++;
    if (same > LONG_TEXT) {
      return `from character ${same}, ${contrast({ actual: actual.slice(same), expected: expected.slice(same) })}`;
    }
  }
  return `expected ${platform.preview(expected)}, got ${platform.preview(actual)}`;
}

/** Refuses a value whose data cannot be seen. Any two such values would look equal, so the check could not fail. */
function refuseOpaque(value: unknown, fault = 'shows no data to compare'): never {
  throw new Failure(
    'error',
    `the answer holds ${platform.preview(value)}, which ${fault}. ` +
      'Give the suite a digest() that returns plain data',
  );
}

/** A walk over two values. It keeps its own queue, since answers hold long chains and cycles. */
class Comparison {
  private readonly queue: Pair[] = [];
  private readonly partners = new Map<object, Set<object>>();

  run(actual: unknown, expected: unknown): string | undefined {
    this.queue.push({ actual, expected });
    for (const pair of this.queue) {
      const difference = this.compare(pair);
      if (difference !== undefined) return difference;
    }
    return undefined;
  }

  private enqueue(parent: Pair, key: unknown, actual: unknown, expected: unknown): void {
    if (actual !== expected) this.queue.push({ actual, expected, parent, key });
  }

  private isNewPair(actual: object, expected: object): boolean {
    const known = this.partners.get(actual);
    if (known?.has(expected)) return false;
    if (known) known.add(expected);
    else this.partners.set(actual, new Set<object>().add(expected));
    return true;
  }

  private compare(pair: Pair): string | undefined {
    const { actual, expected } = pair;
    if (actual === expected || Object.is(actual, expected)) return undefined;
    if (typeof actual === 'function' && typeof expected === 'function') refuseOpaque(actual);
    if (!isObject(actual) || !isObject(expected)) return describe(pair);
    if (!this.isNewPair(actual, expected)) return undefined;

    const kind = kindOf(actual);
    if (kind !== kindOf(expected)) return describe(pair);
    if (Array.isArray(actual))
      return (
        this.compareLists(pair, actual, expected as unknown[]) ?? this.compareKeys(pair, actual, expected)
      );
    this.enqueueExtras(pair, actual, expected);
    if (COLLECTION_KINDS.has(kind)) {
      return this.compareCollections(pair, actual as Collection, expected as Collection);
    }
    const [actualBytes, expectedBytes] = [bytesOf(actual), bytesOf(expected)];
    if (actualBytes && expectedBytes) {
      if (platform.haveSameBytes(actualBytes, expectedBytes)) return undefined;
      return platform.kinds.isTypedArray(actual)
        ? this.compareLists(pair, actual, expected as typeof actual)
        : this.compareLists(pair, actualBytes, expectedBytes);
    }
    return this.compareFields(pair, actual, expected);
  }

  /** Compares the expected value's less visible properties, such as an error's `cause` or a property of a Map. */
  private enqueueExtras(pair: Pair, actual: object, expected: object): void {
    const hasItems = ArrayBuffer.isView(expected) || COLLECTION_KINDS.has(kindOf(expected));
    for (const key of extraKeysOf(expected)) {
      const { enumerable, value } = Object.getOwnPropertyDescriptor(expected, key) ?? {};
      const isData = typeof key === 'string' && value !== undefined && typeof value !== 'function';
      // A non-enumerable property counts only on an error or if both sides have it: it may be a library's bookkeeping.
      const isHidden = !enumerable && (Object.hasOwn(actual, key) || platform.kinds.isNativeError(expected));
      if (isData && (hasItems || isHidden) && !NOT_DATA.includes(key))
        this.enqueue(pair, key, Reflect.get(actual, key), value);
    }
  }

  private compareLists(pair: Pair, actual: ArrayLike<unknown>, expected: ArrayLike<unknown>) {
    if (actual.length !== expected.length) {
      return describe(pair, `${actual.length} items in place of ${expected.length}: ${contrast(pair)}`);
    }
    for (let index = 0; index < actual.length; index++)
      this.enqueue(pair, index, actual[index], expected[index]);
    return undefined;
  }

  private compareFields(pair: Pair, actual: object, expected: object) {
    if (!isPlainObject(actual)) {
      const state = hiddenState(actual);
      if (state === undefined && hasPrivateFields(actual))
        refuseOpaque(actual, 'has private fields that cannot be compared');
      if (state === undefined && keysOf(actual).length === 0) refuseOpaque(actual);
      if (!Object.is(state, hiddenState(expected))) return describe(pair);
      // A built-in object is compared by its state alone, whatever its runtime keeps under symbols.
      if (state !== undefined && Object.keys(actual).length + Object.keys(expected).length === 0)
        return undefined;
    }
    return this.compareKeys(pair, actual, expected);
  }

  private compareKeys(pair: Pair, actual: object, expected: object) {
    const keys = keysOf(actual);
    const hasSameKeys =
      keys.length === keysOf(expected).length && keys.every((key) => Object.hasOwn(expected, key));
    if (!hasSameKeys) return describe(pair);
    for (const key of keys) this.enqueue(pair, key, Reflect.get(actual, key), Reflect.get(expected, key));
    return undefined;
  }

  private compareCollections(pair: Pair, actual: Collection, expected: Collection) {
    if (actual.size !== expected.size) {
      return describe(pair, `${actual.size} items in place of ${expected.size}: ${contrast(pair)}`);
    }
    const unmatched = new Set([...expected.entries()].filter(([key]) => isObject(key)));
    for (const entry of actual.entries()) {
      const [key, value] = entry;
      if (isObject(key) ? !this.takeMatch(entry, unmatched) : !expected.has(key)) {
        return describe(
          pair,
          `${platform.preview(platform.kinds.isMap(actual) ? entry : key)} is not expected: ${contrast(pair)}`,
        );
      }
      if (!isObject(key) && platform.kinds.isMap(expected)) this.enqueue(pair, key, value, expected.get(key));
    }
    return undefined;
  }

  private takeMatch(entry: unknown[], candidates: Set<unknown[]>): boolean {
    for (const candidate of candidates) {
      if (findDifference(entry, candidate) === undefined) return candidates.delete(candidate);
    }
    return false;
  }
}

/**
 * Says where two values first differ, or nothing if they hold the same data.
 * NaN equals NaN, 0 equals -0, and neither classes nor the order of keys, Map and Set matter.
 */
export function findDifference(actual: unknown, expected: unknown): string | undefined {
  return new Comparison().run(actual, expected);
}
