// Whether a stage's answers share memory, as when it fills one buffer, or a few in turn. A later call of a batch may
// then overwrite an answer that has not been checked yet.
import { platform } from '../platform.js';

/** A walk over an answer stops after this many values. Reused memory lies near the top. */
const MOST_VALUES = 200;

/** The changeable objects near the top of an answer. Finding them runs none of the stage's code. */
function objectsIn(answer: unknown): object[] {
  const found = new Set([answer]);
  const objects: object[] = [];
  for (const value of found) {
    if (typeof value !== 'object' || value === null || platform.kinds.isProxy(value)) continue;
    if (!Object.isFrozen(value) || ArrayBuffer.isView(value)) objects.push(value);
    if (ArrayBuffer.isView(value) || found.size >= MOST_VALUES) continue;
    const keys = Array.isArray(value) ? [0, value.length - 1] : Object.keys(value).slice(0, MOST_VALUES);
    for (const key of keys) found.add(Object.getOwnPropertyDescriptor(value, key)?.value);
  }
  return objects;
}

/** Whether a batch's first answer has anything in common with a later one. */
export function reusesMemory([first, ...later]: readonly unknown[]): boolean {
  const objects = new Set(objectsIn(first));
  const views = [...objects].filter((object) => ArrayBuffer.isView(object));
  // Node cuts separate Buffers from one pool, so only views that overlap share memory.
  const overlap = (one: ArrayBufferView, other: ArrayBufferView) =>
    one.buffer === other.buffer &&
    one.byteOffset < other.byteOffset + other.byteLength &&
    other.byteOffset < one.byteOffset + one.byteLength;
  const isShared = (object: object) =>
    ArrayBuffer.isView(object) ? views.some((view) => overlap(view, object)) : objects.has(object);
  return objects.size > 0 && later.some((answer) => objectsIn(answer).some(isShared));
}
