// V8's own profilers. No process that is timed loads this.

import type { HeapProfiler, Profiler } from 'node:inspector';
import { Session } from 'node:inspector/promises';
import { setFlagsFromString } from 'node:v8';
import type { Subject } from '../subject.js';
import { runAdaptedBatch, runBatch } from '../timing/batch.js';
import { TimingLoop } from '../timing/timing-loop.js';
import { collectGarbage } from './memory/collect-garbage.js';

const SAMPLING_MICROSECONDS = 400;
const SAMPLING_BYTES = 16 * 1024;
const CALLS_TO_BE_NOTICED = 200;

const session = new Session();
session.connect();

/** Keeps two frames from being inlined: the stage's, and the one above it by which its samples are found. */
export function keepStageApart(): void {
  setFlagsFromString('--allow-natives-syntax');
  new Function('f', '%NeverOptimizeFunction(f)')(TimingLoop.prototype.timedBatch);
  // A call site that has seen several functions inlines none.
  for (const solve of [() => 1, () => 2, () => 3, () => 4, () => 5]) {
    for (let call = 0; call < CALLS_TO_BE_NOTICED; call++)
      for (const run of [runBatch, runAdaptedBatch])
        run(solve, { inputs: [0, undefined], answers: [0, 0], counters: {}, firstVariant: 0 });
  }
}

export async function startTimeProfile(): Promise<void> {
  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: SAMPLING_MICROSECONDS });
  await session.post('Profiler.start');
  // The profiler does not know the code that V8 compiled earlier for a running loop, and charges it to the caller. A
  // collection drops the code, so V8 compiles it again.
  collectGarbage();
}

export async function stopTimeProfile(): Promise<Profiler.Profile> {
  return (await session.post('Profiler.stop')).profile;
}

export async function startAllocationProfile(): Promise<void> {
  // By default it would report only what is still alive.
  const options = {
    samplingInterval: SAMPLING_BYTES,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  };
  await session.post('HeapProfiler.startSampling', options);
}

export async function stopAllocationProfile(): Promise<HeapProfiler.SamplingHeapProfileNode> {
  return (await session.post('HeapProfiler.stopSampling')).profile.head;
}

/**
 * The buffer bytes of one call, which lie outside the heap where no profiler sees them. It is the largest of several
 * readings, since a collection during a call hides some bytes.
 */
export async function measureBuffers({ loop }: Subject, calls: number): Promise<{ bytesPerCall: number }> {
  let bytesPerCall = 0;
  for (let call = 0; call < calls; call++) {
    const batch = await loop.prepare(1);
    const before = process.memoryUsage().arrayBuffers;
    await loop.timedBatch(batch);
    bytesPerCall = Math.max(bytesPerCall, process.memoryUsage().arrayBuffers - before);
  }
  await loop.finishCall();
  return { bytesPerCall };
}
