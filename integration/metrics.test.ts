// The metrics in real processes. Counts and bytes are the same on any machine, and times come from a clock of the suite's.
import { dirname } from 'node:path';
import { expect, it } from 'vitest';
import { project, suiteProject } from '../src/cli/project.test-helper.js';
import { repository, stage, suite } from '../src/gate/repository.test-helper.js';

const BRIEF = `{ name: 'one', input: () => 3, expected: 6, maxBudget: 0.1 }`;

it('counts optimized code without its input and check, and gives a waiting stage no count', async () => {
  const user = suiteProject({
    head: `const spin = (steps) => { let x = 1; for (let i = 0; i < steps; i++) x = Math.imul(x, 48271) ^ (x >>> 7); return x; };`,
    cases: `{ name: 'one', input: () => (spin(3e5), 3), expected: 6, maxBudget: 0.1 }`,
    stages: [
      `{ name: 'one', solve: (n) => (spin(1e5) === 0.5 ? 0 : 2 * n) }`,
      `{ name: 'two', solve: async (n) => (spin(2e5) === 0.5 ? 0 : 2 * n) }`,
      `{ name: 'waits', solve: (n) => new Promise((resolve) => setTimeout(resolve, 2, 2 * n)) }`,
    ].map((text) => text.replace(/\(spin\((\w+)\) === 0.5/, '((globalThis.kept = spin($1)) === 0.5')),
  });
  const { record, stages, stderr } = await user.json(['run', '--metric', 'instructions']);
  // A step is about ten instructions in optimized code, and over a hundred without the optimizer.
  expect(stages.one.instructions / 1e5).toBeGreaterThan(4);
  expect(stages.one.instructions / 1e5).toBeLessThan(25);
  expect(record.comparisons[0].ratios.instructions.estimate).toBeCloseTo(2, 1);
  expect(stages.waits.instructions).toBeNull();
  expect(stderr).toContain('No figure for waits');
  for (const format of ['csv', 'go', 'bencher', 'github-action-benchmark'])
    expect((await user.cli(['report', 'results/latest', '--format', format])).stdout).toContain(
      'instructions',
    );
});

it('fails a gate on 2% more instructions', async () => {
  const user = repository({
    'bench/s.suite.mjs': suite(['a']),
    'bench/a.mjs': stage(1e5, { answer: 'x ? n * 2 : 0' }),
  });
  user.write({ 'bench/a.mjs': stage(102e3, { answer: 'x ? n * 2 : 0' }) });
  const { code, record } = await user.json([
    'compare',
    'HEAD',
    '--metric',
    'instructions',
    '--threshold',
    '1',
  ]);
  expect([code, record.comparisons[0].regressedIn]).toEqual([1, ['instructions']]);
  expect(record.comparisons[0].ratios.instructions.estimate).toBeCloseTo(1.02, 2);
});

it('says how to install valgrind, and writes a workflow that does', async () => {
  const user = project();
  const env = { PATH: dirname(user.path('none')) };
  const { code, stderr } = await user.cli(['run', 'meteor', '--metric', 'instructions'], { env });
  expect([code, stderr]).toEqual([2, expect.stringContaining('apt-get install valgrind')]);
  await user.cli(['init', '--ci', '--metric', 'instructions']);
  expect(user.read('.github/workflows/benchmarks.yml')).toMatch(
    /install --yes valgrind.*--metric instructions/s,
  );
});

it('reads what an answer keeps alive within 3%', async () => {
  const sizes = {
    '() => new Float64Array(1250)': 1e4,
    '() => new Float64Array(125e5)': 1e8,
    '() => new Uint8Array(new SharedArrayBuffer(1e6))': 1e6,
    '() => new Array(25e3).fill(0.5).map((x) => x).slice(0, 12500)': 1e5,
    // A stage as slow as this one has only two answers to hold.
    '() => (Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 260), new Array(500).fill(0.5))': 4048,
  };
  const { record } = await suiteProject({
    cases: BRIEF.replace('expected: 6', 'expected: true'),
    stages: Object.keys(sizes).map((solve, index) => `{ name: 's${index}', solve: ${solve} }`),
    rest: 'digest: (list) => list.length > 0',
  }).json(['run', '--metric', 'retained']);
  const errors = Object.values(sizes).map((bytes, index) =>
    Math.abs(record.results[index].retainedBytes / bytes - 1),
  );
  expect(Math.max(...errors), String(errors)).toBeLessThan(0.03);
});

it('shows a stall in the worst call, and draws the distribution', async () => {
  const user = suiteProject({
    head: 'let calls = 0;',
    cases: BRIEF,
    stages: `{ name: 'stalls', solve(n) {
      for (let i = 0, x = 1; i < 2e4; i++) globalThis.kept = x = Math.imul(x, 48271) >> 2;
      if (++calls % 50 === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
      return 2 * n; } }`,
  });
  const { stages } = await user.json(['run', '--metric', 'p99']);
  expect(stages.stalls.p99Ms).toBeGreaterThan(4);
  expect(stages.stalls.maxMs).toBeGreaterThanOrEqual(stages.stalls.p99Ms);
  expect(user.has('results/latest/charts/sample.one.distribution.png')).toBe(true);
});

it("counts a suite's own imports as set-up in a gate", async () => {
  const library = (ms) => `await new Promise((resolve) => setTimeout(resolve, ${ms})); ${stage(1e4)}`;
  const user = repository({
    'a.mjs': library(0),
    'bench/s.suite.mjs': `import { solve } from '../a.mjs'; export default { name: 's', cases: [${BRIEF}], stages: [{ name: 'a', solve }] };`,
  });
  user.write({ 'a.mjs': library(300) });
  const { record } = await user.json(['compare', 'HEAD', '--metric', 'setup', '--threshold', '100000']);
  expect(record.results[1].intervals.setup.estimate).toBeGreaterThan(250);
});
