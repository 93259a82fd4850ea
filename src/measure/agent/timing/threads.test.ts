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
    runtimeThreadsMs: () => 0,
  });
  return watchThreads()({ wallMs: 100, cpuMs, queuedMs: 0, sleptMs: 100 - cpuMs }, true);
}

it('does not take a busy machine for a stage that waits', () => {
  expect(turnOf({ cpuMs: 40, coreShare: 0.5 })).toMatchObject({ sleptMs: 0, queuedMs: 60 });
});

it('finds a stage that waits, on an idle machine and on a busy one', () => {
  expect(turnOf({ cpuMs: 40, coreShare: 1 }).sleptMs).toBeGreaterThan(55);
  expect(turnOf({ cpuMs: 2, coreShare: 0.5 }).sleptMs).toBeGreaterThan(90);
});

it.each([
  ['the compiler has had the core', { compilerMs: 30, queuedMs: 30 }, 100],
  ['another program has had it too', { compilerMs: 30, queuedMs: 80 }, 150],
  ['the compiler has run on another core', { compilerMs: 30, queuedMs: 0 }, 100],
  ['the call is asynchronous or a command', { compilerMs: 30, queuedMs: 30, isPlainCall: false }, 130],
])(
  'gives the wall time of 100 ms of work where %s',
  (_, { compilerMs, queuedMs, isPlainCall = true }, wallMs) => {
    let readings = 0;
    usePlatform({
      wallNowMs: () => 200 * readings,
      cpuNowMs: () => (100 + compilerMs) * readings,
      threadTimes: () => ({ ranMs: 100 * readings }),
      runtimeThreadsMs: () => compilerMs * readings++,
    });
    const turn = watchThreads()({ wallMs: 100 + queuedMs, cpuMs: 100, queuedMs, sleptMs: 0 }, isPlainCall);
    expect(turn).toMatchObject({ wallMs, cpuMs: 100 });
  },
);
