// Measures what an answer keeps alive: the memory that a full collection frees once some answers are let go.
import { setImmediate } from 'node:timers/promises';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import type { Reading } from '../../../../record/schema.js';
import type { Subject } from '../../subject.js';
import { collectGarbage } from './collect-garbage.js';

/**
 * Answers are held until they fill `bytes` or reach a limit. In one process of five, V8's figures for the same live
 * objects differ by up to 400 kB, which is 0.6% of `bytes`.
 */
const HELD = { bytes: 64e6, mostAnswers: 20_000, mostMs: 500 };

// Without these flags, a collection would free old bytecode too, and would free dead buffers only later.
setFlagsFromString('--no-flush-bytecode');
setFlagsFromString('--no-concurrent-array-buffer-sweeping');

async function liveBytes() {
  // What waits for the event loop, or for a finalizer, goes only in a second collection.
  for (let count = 0; count < 2; count++) {
    await setImmediate();
    collectGarbage();
  }
  const { used_heap_size: heap, external_memory: external } = getHeapStatistics();
  return { heap, external, buffers: process.memoryUsage().arrayBuffers };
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
