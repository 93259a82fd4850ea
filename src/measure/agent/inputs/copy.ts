// Copies an input that `input()` hands out again. A structured clone would unfreeze the input, drop its non-enumerable
// properties and box its doubles, each of which changes a stage's speed many times over.

import { isObject } from '../checks/plain-object.js';
import { platform } from '../platform.js';
import { extraKeysOf } from './extra-keys.js';

type Fields = Record<PropertyKey, unknown>;

const PLAIN_PROTOTYPES: unknown[] = [
  null,
  ...[Object, Array, Map, Set, Date, RegExp, ArrayBuffer].map(({ prototype }) => prototype),
];

/** The values that an object holds. It calls no getter. */
function partsOf(object: object): unknown[] {
  const { isMap, isSet } = platform.kinds;
  if (ArrayBuffer.isView(object))
    return [object.buffer, ...extraKeysOf(object).map((key) => Reflect.get(object, key))];
  const entries = isMap(object) ? [...object].flat() : isSet(object) ? [...object] : [];
  return [
    ...entries,
    ...Reflect.ownKeys(object).map((key) => Object.getOwnPropertyDescriptor(object, key)?.value),
  ];
}

/** Whether an object cannot change. Freezing fixes properties, but not the contents of a Map, a date or a buffer. */
function isLocked(object: object): boolean {
  const prototype = Object.getPrototypeOf(object);
  return Object.isFrozen(object) && [null, Object.prototype, Array.prototype].includes(prototype);
}

/** The objects of a value that a call could change, or that lead to one. The others need no copy. */
function changeableIn(root: unknown): Set<object> {
  const holders = new Map<object, object[]>(isObject(root) ? [[root, []]] : []);
  for (const object of holders.keys()) {
    for (const part of platform.kinds.isProxy(object) ? [] : partsOf(object).filter(isObject))
      if (!holders.get(part)?.push(object)) holders.set(part, [object]);
  }
  const changeable = new Set([...holders.keys()].filter((object) => !isLocked(object)));
  for (const object of changeable) for (const holder of holders.get(object) ?? []) changeable.add(holder);
  return changeable;
}

/**
 * Whether a copy would be faithful. It would lack a class's private fields, or the state behind a getter or a proxy.
 */
function isCopyable(object: object): boolean {
  if (platform.kinds.isProxy(object)) return false;
  if (ArrayBuffer.isView(object)) return true;
  const hasAccessor = (key: PropertyKey) =>
    !('value' in (Object.getOwnPropertyDescriptor(object, key) ?? {}));
  return (
    PLAIN_PROTOTYPES.includes(Object.getPrototypeOf(object)) && !Reflect.ownKeys(object).some(hasAccessor)
  );
}

/** A new object of the same kind, which still holds the original's parts. */
function shellOf(object: object, copyOf: (part: unknown) => unknown): object {
  const { isMap, isSet, isDate, isRegExp, isAnyArrayBuffer } = platform.kinds;
  // Slicing keeps the kind of elements that the engine has chosen.
  if (Array.isArray(object)) return object.slice();
  if (isMap(object)) return new Map();
  if (isSet(object)) return new Set();
  if (isDate(object) || isRegExp(object) || isAnyArrayBuffer(object)) return structuredClone(object);
  if (!ArrayBuffer.isView(object)) return Object.getPrototypeOf(object) ? { ...object } : Object.create(null);
  // The tag names the built-in class, which a Node Buffer only extends.
  const View = (globalThis as Fields)[(object as Uint8Array)[Symbol.toStringTag]] as Uint8ArrayConstructor;
  const { byteOffset, length = object.byteLength } = object as Uint8Array;
  const view = new View(copyOf(object.buffer) as ArrayBuffer, byteOffset, length);
  return Object.setPrototypeOf(view, Object.getPrototypeOf(object));
}

/** The properties that a shell lacks, or holds with the original's part or with other attributes. */
function propertiesToSet(
  object: object,
  changeable: ReadonlySet<unknown>,
): [PropertyKey, PropertyDescriptor][] {
  const isList = Array.isArray(object);
  const isInShell = (key: PropertyKey) =>
    isList ? /^\d+$/.test(String(key)) : Object.getPrototypeOf(object) === Object.prototype;
  return extraKeysOf(object).flatMap((key): [PropertyKey, PropertyDescriptor][] => {
    const property = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
    const isUsual =
      property.enumerable && (Object.isSealed(object) || (property.writable && property.configurable));
    const isDone =
      isList && key === 'length' ? true : isUsual && isInShell(key) && !changeable.has(property.value);
    return isDone ? [] : [[key, isUsual && isInShell(key) ? { value: property.value } : property]];
  });
}

/** Returns a function that makes copies of a value, or nothing if the value cannot be copied. */
export function copierOf(root: unknown): (() => unknown) | undefined {
  const changeable = changeableIn(root);
  if (![...changeable].every(isCopyable)) return undefined;
  const toSet = new Map([...changeable].map((object) => [object, propertiesToSet(object, changeable)]));
  return () => {
    const copies = new Map<object, object>();
    const copyOf = (part: unknown): unknown => {
      if (!isObject(part) || !changeable.has(part)) return part;
      if (!copies.has(part)) copies.set(part, shellOf(part, copyOf));
      return copies.get(part);
    };
    const result = copyOf(root);
    // This is a queue, since inputs hold long chains and cycles.
    for (const [original, copy] of copies) {
      for (const [key, property] of toSet.get(original) ?? [])
        Object.defineProperty(copy, key, { ...property, value: copyOf(property.value) });
      if (original instanceof Map)
        for (const [key, part] of original) (copy as typeof original).set(copyOf(key), copyOf(part));
      if (original instanceof Set) for (const part of original) (copy as typeof original).add(copyOf(part));
      if (Object.isFrozen(original)) Object.freeze(copy);
      else if (Object.isSealed(original)) Object.seal(copy);
      else if (!Object.isExtensible(original)) Object.preventExtensions(copy);
    }
    return result;
  };
}
