// Measures what a warm call allocates, after a process's timed turns. meter.ts reads the bytes, and this file subtracts
// the part that the harness or the engine caused.

import { groupBy } from '../../../../group-by.js';
import type { Reading as MetricReading } from '../../../../record/schema.js';
import { median, sum } from '../../../../statistics/averages.js';
import type { Subject } from '../../subject.js';
import { type Batch, runBatch } from '../../timing/batch.js';
import { wallNowMs } from '../platform.js';
import { collectGarbage } from './collect-garbage.js';
import { type Reading, readMeter } from './meter.js';
import { usedShareOfPages } from './page-ends.js';
import { watchForUnseen } from './unseen.js';

/** The harness keeps each answer, and V8 needs an object of this size to keep a number that is no small integer. */
const BOXED_NUMBER_BYTES = 16;
/** Enough empty readings for V8 to compile the meter, which allocates. */
const EMPTY_READINGS = 30;
/** The most that compiling allocates during the readings. */
const MOST_COMPILER_BYTES = 256 * 1024;
/**
 * A stage that allocates this fast soon causes a collection. Reading goes on until then, for `mostMs` at most, and the
 * collector's share of time is not reported without one.
 */
const FAST = { bytesPerMs: 512 * 1024, mostMs: 40 };

/** Bytes hardly vary, so reading lasts only `ms`, and enough `batches` for a median unless those exceed `mostMs`. */
const EFFORT = { ms: 10, batches: 3, mostMs: 100 };

const RESOLVED = Promise.resolve(0);

/** The reading of one batch. */
interface BatchReading extends Reading {
  calls: number;
  firstVariant: number;
  /** The calls took memory that the meter cannot count. */
  isIncomplete: boolean;
}

function batchOf(calls: number): Batch {
  return { inputs: Array(calls).fill(0), answers: Array(calls).fill(0), counters: {}, firstVariant: 0 };
}

function boxedBytes({ answers }: Batch): number {
  const isBoxed = (answer: unknown) => typeof answer === 'number' && !Object.is(answer, answer | 0);
  return BOXED_NUMBER_BYTES * answers.filter(isBoxed).length;
}

/** Reads some batches, and tries once more if every reading was spoiled. */
async function readBatches(
  subject: Subject,
  calls: number,
  batches: number,
  isRepeat = false,
): Promise<BatchReading[]> {
  const { loop, check } = subject;
  const readings: BatchReading[] = [];
  while (readings.length < batches) {
    const batch = await loop.prepare(calls);
    const hasTakenMore = watchForUnseen();
    const reading = await readMeter(loop, batch);
    const isIncomplete = hasTakenMore(reading.bytes);
    const { firstVariant } = batch;
    readings.push({
      ...reading,
      bytes: reading.bytes - boxedBytes(batch),
      calls,
      firstVariant,
      isIncomplete,
    });
    await check(batch);
  }
  const valid = readings.filter(({ isSpoiled }) => !isSpoiled);
  return valid.length > 0 ? valid : isRepeat ? readings : readBatches(subject, calls, batches, true);
}

/** The bytes of each batch, grouped by the inputs that it had. */
function bytesByInputs(readings: readonly BatchReading[]): number[][] {
  return groupBy(readings, ({ firstVariant }) => String(firstVariant)).map((group) =>
    group.map(({ bytes }) => bytes),
  );
}

/**
 * The bytes per call. Medians leave out the compiler's allocations. Where they would leave out more than the compiler
 * can explain, the stage allocates in bursts, so all bytes count.
 */
function bytesPerCall(readings: readonly BatchReading[]): number {
  const all = sum(readings.map(({ bytes }) => bytes));
  const usual = sum(bytesByInputs(readings).map((bytes) => median(bytes) * bytes.length));
  return (all - usual > MOST_COMPILER_BYTES ? all : usual) / sum(readings.map(({ calls }) => calls));
}

/** What the harness allocates per call in order to await a stage's promises. */
async function awaitingBytes(calls: number): Promise<number> {
  const solve = () => RESOLVED;
  const loop = { timedBatch: (batch: Batch) => runBatch(solve, batch) };
  const bytes: number[] = [];
  while (bytes.length < 5) bytes.push((await readMeter(loop, batchOf(calls))).bytes);
  return median(bytes) / calls;
}

export async function read(subject: Subject): Promise<MetricReading> {
  const { loop, turns, testCase } = subject;
  // The meter sees whole calls, but a stage with its own stopwatch is timed on a part of each.
  if (subject.solver.takeStopwatch) return {};
  // This settles the buffers that earlier collections left to another thread.
  collectGarbage({ type: 'minor' });
  for (let count = 0; count < EMPTY_READINGS; count++) await readMeter(loop, batchOf(0));

  // Every variant counts equally often.
  const { variants = 1 } = testCase;
  const calls = turns.callsPerBatch < variants ? 1 : turns.callsPerBatch - (turns.callsPerBatch % variants);
  const readings: BatchReading[] = [];
  const total = (field: 'bytes' | 'externalBytes' | 'calls' | 'gcMs' | 'wallMs') =>
    sum(readings.map((reading) => reading[field]));
  const startMs = wallNowMs();
  const isWithin = (ms: number) => wallNowMs() < startMs + ms;
  const awaitsCollection = () => total('gcMs') === 0 && total('bytes') > FAST.bytesPerMs * total('wallMs');
  do readings.push(...(await readBatches(subject, calls, calls < variants ? variants : 1)));
  while (
    isWithin(EFFORT.ms) ||
    (readings.length < EFFORT.batches && total('wallMs') < EFFORT.mostMs) ||
    (awaitsCollection() && isWithin(FAST.mostMs))
  );
  let bytes = bytesPerCall(readings);
  if (2 * readings.filter(({ isIncomplete }) => isIncomplete).length > readings.length) return {};
  const heapBytes = bytes - total('externalBytes') / total('calls');
  bytes -= heapBytes * (1 - (await usedShareOfPages(subject, Math.max(calls, variants), heapBytes)));
  await loop.finishCall();
  if (loop.isAsync) bytes -= await awaitingBytes(readings[0].calls);
  return {
    allocatedBytes: Math.max(0, Math.round(bytes)),
    ...(!awaitsCollection() && { gcShare: Math.min(1, total('gcMs') / total('wallMs')) }),
  };
}
