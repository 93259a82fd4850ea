// Counts the bytes that some calls allocate: how much the used memory grows, plus what each collection frees.
// Importing this changes V8's flags, so no call is timed after it.
import { GCProfiler, getHeapStatistics, type HeapStatistics, setFlagsFromString } from 'node:v8';
import { sum } from '../../../../statistics/averages.js';
import type { Batch } from '../../timing/batch.js';
import type { TimingLoop } from '../../timing/timing-loop.js';
import { wallNowMs } from '../platform.js';

/** What some calls cost. */
export interface Reading {
  bytes: number;
  /** The part of `bytes` that lies outside the heap. */
  externalBytes: number;
  gcMs: number;
  wallMs: number;
  /** The meter's own allocations set a collection off, whose bytes cannot be told from the calls'. */
  isSpoiled: boolean;
}

/** The heap, and the buffers and strings that lie outside it. */
export function usedBytes(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

// Without this flag, dead buffers would be freed on another thread, after their collection has been reported.
setFlagsFromString('--no-concurrent-array-buffer-sweeping');

function usedBytesAt({ heapStatistics }: { heapStatistics: HeapStatistics }): number {
  return heapStatistics.usedHeapSize + heapStatistics.externalMemory;
}

export async function readMeter(loop: Pick<TimingLoop, 'timedBatch'>, batch: Batch): Promise<Reading> {
  const externalBefore = getHeapStatistics().external_memory;
  const atStart = usedBytes();
  const profiler = new GCProfiler();
  profiler.start();
  const start = wallNowMs();
  // Reading the used memory allocates too. Two readings in a row tell how much.
  const first = usedBytes();
  const before = usedBytes();
  const pending = loop.timedBatch(batch);
  if (pending) await pending;
  const after = usedBytes();
  const wallMs = wallNowMs() - start;
  const externalAfter = getHeapStatistics().external_memory;
  const collections = profiler.stop().statistics;
  const isSpoiled = first < atStart || before < first || usedBytes() < after;
  const freed = sum(collections.map(({ beforeGC, afterGC }) => usedBytesAt(beforeGC) - usedBytesAt(afterGC)));
  const freedOutside = sum(
    collections.map(
      ({ beforeGC, afterGC }) =>
        beforeGC.heapStatistics.externalMemory - afterGC.heapStatistics.externalMemory,
    ),
  );
  const externalBytes = externalAfter - externalBefore + freedOutside;
  const gcMs = sum(collections.map(({ cost }) => cost)) / 1000;
  return { bytes: after - before + freed - (before - first), externalBytes, gcMs, wallMs, isSpoiled };
}
