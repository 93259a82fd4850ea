import { expect, it } from 'vitest';
import { analyse } from '../../../analysis/analyse.js';
import { gateMeasurementsOf } from '../../../record/record.test-helper.js';
import { allocationGateOf } from '../../runs.test-helper.js';
import { gateHeadline } from './gate-headline.js';

const steady = (ms) => [ms, ms * 1.002, ms * 0.998, ms];
const same = { times: steady(1) };
const regressed = { times: steady(1.2) };

/** `failures` gives the status of a stage in the working tree (e1) or at the ref (e2). */
function headlineOf(stages, { failures = {}, ...gate } = {}) {
  const run = gateMeasurementsOf(stages, gate);
  const results = run.results.map((result) => {
    const status = failures[`${result.stage} ${result.environment}`];
    return status ? { ...result, status, message: 'for a reason' } : result;
  });
  const { text } = gateHeadline(analyse({ ...run, results }), run.gate);
  return text.replaceAll(' on suite / one', '').replace(' (cccccccccc)', '');
}

it.each([
  ['Passed: no regression of over 5% against main in 1 comparison.', { a: same }, {}],
  [
    'Failed: 1 regression of over 5% against main: a (+20%). Faster: b (−50%).',
    { a: regressed, b: { times: steady(0.5) } },
    {},
  ],
  [
    'Passed: no regression of over 5% against main in 1 comparison. Slower, within the threshold: a (+3.0%).',
    { a: { times: steady(1.03) } },
    {},
  ],
  [
    'Undecided: a regression of over 5% against main is not ruled out. Past the threshold, but too noisy to confirm: ' +
      'a (+22% (−29% to +111%)). A larger --budget allows more rounds.',
    { a: { times: [1, 1.5, 0.9, 1.65] } },
    {},
  ],
  [
    'Passed: no regression of over 5% against main in 1 comparison. 2 stages were not compared.',
    { a: same, b: same },
    { failures: { 'b e2': 'error' }, unmatched: [{ suite: 'suite', stage: 'gone', only: 'ref' }] },
  ],
  ['Failed: 1 time-out in the working tree.', { a: same, b: same }, { failures: { 'b e1': 'timeout' } }],
  [
    'Failed: 1 regression of over 5% against main: a (+20%). Also 1 wrong answer.',
    { a: regressed, b: same },
    { failures: { 'b e1': 'wrong' } },
  ],
])('says %s', (headline, stages, more) => {
  expect(headlineOf(stages, more)).toBe(headline);
});

it.each([
  ['Passed: no regression of over 5% in time or 2% in allocation against', [800, 800]],
  ['Failed: 1 regression of over 5% in time or 2% in allocation against', [800, 830]],
  [/over 5% against .* Allocation is not known in 1 comparison, where only time was judged/, undefined],
])('says what a threshold on allocation held: %s', (words, bytes) => {
  const run = allocationGateOf({ a: { times: [1, 2, 3].flatMap(() => steady(1)), bytes } });
  expect(gateHeadline(run, run.gate).text).toMatch(words);
});
