// Whether two values have anything in common, so that a change to one would show in the other.
import { platform } from '../platform.js';
import { bytesOf, type Fingerprint } from './fingerprint.js';

/** The bytes of a buffer that a value's views span. */
interface Span {
  from: number;
  to: number;
}

/** The span that a value uses of each buffer. Node cuts small Buffers from one pool, so only overlaps are shared. */
function spansOf({ objects }: Fingerprint): Map<ArrayBufferLike, Span> {
  const spans = new Map<ArrayBufferLike, Span>();
  for (const object of objects.keys()) {
    const bytes = bytesOf(object);
    if (!bytes?.length) continue;
    const [from, to] = [bytes.byteOffset, bytes.byteOffset + bytes.length];
    const known = spans.get(bytes.buffer) ?? { from, to };
    spans.set(bytes.buffer, { from: Math.min(from, known.from), to: Math.max(to, known.to) });
  }
  return spans;
}

/** The buffers behind a value's views. A copy of a view takes the whole of its buffer. */
export function buffersOf(value: Fingerprint): ArrayBufferLike[] {
  return [...spansOf(value).keys()];
}

export function hasSharedArrayBuffer(value: Fingerprint): boolean {
  return buffersOf(value).some((buffer) => platform.kinds.isSharedArrayBuffer(buffer));
}

export function shareMemory(one: Fingerprint, other: Fingerprint): boolean {
  for (const object of one.objects.keys()) if (other.objects.has(object)) return true;
  const spans = spansOf(other);
  return [...spansOf(one)].some(([buffer, { from, to }]) => {
    const span = spans.get(buffer);
    return span !== undefined && from < span.to && span.from < to;
  });
}

/** Matches the use of a private field: native, compiled by TypeScript, Babel or esbuild, or kept in a WeakMap. */
const USES_PRIVATE_FIELD = /\.\s*#[\w$]|_(?:classPrivateField|private)Get|\.get\(this\)/;

/** Whether an object's class declares private fields, which neither a copy nor a fingerprint sees. */
export function hasPrivateFields(object: object): boolean {
  for (let type = Object.getPrototypeOf(object); type; type = Object.getPrototypeOf(type)) {
    const { constructor: made } = type;
    if (typeof made === 'function' && USES_PRIVATE_FIELD.test(Function.prototype.toString.call(made)))
      return true;
  }
  return false;
}
