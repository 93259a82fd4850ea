// Measures what an answer keeps alive: the memory that a full collection frees once some answers are let go.
import { setImmediate } from 'node:timers/promises';
import { GCProfiler, getHeapStatistics, setFlagsFromString } from 'node:v8';
import type { Reading } from '../../../../record/schema.js';
import type { Subject } from '../../subject.js';
import { collectGarbage } from './collect-garbage.js';

/**
 * Answers are held until they fill `bytes` or reach a limit, so that the figure is a mean of many. On Node 20 to 24,
 * the heap loses up to 48 bytes of V8's own with them.
 */
const HELD = { bytes: 2e6, mostAnswers: 4000, mostMs: 500 };

// Without these flags, a collection would free old bytecode too, and would free dead buffers only later.
setFlagsFromString('--no-flush-bytecode');
setFlagsFromString('--no-concurrent-array-buffer-sweeping');

/** The bytes outside the heap, once all garbage is gone. */
async function outsideBytes() {
  // What waits for the event loop, or for a finalizer, goes only in a second collection.
  for (let count = 0; count < 2; count++) {
    await setImmediate();
    collectGarbage();
  }
  return { external: getHeapStatistics().external_memory, buffers: process.memoryUsage().arrayBuffers };
}

/**
 * Lets the first `count` answers go, and returns the bytes by which the heap shrinks. The sizes are read as collections
 * end, since V8 later counts the room that it reserves for new objects as used. No JavaScript function or loop runs
 * between the readings, since V8 would put its compiled code on the heap.
 */
function release(answers: unknown[], count: number): number {
  const profiler = new GCProfiler();
  profiler.start();
  collectGarbage();
  answers.fill(undefined, 0, count);
  collectGarbage();
  // What a native object refers to goes one collection after that object.
  collectGarbage();
  const [held, , freed] = profiler.stop().statistics.slice(-3);
  return held.afterGC.heapStatistics.usedHeapSize - freed.afterGC.heapStatistics.usedHeapSize;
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
  const held = await outsideBytes();
  const heapBytes = release(answers, count);
  const freed = await outsideBytes();
  const lost = (field: keyof typeof held) => held[field] - freed[field];
  // Only Node's count has shared buffers, and only V8's has external strings and WebAssembly's memory.
  return (heapBytes + Math.max(lost('external'), lost('buffers'))) / (answers.length - 1);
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
