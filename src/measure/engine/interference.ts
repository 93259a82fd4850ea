import type { Failure } from '../agent/protocol.js';
import type { StageRun } from './stage-run.js';

/** The rounds on several lanes that follow a round alone. A failure that came from sharing would recur in these. */
const TRIAL_ROUNDS = 2;

/**
 * Tells a stage that is wrong from one that two lanes cannot run at once, as when it listens on a fixed port. A failure
 * beside other rounds is withdrawn, and the stage is tried alone. The stage is excused only if it then passes, and
 * either fails beside others again or is seen to write or to wait.
 */
export class Interference {
  /** Running on several lanes has been shown to cause failures. */
  isProven = false;
  /** Failures that are set aside until they are explained. */
  private readonly pending = new Map<StageRun, Failure>();
  private isTryingAlone = false;
  private trialRounds = 0;

  /** The next round must be held alone. */
  get needsOneLane(): boolean {
    return this.isProven || this.isTryingAlone;
  }

  /** More rounds are needed, whatever the budget. */
  get isUndecided(): boolean {
    return this.pending.size > 0 && this.trialRounds < TRIAL_ROUNDS;
  }

  /** Withdraws the failures of a round that had others beside it. Returns whether there were any. */
  suspect(failed: readonly StageRun[]): boolean {
    // A time-out would cost its whole time again.
    const suspects = failed.filter(({ failure }) => failure && failure.status !== 'timeout');
    const isRepeated = !this.isTryingAlone && suspects.some((stageRun) => this.pending.has(stageRun));
    for (const stageRun of suspects) {
      this.pending.set(stageRun, stageRun.failure as Failure);
      stageRun.failure = undefined;
    }
    this.isProven ||= isRepeated;
    if (suspects.length > 0) [this.isTryingAlone, this.trialRounds] = [true, 0];
    return suspects.length > 0;
  }

  /** Follows each round that counts. */
  afterRound(): void {
    for (const stageRun of this.pending.keys()) if (stageRun.failure) this.pending.delete(stageRun);
    if (!this.isTryingAlone) this.trialRounds++;
    this.isTryingAlone = false;
  }

  /** Follows the last round. A failure that nothing explains was the stage's own. */
  conclude(): void {
    for (const [stageRun, failure] of this.pending) {
      if (!this.isProven && !stageRun.writes && !stageRun.isOffThread) stageRun.failure ??= failure;
      else if (failure.status === 'wrong')
        stageRun.warnings.push({ code: 'disturbed', detail: failure.message });
    }
  }
}
