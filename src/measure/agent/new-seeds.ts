// Inputs that a process has never met. A cache cannot hold them, and the CPU cannot have learnt their branches.
import type { Case } from '../../suite/types.js';
import type { CaseChecks } from './checks/case-checks.js';
import type { Inputs } from './inputs/inputs.js';
import { platform } from './platform.js';
import type { Reference } from './protocol.js';
import type { Subject } from './subject.js';
import type { Batch } from './timing/batch.js';
import type { TimingLoop } from './timing/timing-loop.js';

/** New seeds lie in this range above the run's seed: past all variants, and small enough for V8's small integers. */
const OFFSETS = { least: 10_000, span: 2 ** 24 };
/**
 * The number of seeds beyond the case's own on which the stages must agree: `early` before a process's turns, and
 * `late` after them, when a cache would be full. The right answer to the other new seeds is unknown.
 */
const COMPARED_SEEDS = { early: 4, late: 4 };

/**
 * A random first seed for one process. With a fixed one, a slow stage would meet the same few inputs in every round.
 */
export function firstNewSeed(seed: number): number {
  return seed + OFFSETS.least + Math.floor(Math.random() * OFFSETS.span);
}

/** Gives a process's timed calls new seeds, and checks their answers as far as that can be done. */
export class NewSeeds {
  private readonly testCase: Case<unknown>;
  private readonly seed: number;
  private readonly inputs: Inputs;
  private readonly checks: CaseChecks;
  private readonly lateSeeds = new Map<number, Reference>();

  constructor(testCase: Case<unknown>, seed: number, inputs: Inputs, checks: CaseChecks) {
    this.testCase = testCase;
    this.seed = seed;
    this.inputs = inputs;
    this.checks = checks;
  }

  /** Returns the references that the compared seeds give. */
  async start(
    loop: TimingLoop,
    references: readonly (Reference | null)[],
  ): Promise<(Reference | undefined)[]> {
    const offered = [];
    for (let index = 0; index < COMPARED_SEEDS.early + COMPARED_SEEDS.late; index++) {
      const [seed, reference] = [this.seed + this.checks.own.length + index, references[index]];
      // The process that gives the references has to answer the late seeds now too.
      if (reference && index >= COMPARED_SEEDS.early) this.lateSeeds.set(seed, reference);
      else offered.push(await this.checkSeed(loop, seed, reference));
    }
    let next = firstNewSeed(this.seed);
    this.inputs.nextSeed = () => next++;
    return offered;
  }

  async checkLateSeeds(loop: TimingLoop): Promise<void> {
    for (const [seed, reference] of this.lateSeeds) await this.checkSeed(loop, seed, reference);
    await loop.finishCall();
  }

  private async checkSeed(loop: TimingLoop, seed: number, reference?: Reference | null) {
    this.inputs.nextSeed = () => seed;
    return this.checks.ofSeed(seed).checkFirst((await loop.time(1)).answers[0], reference);
  }

  /** Checks a batch's last answer, the only one that is sure to be intact where a stage reuses its buffer. */
  async check({ answers }: Batch): Promise<void> {
    const { expected, variants } = this.testCase;
    if (variants === undefined || typeof expected !== 'function') return;
    await this.checks
      .ofSeed(this.inputs.lastSeeds[answers.length - 1])
      .checkFirst(answers[answers.length - 1]);
  }

  /** An untimed call whose answer is known, which shows a stage that has gone wrong since its first. */
  async checkOwnInput(loop: TimingLoop): Promise<void> {
    const { nextSeed } = this.inputs;
    this.inputs.nextSeed = undefined;
    await this.checks.check(await loop.time(1));
    await loop.finishCall();
    this.inputs.nextSeed = nextSeed;
  }
}

/** How long an input is repeated. That is hundreds of calls of microseconds, and a CPU learns branches in tens. */
const LEARNING_MS = 4;
/** After a warm-up, trials go on for `ms`, within these counts. A quartile needs four trials. */
const TRIALS = { warmUpMs: 80, ms: 100, least: 4, most: 15 };

/**
 * For each of several new seeds, the time of the first call over that of a repeated call. Above 1, something that block
 * counts do not show has learnt the input, such as the CPU or a cache inside V8.
 */
export async function repeatGains({ loop, inputs, seed, facts: { variants } }: Subject): Promise<number[]> {
  const { wallNowMs } = platform;
  let [first, next] = [seed, 0];
  inputs.nextSeed = () => first + (next++ % variants);
  const timeCycle = async () => {
    const before = { ...loop.stopwatch.times };
    for (let call = 0; call < variants; call++) await loop.time(1);
    await platform.nextTask();
    const { cpuMs, sleptMs } = loop.stopwatch.times;
    return cpuMs + sleptMs - before.cpuMs - before.sleptMs;
  };
  const repeatFor = async (ms: number) => {
    const endMs = wallNowMs() + ms;
    do await timeCycle();
    while (wallNowMs() < endMs);
  };

  await repeatFor(TRIALS.warmUpMs);
  const gains: number[] = [];
  const endMs = wallNowMs() + TRIALS.ms;
  while (gains.length < TRIALS.least || (gains.length < TRIALS.most && wallNowMs() < endMs)) {
    first = firstNewSeed(seed);
    const newMs = await timeCycle();
    await repeatFor(LEARNING_MS);
    gains.push(newMs / (await timeCycle()));
  }
  await loop.finishCall();
  return gains.filter(Number.isFinite);
}
