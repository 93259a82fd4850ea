import type { Turn } from '../../analysis/rounds/turn.js';
import type { Case, Counters } from '../../suite/types.js';
import { blame } from './blame.js';
import { AnswerCheck } from './checks/answer-check.js';
import { CaseChecks } from './checks/case-checks.js';
import { UncheckedAnswers } from './checks/unchecked-answers.js';
import { Inputs } from './inputs/inputs.js';
import { named, type Suites } from './inspection.js';
import { NewSeeds } from './new-seeds.js';
import { platform } from './platform.js';
import type { Closing, FirstAnswers, FirstCall, Reference, StageAddress, TurnPlan } from './protocol.js';
import type { Solver } from './solver.js';
import type { Subject } from './subject.js';
import type { Batch } from './timing/batch.js';
import { type Stopwatch, timeOf } from './timing/stopwatch.js';
import { TimingLoop } from './timing/timing-loop.js';
import { Turns } from './timing/turns.js';
import { type Digest, withReading } from './timing/with-reading.js';

function readCounters(written: Counters): Pick<FirstCall, 'counters' | 'badCounters'> {
  const entries = Object.entries(written).map(
    ([name, value]) => [name, typeof value === 'bigint' ? Number(value) : value] as const,
  );
  return {
    counters: Object.fromEntries(entries.filter(([, value]) => Number.isInteger(value))),
    badCounters: entries.filter(([, value]) => !Number.isInteger(value)).map(([name]) => name),
  };
}

/** The life of one stage on one case in this process. Its methods are called in the order written. */
export class StageSession {
  private readonly address: StageAddress;
  private readonly testCase: Case<unknown>;
  private readonly inputs: Inputs;
  private readonly checks: CaseChecks;
  private readonly newSeeds?: NewSeeds;
  private solver!: Solver;
  private loop!: TimingLoop;
  private turns!: Turns;
  private firstAnswer: unknown;
  private peakMb?: number;

  private constructor(suites: Suites, address: StageAddress, testCase: Case<unknown>, inputs: Inputs) {
    this.address = address;
    this.testCase = testCase;
    this.inputs = inputs;
    this.checks = new CaseChecks(suites, address, inputs);
    if (address.method?.hasNewSeeds)
      this.newSeeds = new NewSeeds(testCase, address.seed, inputs, this.checks);
  }

  static async open(suites: Suites, given: StageAddress): Promise<StageSession> {
    let [address, testCase] = [given, named(suites.suite.cases, given.caseName)];
    if (given.method?.sharesInput) {
      testCase = { ...testCase, freshInput: false };
      address = { ...given, input: { ...given.input, source: 'watched', bytes: 0 } };
    }
    const inputs = await Inputs.open(testCase, address.seed, address.input, address.verifyInput);
    return new StageSession(suites, address, testCase, inputs);
  }

  get subject(): Subject {
    const { solver, loop, turns, testCase, inputs, digestFor, check } = this;
    const { seed, input: facts } = this.address;
    return { solver, loop, turns, testCase, seed, inputs, facts, digestFor, check };
  }

  async setUp(
    load: () => Promise<Solver>,
    stopwatch?: Stopwatch,
  ): Promise<{ setupMs: number; queuedMs: number }> {
    const { method, input, isBatchTried } = this.address;
    const { value: solver, wallMs: setupMs, queuedMs } = await timeOf(load);
    this.solver = method?.reading && !solver.wire ? this.withReading(solver) : solver;
    this.loop = new TimingLoop(this.solver, this.inputs, method, stopwatch);
    this.turns = new Turns(
      this.loop,
      this.newSeeds ? { ...input, variants: 1 } : input,
      this.check,
      isBatchTried,
    );
    return { setupMs, queuedMs };
  }

  async firstCall(): Promise<FirstCall> {
    const { answers, counters } = await this.loop.time(1);
    [this.firstAnswer] = answers;
    await blame('error', 'the stage', () => this.solver.vetAnswer?.(this.firstAnswer));
    const { wallMs } = this.loop.stopwatch.times;
    return { wallMs, peakMemoryMb: platform.peakMemoryMb(), ...readCounters(counters) };
  }

  /** Also calls the stage on each further variant, so that all have an answer that is proven. */
  async checkFirstAnswer(references: readonly (Reference | null)[] = []): Promise<FirstAnswers> {
    const { checks, loop } = this;
    if (this.address.verifyInput) this.inputs.assertUnchanged();
    const offered: (Reference | undefined)[] = [];
    for (const check of checks.own) {
      const answer = offered.length === 0 ? this.firstAnswer : (await loop.time(1)).answers[0];
      offered.push(await check.checkFirst(answer, references[offered.length]));
    }
    this.firstAnswer = undefined;
    offered.push(...((await this.newSeeds?.start(loop, references.slice(offered.length))) ?? []));
    await loop.finishCall();
    return { references: offered.some(Boolean) ? offered.map((each) => each ?? null) : undefined };
  }

  async turn(plan: TurnPlan): Promise<Turn> {
    const turn = await this.turns.take(plan);
    await this.newSeeds?.checkOwnInput(this.loop);
    return turn;
  }

  /** Checks each answer before the next call, for so many calls or so long. */
  async checkSingleCalls({ calls, ms }: { calls: number; ms: number }): Promise<void> {
    const { loop } = this;
    for (
      let made = 0, endMs = platform.cpuNowMs() + ms;
      made < calls && platform.cpuNowMs() < endMs;
      made++
    ) {
      const batch = await loop.prepare(1);
      await loop.timedBatch(batch);
      await this.check(batch);
      await platform.nextTask();
    }
    await loop.finishCall();
  }

  /**
   * The peak memory at the first call of this method. What follows the turns is the harness's memory, not the stage's.
   */
  notePeakMemory(): number {
    this.peakMb ??= platform.peakMemoryMb();
    return this.peakMb;
  }

  async close(): Promise<Closing> {
    const peakMemoryMb = this.notePeakMemory();
    await this.newSeeds?.checkLateSeeds(this.loop);
    this.inputs.assertUnchanged();
    await this.solver.teardown?.();
    const {
      own: [check],
      reusesAnswers,
    } = this.checks;
    const encodedAnswer = check instanceof UncheckedAnswers ? await check.encodedAnswer() : undefined;
    return { peakMemoryMb, reusesAnswers, encodedAnswer };
  }

  private readonly check = (batch: Batch): Promise<void> =>
    this.newSeeds && this.inputs.nextSeed ? this.newSeeds.check(batch) : this.checks.check(batch);

  private readonly digestFor = async (seed: number): Promise<Digest | undefined> => {
    const check = this.checks.ofSeed(seed);
    return check instanceof AnswerCheck ? check.digestFunction() : undefined;
  };

  private withReading(solver: Solver): Solver {
    const { reading, getters } = this.address.method ?? {};
    if (reading === 'walk') return withReading(solver, getters);
    const digests: (Digest | undefined)[] = [];
    return {
      ...withReading(solver, getters, digests),
      afterInputs: async () => {
        digests.length = 0;
        for (const seed of this.inputs.lastSeeds.toReversed()) digests.push(await this.digestFor(seed));
      },
    };
  }
}
