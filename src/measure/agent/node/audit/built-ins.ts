// Block counts do not see into a built-in, so the audit watches the few that matter while a call runs.
import { MOST_ITEMS } from '../../timing/reading.js';

/** What one call did with built-ins. */
export interface BuiltInUse {
  /** The values that it took from a Map or a WeakMap, and the keys that it stored. */
  lookedUp: unknown[];
  storedKeys: unknown[];
  /** The lists that it sorted, each with whether that changed their order. */
  sorted: Map<unknown, boolean>;
}

type Method = (this: unknown, ...args: unknown[]) => unknown;

/**
 * Runs `action` with the built-ins watched. `action` returns a promise only where the stage's call does, so a
 * synchronous call is watched no longer than it runs.
 */
export async function watchingBuiltIns(action: () => Promise<void> | undefined): Promise<BuiltInUse> {
  const use: BuiltInUse = { lookedUp: [], storedKeys: [], sorted: new Map() };
  const sorts: [unknown, boolean][] = [];
  const undo: (() => void)[] = [];
  function replace(types: object[], name: string, wrap: (original: Method) => Method): void {
    for (const type of types as Record<string, Method>[]) {
      const original = type[name];
      type[name] = wrap(original);
      undo.push(() => Reflect.set(type, name, original));
    }
  }
  const maps = [Map.prototype, WeakMap.prototype];
  replace(
    maps,
    'get',
    (get) =>
      function (key) {
        const value = get.call(this, key);
        if (use.lookedUp.length < MOST_ITEMS) use.lookedUp.push(value);
        return value;
      },
  );
  replace(
    maps,
    'set',
    (set) =>
      function (key, value) {
        if (use.storedKeys.length < MOST_ITEMS) use.storedKeys.push(key);
        return set.call(this, key, value);
      },
  );
  replace(
    [Array.prototype, Object.getPrototypeOf(Uint8Array.prototype)],
    'sort',
    (sort) =>
      function (compare) {
        const before = Array.from(this as unknown[]);
        const after = sort.call(this, compare) as unknown[];
        if (sorts.length < MOST_ITEMS)
          sorts.push([this, before.some((item, index) => !Object.is(item, after[index]))]);
        return after;
      },
  );
  try {
    const pending = action();
    if (pending) await pending;
  } finally {
    for (const restore of undo) restore();
  }
  // The first sort of each list counts.
  return { ...use, sorted: new Map(sorts.reverse()) };
}
