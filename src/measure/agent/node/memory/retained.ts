// Measures what an answer keeps alive: the memory that a full collection frees once some answers are let go.
import { setImmediate } from 'node:timers/promises';
import { GCProfiler, getHeapStatistics, setFlagsFromString } from 'node:v8';
import type { Reading } from '../../../../record/schema.js';
import type { Subject } from '../../subject.js';
import { collectGarbage } from './collect-garbage.js';

/**
 * Answers are held until they fill `bytes` or reach a limit. Between two readings the heap changes by up to 16 kB
 * anyway, which is 0.2% of `bytes`, and under a byte for each of `mostAnswers`.
 */
const HELD = { bytes: 8e6, mostAnswers: 20_000, mostMs: 500 };

// Without these flags, a collection would free old bytecode too, and would free dead buffers only later.
setFlagsFromString('--no-flush-bytecode');
setFlagsFromString('--no-concurrent-array-buffer-sweeping');

/**
 * Collects all garbage, and returns the heap's size as the collection ends. A later reading can be too large by whole
 * pages: V8 counts the room that it reserves for the next objects as used.
 */
function collectedHeapBytes(): number {
  const profiler = new GCProfiler();
  profiler.start();
  collectGarbage();
  const { statistics } = profiler.stop();
  return statistics[statistics.length - 1].afterGC.heapStatistics.usedHeapSize;
}

async function liveBytes() {
  let heap = 0;
  // What waits for the event loop, or for a finalizer, goes only in a second collection.
  for (let count = 0; count < 2; count++) {
    await setImmediate();
    heap = collectedHeapBytes();
  }
  return { heap, external: getHeapStatistics().external_memory, buffers: process.memoryUsage().arrayBuffers };
}

async function answerOf({ loop, check }: Subject): Promise<unknown> {
  const batch = await loop.time(1);
  const [answer] = batch.answers;
  await check(batch);
  return answer;
}

/** The bytes that each of `count` answers keeps alive. Null where the stage returns nothing. */
async function bytesPerAnswer(subject: Subject, count: number): Promise<number | null> {
  // The last answer stays, since the stage or the check may still refer to it.
  const answers: unknown[] = [];
  while (answers.length <= count) answers.push(await answerOf(subject));
  await subject.loop.finishCall();
  if (answers.every((answer) => answer === undefined)) return null;
  const held = await liveBytes();
  answers.fill(undefined, 0, count);
  const freed = await liveBytes();
  const lost = (field: keyof typeof held) => held[field] - freed[field];
  // Only Node's count has shared buffers, and only V8's has external strings and WebAssembly's memory.
  return (lost('heap') + Math.max(lost('external'), lost('buffers'))) / (answers.length - 1);
}

export async function read(subject: Subject): Promise<Reading> {
  const { variants = 1 } = subject.testCase;
  const rough = await bytesPerAnswer(subject, variants);
  if (rough === null) return {};
  const wanted = Math.min(
    HELD.bytes / Math.max(1, rough),
    HELD.mostAnswers,
    HELD.mostMs / subject.turns.pace.costMs,
  );
  const count = variants * Math.ceil(wanted / variants);
  const bytes = rough * variants >= HELD.bytes ? rough : await bytesPerAnswer(subject, count);
  return { retainedBytes: Math.max(0, Math.round(Number(bytes))) };
}
