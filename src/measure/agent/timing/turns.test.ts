import { afterEach, expect, it, vi } from 'vitest';
import { seededRandom } from '../../../seeded-random.js';
import { sum } from '../../../statistics/averages.js';
import { Inputs } from '../inputs/inputs.js';
import { TimingLoop } from './timing-loop.js';
import { Turns } from './turns.js';

const clock = vi.hoisted(() => ({ ms: 0 }));
vi.mock('../platform.js', () => ({
  platform: {
    wallNowMs: () => clock.ms,
    cpuNowMs: () => clock.ms,
    threadTimes: () => undefined,
    runtimeThreadTimes: () => ({ ranMs: 0, queuedMs: 0 }),
    writeCount: () => 0,
  },
}));
afterEach(() => vi.restoreAllMocks());

/** Takes turns on a simulated CPU, where a call that follows a check or the making of an input takes `coldMs` more. */
async function simulate({
  callMs,
  checkMs = 0,
  inputMs = 0,
  coldMs = 0,
  variants = 1,
  isBatchTried = true,
  leadInMs = 8,
  wrap = (answer) => answer,
}) {
  vi.spyOn(Math, 'random').mockImplementation(seededRandom(1));
  const [made, checked] = [[], []];
  let isCold = false;
  const interrupt = (ms) => {
    clock.ms += ms;
    isCold ||= ms > 0;
  };
  const input = (seed) => {
    interrupt(inputMs);
    return seed;
  };
  const solve = (variant) => {
    clock.ms += callMs(variant, made.length) + (isCold ? coldMs : 0);
    isCold = false;
    made.push(variant);
    return wrap(variant);
  };
  const facts = { source: 'made', bytes: 8, variants };
  const loop = new TimingLoop({ solve }, await Inputs.open({ input, variants }, 0, facts, false));
  const turns = new Turns(
    loop,
    facts,
    async ({ answers, firstVariant }) => {
      expect(answers).toEqual(answers.map((_, call) => (firstVariant + call) % variants));
      checked.push(...answers);
      interrupt(answers.length * checkMs);
    },
    isBatchTried,
  );
  const taken = [];
  while (taken.length < 400) taken.push(await turns.take({ leadInMs, timedMs: 32 }));
  const total = (field) => sum(taken.map((turn) => turn[field]));
  expect(checked).toEqual(made);
  expect(total('calls') + total('leadInCalls')).toBe(made.length);
  return { meanMs: total('wallMs') / total('calls'), timedShare: total('calls') / made.length };
}

it.each([
  ['check', { checkMs: 10 }],
  ['input', { inputMs: 10 }],
  ['check of a promised answer', { checkMs: 10, wrap: async (answer) => answer }],
])('does not charge a call for the caches that a long %s has emptied', async (_, between) => {
  const { meanMs } = await simulate({ callMs: () => 0.25, coldMs: 0.5, ...between });
  expect(meanMs).toBeCloseTo(0.25, 6);
});

it.each([2, 3, 10])('still charges for a slowdown of one call in %i', async (period) => {
  const callMs = (_, call) => (call % period === 0 ? 1 + period : 1);
  const { meanMs } = await simulate({ callMs, checkMs: 5 });
  expect(meanMs).toBeCloseTo(2, 1);
});

it.each([2, 3])('times each of %i variants equally often', async (variants) => {
  const { meanMs } = await simulate({ callMs: (variant) => 1 + variant, checkMs: 10, variants });
  expect(meanMs).toBeCloseTo((1 + variants) / 2, 6);
});

it("leaves only a turn's first calls untimed where checks are short", async () => {
  const { timedShare } = await simulate({ callMs: () => 1, checkMs: 0.01 });
  expect(timedShare).toBeCloseTo(0.8, 2);
});

it('gives no lead-in call to a stage whose batches the audit has not tried, since that call may do their work', async () => {
  const { meanMs } = await simulate({ callMs: () => 1, inputMs: 10, coldMs: 1, isBatchTried: false });
  expect(meanMs).toBe(2);
});

it('times every call of a turn that has no lead-in, as a profile does', async () => {
  const { timedShare } = await simulate({ callMs: () => 1, inputMs: 10, leadInMs: 0 });
  expect(timedShare).toBe(1);
});
