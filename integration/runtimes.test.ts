import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { GOOD_STAGE, project, QUICKLY, ROOT, suiteProject } from '../src/cli/project.test-helper.js';
import { expectKnownAllocations } from './known-allocations.test-helper.js';
import { installed } from './npm.test-helper.js';
import { MODULE_STYLES, NODE_ONLY_STYLES } from './projects.test-helper.js';

const programs = {};
const flagsFor = (...names) => names.flatMap((name) => ['--runtime', programs[name]]);
const ALL = ['node@22', 'node@24', 'bun', 'deno'];
/** The oldest that the docs claim, and the first Node with synchronous hooks, which had faults. */
const OLD_NODES = ['node@22.0.0', 'node@22.15.0'];
const OLD_DENO = 'deno@2.4.0';
const failuresIn = ({ results }) => results.filter(({ status }) => !['ok', 'skipped'].includes(status));

beforeAll(() => {
  for (const specifier of [...ALL, ...OLD_NODES, OLD_DENO])
    programs[specifier] = join(installed(specifier), '.bin', specifier.split('@')[0]);
});

it('measures the Meteor ladder on Node 22 and 24, Bun and Deno, in the same rounds', async () => {
  const user = project();
  const stages = ['bitmask', 'frontier-graph', 'wasm-simd', 'threads'].flatMap((name) => ['--stage', name]);
  const { code, record } = await user.json([
    ...QUICKLY,
    'meteor',
    '--case',
    'seven-left',
    ...stages,
    ...flagsFor(...ALL),
  ]);
  expect(failuresIn(record)).toEqual([]);
  expect(code).toBe(0);
  expect(record.environments.map(({ runtime }) => runtime.label)).toEqual(
    [/^node 22\.[\d.]+$/, /^node 24\.[\d.]+$/, /^bun [\d.]+$/, /^deno [\d.]+$/].map((label) =>
      expect.stringMatching(label),
    ),
  );
  expect(record.comparisons.filter(({ kind }) => kind === 'runtime').length).toBeGreaterThanOrEqual(9);
  expect(user.has('results/latest/charts/meteor.seven-left.runtimes.png')).toBe(true);
});

it.each(Object.entries(MODULE_STYLES))('runs %s on all of them', async (_, files) => {
  // Bun and Deno take a file that is there over its source.
  const { 'my src/stage.js': _oldBuild, ...rest } = files;
  expect(
    failuresIn((await project(rest).json(['check', ...flagsFor(...ALL, ...OLD_NODES, OLD_DENO)])).record),
  ).toEqual([]);
});

it.each(Object.entries(NODE_ONLY_STYLES))('runs %s on later versions of Node', async (_, files) => {
  expect(
    failuresIn(
      (await project(files).json(['check', ...flagsFor('node@22', 'node@24', ...OLD_NODES)])).record,
    ),
  ).toEqual([]);
});

it('measures on the oldest Node 22, and on the oldest Deno 2 without /proc, as on macOS', async () => {
  const user = suiteProject({ stages: GOOD_STAGE });
  const { code, record } = await user.json([
    ...QUICKLY,
    ...flagsFor(...OLD_NODES),
    '--runtime',
    `${programs[OLD_DENO]} --deny-read=/proc`,
  ]);
  expect([code, record.results.map(({ peakMemoryMb }) => peakMemoryMb > 10)]).toEqual([
    0,
    [true, true, true],
  ]);
});

it('hands --conditions to every runtime', async () => {
  const user = suiteProject(
    { head: `import { solve } from 'library';`, stages: `{ name: 'a', solve }` },
    {
      'package.json': '{ "dependencies": { "library": "1" } }',
      'node_modules/library/package.json':
        '{ "version": "1.0.0", "exports": { "tuned": "./tuned.mjs", "default": "./plain.mjs" } }',
      'node_modules/library/tuned.mjs': 'export const solve = (n) => 2 * n;',
      'node_modules/library/plain.mjs': 'export const solve = () => 0;',
    },
  );
  const { code, record } = await user.json(['check', ...flagsFor(...ALL)], {
    env: { NODE_OPTIONS: '-C tuned' },
  });
  expect([code, failuresIn(record)]).toEqual([0, []]);
});

it('survives wrong answers, errors, exits and hangs on Bun and Deno', async () => {
  const user = suiteProject({
    stages: [
      `{ name: 'wrong', solve: () => new Map([[1, 2]]) }`,
      `{ name: 'throws', solve() { throw new Error('no'); } }`,
      `{ name: 'exits', solve: () => process.exit(0) }`,
      `{ name: 'hangs', solve() { for (;;); } }`,
      `{ name: 'prints', async solve(n) { console.log('noise'); return n * 2; } }`,
    ],
  });
  const { code, record } = await user.json([...QUICKLY, '--timeout', '2', ...flagsFor('bun', 'deno')]);
  const statuses = ['wrong', 'error', 'error', 'timeout', 'ok'];
  expect([code, record.results.map(({ status }) => status)]).toEqual([1, [...statuses, ...statuses]]);
  for (const { message } of record.results.filter(({ stage }) => stage === 'throws')) {
    expect(message).toContain('sample.suite.mjs:2');
  }
});

it('sets the C and Rust programs of the docs beside JavaScript, each labelled for what its time covers', async () => {
  const user = project();
  const { record } = await user.json([...QUICKLY, join(ROOT, 'docs/examples/native')]);
  expect(record.results.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok']);
  expect(user.read('results/latest/report.md')).toMatch(
    /\| c \(peer\) \| self-timed .*\n\| rust \(peer\) \| whole process /,
  );
  for (const format of ['csv', 'bencher', 'github-action-benchmark', 'go']) {
    const { stdout } = await user.cli(['report', 'results/latest', '--format', format]);
    expect(stdout, format).toMatch(/rust.*whole.process/);
  }
});

it.each(['node@22', 'node@24'])('reads known allocations on %s', (name) =>
  expectKnownAllocations(flagsFor(name)),
);

it('gives no allocation where the runtime cannot tell', async () => {
  const { record } = await suiteProject({ stages: GOOD_STAGE }).json([
    ...QUICKLY,
    ...flagsFor('bun', 'deno'),
  ]);
  expect(record.results.map(({ allocatedBytes }) => allocatedBytes)).toEqual([null, null]);
});

it('compiles "using" away only for a Node that lacks it, also for the oldest', async () => {
  const { record } = await project({
    'bench/a.suite.ts': `function open() { using file = null; return file; }
      const solve = (_: unknown, counters: Record<string, number>) => {
        counters.isNative = Number(String(open).includes('using file'));
        return open();
      };
      export default { name: 'a', stages: [{ name: 'a', solve }], cases: [{ name: 'one', input: () => 0, expected: null }] };`,
  }).json(['check', ...flagsFor('node@22.0.0', 'node@24')]);
  expect(record.results.map(({ counters }) => counters.isNative)).toEqual([0, 1]);
});

it.each(OLD_NODES)(
  'compiles TypeScript for import and require on %s, when no later Node has',
  async (name) => {
    const files = NODE_ONLY_STYLES['TypeScript in a CommonJS package'];
    expect(failuresIn((await project(files).json(['check', ...flagsFor(name)])).record)).toEqual([]);
  },
);
