// Made-up systems, whose clocks move only when they are read.
import { expect, it } from 'vitest';
import { usePlatform } from '../platform.js';
import { watchThreads } from './threads.js';

/** The times of a turn of 100 ms, on a system without /proc that gives a running thread `coreShare` of its core. */
function turnOf({ cpuMs, coreShare }) {
  let nowMs = 0;
  usePlatform({
    wallNowMs: () => ++nowMs,
    cpuNowMs: () => nowMs * coreShare,
    threadTimes: () => undefined,
    runtimeThreadTimes: () => ({ ranMs: 0, queuedMs: 0 }),
  });
  return watchThreads()({ wallMs: 100, cpuMs, queuedMs: 0, sleptMs: 100 - cpuMs }, 'sync');
}

it('does not take a busy machine for a stage that waits', () => {
  expect(turnOf({ cpuMs: 40, coreShare: 0.5 })).toMatchObject({ sleptMs: 0, queuedMs: 60 });
});

it('finds a stage that waits, on an idle machine and on a busy one', () => {
  expect(turnOf({ cpuMs: 40, coreShare: 1 }).sleptMs).toBeGreaterThan(55);
  expect(turnOf({ cpuMs: 2, coreShare: 0.5 }).sleptMs).toBeGreaterThan(90);
});

it.each([
  ['the compiler has had the core', 'sync', { queuedMs: 30 }, 100],
  ['another program has had the core too', 'sync', { queuedMs: 80 }, 150],
  ['the compiler has run on another core', 'sync', { queuedMs: 0 }, 100],
  ['the calls return promises, but never wait', 'async', { queuedMs: 30 }, 100],
  ["the calls may have waited for the runtime's threads", 'async', { queuedMs: 30, sleptMs: 50 }, 180],
  ['a command reports its own time', 'command', { queuedMs: 30 }, 130],
])('gives the wall time of 100 ms of work where %s', (_, kind, { queuedMs, sleptMs = 0 }, wallMs) => {
  let readings = 0;
  usePlatform({
    wallNowMs: () => 200 * readings,
    cpuNowMs: () => 130 * readings,
    threadTimes: () => ({ ranMs: 100 * readings }),
    runtimeThreadTimes: () => ({ ranMs: 30 * readings++, queuedMs: 0 }),
  });
  const turn = watchThreads()({ wallMs: 100 + queuedMs + sleptMs, cpuMs: 100, queuedMs, sleptMs }, kind);
  expect(turn).toMatchObject({ wallMs, cpuMs: 100 });
});

it('does not take a wait for the lock of a compiler that has no core for a stage that waits', () => {
  let readings = 0;
  usePlatform({
    wallNowMs: () => 200 * readings,
    cpuNowMs: () => 110 * readings,
    threadTimes: () => ({ ranMs: 100 * readings }),
    runtimeThreadTimes: () => ({ ranMs: 10 * readings, queuedMs: 90 * readings++ }),
  });
  expect(watchThreads()({ wallMs: 200, cpuMs: 100, queuedMs: 40, sleptMs: 60 }, 'sync').sleptMs).toBe(0);
});
