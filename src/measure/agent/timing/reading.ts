// Reads all of an answer: calls its getters, awaits its promises, drains its iterators and flattens its strings. That
// does whatever work the stage has left to its reader.
import { isPlainObject } from '../checks/plain-object.js';
import { platform } from '../platform.js';

/** An iterator may never end. */
export const MOST_ITEMS = 100_000;

/** Keeps the engine from dropping the read of a string. */
const firstCharacter = new Uint16Array(1);

type Holder = Record<PropertyKey, unknown>;

function* resumed(items: unknown[], rest: Iterator<unknown>) {
  yield* items;
  for (let step = rest.next(); !step.done; step = rest.next()) yield step.value;
}

async function* resumedAsync(items: unknown[], rest: AsyncIterator<unknown>) {
  yield* items;
  for (let step = await rest.next(); !step.done; step = await rest.next()) yield step.value;
}

/** One reading. `onPart` sees each string and object before it is read. */
class Walk {
  readonly pending: Promise<unknown>[] = [];
  private readonly queue: object[] = [];
  private readonly seen = new Set<object>();
  private readonly onPart?: (part: unknown) => void;

  private readonly getters: readonly string[];

  constructor(getters: readonly string[], onPart?: (part: unknown) => void) {
    this.getters = getters;
    this.onPart = onPart;
  }

  run(root: unknown): void {
    this.visit([root], 0);
    for (let object = this.queue.pop(); object; object = this.queue.pop()) {
      const isCollection = platform.kinds.isMap(object) || platform.kinds.isSet(object);
      const holder = isCollection ? Object.freeze([...(object as Set<unknown>).values()]) : object;
      if (!Array.isArray(holder)) for (const key of Object.keys(holder)) this.visit(holder, key);
      else for (let index = 0; index < holder.length; index++) this.visit(holder, index);
      // What such a getter gives is not walked, since it may be a new object with the same getter.
      for (const name of this.getters) if (!Object.hasOwn(object, name)) Reflect.get(object, name);
    }
  }

  private visit(holder: object, key: PropertyKey): void {
    const part = (holder as Holder)[key] as Holder;
    const isString = typeof part === 'string';
    if (!isString && (typeof part !== 'object' || part === null || this.seen.has(part))) return;
    this.onPart?.(part);
    if (isString) firstCharacter[0] = String(part).charCodeAt(0);
    if (isString || ArrayBuffer.isView(part)) return;
    this.seen.add(part);

    const isIterator = typeof part.next === 'function';
    // The check must find an iterator as it was, so one is drained only where its items can be put back.
    const mayDrain = isIterator
      ? Object.getOwnPropertyDescriptor(holder, key)?.writable !== false
      : isPlainObject(part);
    if (typeof part.then === 'function') this.later(Promise.resolve(part));
    else if (mayDrain && part[Symbol.iterator]) {
      const iterator = (part as unknown as Iterable<unknown>)[Symbol.iterator]();
      const items: unknown[] = [];
      for (let step = iterator.next(); !step.done; step = iterator.next())
        if (items.push(step.value) === MOST_ITEMS) break;
      if (isIterator) Reflect.set(holder, key, resumed(items, iterator));
      this.queue.push(items);
    } else if (mayDrain && part[Symbol.asyncIterator]) {
      const iterator = (part as unknown as AsyncIterable<unknown>)[Symbol.asyncIterator]();
      const items: unknown[] = [];
      if (isIterator) Reflect.set(holder, key, resumedAsync(items, iterator));
      const drain = async () => {
        for (let step = await iterator.next(); !step.done; step = await iterator.next())
          if (items.push(step.value) === MOST_ITEMS) break;
        return items;
      };
      this.later(drain());
    } else this.queue.push(part);
  }

  private later(value: Promise<unknown>): void {
    // A promise in an answer may be meant to reject.
    this.pending.push(
      value.then(
        (result) => this.run(result),
        () => {},
      ),
    );
  }
}

/** Returns a promise only where the answer holds something that must be awaited. */
export function readAll(
  answer: unknown,
  getters: readonly string[] = [],
  onPart?: (part: unknown) => void,
): Promise<void> | undefined {
  const walk = new Walk(getters, onPart);
  walk.run(answer);
  const finish = async () => {
    for (const each of walk.pending) await each;
  };
  return walk.pending.length > 0 ? finish() : undefined;
}
