// The inputs of one process's calls. Each call gets one that no other call has touched, where that can be done.

import type { Case } from '../../../suite/types.js';
import { blame } from '../blame.js';
import { platform } from '../platform.js';
import { Failure, type InputFacts } from '../protocol.js';
import { copierOf } from './copy.js';
import { fingerprint } from './fingerprint.js';
import { stringRenewer } from './strings.js';

const INPUT = "the case's input()";

function makingInputs<Value>(action: () => Value): Promise<Awaited<Value>> {
  return blame('bad-suite', INPUT, () => platform.inCaseFolder?.(action) ?? action());
}

export function makeInput(testCase: Case<unknown>, seed: number): Promise<unknown> {
  return makingInputs(() => testCase.input(seed));
}

/** One seed per variant. */
export function seedsOf({ variants = 1 }: Case<unknown>, seed: number): number[] {
  return Array.from({ length: variants }, (_, variant) => seed + variant);
}

export function jointHash(hashes: readonly string[]): string {
  return hashes.length === 1 ? hashes[0] : fingerprint(hashes).hash;
}

export function notDeterministic(): Failure {
  return new Failure(
    'bad-suite',
    `${INPUT} is not deterministic: it gave two different values. ` +
      'Derive all randomness from its seed argument, and read no clock',
  );
}

function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown>)?.then === 'function';
}

/** Returns a function that gives one call its input, or a promise of it. */
function supplierOf(
  testCase: Case<unknown>,
  seed: number,
  original: unknown,
  facts: InputFacts,
): () => unknown {
  const renew = facts.hasText ? stringRenewer(original) : (input: unknown) => input;
  if (testCase.freshInput === false) return constantly(renew(original));
  const copy = facts.source === 'copied' && copierOf(original);
  return copy ? copying(copy, renew) : making(testCase, seed, renew);
}

// Each supplier closes over only what it needs, so that an original which is not used again can be collected.
const constantly = (input: unknown) => () => input;
const copying = (copy: () => unknown, renew: (input: unknown) => unknown) => () => renew(copy());
const making = (testCase: Case<unknown>, seed: number, renew: (input: unknown) => unknown) => () => {
  const input = testCase.input(seed);
  return isPromise(input) ? input.then(renew) : renew(input);
};

/** Hands out the variants of a case's input in turn, or the inputs of other seeds. */
export class Inputs {
  /** The variant that the next call gets. */
  nextVariant = 0;
  /** Gives the seed of each call, in place of the variants' seeds, for as long as it is set. */
  nextSeed?: () => number;
  /** The seed of each input in the last list that was filled. */
  readonly lastSeeds: number[] = [];
  private readonly testCase: Case<unknown>;
  private readonly facts: InputFacts;
  private readonly seeds: number[];
  private readonly suppliers: (() => unknown)[];
  /** The values that calls share, if they do. */
  private readonly watched?: unknown[];

  private constructor(testCase: Case<unknown>, seeds: number[], originals: unknown[], facts: InputFacts) {
    this.testCase = testCase;
    this.facts = facts;
    this.seeds = seeds;
    this.suppliers = seeds.map((seed, variant) => supplierOf(testCase, seed, originals[variant], facts));
    this.watched = facts.source === 'watched' ? originals : undefined;
  }

  static async open(
    testCase: Case<unknown>,
    seed: number,
    facts: InputFacts,
    verify: boolean,
  ): Promise<Inputs> {
    const seeds = seedsOf(testCase, seed);
    const originals: unknown[] = [];
    for (const each of seeds) originals.push(await makeInput(testCase, each));
    const inputs = new Inputs(testCase, seeds, originals, facts);
    if (verify && !inputs.matches(originals)) throw notDeterministic();
    return inputs;
  }

  /** Fills a list with one input per call. */
  fill(inputs: unknown[]): Promise<void> {
    const { suppliers, seeds, nextSeed, lastSeeds } = this;
    lastSeeds.length = inputs.length;
    return makingInputs(async () => {
      for (let call = 0; call < inputs.length; call++) {
        lastSeeds[call] = nextSeed ? nextSeed() : seeds[this.nextVariant];
        const input = nextSeed ? this.of(lastSeeds[call]) : suppliers[this.nextVariant]();
        if (!nextSeed) this.nextVariant = (this.nextVariant + 1) % suppliers.length;
        inputs[call] = isPromise(input) ? await input : input;
      }
    });
  }

  /** The input of one seed, as a digest needs it. The order of the variants is not advanced. */
  of(seed: number): Promise<unknown> {
    const { testCase, facts } = this;
    return makingInputs(async () => {
      const known = this.suppliers[this.seeds.indexOf(seed)];
      if (known) return known();
      const input = await testCase.input(seed);
      const own = (facts.source === 'copied' && copierOf(input)?.()) || input;
      return facts.hasText ? stringRenewer(own)(own) : own;
    });
  }

  assertUnchanged(): void {
    if (!this.watched || this.matches(this.watched)) return;
    const remedy =
      this.testCase.freshInput === false
        ? 'Remove "freshInput: false" from the case'
        : `Build the whole input inside ${INPUT}`;
    throw new Failure('error', `the stage changed an input that all calls share. ${remedy}`);
  }

  private matches(values: readonly unknown[]): boolean {
    return jointHash(values.map((value) => fingerprint(value).hash)) === this.facts.hash;
  }
}
