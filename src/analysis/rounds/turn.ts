// A turn is a few dozen milliseconds in which one process makes calls. A process reports only turns.

/** Totals over the timed calls of a turn. */
export interface TurnTimes {
  /** Without what the compiler's threads took of the core. For a self-timed command, what the command reported. */
  wallMs: number;
  /** The CPU time of the process, but no more than the calls' wall time less `queuedMs`. */
  cpuMs: number;
  /** The time in which the calling thread was ready to run while others had the core. */
  queuedMs: number;
  /** The time in which the calling thread waited: for a timer, a file, another thread or another process. */
  sleptMs: number;
}

/** One turn, as its process saw it. */
export interface Turn extends TurnTimes {
  /** The CPU time of the threads that the stage has started. Without `/proc`, of all threads but the calling one. */
  helperMs: number;
  calls: number;
  /** The untimed calls: those that begin the turn, and those that begin its batches. */
  leadInCalls: number;
  /** The calls between two readings of the clock. After a lead-in call, half the batches have one more. */
  callsPerBatch: number;
  /** The process wrote to a file, a pipe or a socket. */
  hasWritten: boolean;
}

/** This keeps a batch's lists of inputs and answers under 128 kB, above which V8 uses its large-object space. */
export const MOST_CALLS_PER_BATCH = 16_000;

/**
 * A stage that sleeps for more than this share of its wall time is timed by the wall clock. Below this share, CPU time
 * has the smaller error.
 */
export const MOST_SLEEP_SHARE = 0.1;

/** The time of one call, without the waits for a core. */
export function callMsOf({
  cpuMs,
  wallMs,
  queuedMs,
  sleptMs,
  calls,
}: TurnTimes & Pick<Turn, 'calls'>): number {
  return Math.min(wallMs - queuedMs, cpuMs + sleptMs) / calls;
}

/** The time for which some threads ran, and for which they were ready to run while others had the core. */
export interface SchedulerTimes {
  ranMs: number;
  queuedMs: number;
}

/** What a stage's calls are: synchronous, asynchronous, or runs of another program. */
export type CallKind = 'sync' | 'async' | 'command';

/**
 * Takes the compiler's threads out of the calls' times. Calls wait for those threads at the compiler's locks, and for
 * the core where the process is pinned, so a rival that has all cores would otherwise read faster.
 */
export function withoutCompiler(times: TurnTimes, compiler: SchedulerTimes, kind: CallKind): TurnTimes {
  const { wallMs, queuedMs, sleptMs } = times;
  // A command may report its own time, and a call that awaits something may have given the runtime's threads a job.
  if (kind === 'command' || (kind === 'async' && sleptMs > MOST_SLEEP_SHARE * wallMs)) return times;
  const takenMs = Math.min(queuedMs, compiler.ranMs);
  return {
    ...times,
    wallMs: wallMs - takenMs,
    queuedMs: queuedMs - takenMs,
    // On a busy machine, the compiler may hold a lock while it waits for a core.
    sleptMs: kind === 'sync' ? Math.max(0, sleptMs - compiler.ranMs - compiler.queuedMs) : sleptMs,
  };
}
