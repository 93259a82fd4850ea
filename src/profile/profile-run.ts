import { type CaseRun, closeCase, openCase } from '../measure/case/case-run.js';
import { stageSpecsOf } from '../measure/case/stage-specs.js';
import type { StageRun, StageSpec } from '../measure/engine/stage-run.js';
import type { Runtime } from '../measure/hosts/runtime/runtime.js';
import type { RunContext } from '../measure/run-context.js';
import { isOk } from '../record/lookup.js';
import type { NoProfile, OkResult, Profile, RunRecord } from '../record/schema.js';
import type { SuiteOutline } from '../suite/outline.js';
import { UsageError } from '../usage-error.js';
import { profileStages } from './profile-stages.js';

const BUDGET_EACH_MS = 1500;
/** A case with longer calls is avoided, since a profile takes at least five calls. */
const LONGEST_WANTED_CALL_MS = 500;

export function runtimeToProfile({ runtimes }: RunContext): Runtime {
  const node = runtimes.find(({ runtime }) => runtime.name === 'node');
  if (node) return node;
  throw new UsageError('Profiles need Node, and no --runtime is one.');
}

export function noProfileOf(
  { suite, address }: CaseRun,
  { stage, environment, failure }: StageRun,
): NoProfile {
  const message = failure?.message ?? 'it was skipped';
  return { suite: suite.name, case: address.caseName, stage: stage.name, environment, message };
}

function resultToProfile(
  record: RunRecord,
  suite: SuiteOutline,
  { stage, environment }: StageSpec,
): OkResult | undefined {
  const timed = record.results
    .filter(isOk)
    .filter((row) => row.suite === suite.name && row.stage === stage.name && row.environment === environment);
  const quickest = timed.toSorted((a, b) => a.solveMs.estimate - b.solveMs.estimate)[0];
  return timed.findLast(({ solveMs }) => solveMs.estimate < LONGEST_WANTED_CALL_MS) ?? quickest;
}

/** Profiles each stage that has a time, on the last case that it solves quickly, in a process that times nothing. */
export async function* profileRun(
  context: RunContext,
  suites: readonly SuiteOutline[],
  record: RunRecord,
  onStatus: (text: string) => void,
): AsyncGenerator<Profile | NoProfile> {
  const runtime = runtimeToProfile(context);
  for (const suite of suites) {
    for (const spec of stageSpecsOf(context.runtimes, suite)) {
      const result = resultToProfile(record, suite, spec);
      if (!result || spec.runtime !== runtime || spec.stage.timing !== 'in-process') continue;
      onStatus(`Profiling ${suite.name} / ${result.case} / ${result.stage}`);
      const caseRun = await openCase(context, suite, { name: result.case }, [spec]);
      const [profiled] = (await profileStages(caseRun, BUDGET_EACH_MS)).values();
      await closeCase(caseRun);
      yield profiled?.profile ?? noProfileOf(caseRun, caseRun.stageRuns[0]);
    }
  }
}
