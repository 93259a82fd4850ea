import type { Purpose } from './engine/budget.js';

/** How far a run has come. */
export interface Progress {
  suite: string;
  case: string;
  caseNumber: number;
  cases: number;
  /** `confirm` while a gate goes on with its open stages. With `count`, a round is one process under valgrind. */
  purpose: Purpose | 'confirm' | 'count';
  /** The rounds that have finished. After the first, `rounds` is an estimate of them all. */
  round: number;
  rounds?: number;
  secondsLeft: number;
}
