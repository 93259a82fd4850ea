import { Failure } from '../agent/protocol.js';
import type { StageRun } from '../engine/stage-run.js';
import { HostedProcess } from '../hosts/process-host.js';
import type { CaseRun } from './case-run.js';

/**
 * Runs `use` with an unmeasured process of a stage, and leaves no note on the stage. A failure is returned, not thrown.
 */
export async function inSideProcess<T>(
  caseRun: CaseRun,
  stageRun: StageRun,
  use: (process: HostedProcess) => Promise<T>,
  core?: number,
): Promise<T | Failure> {
  const process = new HostedProcess({ ...caseRun }, { ...stageRun, warnings: [] }, core);
  try {
    const result = await use(process);
    await process.close().catch(() => {});
    return result;
  } catch (thrown) {
    if (thrown instanceof Failure) return thrown;
    throw thrown;
  } finally {
    await process.end();
  }
}
