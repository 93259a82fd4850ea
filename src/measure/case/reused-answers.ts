import { Failure } from '../agent/protocol.js';
import { isActive } from '../engine/stage-run.js';
import { preparationLimit } from '../settings.js';
import type { CaseRun } from './case-run.js';
import { inSideProcess } from './side-process.js';

/** The CPU time allowed for the single calls, which holds about 100,000 short ones. */
const SINGLE_CALLS_MS = 500;

/** Calls a stage again, one call at a time, where its batches overwrote answers before they were checked. */
export async function checkReusedAnswers(caseRun: CaseRun): Promise<void> {
  const limit = preparationLimit('a call', caseRun.context.settings);
  for (const stageRun of caseRun.stageRuns.filter(isActive)) {
    if (!stageRun.stage.checked || !stageRun.reusesAnswers) continue;
    const made = stageRun.samples.map(({ calls, warmUpCalls }) => calls + warmUpCalls);
    // Lead-ins can about double the timed calls. `check` has no samples, and gets all the time.
    const calls = made.length > 0 ? 2 * Math.max(...made) : Number.MAX_SAFE_INTEGER;
    const outcome = await inSideProcess(caseRun, stageRun, async (process) => {
      await process.open();
      await process.callFirst();
      await process.agent.request('checkSingleCalls', { calls, ms: SINGLE_CALLS_MS }, limit);
    });
    if (outcome instanceof Failure && outcome.status === 'wrong') stageRun.failure = outcome;
  }
}
