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

/**
 * Takes turns on a simulated CPU, where the `coldCalls` calls that follow a check or the making of an input each take
 * `coldMs` more.
 */
async function simulate({
  callMs,
  checkMs = 0,
  inputMs = 0,
  coldMs = 0,
  coldCalls = 1,
  hasNewSeeds = false,
  bytes = 8,
  variants = 1,
  isBatchTried = true,
  leadInMs = 8,
  turnCount = 400,
  wrap = (answer) => answer,
}) {
  vi.spyOn(Math, 'random').mockImplementation(seededRandom(1));
  const [made, checked] = [[], []];
  let [coldLeft, largestBatch, keptAnswers] = [0, 0, 0];
  const interrupt = (ms) => {
    clock.ms += ms;
    if (ms > 0) coldLeft = coldCalls;
  };
  const input = (seed) => {
    interrupt(inputMs);
    return seed;
  };
  const solve = (variant) => {
    clock.ms += callMs(variant, made.length) + (coldLeft-- > 0 ? coldMs : 0);
    made.push(variant);
    return wrap(variant);
  };
  const facts = { source: 'made', bytes, variants };
  const inputs = await Inputs.open({ input, variants }, 0, facts, false);
  const loop = new TimingLoop({ solve }, inputs, {
    hasNewSeeds,
  });
  let nextSeed = 0;
  if (hasNewSeeds) inputs.nextSeed = () => nextSeed++;
  const turns = new Turns(
    loop,
    facts,
    async ({ answers, firstVariant }) => {
      keptAnswers += answers.filter((answer) => answer !== undefined).length;
      if (hasNewSeeds) expect(answers.at(-1)).toBe(inputs.lastSeeds[answers.length - 1]);
      else expect(answers).toEqual(answers.map((_, call) => (firstVariant + call) % variants));
      largestBatch = Math.max(largestBatch, answers.length);
      checked.push(...answers);
      interrupt(answers.length * checkMs);
    },
    isBatchTried,
  );
  const taken = [];
  while (taken.length < turnCount) taken.push(await turns.take({ leadInMs, timedMs: 32 }));
  const total = (field) => sum(taken.map((turn) => turn[field]));
  if (!hasNewSeeds) expect(checked).toEqual(made);
  expect(total('calls') + total('leadInCalls')).toBe(made.length);
  return {
    meanMs: total('wallMs') / total('calls'),
    timedShare: total('calls') / made.length,
    keptShare: keptAnswers / made.length,
    largestBatch,
  };
}

it.each([
  ['check', { checkMs: 10 }],
  ['input', { inputMs: 10 }],
  ['check of a promised answer', { checkMs: 10, wrap: async (answer) => answer }],
])('does not charge a call for the caches that a long %s has emptied', async (_, between) => {
  const { meanMs } = await simulate({ callMs: () => 0.25, coldMs: 0.5, ...between });
  expect(meanMs).toBeCloseTo(0.25, 6);
});

it('refills the caches on new seeds, where one call loads only a part of them', async () => {
  const tables = { callMs: () => 0.44, inputMs: 12, coldMs: 0.15, coldCalls: 8 };
  expect((await simulate({ ...tables, hasNewSeeds: true })).meanMs).toBeCloseTo(0.44, 6);
});

it('times a third of the calls on new seeds, and keeps no answer of their lead-ins', async () => {
  const { timedShare, keptShare } = await simulate({ callMs: () => 0.02, inputMs: 3, hasNewSeeds: true });
  expect(timedShare).toBeGreaterThan(0.3);
  // The turn's own lead-in adds a few answers.
  expect(keptShare).toBeLessThan(timedShare + 0.15);
});

it.each([
  ['time', { inputMs: 60 }, 7],
  ['memory', { inputMs: 1, bytes: 4 * 2 ** 20 }, 7],
])('limits the %s that the inputs of a lead-in on new seeds take', async (_, input, calls) => {
  const { largestBatch } = await simulate({ callMs: () => 0.25, hasNewSeeds: true, ...input });
  expect(largestBatch).toBe(calls);
});

it.each([2, 3, 10])('still charges for a slowdown of one call in %i on new seeds', async (period) => {
  const callMs = (_, call) => (call % period === 0 ? 1 + period : 1);
  const { meanMs } = await simulate({ callMs, inputMs: 5, hasNewSeeds: true, turnCount: 4000 });
  expect(meanMs).toBeCloseTo(2, 1);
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
