import { describe, expect, it } from 'vitest';
import { median } from '../../statistics/averages.js';
import { simulate } from './simulated-host.test-helper.js';

/** Three times as slow at first, and compiled after `ms` of work. */
const compiledAfter = (ms) => (ranMs) => 1 + 2 * Math.max(0, 1 - ranMs / ms);
/** A stage as a real machine runs it. Its collections add a twentieth. */
const real = (callMs, more) => ({
  callMs,
  compiling: compiledAfter(150),
  collection: { everyMs: 60, ms: 3 },
  slowStartMs: 2.3,
  ...more,
});
const noisy = (callMs, more) => real(callMs, { betweenProcesses: 0.03, betweenTurns: 0.05, ...more });
/** The machine's speed wanders by a fifth, within seconds. */
const DRIFT = (ms) => 1 + 0.05 * Math.sin(ms / 330) + 0.1 * Math.sin(ms / 1710);
const widthOf = ({ speedup }) => speedup.high / speedup.estimate - 1;
const turnsOf = (processes) => processes.flatMap(({ turns }) => turns);

async function overSeeds(count, trial) {
  const results = [];
  for (let seed = 1; seed <= count; seed++) results.push(await trial(seed));
  return results;
}

describe('a ratio', () => {
  const pairs = [5e-5, 0.05, 0.5, 2, 5, 20, 45].flatMap((ms) =>
    [1.1, 4, 10, 100].map((ratio) => [ms, ratio]),
  );

  it.each(pairs.filter(([ms, ratio]) => ms * ratio <= 500))(
    'of a call of %d ms and %d times its work is not bent by the start of a turn',
    async (ms, ratio) => {
      const { steps } = await simulate({ slow: real(ms * ratio), fast: real(ms) });
      expect(Math.abs(steps.fast.speedup.estimate / ratio - 1)).toBeLessThan(0.025);
    },
  );

  it('counts a rare collection, wherever the turns fall', async () => {
    const pausing = real(0.5, { collection: { everyMs: 40, ms: 20 } });
    const { steps } = await simulate(
      { pausing, even: real(0.5, { collection: undefined }) },
      { budgetSeconds: 40 },
    );
    expect(steps.even.speedup.estimate).toBeCloseTo(1.5, 1);
  });
});

describe('warm-up', () => {
  it('is left out of all stages of a round alike, however long one of them needs', async () => {
    const { results } = await simulate({
      late: { callMs: 2, compiling: compiledAfter(900) },
      early: { callMs: 2 },
    });
    const starts = (result) => result.samples.map(({ timedFrom }) => timedFrom);
    expect(results.late.solveMs.estimate).toBeCloseTo(2, 1);
    expect(Math.min(...starts(results.late))).toBeGreaterThan(15);
    expect(starts(results.early)).toEqual(starts(results.late));
  });

  it('goes on past a default budget, and in the gate past any', async () => {
    const models = {
      a: { callMs: 2, compiling: (ranMs) => Math.max(1, 100 / (1 + ranMs / 30)) },
      b: { callMs: 1 },
    };
    for (const options of [{ maxBudgetSeconds: 1 }, { budgetSeconds: 1, purpose: 'screen' }]) {
      const { results, steps } = await simulate(models, options);
      expect(results.a).toMatchObject({ warm: true, allocatedBytes: 100 });
      expect(steps.b).toMatchObject({ verdict: 'faster', speedup: { estimate: expect.closeTo(2, 1) } });
    }
  });

  it('that never ends leaves its stage without a verdict and bytes, and the others with theirs', async () => {
    const endless = { callMs: 2, compiling: (ranMs) => 1e4 / (100 + ranMs) };
    const { results, steps } = await simulate({ a: { callMs: 4 }, b: { callMs: 2 }, endless });
    expect(results.endless).toMatchObject({ warm: false, warningCodes: ['not-warm'], allocatedBytes: null });
    expect(steps.endless).toMatchObject({ verdict: 'unclear', speedup: { low: null, high: null } });
    expect(steps.b.verdict).toBe('faster');
  });

  it('of one process that a fixed budget cuts short stays out of the figures', async () => {
    const compiling = (ranMs, process) => (process === 2 ? 1e5 / (100 + ranMs) : 1);
    const { results } = await simulate({ a: { callMs: 0.01, compiling } }, { budgetSeconds: 3 });
    expect(results.a.unusedSamples).toHaveLength(1);
    expect(results.a.solveMs.high).toBeCloseTo(0.01, 5);
  });

  it('takes a call of seconds three calls', async () => {
    const { results, processes } = await simulate({ long: { callMs: 5000 } });
    expect(results.long.warm).toBe(true);
    for (const { turns } of processes) expect(turns).toHaveLength(2);
  });
});

