import { expect, it } from 'vitest';
import { around, runOf } from '../runs.test-helper.js';
import { gainsOf } from './gains.js';
import { laddersOf } from './ladder.js';

it('stands a peer by the last case that it ran, and chains its bar to that of our best stage', () => {
  const cases = {
    few: { slow: around(8), fast: around(1), peer: around(20) },
    many: { slow: 'skipped', fast: around(10), peer: around(40) },
  };
  const run = runOf(cases, { stages: { peer: { peer: true } } });
  const { change, time, bar } = gainsOf(laddersOf(run, run.suites[0])[0]).rows.at(-1);
  expect([change.text, time]).toEqual(['4.00× slower than fast', expect.stringMatching(/on many$/)]);
  expect(bar).toMatchObject({ isChained: true, speed: { estimate: expect.closeTo(2) } });
});
