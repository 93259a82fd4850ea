// Decides whether a stage allocates more than at the ref. The optimizer may remove an allocation in one process and
// not in the next, so a median alone is only a suspicion.

import type { OkResult } from '../../record/schema.js';
import { median } from '../../statistics/averages.js';
import { allocationsOf, exceeds } from '../allocation.js';

/**
 * One outlier is ignored for each this many processes on a side. If each process allocates more with a chance of one
 * half, equal sides are then told apart once in 8,000 gates.
 */
const PROCESSES_PER_OUTLIER = 10;

/**
 * How the median stands to the threshold. A median past it is `suspected` where the processes are too few to tell, a
 * `regression` where nearly all processes are past it too, and otherwise `unconfirmed`.
 */
export function judgeAllocation(result: OkResult, baseline: OkResult, percent: number) {
  const [own, atRef] = [result, baseline].map(({ samples }) => allocationsOf(samples));
  if (!exceeds(median(own), median(atRef), percent)) return 'within';
  const outliers = Math.floor(Math.min(own.length, atRef.length) / PROCESSES_PER_OUTLIER);
  if (outliers === 0) return 'suspected';
  return exceeds(own[outliers], atRef[atRef.length - 1 - outliers], percent) ? 'regression' : 'unconfirmed';
}
