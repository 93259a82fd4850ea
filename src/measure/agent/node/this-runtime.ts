import type { RuntimeFacts } from '../protocol.js';
import { cpuNowMs } from './platform.js';

/** The resolution of the CPU clock: microseconds on most systems, 15.6 ms on Windows. */
function measureCpuClockStepMs(): number {
  let smallest = Number.POSITIVE_INFINITY;
  for (let steps = 0, before = cpuNowMs(); steps < 5; ) {
    const now = cpuNowMs();
    if (now === before) continue;
    smallest = Math.min(smallest, now - before);
    before = now;
    steps++;
  }
  return smallest;
}

export function describeThisRuntime(): RuntimeFacts {
  // Bun and Deno claim a version of Node too, and Bun one of V8.
  const { bun, deno, node, v8, webkit = 'unknown' } = process.versions;
  return {
    name: (bun && 'bun') || (deno && 'deno') || 'node',
    version: bun ?? deno ?? node,
    engine: bun ? { name: 'javascriptcore', version: webkit.slice(0, 10) } : { name: 'v8', version: v8 },
    flags: process.execArgv,
    cpuClockStepMs: measureCpuClockStepMs(),
  };
}
