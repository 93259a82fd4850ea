// `compare` on real repositories: matching, building, shards and bad usage.
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { isRunning, project } from '../../src/cli/project.test-helper.js';
import { LENIENT, QUICKLY, repository, stage, suite } from '../../src/gate/repository.test-helper.js';

const twoStages = () =>
  repository({
    'bench/s.suite.mjs': suite(['a', 'b']),
    'bench/a.mjs': stage(5e5),
    'bench/b.mjs': stage(5e5),
  });

it('leaves out what an argument with ! matches', async () => {
  const named = (name) => `export default { name: '${name}', stages: [{ name: 'a', solve: () => 1 }] };`;
  const user = repository({
    'bench/kept.suite.mjs': named('kept'),
    'bench/left.suite.mjs': named('left'),
    'more/other.suite.mjs': named('other'),
  });
  const suitesOf = async (...args) =>
    (await user.json([...LENIENT, ...args])).record.suites.map(({ name }) => name);
  expect(await suitesOf('!**/left.*')).toEqual(['kept']);
  expect(await suitesOf('./bench', './more', '!**/left.*', '!more')).toEqual(['kept']);
  const { code, stderr } = await user.cli([...LENIENT, './more', '!more']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('No file is left after "!more"')]);
});

it('says which counters have changed', async () => {
  const user = twoStages();
  user.write({ 'bench/b.mjs': stage(1, { nodes: 1234568 }) });
  const { record, stderr } = await user.json(LENIENT);
  expect(record.comparisons[1].changedCounters).toEqual({ nodes: { before: 1, after: 1234568 } });
  expect(stderr).toContain('b: nodes went from 1 to 1,234,568 (+1,234,567)');
});

it('takes the cases from the working tree, and holds an answer without `expected` to that at the ref', async () => {
  const user = twoStages();
  user.write({
    'bench/s.suite.mjs': suite(['added', 'a'], { cases: `{ name: 'new', input: () => 5 }` }),
    'bench/a.mjs': stage(1, { answer: 'n + 3' }),
    'bench/added.mjs': stage(1, { answer: 'n + 3' }),
  });
  const { code, record } = await user.json(LENIENT);
  expect(code).toBe(1);
  expect(record.results).toMatchObject([
    { case: 'new', status: 'ok' },
    { stage: 'added', status: 'wrong' },
    { case: 'new', status: 'wrong', message: 'disagrees with "a" at the ref: expected 10, got 8' },
  ]);
});

it('matches suites and stages by name, and lists the unmatched', async () => {
  const files = Object.fromEntries(
    ['a', 'b', 'c', 'd'].map((name, nodes) => [`bench/${name}.mjs`, stage(1, { nodes })]),
  );
  const user = repository({
    ...files,
    'bench/s.suite.mjs': suite(['a', 'b', 'c']),
    'bench/old.suite.mjs': suite(['a'], { name: 'old' }),
  });
  user.git('mv', 'bench/s.suite.mjs', 'bench/renamed.suite.mjs');
  user.git('rm', 'bench/old.suite.mjs');
  user.write({
    'bench/renamed.suite.mjs': suite(['d', 'b', 'a']),
    'bench/new.suite.mjs': suite(['a'], { name: 'new' }),
  });
  const { code, record, stderr } = await user.json(LENIENT);
  expect(code).toBe(0);
  expect(
    record.comparisons.map(({ suite, stage, changedCounters }) => [suite, stage, changedCounters]),
  ).toEqual([
    ['new', 'a', undefined],
    ['sample', 'b', undefined],
    ['sample', 'a', undefined],
  ]);
  for (const line of [
    'Stage d of sample exists only in the working tree',
    'Stage c of sample exists only at HEAD',
    'Suite old exists only at HEAD',
    "HEAD lacks the suite new, so the working tree's version ran against its code.",
    '2 stages and 1 suite were not compared',
  ]) {
    expect(stderr).toContain(line);
  }
});

it.each([
  ['no stage is on both sides', { 'bench/s.suite.mjs': suite(['b']) }, 'Nothing to compare'],
  ['every stage fails at the ref', { 'bench/a.mjs': stage(1) }, 'Nothing was compared'],
])('exits 2 where %s', async (_, change, words) => {
  const user = repository({
    'bench/s.suite.mjs': suite(['a']),
    'bench/a.mjs': stage(1, { answer: '0' }),
    'bench/b.mjs': stage(1),
  });
  user.write(change);
  const { code, stdout, stderr } = await user.cli(LENIENT);
  expect(code).toBe(2);
  expect(stdout + stderr).toContain(words);
});

