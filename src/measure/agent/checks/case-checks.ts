// The checks of one stage on all the inputs of a case.
import { isChecked } from '../../../suite/defaults.js';
import type { Case } from '../../../suite/types.js';
import { blame } from '../blame.js';
import { type Inputs, seedsOf } from '../inputs/inputs.js';
import { named, type Suites } from '../inspection.js';
import type { StageAddress } from '../protocol.js';
import type { Batch } from '../timing/batch.js';
import { reusesMemory } from './aliasing.js';
import { AnswerCheck, type Variant } from './answer-check.js';
import { UncheckedAnswers } from './unchecked-answers.js';

/** The check of one input. */
type Check = AnswerCheck | UncheckedAnswers;

/**
 * The variant of one seed. `isOwn` marks the case's own seeds, the only ones for which a value of `expected` holds.
 * Only a case with `variants` may give `expected` as a function.
 */
function variantOf(
  { expected, variants }: Case<unknown>,
  seed: number,
  isOwn: boolean,
  inputs: Inputs,
): Variant {
  const input = () => inputs.of(seed);
  if (variants === undefined && isOwn) return { input, expected: () => expected };
  const derive = async () => {
    if (typeof expected === 'function' && variants !== undefined) return expected(await input());
    return isOwn ? expected : undefined;
  };
  return {
    input,
    expected: () => blame('bad-suite', "the case's expected()", derive),
    label: `the input of seed ${seed}`,
  };
}

/** Checks the batches of one process. */
export class CaseChecks {
  /** One per variant. */
  readonly own: Check[];
  /** The answers of one batch have been seen to share memory. */
  reusesAnswers = false;
  readonly ofSeed: (seed: number) => Check;
  private largestBatch = 1;

  constructor({ suite }: Suites, address: StageAddress, inputs: Inputs) {
    const stage = named(suite.stages, address.stage);
    const testCase = named(suite.cases, address.caseName);
    const owner = JSON.stringify(stage.name) + (address.isAtRef ? ' at the ref' : '');
    const seeds = seedsOf(testCase, address.seed);
    const isDigested = address.method?.reading === 'digest' && !address.command;
    this.ofSeed = (seed) =>
      isChecked(suite, stage)
        ? new AnswerCheck(
            suite,
            variantOf(testCase, seed, seeds.includes(seed), inputs),
            stage,
            owner,
            isDigested,
          )
        : new UncheckedAnswers(address.adaptedSuite !== undefined);
    this.own = seeds.map(this.ofSeed);
  }

  /** Checks a batch of calls on the case's own inputs. */
  async check({ answers, firstVariant }: Batch): Promise<void> {
    const { own } = this;
    if (answers.length > this.largestBatch) {
      this.largestBatch = answers.length;
      this.reusesAnswers ||= reusesMemory(answers);
    }
    if (own.length === 1) return own[0].checkAll(answers);
    // Where answers share memory, only the last is sure to be intact. `checkSingleCalls` checks the others later.
    const from = this.reusesAnswers ? answers.length - 1 : 0;
    for (let first = from; first < Math.min(answers.length, from + own.length); first++) {
      const ofVariant: unknown[] = [];
      for (let call = first; call < answers.length; call += own.length) ofVariant.push(answers[call]);
      await own[(firstVariant + first) % own.length].checkAll(ofVariant);
    }
  }
}
