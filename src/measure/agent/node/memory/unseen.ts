// Finds memory that the meter cannot count: shared and resizable buffers, and what WebAssembly or native code takes
// from the system.
import { getHeapStatistics } from 'node:v8';

const SYSTEM_PAGE_BYTES = 4096;
/** The meter and the compiler touch a few new pages of their own. */
const STRAY_BYTES = 128 * 1024;

/** The accuracy that a count of bytes must have. */
const ACCURACY = 0.03;

/** The bytes that calls have asked of resizable buffers. No count of the engine's shows them until they are touched. */
let resizedBytes = 0;

for (const [type, method] of [
  [ArrayBuffer, 'resize'],
  [SharedArrayBuffer, 'grow'],
] as const) {
  const original = Reflect.get(type.prototype, method);
  Reflect.set(type.prototype, method, function (this: ArrayBuffer, length: number) {
    resizedBytes += Math.max(0, length - this.byteLength);
    return original.call(this, length);
  });
}
globalThis.SharedArrayBuffer = new Proxy(SharedArrayBuffer, {
  construct(Original, args, Subclass) {
    const buffer = Reflect.construct(Original, args, Subclass);
    if (buffer.growable) resizedBytes += buffer.byteLength;
    return buffer;
  },
});

function readWitnesses() {
  const bufferBytes = process.memoryUsage().arrayBuffers;
  const touchedBytes = SYSTEM_PAGE_BYTES * process.resourceUsage().minorPageFault;
  return { bufferBytes, touchedBytes, resizedBytes, externalBytes: getHeapStatistics().external_memory };
}

/** Starts to watch. The function that it returns says whether more memory was taken since than the bytes counted. */
export function watchForUnseen(): (countedBytes: number) => boolean {
  const before = readWitnesses();
  return (countedBytes) => {
    const after = readWitnesses();
    const grown = (field: keyof typeof before) => after[field] - before[field];
    // Node's count of buffers has the shared ones, and V8's has not.
    const sharedBytes = Math.min(grown('bufferBytes'), grown('bufferBytes') - grown('externalBytes'));
    return (
      Math.max(sharedBytes, grown('resizedBytes')) > Math.max(0, ACCURACY * countedBytes) ||
      grown('touchedBytes') > 2 * countedBytes + STRAY_BYTES
    );
  };
}
