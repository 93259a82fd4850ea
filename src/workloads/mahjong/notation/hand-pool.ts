// The memory of parsed hands. A buffer of its own would cost a hand several times as long to make, and would scatter
// the counts of many hands over the heap. So hands share small buffers, as Node's `Buffer`s do.
import { type Hand, KINDS } from '../rules/tiles.js';
import { wordHandAt } from '../rules/word-hand.js';

/** A buffer takes about 500 ns to make, so 32 hands pay 16 ns each. One hand keeps at most 1,088 bytes alive. */
const HANDS_PER_BUFFER = 32;

/** A page has no such module, and an import would keep a bundler from taking this library. */
const threads = globalThis.process?.getBuiltinModule?.('node:worker_threads');

let buffer = new ArrayBuffer(0);
let usedBytes = 0;

function renewBuffer(): void {
  buffer = new ArrayBuffer(HANDS_PER_BUFFER * KINDS);
  usedBytes = 0;
  try {
    // A transfer of one hand's buffer would empty its neighbours too.
    threads?.markAsUntransferable(buffer);
  } catch {
    // Not every runtime implements the mark.
  }
}

/** A hand of no tiles, whose bytes no other hand will get. */
export function newPooledHand(): Hand {
  if (usedBytes >= buffer.byteLength) renewBuffer();
  usedBytes += KINDS;
  return wordHandAt(buffer, usedBytes - KINDS);
}
