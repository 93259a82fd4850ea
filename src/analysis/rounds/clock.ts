import { COARSE_CLOCK_STEP_MS } from '../../record/limits.js';
import type { Clock, Environment, Sample, StageEntry } from '../../record/schema.js';
import { geometricInterval, type Interval } from '../../statistics/intervals.js';
import { MOST_SLEEP_SHARE } from './turn.js';

/**
 * Above this share of CPU time on other threads, a stage works off its thread. On one core, an even split with one
 * other thread shows a half, and the compiler shows nothing.
 */
const MOST_HELPER_SHARE = 0.2;

/** Whether a stage waits or uses other threads in most of its processes. CPU time would misjudge such a stage. */
export function worksOffThread(samples: readonly Sample[]): boolean {
  const offThread = samples.filter(
    ({ sleptShare, helperShare, warm }) =>
      Number(sleptShare) > MOST_SLEEP_SHARE || (warm && Number(helperShare) > MOST_HELPER_SHARE),
  );
  return 2 * offThread.length > samples.length;
}

export function hasCoarseCpuClock(environment: Environment): boolean {
  return environment.settings.cpuClockStepMs > COARSE_CLOCK_STEP_MS;
}

/** The clock that a stage's time is read from. */
export function clockFor(
  stage: StageEntry,
  samples: readonly Sample[],
  environment: Environment,
  suiteClock?: Clock,
): Clock {
  // A command's CPU time cannot be read, and a coarse clock reads 0 for most turns. The samples tell a command, since a
  // stage may be one only at the ref.
  if (samples[0].cpuMs === null || hasCoarseCpuClock(environment)) return 'wall';
  return suiteClock ?? (stage.parallel || worksOffThread(samples) ? 'wall' : 'cpu');
}

export function timeOn(clock: Clock, sample: Sample): number {
  return clock === 'cpu' ? (sample.cpuMs ?? sample.wallMs) : sample.wallMs;
}

export function meanTimeOn(clock: Clock, samples: readonly Sample[], errorRate?: number): Interval {
  return geometricInterval(
    samples.map((sample) => timeOn(clock, sample)),
    errorRate,
  );
}
