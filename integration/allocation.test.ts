import { expect, it } from 'vitest';
import { BRIEF_CASE, QUICKLY, suiteProject } from '../src/cli/project.test-helper.js';
import { expectKnownAllocations } from './known-allocations.test-helper.js';

it('reads known allocations within 3%', () => expectKnownAllocations());

it('warns of memory that grows, and not of a cache that is full or of callbacks that are due', async () => {
  const user = suiteProject({
    head: 'const kept = []; let next = 0;',
    cases: BRIEF_CASE,
    stages: `
      { name: 'leak', solve(n) { kept.push(new Array(100).fill(n)); return 2 * n; } },
      { name: 'cache', solve(n) { kept[next++ % 8] = new Array(100).fill(n); return 2 * n; } },
      { name: 'tick', solve(n) { process.nextTick(() => {}); setImmediate(() => {}); return 2 * n; } }`,
  });
  const { stages, record } = await user.json(['run']);
  expect(stages.leak.warnings.join()).toMatch(/keeps growing, by about (\d{3}|1,\d{3}) bytes per call/);
  expect(stages.cache.warningCodes).not.toContain('memory-grows');
  expect(stages.tick.warningCodes).not.toContain('memory-grows');
  expect(record.comparisons[0].allocationRatio).toBe(
    stages.cache.allocatedBytes / stages.leak.allocatedBytes,
  );
});

it('gives no figure where memory is taken that it cannot count', async () => {
  const { stages } = await suiteProject({
    head: `import { once } from 'node:events'; import { Worker } from 'node:worker_threads'; let worker;
      const JOB = 'const { parentPort } = require("worker_threads"); parentPort.on("message", (n) => { new Array(1e5).fill(0.5); parentPort.postMessage(2 * n); })';`,
    cases: BRIEF_CASE,
    stages: `
      { name: 'shared', solve: (n) => new Uint8Array(new SharedArrayBuffer(6e5)).fill(2 * n)[0] },
      { name: 'resized', solve(n) { new ArrayBuffer(0, { maxByteLength: 6e5 }).resize(6e5); return 2 * n; } },
      { name: 'growable', solve: (n) => new SharedArrayBuffer(6e5, { maxByteLength: 6e5 }).byteLength / 1e5 },
      { name: 'thread', setup() { worker = new Worker(JOB, { eval: true }); },
        async solve(n) { worker.postMessage(n); return (await once(worker, 'message'))[0]; } }`,
  }).json(['run']);
  for (const result of Object.values(stages))
    expect(result).toMatchObject({ warm: true, allocatedBytes: null });
});

it('gives a command no figure, and never 0', async () => {
  const user = suiteProject({ stages: `{ name: 'program', command: ['echo', '6'] }` });
  expect((await user.json(QUICKLY)).stages.program).toMatchObject({ allocatedBytes: null, gcShare: null });
});
