// The words for what a stage allocates. Each string is empty where the allocation is not known.
import { hasAllocationChanged } from '../../../analysis/allocation.js';
import { hasRegressedIn } from '../../../analysis/gate/decision.js';
import type { OkResult } from '../../../record/schema.js';
import { formatBytes, formatChange, formatShare } from '../../format.js';
import type { ComparisonView } from '../case-view.js';
import type { Line } from '../table.js';

export function bytesFigure({ allocatedBytes }: OkResult): string {
  return allocatedBytes === null ? '' : formatBytes(allocatedBytes);
}

export function gcFigure({ gcShare }: OkResult): string {
  return gcShare === null ? '' : formatShare(gcShare);
}

/** "8.05 kB → 15.2 kB" for a baseline and a stage. One figure stands for both where they read the same. */
export function bytesAcross(sides: readonly OkResult[]): string {
  const figures = sides.map(bytesFigure);
  return figures.every(Boolean) ? [...new Set(figures)].join(' → ') : '';
}

/** As `bytesAcross`, and with the percentage that a gate judges: "8.05 kB → 15.2 kB (+89%)". */
export function bytesChange(sides: readonly OkResult[]): string {
  const [before, after] = sides.map(({ allocatedBytes }) => allocatedBytes);
  const text = bytesAcross(sides);
  const isWorthSaying =
    before && after && text.includes('→') && (hasAllocationChanged(sides) || before >= 1000);
  return isWorthSaying ? `${text} (${formatChange(before / after)})` : text;
}

/** "allocates 8.05 kB", for a figure that has no column title above it. */
export function allocates(figure: string): string {
  return figure && `allocates ${figure}`;
}

/** Whether the second of two results allocates notably more than the first. */
export function allocatesMore(sides: readonly OkResult[]): boolean {
  return hasAllocationChanged(sides) && Number(sides[1].allocatedBytes) > Number(sides[0].allocatedBytes);
}

/** The allocation of both sides of a comparison, as a remark beside its change in time. */
export function allocationRemark(comparison: ComparisonView): Line {
  const { sides } = comparison;
  if (comparison.kind !== 'commit') return { text: allocates(bytesAcross(sides)), tone: 'quiet' };
  const tone = hasRegressedIn('allocation', comparison) ? 'bad' : allocatesMore(sides) ? 'doubt' : 'quiet';
  return { text: allocates(bytesChange(sides)), tone };
}