describe('lanes', () => {
  const pair = { a: noisy(2), b: noisy(1) };

  it('hold whole rounds on their own cores, and never two turns on one', async () => {
    const { processes, rounds } = await simulate(pair, { cores: 4 });
    expect(processes).toHaveLength(2 * rounds);
    expect(new Set(processes.map(({ core }) => core))).toEqual(new Set([0, 1, 2, 3]));
    for (const { core, others } of turnsOf(processes)) expect(others).not.toContain(core);
    expect(processes.every(({ isEnded }) => isEnded)).toBe(true);
  });

  it('narrow the intervals of a budget, and shorten a default run', async () => {
    const on = (cores, options) => overSeeds(9, (seed) => simulate(pair, { cores, seed, ...options }));
    const widthOn = async (cores) =>
      median((await on(cores, { budgetSeconds: 10 })).map(({ steps }) => widthOf(steps.b)));
    const secondsOn = async (cores) => median((await on(cores)).map(({ seconds }) => seconds));
    expect((await widthOn(16)) / (await widthOn(1))).toBeLessThan(0.3);
    expect((await secondsOn(4)) / (await secondsOn(1))).toBeLessThan(0.5);
  });

  it('are no more than the memory holds', async () => {
    const { processes } = await simulate(
      { a: real(2, { memoryMb: 900 }), b: real(1) },
      { cores: 16, memoryMb: 3000 },
    );
    expect(new Set(processes.map(({ core }) => core)).size).toBe(3);
  });

  it('open together where the memory of a round is known, and within it', async () => {
    const seconds = async (roundMemoryMb) =>
      (await simulate({ long: { callMs: 5000 } }, { cores: 4, roundMemoryMb })).seconds;
    expect(await seconds(100)).toBeCloseTo(15, 0);
    expect(await seconds(7000)).toBeCloseTo(20, 0);
    expect(await seconds(undefined)).toBeCloseTo(20, 0);
  });

  it('read a metric until two processes agree, and in all where a gate judges it', async () => {
    const readers = async (metrics) =>
      (await simulate({ a: real(2) }, { cores: 1, metrics })).processes.map(({ readings }) => readings);
    expect((await readers([])).filter(Boolean)).toHaveLength(2);
    expect(await readers(['allocation'])).not.toContain(0);
  });

  it.each([
    ['works on four threads', { threads: 4 }, 'wall', 4],
    ['waits', { sleepMs: 8 }, 'wall', 0.5],
    ['writes', { writes: true }, 'cpu', 1],
  ])('give way to a stage that %s', async (_, more, clock, speedup) => {
    const { results, steps, processes, rounds } = await simulate(
      { a: { callMs: 8 }, b: { callMs: 8, ...more } },
      { cores: 4 },
    );
    expect(steps.b).toMatchObject({ clock, speedup: { estimate: expect.closeTo(speedup) } });
    expect(results.b.samples.map(({ pinned }) => pinned)).toEqual(Array(rounds).fill(clock === 'cpu'));
    for (const { others } of turnsOf(processes.slice(-2 * (rounds - 1)))) expect(others).toEqual([]);
  });
});

describe('a failure beside other rounds', () => {
  const run = (fails, more) => simulate({ a: { callMs: 2, fails, ...more }, b: { callMs: 2 } });
  const once = (status) => {
    let failures = 0;
    return (twins) => twins > 0 && failures++ === 0 && status;
  };

  it.each([
    ['error', []],
    ['wrong', ['disturbed']],
  ])('is excused where it comes twice so and never alone: %s', async (status, expected) => {
    const { results, warnings } = await run((twins) => twins > 0 && status);
    expect(results.a.samples.length).toBeGreaterThan(7);
    expect(warnings).toEqual(expected);
  });

  it('stands where it comes alone too, and the others keep their lanes', async () => {
    const { results, processes } = await run(() => 'wrong');
    expect([results.a.status, results.b.status]).toEqual(['wrong', 'ok']);
    expect(new Set(processes.slice(-4).map(({ core }) => core)).size).toBe(2);
  });

  it('stands where it came only once, unless the stage writes', async () => {
    expect((await run(once('wrong'))).results.a.status).toBe('wrong');
    expect((await run(once('error'), { writes: true })).results.a.status).toBe('ok');
  });
});

