import { platform } from '../platform.js';
import { isRenewable } from './strings.js';

/** What a walk over a value has found. */
export interface Fingerprint {
  hash: string;
  /** A rough size in memory. */
  bytes: number;
  /** Every object that the value reaches, numbered in the order found. */
  objects: Map<object, number>;
  hasText: boolean;
  hasFunction: boolean;
}

/** Objects past this many are not looked into, which keeps a walk to about a second. */
const MOST_OBJECTS = 1_000_000;

const OBJECT_BYTES = 32;
const SLOT_BYTES = 8;
const TEXT_CHUNK = 1 << 16;

export function bytesOf(value: object): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return platform.kinds.isAnyArrayBuffer(value) ? new Uint8Array(value) : undefined;
}

/** The state of a built-in object that keeps it out of its properties. */
export function hiddenState(value: object): unknown {
  if (platform.kinds.isDate(value) || platform.kinds.isBoxedPrimitive(value)) return value.valueOf();
  const isPrintable = platform.kinds.isRegExp(value) || platform.kinds.isNativeError(value);
  return isPrintable || value instanceof URL || value instanceof URLSearchParams ? String(value) : undefined;
}

function isListOfNumbers(value: object): value is number[] {
  return Array.isArray(value) && value.length > 64 && value.every((item) => typeof item === 'number');
}

function partsOf(value: object): Iterable<unknown> {
  if (Array.isArray(value) || platform.kinds.isSet(value)) return value;
  if (platform.kinds.isMap(value)) return [...value.keys(), ...value.values()];
  return [hiddenState(value), ...Object.keys(value), ...Object.values(value)];
}

/** Hashes any value. It walks a queue, since inputs hold long chains and cycles. */
export function fingerprint(root: unknown): Fingerprint {
  const hash = platform.sha256();
  const objects = new Map<object, number>();
  let text = '';
  let bytes = 0;
  let hasText = false;
  let hasFunction = false;

  function flush(): void {
    hash.update(text);
    text = '';
  }

  function add(value: unknown): void {
    bytes += SLOT_BYTES;
    if (typeof value === 'object' && value !== null) {
      if (objects.size < MOST_OBJECTS && !objects.has(value)) objects.set(value, objects.size);
      text += `#${objects.size < MOST_OBJECTS ? objects.get(value) : ''},`;
    } else {
      hasText ||= isRenewable(value);
      hasFunction ||= typeof value === 'function';
      // Bun and the TypeScript compilers each rewrite a function's source in their own way.
      const written = typeof value === 'function' ? value.name : String(value);
      if (typeof value === 'string') bytes += value.length;
      text += `${typeof value}${written.length}:${written}`;
    }
    if (text.length > TEXT_CHUNK) flush();
  }

  add(root);
  for (const object of objects.keys()) {
    bytes += OBJECT_BYTES;
    text += Object.prototype.toString.call(object);
    const raw = bytesOf(isListOfNumbers(object) ? new Float64Array(object) : object);
    if (raw) {
      text += `${raw.length}:`;
      flush();
      hash.update(raw);
      bytes += raw.length;
    } else {
      for (const part of partsOf(object)) add(part);
    }
  }
  flush();
  return { hash: hash.digest('hex').slice(0, 32), bytes, objects, hasText, hasFunction };
}
