import { bytesOf } from '../inputs/fingerprint.js';
import { platform } from '../platform.js';
import { isPlainObject } from './plain-object.js';

const DEEPEST = 100;
/** The number of objects compared so far. */
let visits = 0;

function isSame(actual: unknown, proven: unknown, matched: Map<object, unknown>, depth: number): boolean {
  if (typeof actual !== 'object' || actual === null) return Object.is(actual, proven);
  if (matched.get(actual) === proven && proven !== undefined) return true;
  if (depth > DEEPEST) return false;
  const visitsBefore = visits++;

  if (Array.isArray(actual)) {
    if (!Array.isArray(proven) || actual.length !== proven.length) return false;
    for (let index = 0; index < actual.length; index++) {
      if (!isSame(actual[index], proven[index], matched, depth + 1)) return false;
    }
  } else if (isPlainObject(actual)) {
    const keys = Object.keys(actual);
    if (!isPlainObject(proven) || keys.length !== Object.keys(proven).length) return false;
    if (Object.getOwnPropertySymbols(actual).length > 0) return false;
    for (const key of keys) {
      if (!Object.hasOwn(proven, key) || !isSame(actual[key], proven[key], matched, depth + 1)) return false;
    }
  } else {
    const isSameKind =
      platform.kinds.isTypedArray(actual) &&
      platform.kinds.isTypedArray(proven) &&
      actual.constructor === proven.constructor;
    return isSameKind && platform.haveSameBytes(bytesOf(actual) as Uint8Array, bytesOf(proven) as Uint8Array);
  }
  // Only larger objects are noted as matched. Noting a small one costs ten times as much as comparing it again.
  if (visits - visitsBefore > 1 || (Array.isArray(actual) && actual.length > DEEPEST))
    matched.set(actual, proven);
  return true;
}

/**
 * A quick test that runs after every call, and so makes little garbage. It knows only primitives, arrays and
 * plain objects: false means "cannot tell", as for an instance whose private fields might differ.
 */
export function isSamePlainData(actual: unknown, proven: unknown): boolean {
  if (typeof actual !== 'object') return Object.is(actual, proven);
  return isSame(actual, proven, new Map(), 0);
}
