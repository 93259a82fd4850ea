import { Round } from '../engine/round.js';
import { processHost } from '../hosts/process-host.js';
import type { CaseRun } from './case-run.js';
import { checkReusedAnswers } from './reused-answers.js';

/** A turn that is long enough to show faults that come from optimized code or from kept state. */
const WARM_CHECK = { leadInMs: 0, timedMs: 150 };
/** A stage with a longer first call is not called again. */
const LONGEST_REPEATED_CALL_MS = 1000;

/** Checks each stage's first answer, and those of a short spell of warm calls. */
export async function checkCase(caseRun: CaseRun): Promise<void> {
  const host = processHost(caseRun);
  await new Round(host, host.cores[0]).hold(async (round) => {
    await round.open(caseRun.stageRuns, true);
    await round.each(round.entrants, async ({ process, coldStart }) => {
      if (coldStart.firstCallMs < LONGEST_REPEATED_CALL_MS) await process.takeTurn(WARM_CHECK);
      await process.close();
    });
  });
  await checkReusedAnswers(caseRun);
}
