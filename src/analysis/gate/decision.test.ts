import { describe, expect, it } from 'vitest';
import { gateMeasurementsOf } from '../../record/record.test-helper.js';
import { seededRandom } from '../../seeded-random.js';
import { mean } from '../../statistics/averages.js';
import { anytimeInterval } from '../../statistics/intervals.js';
import { analyse } from '../analyse.js';
import { statusOf } from '../status.js';
import { openComparisons } from './decision.js';

const steady = (ms) => [ms, ms * 1.002, ms * 0.998, ms, ms * 1.001, ms * 0.999];
/** About 10% slower: enough for one comparison, and not for a hundred. */
const noisy = [1.07, 1.13, 1.07, 1.13, 1.07, 1.13];

function judge(times, gate, change = () => {}) {
  const run = gateMeasurementsOf({ stage: { times } }, gate);
  change(run);
  const record = analyse(run);
  const isOpen = openComparisons(record, record.gate).length > 0;
  return { ...record.comparisons[0], status: statusOf(record), isOpen };
}

it.each([
  ['steady and unchanged', steady(1), {}, { status: 'passed', isOpen: false, verdict: 'same' }],
  ['slower', steady(1.1), {}, { status: 'failed', isOpen: false, regressedIn: ['time'] }],
  [
    'slower, within the threshold',
    steady(1.1),
    { thresholdPercent: 15 },
    { status: 'passed', verdict: 'slower' },
  ],
  ['noisy, and the only one', noisy, {}, { status: 'failed' }],
  ['noisy, and among a hundred', noisy, { plannedComparisons: 100 }, { status: 'undecided', isOpen: true }],
  ['past the threshold in few wild rounds', [0.7, 2, 0.9, 1.8], {}, { status: 'undecided', isOpen: true }],
  ['unchanged, but too noisy to tell', [0.85, 1.15, 0.9, 1.1], {}, { status: 'passed', isOpen: true }],
  ['measured too little for an interval', [0.5, 0.5], {}, { verdict: 'unclear', isOpen: true }],
  ['faster', steady(0.5), {}, { verdict: 'faster', isOpen: false }],
  [
    'faster, but not confirmed',
    [0.75, 0.8, 0.85, 0.8],
    { plannedComparisons: 10 },
    { verdict: 'unclear', isOpen: true },
  ],
])('judges a stage that is %s', (_, times, gate, expected) => {
  expect(judge(times, gate)).toMatchObject(expected);
});

it.each(['answer-changed', 'optimized-away'])('claims no gain, but finds a loss, beside %s', (code) => {
  const warn = ({ results }) => Object.assign(results[1], { warnings: [code], warningCodes: [code] });
  expect(judge(steady(0.5), {}, warn)).toMatchObject({ verdict: 'unclear', isOpen: false, status: 'passed' });
  expect(judge(steady(2), {}, warn).status).toBe('failed');
});

function normalsFrom(seed) {
  const random = seededRandom(seed);
  return () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

it('has an interval that holds the truth at every look in 95 of 100 runs', () => {
  const normal = normalsFrom(1);
  let misses = 0;
  for (let run = 0; run < 1000; run++) {
    const values = Array.from({ length: 60 }, () => Math.exp(normal()));
    const looks = values.map((_, count) => anytimeInterval(values.slice(0, count + 1)));
    if (looks.some(({ low, high }) => low !== null && (low > 1 || high < 1))) misses++;
  }
  expect(misses).toBeLessThanOrEqual(50);
  expect(misses).toBeGreaterThan(5);
});

describe('a gate of ten comparisons that goes on while a stage is open', () => {
  const GATES = 200;
  function gatesOn(slowdown, spread, count = GATES) {
    const normal = normalsFrom(1);
    return Array.from({ length: count }, () => {
      const times = [];
      for (;;) {
        do times.push(slowdown * Math.exp(spread * normal()));
        while (times.length < 4 || times.length % 2 === 1);
        const judged = judge(times, { plannedComparisons: 10 });
        if (!judged.isOpen || times.length >= 100) return { ...judged, rounds: times.length };
      }
    });
  }
  const share = (gates, test) => gates.filter(test).length / GATES;

  it('neither fails an unchanged stage nor claims a gain, and is mostly done at once', () => {
    const gates = gatesOn(1, 0.04);
    expect(share(gates, ({ status, verdict }) => status !== 'passed' || verdict === 'faster')).toBe(0);
    expect(share(gates, ({ rounds }) => rounds <= 6)).toBeGreaterThan(0.75);
  });

  it('reads an unchanged stage as no faster on average, wherever it stops', () => {
    const logs = gatesOn(1, 0.07, 600).map(({ speedup }) => Math.log(speedup.estimate));
    expect(Math.abs(mean(logs))).toBeLessThan(0.003);
  });

  it('names a noisy 10% slowdown', () => {
    expect(share(gatesOn(1.1, 0.06), ({ regression }) => regression)).toBeGreaterThanOrEqual(0.97);
  });

  it('settles a clear slowdown in six rounds', () => {
    expect(share(gatesOn(3, 0.06), ({ regression, rounds }) => regression && rounds <= 6)).toBe(1);
  });

  it('never passes a reading past the threshold, although processes differ threefold', () => {
    const gates = gatesOn(1.25, 0.43);
    expect(share(gates, ({ status, speedup }) => status === 'passed' && 1 / speedup.estimate > 1.05)).toBe(0);
    expect(share(gates, ({ status }) => status === 'passed')).toBeLessThan(0.08);
  });
});
