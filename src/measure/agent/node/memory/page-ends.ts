// V8 counts the end of a page as used when an object does not fit there. For objects of 10 to 128 kB that is up to a
// third of each page. V8's sampling profiler gives the objects' own sizes.
import type { HeapProfiler } from 'node:inspector';
import { Session } from 'node:inspector/promises';
import { sum } from '../../../../statistics/averages.js';
import type { Subject } from '../../subject.js';

/** A smaller object leaves under 2% of a page of 256 kB unused. */
const LARGE_OBJECT_BYTES = 4096;
/** With a smaller share of the bytes in large objects, the meter is more accurate than the samples. */
const LEAST_SHARE = 0.05;
/** The sum of this many samples is within 2%, and exact for objects that are larger than the interval. */
const SAMPLES = 3000;

/** The profile with its samples, which Node's types lack. */
type Profile = HeapProfiler.SamplingHeapProfile & { samples: { size: number }[] };

/** The share of the meter's heap bytes that objects have taken. It is 1 unless calls make large ones. */
export async function usedShareOfPages(
  subject: Subject,
  calls: number,
  heapBytesPerCall: number,
): Promise<number> {
  if (heapBytesPerCall < LARGE_OBJECT_BYTES) return 1;
  const { loop, check } = subject;
  const session = new Session();
  session.connect();
  const options = {
    samplingInterval: Math.ceil((heapBytesPerCall * calls) / SAMPLES),
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  };
  const batch = await loop.prepare(calls);
  await session.post('HeapProfiler.startSampling', options);
  await loop.timedBatch(batch);
  const { profile } = await session.post('HeapProfiler.stopSampling');
  await check(batch);

  // A sample's size stands for the objects that were missed too, so it is up to one interval more than its object's.
  const sizes = (profile as Profile).samples.map(({ size }) => size);
  const inLarge = sum(sizes.filter((size) => size >= LARGE_OBJECT_BYTES + options.samplingInterval));
  return inLarge < LEAST_SHARE * sum(sizes) ? 1 : Math.min(1, sum(sizes) / calls / heapBytesPerCall);
}
