// The package's functions `run`, `compare`, `history` and `report`. Each checks its options and calls an action.
import { measureJob } from '../actions/measure-job.js';
import type { OutputFolder } from '../actions/output-folder.js';
import { listRuns, withShownRuns } from '../actions/stored-runs.js';
import { historyJob } from '../actions/version-jobs.js';
import { statusOf } from '../analysis/status.js';
import type { GateRequest } from '../gate/gate.js';
import { ProcessOwner } from '../measure/hosts/process/process-owner.js';
import type { RunRecord } from '../record/schema.js';
import { configured } from './config.js';
import { type CheckedRunOptions, checked, SCHEMAS } from './options.js';
import type { RunResult } from './types.js';

async function conclude(runs: readonly RunRecord[], output?: OutputFolder): Promise<RunResult> {
  // The round trip drops undefined fields, so that the caller gets exactly what run.json holds.
  const record: RunRecord = JSON.parse(JSON.stringify(runs[runs.length - 1]));
  await output?.save(runs);
  if (output?.problem) throw Object.assign(new Error(output.problem), { record });
  return { record, passed: statusOf(record) === 'passed' };
}

function requestOf(options: CheckedRunOptions) {
  const { suites, cases, stages, runtimes, budget, precision, timeout, seed, slow, cached, metrics, out } =
    options;
  const settings = {
    budgetSeconds: budget,
    precisionPercent: precision,
    timeoutSeconds: timeout,
    seed,
    includeSlow: slow,
    isCached: cached,
    runtimes,
    metrics,
  };
  return { suites, filters: { case: cases, stage: stages }, settings, out };
}

async function concluded(
  signal: AbortSignal | undefined,
  job: (owner: ProcessOwner) => Promise<{ record: RunRecord; output?: OutputFolder }>,
): Promise<RunResult> {
  const owner = new ProcessOwner(signal ?? new AbortController().signal);
  const result = await job(owner)
    .then(({ record, output }) => conclude([record], output))
    .finally(() => owner.close());
  owner.signal.throwIfAborted();
  return result;
}

function measure(options: CheckedRunOptions, gate?: GateRequest): Promise<RunResult> {
  const { shard, profile, signal, onProgress } = options;
  return concluded(signal, (owner) =>
    measureJob(owner, { ...requestOf(options), shard, profile, gate }, { onProgress }),
  );
}

export function run(options: unknown): Promise<RunResult> {
  return measure(configured(SCHEMAS.run, options));
}

export function compare(ref: unknown, options: unknown): Promise<RunResult> {
  const { threshold, allocationThreshold, build, to, ...rest } = configured(SCHEMAS.compare, options);
  return measure(rest, { ref: checked('ref', SCHEMAS.ref, ref), threshold, allocationThreshold, build, to });
}

export function history(range: unknown, options: unknown): Promise<RunResult> {
  const { threshold, build, tags, ...rest } = configured(SCHEMAS.history, options);
  const request = { ...requestOf(rest), range: checked('range', SCHEMAS.ref, range), threshold, build, tags };
  return concluded(rest.signal, (owner) => historyJob(owner, request, () => {}));
}

export function report(records: unknown, options: unknown): Promise<RunResult> {
  const { out } = configured(SCHEMAS.report, options);
  return withShownRuns(listRuns(checked('records', SCHEMAS.records, records)), out, conclude);
}
