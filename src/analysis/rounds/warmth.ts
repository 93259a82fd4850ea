// The one rule of warm-up. A process is warm from its first turn that comes within 3% of its final speed, if that
// turn lies in the first half of its turns. A round is timed from the turn at which all its processes are warm.
import { median } from '../../statistics/averages.js';

/**
 * A turn within this factor of the final time is warm: 3%, the accuracy that a ratio is calibrated to. A noisier
 * machine makes the rule more lenient, never stricter.
 */
const NEAR_FINAL_SPEED = 1.03;
/**
 * The fewest turns that can show a warm process. V8 may run baseline code for two or three turns while it optimizes,
 * but a long call outlasts the optimizing.
 */
const FEWEST = { turns: 4, longTurns: 2, longCallMs: 500 };

/**
 * A turn that is this many times as fast as every late turn ran other code, since an optimizer can make code slower.
 * Our noisiest machine swung by a factor of 1.75.
 */
const OTHER_CODE = 2;

/** The time of a call in each turn of one process, in order. */
type Trace = readonly number[];

/** The index of a process's first warm turn. Undefined while it may still be getting faster. */
export function firstWarmTurn(trace: Trace): number | undefined {
  // The median of the last third, so that neither a collection nor one lucky turn counts.
  const late = trace.slice(-Math.ceil(trace.length / 3));
  const finalMs = median(late);
  if (trace.length < (finalMs >= FEWEST.longCallMs ? FEWEST.longTurns : FEWEST.turns)) return undefined;
  const lastOfOtherCode = trace.findLastIndex((ms) => OTHER_CODE * ms < Math.min(...late));
  const first = trace.findIndex((ms, turn) => turn > lastOfOtherCode && ms <= NEAR_FINAL_SPEED * finalMs);
  return first <= trace.length / 2 && first < trace.length - 1 ? first : undefined;
}

/** Which turns of a round count. */
export interface Warmth {
  /** The first timed turn, which is the same for all processes, so that they meet the same state of the machine. */
  timedFrom: number;
  isWarm: boolean[];
}

/** The timed turns of a round. A process that is not warm delays their start to the middle of the round, no further. */
export function warmthOf(traces: readonly Trace[]): Warmth {
  const firsts = traces.map(firstWarmTurn);
  return {
    timedFrom: Math.max(0, ...firsts.map((first, index) => first ?? traces[index].length >> 1)),
    isWarm: firsts.map((first) => first !== undefined),
  };
}

/** A stage is warm if most of its processes were. Its figures then leave out the other processes. */
export function isMostlyWarm(samples: readonly { warm: boolean }[]): boolean {
  return 2 * samples.filter(({ warm }) => warm).length > samples.length;
}
