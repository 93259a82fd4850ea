import type { HotFunction } from '../record/schema.js';
import { type CallNode, rounded, sumsByFrame, totalOf } from './call-tree.js';

/** A function with less of both the time and the bytes is left out. */
const LEAST_SHARE = 0.002;

/** A profile's functions, the most self time first. */
export function hotFunctionsOf(
  time: CallNode,
  allocations: CallNode,
  allocatingCalls: number,
): HotFunction[] {
  const [samples, bytes] = [sumsByFrame(time), sumsByFrame(allocations)];
  const [allSamples, allBytes] = [totalOf(time), totalOf(allocations)];
  return [...new Set([...samples.keys(), ...bytes.keys()])]
    .map((frame) => ({
      ...frame,
      selfShare: rounded((samples.get(frame)?.self ?? 0) / allSamples),
      totalShare: rounded((samples.get(frame)?.total ?? 0) / allSamples),
      bytesPerCall: Math.round((bytes.get(frame)?.self ?? 0) / allocatingCalls),
    }))
    .filter(
      ({ totalShare, bytesPerCall }) =>
        totalShare >= LEAST_SHARE || bytesPerCall > (LEAST_SHARE * allBytes) / allocatingCalls,
    )
    .sort((a, b) => b.selfShare - a.selfShare || b.totalShare - a.totalShare);
}
