import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { environmentOf } from '../../record/record.test-helper.js';
import { around, DETAILED, RUNS, runOf } from '../runs.test-helper.js';
import { EXPORTERS, exportRuns } from './index.js';

it('says which results are unchecked or have a warning, wherever a format has a place for it', () => {
  const rows = parse(EXPORTERS.csv(DETAILED), { columns: true });
  expect(rows.map(({ check, warnings }) => `${check}/${warnings}`)).toEqual([
    'passed/',
    '/',
    'passed/wobbles',
    'unchecked/',
  ]);
  expect(JSON.parse(EXPORTERS['github-action-benchmark'](DETAILED)).map(({ extra }) => extra)).toEqual([
    'cpu time, 3 rounds',
    'cpu time, 3 rounds, ⚠ wobbles',
    'cpu time, 3 rounds, unchecked',
  ]);
  expect(Object.keys(JSON.parse(EXPORTERS.bencher(DETAILED))).slice(1)).toEqual([
    'suite / one / tuned',
    'suite / one / guessed (unchecked)',
  ]);
  expect(EXPORTERS.go(DETAILED).match(/.*unchecked/g)).toEqual([
    '# BenchmarkSuite/case=one/stage=guessed: unchecked',
  ]);
});

// benchstat compares two files only where all their configuration lines are equal.
describe("the configuration lines of Go's format", () => {
  const configurationOf = (...runs) =>
    [...exportRuns('go', runs, (run) => run)].join('').match(/^[a-z]\S*: .*/gm);
  const keysOf = (...runs) => configurationOf(...runs).filter((line) => !/^(goos|goarch|cpu):/.test(line));
  const [before, after] = ['aaa', 'bbb'].map((commit) =>
    runOf({ one: { plain: around(1) } }, { environment: environmentOf({ commit }) }),
  );

  it('are equal for two commits, each of which is still named', () => {
    expect(configurationOf(after)).toEqual(configurationOf(before));
    expect(EXPORTERS.go(after)).toContain('# commit: bbb');
  });

  it('keep apart what one export holds, by one key each', () => {
    expect(keysOf(before, after)).toEqual(['commit: aaa', 'commit: bbb']);
    expect(keysOf(RUNS.gate)).toEqual(['side: ref', 'side: working-tree']);
    expect(keysOf(RUNS.runtimes)).toEqual(['runtime: node 20.0.0', 'runtime: bun 1.2.0']);
  });
});
