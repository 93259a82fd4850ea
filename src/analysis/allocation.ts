// What a stage allocates per call, and whether that differs from what another does.
import type { OkResult, Sample } from '../record/schema.js';

/** Up to this many bytes per call count as none: the engine boxes a number or two as it likes. */
export const FLOOR_BYTES = 32;
/** V8's objects come in steps of this size, so a smaller difference is noise. */
const LEAST_DIFFERENCE_BYTES = 8;
const NOTABLE_PERCENT = 5;

/** The bytes per call of each process that measured them, in ascending order. */
export function allocationsOf(samples: readonly Sample[] = []): number[] {
  return samples.flatMap(({ allocatedBytes }) => allocatedBytes ?? []).sort((a, b) => a - b);
}

/** A stage's bytes over its baseline's. Null where either is unknown, or only the baseline allocates nothing. */
export function allocationRatioOf({ allocatedBytes: own }: OkResult, { allocatedBytes: base }: OkResult) {
  if (own === null || base === null) return null;
  return own === base ? 1 : base === 0 ? null : own / base;
}

/** Whether `bytes` is over `baseBytes` by more than this many percent, and by enough to matter. */
export function exceeds(bytes: number, baseBytes: number, percent: number): boolean {
  return (
    bytes > Math.max(FLOOR_BYTES, baseBytes * (1 + percent / 100)) &&
    bytes - baseBytes >= LEAST_DIFFERENCE_BYTES
  );
}

/** Whether two results' allocations differ, either way, by enough to be pointed out. */
export function hasAllocationChanged(sides: readonly OkResult[]): boolean {
  const [a, b] = sides.map(({ allocatedBytes }) => allocatedBytes ?? Number.NaN);
  return exceeds(a, b, NOTABLE_PERCENT) || exceeds(b, a, NOTABLE_PERCENT);
}
