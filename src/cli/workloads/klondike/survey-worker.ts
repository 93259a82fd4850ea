// A survey's worker thread. It solves the next deal that no other thread has taken, until none is left.

import { parentPort, workerData } from 'node:worker_threads';
import { deal } from '../../../workloads/klondike/notation/deal.js';
import type { Verdict } from '../../../workloads/klondike/rules/answer.js';
import type { Rules } from '../../../workloads/klondike/rules/position.js';
import { solve } from '../../../workloads/klondike/solver/solve.js';

/** The range of deals that a survey's threads share, and how to solve them. */
export interface SurveyJob {
  first: number;
  deals: number;
  rules: Partial<Rules>;
  maxNodes: number;
  /** A counter in shared memory: how many deals have been taken. */
  taken: BigUint64Array;
}

/** The verdict on one deal, as a thread reports it. */
export interface DealResult {
  number: number;
  verdict: Verdict;
}

const { first, deals, rules, maxNodes, taken } = workerData as SurveyJob;
const takeIndex = () => Number(Atomics.add(taken, 0, 1n));

for (let index = takeIndex(); index < deals; index = takeIndex()) {
  const { verdict } = solve(deal(first + index, rules), { maxNodes, moves: false });
  parentPort?.postMessage({ number: first + index, verdict } satisfies DealResult);
}
