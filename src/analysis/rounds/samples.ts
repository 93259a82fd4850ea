// Turns the raw turns of a round into one sample per process.
import type { Sample } from '../../record/schema.js';
import { sum } from '../../statistics/averages.js';
import { callMsOf, type Turn, type TurnTimes } from './turn.js';
import { type Warmth, warmthOf } from './warmth.js';

/** A floor on times, below what any clock reads, which keeps every ratio finite. */
const LEAST_MS = 1e-7;

/** What one process has reported in a round. All processes of a round take the same number of turns. */
export interface ProcessTurns {
  turns: readonly Turn[];
  /** A command starts afresh for each call, so it has no warm-up, and its CPU time cannot be read. */
  isCommand: boolean;
}

/** The part of a sample that its turns give. */
type TimedSample = Omit<Sample, 'round' | 'setupMs' | 'firstCallMs' | 'peakMemoryMb' | 'pinned'>;

export function total(turns: readonly Turn[], field: keyof TurnTimes | 'calls' | 'leadInCalls'): number {
  return sum(turns.map((turn) => turn[field]));
}

/** The time of a call in each turn. Four digits are finer than the turns' noise, and keep the record small. */
function traceOf(turns: readonly Turn[]): number[] {
  return turns.map((turn) => Number(callMsOf(turn).toPrecision(4)));
}

export function warmthOfRound(processes: readonly ProcessTurns[]): Warmth {
  const functions = processes.filter(({ isCommand }) => !isCommand);
  const { timedFrom, isWarm } = warmthOf(functions.map(({ turns }) => traceOf(turns)));
  return { timedFrom, isWarm: processes.map((process) => isWarm[functions.indexOf(process)] ?? true) };
}

/**
 * The share of CPU time on other threads. It is the turns' lower quartile, which leaves out the compiler's bursts where
 * its threads are counted too.
 */
function helperShareOf(turns: readonly Turn[]): number {
  const shares = turns.map(({ helperMs, cpuMs }) => helperMs && helperMs / (helperMs + cpuMs));
  return shares.sort((a, b) => a - b)[(shares.length - 1) >> 2];
}

/** Each time is a mean over all timed calls. A median would hide a collection, or a slowdown of every tenth call. */
export function samplesOfRound(processes: readonly ProcessTurns[]): TimedSample[] {
  const { timedFrom, isWarm } = warmthOfRound(processes);
  return processes.map(({ turns, isCommand }, index) => {
    const [earlier, timed] = [turns.slice(0, timedFrom), turns.slice(timedFrom)];
    const calls = total(timed, 'calls');
    const perCall = (field: keyof TurnTimes) => total(timed, field) / calls;
    const wallMs = Math.max(LEAST_MS, perCall('wallMs'));
    return {
      calls,
      callsPerBatch: timed[0].callsPerBatch,
      warmUpCalls: total(earlier, 'calls') + total(earlier, 'leadInCalls'),
      wallMs,
      cpuMs: isCommand ? null : Math.max(LEAST_MS, perCall('cpuMs')),
      queuedMs: isCommand ? null : perCall('queuedMs'),
      sleptShare: isCommand ? null : perCall('sleptMs') / wallMs,
      helperShare: isCommand ? null : helperShareOf(timed),
      warm: isWarm[index],
      turnsMs: isCommand ? [] : traceOf(turns),
      timedFrom,
    };
  });
}