describe('a budget', () => {
  const pair = { a: noisy(10), b: noisy(5) };

  it.each([3, 10, 30])('of %d s is used, and hardly passed', async (budgetSeconds) => {
    const { seconds, rounds } = await simulate(pair, { budgetSeconds });
    expect(seconds / budgetSeconds).toBeGreaterThan(0.85);
    expect(seconds / budgetSeconds).toBeLessThan(1.15);
    expect(rounds).toBeGreaterThanOrEqual(3);
  });

  it('of four times the size halves the interval', async () => {
    const widthAt = async (budgetSeconds) =>
      median(
        await overSeeds(15, async (seed) => widthOf((await simulate(pair, { budgetSeconds, seed })).steps.b)),
      );
    expect((await widthAt(40)) / (await widthAt(10))).toBeLessThan(0.55);
  });

  it('is passed only for the stages that are open, and by a minute if none is undecided', async () => {
    const isOpen = ({ stage, samples }) => stage.name === 'a' || samples.length < 9;
    const { results, seconds } = await simulate({ ...pair, c: real(1) }, { purpose: 'screen', isOpen });
    expect(results.b.samples.length).toBeLessThanOrEqual(10);
    expect(results.a.samples.length).toBeGreaterThan(50);
    expect(seconds).toBeCloseTo(64, -0.5);
  });

  describe('when the minute is up', () => {
    const gateWith = (rules) => simulate(pair, { purpose: 'screen', isOpen: () => true, ...rules });
    const roundsOf = ({ results }) => [results.a, results.b].map(({ samples }) => samples.length);

    it('gives a second minute to the undecided stages alone', async () => {
      const [first] = roundsOf(await gateWith({}));
      const gate = await gateWith({ isUndecided: ({ stage }) => stage.name === 'a' });
      const [a, b] = roundsOf(gate);
      expect(a).toBeGreaterThan(2 * first);
      expect(b).toBe(first);
      expect(gate.seconds).toBeCloseTo(123, -0.5);
    });

    it('gives an undecided stage twelve more rounds, however slow', async () => {
      const slow = { a: real(3000), b: real(3000) };
      const isUndecided = ({ stage }) => stage.name === 'a';
      const gate = await simulate(slow, { purpose: 'screen', isOpen: () => true, isUndecided, cores: 1 });
      expect(roundsOf(gate)).toEqual([24, 12]);
    });

    it('makes each period as long as a larger budget', async () => {
      const { seconds } = await gateWith({ budgetSeconds: 100, isUndecided: () => true });
      expect(seconds).toBeCloseTo(300, -1);
    });

    it('goes on until such a stage is settled, and not just until its reading dips', async () => {
      const [first] = roundsOf(await gateWith({}));
      const [a] = roundsOf(
        await gateWith({
          isUndecided: ({ stage, samples }) => stage.name === 'a' && samples.length <= first + 2,
          isOpen: ({ samples }) => samples.length < first + 20,
        }),
      );
      expect(a - first).toBeOneOf([20, 21]);
    });
  });

  it('holds more rounds in the same minute where only another metric is judged', async () => {
    const roundsOf = async (ignoresTime) =>
      (await simulate(pair, { purpose: 'screen', isOpen: () => true, ignoresTime })).rounds;
    expect(await roundsOf(true)).toBeGreaterThan(1.2 * (await roundsOf(false)));
  });

  it('does not pay for a stage that fails', async () => {
    const broken = { callMs: 4000, fails: () => 'timeout' };
    const { seconds, clockMs, results } = await simulate(
      { broken, a: real(10) },
      { budgetSeconds: 10, cores: 1 },
    );
    expect([results.broken.status, results.a.status]).toEqual(['timeout', 'ok']);
    expect(clockMs / 1000 - seconds).toBeCloseTo(4, 1);
  });
});

describe('an interval', () => {
  const TRUTH = 1.25;
  const RUNS = 400;
  /** A method that covers 95% falls under this in fewer than 3 of 100 sets of seeds. */
  const LEAST_COVERED = 371;
  const covers = ({ speedup: { low, high } }) => low <= TRUTH && TRUTH <= high;
  const pair = { a: noisy(4 * TRUTH), b: noisy(4) };

  it('holds the truth 95 times in 100, on a machine that drifts', async () => {
    const runs = await overSeeds(RUNS, (seed) => simulate(pair, { budgetSeconds: 5, seed, speedAt: DRIFT }));
    expect(runs.filter(({ steps }) => covers(steps.b)).length).toBeGreaterThanOrEqual(LEAST_COVERED);
  });

  it('does so too where the run stops at a precision, which it reaches', async () => {
    const runs = await overSeeds(RUNS, (seed) => simulate(pair, { precisionPercent: 3, seed }));
    expect(runs.filter(({ steps }) => covers(steps.b)).length).toBeGreaterThanOrEqual(LEAST_COVERED);
    expect(Math.max(...runs.map(({ steps }) => widthOf(steps.b)))).toBeLessThanOrEqual(0.03);
    expect(median(runs.map(({ seconds }) => seconds))).toBeLessThan(30);
  });

  it('is narrowed only for the steps that need it, and only within the budget', async () => {
    const models = { a: { callMs: 4 }, b: { callMs: 2 }, c: noisy(1, { betweenProcesses: 0.2 }) };
    const { results, seconds, steps } = await simulate(models, { precisionPercent: 1, budgetSeconds: 40 });
    expect(results.a.samples.length).toBeLessThanOrEqual(9);
    expect(results.c.samples.length).toBeGreaterThan(30);
    expect(widthOf(steps.c)).toBeGreaterThan(0.01);
    expect(Math.abs(seconds - 40)).toBeLessThan(1);
  });
});