it("builds each side with npm, from its own files and submodules, and leaves the user's repository as it was", async () => {
  const library = repository({ 'stage.mjs': stage(1, { nodes: 1 }) });
  const build = "node -e \"fs.cpSync('library/stage.mjs', 'built/a.mjs')\"";
  const user = repository({
    'package.json': JSON.stringify({ scripts: { build } }),
    'bench/s.suite.mjs': suite(['a'], { from: '../built' }),
    notes: '1',
  });
  user.git('submodule', 'add', library.folder, 'library');
  user.commit();
  user.write({ notes: 'stashed' });
  user.git('stash');
  user.write({ notes: 'staged' });
  user.git('add', 'notes');
  user.write({
    notes: 'unstaged',
    untracked: '',
    'built/a.mjs': '',
    'library/stage.mjs': stage(1, { nodes: 2 }),
  });
  const state = () => [
    readFileSync(user.path('.git/index'), 'hex'),
    readdirSync(user.path('.git'), { recursive: true }).sort(),
    user.git('--no-optional-locks', 'status', '--porcelain'),
    ...['notes', 'built/a.mjs'].map(user.read),
  ];
  const before = state();

  const { code, record } = await user.json(LENIENT, {
    env: { TMPDIR: user.scratch, npm_config_local_prefix: user.folder },
  });
  expect(code).toBe(0);
  expect(record.comparisons[0].changedCounters).toEqual({ nodes: { before: 1, after: 2 } });
  expect(state()).toEqual(before);
  expect(readdirSync(user.scratch)).toEqual([]);
});

it('never lets the ref reach the working tree, through a link or from a temporary folder inside it', async () => {
  const user = repository({ 'bench/s.suite.mjs': suite(['a'], { from: '../link' }), 'lib/a.mjs': stage(1) });
  symlinkSync(user.path('lib'), user.path('link'));
  user.commit();
  user.write({ 'lib/a.mjs': stage(1, { nodes: 2 }) });
  expect((await user.json(LENIENT)).record.comparisons[0].changedCounters).toEqual({
    nodes: { before: 1, after: 2 },
  });
  const inside = await user.cli(LENIENT, { env: { TMPDIR: user.path('lib') } });
  expect(inside).toMatchObject({ code: 2, stderr: expect.stringContaining('Set TMPDIR') });
});

it.each([
  ['SIGINT', 130],
  ['SIGKILL', null],
])('ends the build and removes the checkout on %s', async (signal, code) => {
  const user = twoStages();
  const build = `node -e "fs.writeFileSync(process.env.PID_FILE, String(process.pid)); setTimeout(() => {}, 1e5)"; true`;
  const { child, done } = user.start([...QUICKLY, '--build', build], {
    env: { TMPDIR: user.scratch, PID_FILE: user.path('pid') },
  });
  await vi.waitFor(() => expect(user.read('pid')).toMatch(/\d/), 60_000);
  child.kill(signal);
  expect((await done).code).toBe(code);
  await vi.waitFor(() => expect(isRunning(Number(user.read('pid')))).toBe(false), 30_000);
  await vi.waitFor(() => expect(readdirSync(user.scratch)).toEqual([]), 30_000);
});

it('compares each runtime with itself at the ref', async () => {
  const user = repository({ 'bench/a.suite.mjs': suite(['only']), 'bench/only.mjs': stage(100) });
  const runtimes = ['', '--jitless'].flatMap((flag) => ['--runtime', `"${process.execPath}" ${flag}`]);
  const { code, record } = await user.json([...LENIENT, ...runtimes]);
  expect([code, record.gate.plannedComparisons]).toEqual([0, 2]);
  expect(record.comparisons.map((row) => [row.kind, row.environment, row.baselineEnvironment])).toEqual([
    ['commit', 'e1', 'e3'],
    ['commit', 'e2', 'e4'],
  ]);
});

describe('names the remedy for', () => {
  async function expectRemedy(user, args, ...words) {
    const { code, stderr } = await user.cli(['compare', ...args]);
    expect(code).toBe(2);
    for (const word of words) expect(stderr).toContain(word);
  }

  it('an unknown ref', () => expectRemedy(twoStages(), ['mian'], '"mian"', 'git fetch'));
  it('a failed build', () =>
    expectRemedy(
      twoStages(),
      ['HEAD', '--build', 'echo no compiler && exit 3'],
      'code 3',
      'no compiler',
      '--build',
    ));
  it('a file that no build makes', () =>
    expectRemedy(
      repository({ 'bench/s.suite.mjs': `import '../built/a.mjs';` }),
      ['HEAD'],
      'built/a.mjs',
      '--build',
    ));
  it('a folder that is no repository', () => expectRemedy(project(), ['HEAD'], 'inside a git repository'));
  it('a suite from elsewhere', () => expectRemedy(twoStages(), ['HEAD', 'meteor'], 'outside the repository'));

  it('a shallow clone', () => {
    const [origin, clone] = [twoStages(), project()];
    origin.commit();
    origin.git('clone', '--depth', '1', `file://${origin.folder}`, clone.folder);
    return expectRemedy(clone, ['HEAD~1'], 'shallow clone', 'fetch-depth: 0');
  });
});

it('splits by case into shards that merge into one gate', async () => {
  const cases = ['x', 'y'].map((name) => `{ name: '${name}', input: () => 3, expected: 6 }`);
  const user = repository({ 'bench/s.suite.mjs': suite(['a'], { cases }), 'bench/a.mjs': stage(1) });
  for (const index of [1, 2, 3])
    expect(
      (await user.cli([...LENIENT, '--shard', `${index}/3`, '--out', `results/shards/${index}`])).code,
    ).toBe(0);
  const { code, record, stderr } = await user.json(['report', 'results/shards']);
  expect(code).toBe(0);
  expect(record.comparisons).toMatchObject([
    { case: 'x', environment: 's1-e1', baselineEnvironment: 's1-e2' },
    { case: 'y', environment: 's2-e1', baselineEnvironment: 's2-e2' },
  ]);
  expect(stderr).toMatch(/Passed: .* in 2 comparisons/);
});
