import { appendFileSync, statSync } from 'node:fs';
import type { RunRecord } from '../../record/schema.js';
import { markdownReport } from './markdown.js';

/** GitHub drops a step's whole summary if it is larger than this. */
const SUMMARY_BYTES = 2 ** 20;
const LEAST_USEFUL_BYTES = 500;

export function appendStepSummary(runs: readonly RunRecord[]): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (!file) return;
  const mostBytes = SUMMARY_BYTES - (statSync(file, { throwIfNoEntry: false })?.size ?? 0) - 1;
  if (mostBytes >= LEAST_USEFUL_BYTES) appendFileSync(file, `\n${markdownReport(runs, mostBytes)}`);
}
