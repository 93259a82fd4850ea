import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { project, ROOT } from '../../src/cli/project.test-helper.js';
import { MODULE_STYLES, NODE_ONLY_STYLES, suiteOf } from '../projects.test-helper.js';

it.each(Object.entries({ ...MODULE_STYLES, ...NODE_ONLY_STYLES }))('runs %s', async (_, files) => {
  const { code, record } = await project(files).json(['check']);
  expect(record.results.filter(({ status }) => status !== 'ok')).toEqual([]);
  expect(code).toBe(0);
});

it('runs TypeScript as it is written, without wrappers that keep names', async () => {
  const user = project({
    'bench/a.suite.ts': `function outer(n: number) { const inner = (k: number) => k * 2; return inner(n); }
      export default { name: 'a', stages: [{ name: 'text', solve: () => String(outer).replace(/\\s/g, '') }],
        cases: [{ name: 'one', input: () => 0, expected: 'functionouter(n){constinner=(k)=>k*2;returninner(n);}' }] };`,
  });
  expect((await user.json(['check'])).stages.text).toMatchObject({ status: 'ok' });
});

it('gives CommonJS plain exports that stay live, as tsc does, and no getters', async () => {
  const user = project({
    'bench/parts.ts': 'export let calls = 0; export function call(): void { calls++; }',
    'bench/a.suite.cjs': `const parts = require('./parts.ts');
      parts.call();
      const solve = () => Object.keys(parts).map((key) => Object.getOwnPropertyDescriptor(parts, key).value);
      module.exports = { name: 'a', stages: [{ name: 'values', solve }], digest: (values) => values.map((each) => each?.name ?? each).sort(),
        cases: [{ name: 'one', input: () => 0, expected: [1, 'call'] }] };`,
  });
  expect((await user.json(['check'])).stages.values).toMatchObject({ status: 'ok' });
});

const TYPES = 'interface Gone {\n  a: number;\n}\n';

it.each([
  ['a syntax error', { 'a.mjs': '\n\nconst = 1;' }, 'a.mjs:3'],
  ['one in CommonJS', { 'a.cjs': '\n\nconst = 1;' }, 'a.cjs:3'],
  ['one in TypeScript', { 'a.ts': `${TYPES}const = 1;` }, 'a.ts:4'],
  ['one in an import', { 'a.mjs': "import './my lib/b.mjs';", 'my lib/b.mjs': '\n}' }, 'b.mjs:2'],
  ['a missing module', { 'a.mjs': "\nimport 'not-installed';" }, 'a.mjs:2'],
  ['a missing export', { 'a.mjs': "\nimport { b } from './b.mjs'; b();", 'b.mjs': 'export {};' }, 'a.mjs:2'],
  ['a throw in TypeScript', { 'a.ts': `${TYPES}export {};\nthrow new Error('no');` }, 'a.ts:5'],
  ['one in CommonJS TypeScript', { 'a.cts': `${TYPES}import { join } from 'path';\njoin(1);` }, 'a.cts:5'],
  [
    '`import.meta` in CommonJS',
    { 'a.cjs': "require('./b.ts');", 'b.ts': `${TYPES}export const url = import.meta.url;` },
    'b.ts:4',
  ],
  ['a missing module in CommonJS', { 'a.cts': `${TYPES}export const a = 1;\nimport './b';` }, 'a.cts:5'],
  ['a mistyped field', { 'a.mjs': `export default ${suiteOf(0).replace('load', '\nlaod')}` }, 'a.mjs:3'],
])("points to the user's line for %s in a suite", async (_, files, place) => {
  const { code, stderr } = await project(files).cli(['check', Object.keys(files)[0]]);
  expect(code).toBe(2);
  expect(stderr).toContain(`${place})`);
});

it("points to the user's line for a fault in a stage, also where a library throws", async () => {
  const { stages } = await project({
    'bench/a.suite.mjs': `export default ${suiteOf("import('./a.ts')", "import('./b.mjs')", "import('./c.mjs')")};`,
    'bench/a.ts': `${TYPES}export function solve(): never {\n  throw new Error('no');\n}`,
    'bench/b.mjs': 'export function solve() {\n  return 1 +;\n}',
    'bench/c.mjs': "import fail from 'library';\nexport const solve = () => fail();",
    'node_modules/library/index.js': "module.exports = () => { throw new Error('no'); };",
  }).json(['check']);
  expect(stages.stage0.message).toMatch(/a\.ts:5\)/);
  expect(stages.stage1.message).toMatch(/b\.mjs:2\)/);
  expect(stages.stage2.message).toMatch(/index\.js:1, called at bench.c\.mjs:2\)/);
});

it('lets defineSuite catch wrong types, and only those', () => {
  const suites = {
    right: `cases: [{ name: 'a', input: () => [1], expected: 1 }], stages: [sum, { name: 'b', solve: async (xs) => xs[0] }]`,
    digested: `digest: String, cases: [{ name: 'a', input: () => [1], expected: '1' }], stages: [sum]`,
    peer: `cases, stages: [sum, { name: 'b', peer: true, solve: () => '1', digest: Number }]`,
    'wrong-answer': `cases, stages: [sum, { name: 'b', solve: () => '1' }]`,
    'wrong-module': `cases, stages: [sum, { name: 'b', load: async () => ({ solve: () => '1' }) }]`,
    'wrong-input': `cases, stages: [sum, { name: 'b', solve: (text: string) => text.length }]`,
    'wrong-expected': `cases: [{ name: 'a', input: () => [1], expected: '1' }], stages: [sum]`,
  };
  const head = `import { defineSuite } from 'stagebench';
    export const cases = [{ name: 'a', input: () => [1] }];
    const sum = { name: 'sum', solve: (xs: number[]) => xs.length };`;
  const user = project({
    'tsconfig.json': '{ "compilerOptions": { "strict": true, "module": "nodenext", "noEmit": true } }',
    ...Object.fromEntries(
      Object.entries(suites).map(([name, body]) => [
        `${name}.mts`,
        `${head} defineSuite({ name: 'a', ${body} });`,
      ]),
    ),
  });
  mkdirSync(user.path('node_modules'));
  symlinkSync(ROOT, user.path('node_modules/stagebench'), 'junction');
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const { stdout } = spawnSync(process.execPath, [tsc], { cwd: user.folder, encoding: 'utf8' });
  const faulted = new Set(stdout.match(/^\S+(?=\(\d)/gm));
  expect([...faulted].sort(), stdout).toEqual(
    ['wrong-answer', 'wrong-expected', 'wrong-input', 'wrong-module'].map((name) => `${name}.mts`),
  );
});
