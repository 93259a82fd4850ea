import type { CountedWindow, Sample } from '../../record/schema.js';
import type { Warning } from '../../record/warnings.js';
import type { Workplace } from '../../snapshot/paths.js';
import type { StageOutline } from '../../suite/outline.js';
import type { Counters } from '../../suite/types.js';
import { type CaseAddress, Failure, type FileUse } from '../agent/protocol.js';
import type { Runtime } from '../hosts/runtime/runtime.js';

/** A stage to be run, with the runtime that runs it and the file that it comes from. */
export interface StageSpec {
  stage: StageOutline;
  environment: string;
  stageFile: string;
  isAtRef?: boolean;
  /** Absent where the stage runs in the current folder. */
  workplace?: Workplace;
  runtime: Runtime;
  hasTypeScript: boolean;
}

/** One stage on one case, through all rounds. */
export interface StageRun extends StageSpec {
  /** In a gate: where its side takes the case from. */
  caseSource?: Partial<CaseAddress>;
  /** `files`, `functionCalls` and `isBatchTried` come from the stage's audit. */
  files?: FileUse;
  functionCalls?: number;
  isBatchTried?: boolean;
  command?: string[];
  skipReason?: string;
  failure?: Failure;
  /** The stage was seen to wait or to work on other threads, so it gets all cores. */
  isOffThread?: boolean;
  /** The stage was seen to write during its timed turns. */
  writes?: boolean;
  /** A stage of this case was seen to fail while it also ran in another lane. */
  needsOneLane?: boolean;
  samples: Sample[];
  windows?: CountedWindow[];
  /** The counters of the stage's first process. */
  counters?: Counters;
  /** One of its processes has looked for memory that grows. */
  isGrowthKnown?: boolean;
  /** The warnings that the samples do not show. A warning may be listed more than once. */
  warnings: Warning[];
  /** Its answers share memory, so single calls must check those that a batch overwrites. */
  reusesAnswers?: boolean;
  /** For each process of an adapted stage, the one value that it returned. */
  encodedAnswers?: (string | undefined)[];
}

/** A key that is equal for the two sides of a stage that is compared across commits. */
export function pairOf({ stage, runtime }: StageSpec): string {
  return JSON.stringify([stage.name, runtime.runtime.label]);
}

/** Whether a stage has neither been skipped nor failed. */
export function isActive(stageRun: StageRun): boolean {
  return stageRun.skipReason === undefined && !stageRun.failure;
}

/** Runs an action for some stages. If that fails they are out, and the others go on. */
export async function attempt(stageRuns: readonly StageRun[], action: () => Promise<unknown>): Promise<void> {
  if (!stageRuns.some(isActive)) return;
  try {
    await action();
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    for (const stageRun of stageRuns) {
      if (thrown.status === 'skipped') stageRun.skipReason ??= thrown.message;
      else stageRun.failure = thrown;
    }
  }
}
