import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { GOOD_STAGE, QUICKLY, suiteProject } from '../../src/cli/project.test-helper.js';

const svgText = (svg) => [...svg.matchAll(/<text[^>]*>([^<]*)</g)].map(([, text]) => text.trim());

it('writes the record, the report and the charts, with plain lines in a pipe', async () => {
  const user = suiteProject({
    stages: [
      `{ name: 'first', idea: 'Adds.', solve(n, counters) { counters.nodes = 1234; return n + n; } }`,
      `{ name: 'absent', skip: (name, input) => name + ' has ' + input, solve: () => 0 }`,
      `{ name: 'wrong', solve: () => 0 }`,
      GOOD_STAGE,
    ],
  });
  const { stdout, stderr } = await user.cli(['run', '--budget', '3'], { env: { CI: 'true' } });
  expect(stdout + stderr).not.toContain('\x1b');
  // A run that a busy machine draws out prints another line every ten seconds.
  expect(stderr).toMatch(/^\[1\/1\] sample \/ one: .*about \d+ s left\n(\[1\/1\] .*\n){0,3}$/);
  expect(stdout).toMatch(/stage +case +time +bytes +against the stage before/);
  expect(stdout).toContain('Skipped, so without a time: absent.');
  expect(stdout).toMatch(/1 failed: wrong on one .*\nReport: results.latest.report\.html\n$/);
  const verbose = (await user.cli(['report', 'results/latest', '--verbose'])).stdout;
  expect(verbose).toMatch(
    /stage +time +vs before +vs first +nodes +per node +allocates +in GC +set-up +cold +memory +verdict/,
  );
  expect(verbose).toContain('absent: skipped, one has 3');

  const record = JSON.parse(user.read('results/latest/run.json'));
  expect(record).toMatchObject({ format: 1, complete: true, environments: [{ id: 'e1', seed: 1 }] });
  expect(Object.keys(record.results[0])).toEqual(
    expect.arrayContaining([
      'inputHash',
      'clock',
      'solveMs',
      'setupMs',
      'firstCallMs',
      'peakMemoryMb',
      'counters',
      'samples',
    ]),
  );
  expect(record.comparisons).toMatchObject([
    { kind: 'step', stage: 'good', baseline: 'first', baselineEnvironment: 'e1', regression: false },
    { kind: 'first', stage: 'good', baseline: 'first' },
  ]);

  for (const stem of ['charts/sample.ladder', 'charts/sample.one.ladder', 'charts/sample.one.steps'])
    expect(readFileSync(user.path(`results/latest/${stem}.png`)).toString('latin1', 1, 4)).toBe('PNG');
  expect(svgText(user.read('results/latest/charts/sample.one.ladder.svg'))).toEqual(
    expect.arrayContaining(['first', 'absent', 'skipped', 'wrong', 'good']),
  );
});

it('keeps --json valid when the suite and its stages print', async () => {
  const { code, stages } = await suiteProject({
    head: `import { writeSync } from 'node:fs'; console.log('loading {');`,
    stages: `{ name: 'chatty', solve(n) { console.log('{"response": 1}'); process.send?.(1); return n * 2; } }`,
  }).json(QUICKLY);
  expect(code).toBe(0);
  expect(stages.chatty.warnings.join()).toContain('prints');
});

describe('the output folder', () => {
  it("moves the earlier record to the history, and replaces only a run's own files", async () => {
    const user = suiteProject(
      {
        cases: ['old', 'new'].map((name) => `{ name: '${name}', input: () => 3, expected: 6 }`),
        stages: GOOD_STAGE,
      },
      { 'out/charts/mine.png': 'mine' },
    );
    await user.cli([...QUICKLY, '--out', 'out', '--case', 'old']);
    const earlier = user.read('out/run.json');
    await user.cli([...QUICKLY, '--out', 'out', '--case', 'new']);
    expect(readdirSync(user.path('out/history')).map((name) => user.read(`out/history/${name}`))).toEqual([
      earlier,
    ]);
    expect(readdirSync(user.path('out/charts')).sort()).toEqual([
      'mine.png',
      'sample.new.ladder.png',
      'sample.new.ladder.svg',
    ]);
  });

  it.each(['a.ladder.svg', 'a.one.p99.png', 'a.one.distribution.svg', 'commits.png'])(
    'is refused if it has a chart %s and no record',
    async (name) => {
      const user = suiteProject({ stages: GOOD_STAGE }, { [`out/charts/${name}`]: 'mine' });
      const { code, stderr } = await user.cli([...QUICKLY, '--out', 'out']);
      expect([code, stderr]).toEqual([2, expect.stringContaining(`${name} is not from a run`)]);
    },
  );

  it.each([
    ['notes', 'is not from a run'],
    ['notes/report.md', 'Cannot write to'],
  ])('is refused at once if it is %s', async (out, cause) => {
    const user = suiteProject({ stages: GOOD_STAGE }, { 'notes/report.md': 'mine' });
    const { code, stderr } = await user.cli([...QUICKLY, '--out', out]);
    expect([code, user.read('notes/report.md')]).toEqual([2, 'mine']);
    expect(stderr).toContain(cause);
  });
});

it('runs a slow stage only on request', async () => {
  const user = suiteProject({ stages: `{ name: 'long', slow: () => 'takes a while', solve: (n) => n * 2 }` });
  expect((await user.json(['check'])).stages.long).toMatchObject({
    status: 'skipped',
    message: 'takes a while; --slow runs it',
  });
  expect((await user.json(['check', '--slow'])).stages.long.status).toBe('ok');
  expect(user.has('results')).toBe(false);
});

it('says in `check` which stages are unchecked, and not that they agree', async () => {
  const user = suiteProject({
    cases: `{ name: 'one', input: () => 3 }`,
    stages: [GOOD_STAGE, `{ name: 'other', solve: () => 1 }`],
    rest: 'check: false',
  });
  const { stdout } = await user.cli(['check']);
  expect(stdout).toMatch(/ran +good\n +ran +other\n2 unchecked/);
});
