// Tells what a turn's calls waited for. Sleep and the stage's own threads make CPU time the wrong clock, while a busy
// machine and the compiler do not.
import {
  type CallKind,
  MOST_SLEEP_SHARE,
  type Turn,
  type TurnTimes,
  withoutCompiler,
} from '../../../analysis/rounds/turn.js';
import { platform } from '../platform.js';

/** The length of the control loop: several of a scheduler's time slices, which last up to 10 ms. */
const CONTROL_MS = 50;
/** The control and the turn meet the load by chance, so the turn may wait this many times as long. */
const CHANCE_FACTOR = 3;

/** The time that a loop which never sleeps waits for a core, per millisecond that it runs. */
function waitsOfControl(): number {
  const { cpuNowMs, wallNowMs } = platform;
  const [startCpuMs, startWallMs] = [cpuNowMs(), wallNowMs()];
  while (wallNowMs() - startWallMs < CONTROL_MS);
  const cpuMs = cpuNowMs() - startCpuMs;
  return Math.max(0, wallNowMs() - startWallMs - cpuMs) / Math.max(cpuMs, 1);
}

/**
 * Splits a turn's gap into sleep and waits for a core, by a control loop. It is for systems that do not count those
 * waits, such as macOS.
 */
function withContention(times: TurnTimes): TurnTimes {
  const { wallMs, cpuMs, sleptMs } = times;
  if (sleptMs <= MOST_SLEEP_SHARE * wallMs) return times;
  const queuedMs = Math.min(sleptMs, CHANCE_FACTOR * cpuMs * waitsOfControl());
  return { ...times, queuedMs, sleptMs: sleptMs - queuedMs };
}

function readThreads() {
  const [wallMs, allMs, own] = [platform.wallNowMs(), platform.cpuNowMs(), platform.threadTimes()];
  const runtime = platform.runtimeThreadTimes();
  // Without the system's count, the calling thread is taken to have run throughout.
  return {
    wallMs,
    allMs,
    ownMs: own?.ranMs ?? wallMs,
    runtimeMs: runtime.ranMs,
    runtimeQueuedMs: runtime.queuedMs,
    isCounted: !!own,
  };
}

/** Starts to watch the process's threads. The function that it returns completes the times of the calls since. */
export function watchThreads(): (times: TurnTimes, kind: CallKind) => TurnTimes & Pick<Turn, 'helperMs'> {
  const before = readThreads();
  return (times, kind) => {
    const after = readThreads();
    const spent = (field: Exclude<keyof typeof after, 'isCounted'>) => after[field] - before[field];
    const timedShare = Math.min(1, times.wallMs / spent('wallMs')) || 0;
    const helperMs = timedShare * Math.max(0, spent('allMs') - spent('ownMs') - spent('runtimeMs'));
    if (!after.isCounted) return { ...withContention(times), helperMs };
    const compiler = {
      ranMs: Math.max(0, spent('runtimeMs')),
      queuedMs: Math.max(0, spent('runtimeQueuedMs')),
    };
    return { ...withoutCompiler(times, compiler, kind), helperMs };
  };
}
