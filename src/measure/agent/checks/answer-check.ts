import type { Stage, Suite } from '../../../suite/types.js';
import { blame } from '../blame.js';
import { platform } from '../platform.js';
import { Failure, type Reference } from '../protocol.js';
import { findDifference } from './difference.js';
import { decode, encode } from './encoding.js';
import { isPlainObject } from './plain-object.js';
import { restoreClasses } from './restore-classes.js';
import { isSamePlainData } from './same-data.js';

const WAYS_OUT = 'or set "check: false" to time it unchecked';
const EMPTY_ANSWER = `. Return its result, give it a "digest" that reads what it did, ${WAYS_OUT}`;
const RANDOM_ANSWER = `. If its answer may vary, give it a "digest" that returns what must agree, ${WAYS_OUT}`;

const NO_COPY = Symbol('no copy');

/** A clone of an answer, or `NO_COPY` where cloning loses something, such as a symbol key or a class. */
function copyOf(answer: unknown): unknown {
  try {
    const copy = structuredClone(answer);
    return isSamePlainData(answer, copy) ? copy : NO_COPY;
  } catch {
    return NO_COPY;
  }
}

function cannotTravel(cause: string): Failure {
  return new Failure(
    'error',
    `the answer cannot be copied for the other stages to agree with (${cause}). ` +
      `Give the case an "expected", or the suite a digest() that returns plain data, ${WAYS_OUT}`,
  );
}

async function encodeDigest(digest: unknown): Promise<string> {
  try {
    return await encode(digest);
  } catch (thrown) {
    throw cannotTravel(platform.describeError(thrown));
  }
}

/** One input of a case, as its check needs it. */
export interface Variant {
  input(): Promise<unknown>;
  /** The digest of the right answer, or nothing. */
  expected(): unknown;
  /** The input's name in messages, where the case has several. */
  label?: string;
}

/** Checks every answer of one stage on one input. */
export class AnswerCheck {
  private readonly suite: Suite;
  private readonly owner: string;
  private readonly variant: Variant;
  private readonly ownDigest: Suite['digest'];
  /** A peer's own digest may leave out fields. */
  private readonly mayBePartial: boolean;
  /** The timed call has run the digest already. */
  private readonly isDigested: boolean;
  private expected: unknown;
  private complaint = 'wrong answer';
  private remedy = '';
  private checkedCalls = 0;
  /** A copy of the first answer that passed. It is a copy since a stage may fill the same buffer on every call. */
  private provenAnswer: unknown = NO_COPY;

  constructor(
    suite: Suite,
    variant: Variant,
    stage: Stage<unknown, unknown>,
    owner: string,
    isDigested: boolean,
  ) {
    this.isDigested = isDigested;
    this.suite = suite;
    this.owner = owner;
    this.variant = variant;
    this.ownDigest = stage.digest;
    this.mayBePartial = !!(stage.peer && stage.digest);
  }

  /** Checks the first answer. Without `expected` or a reference, it becomes the reference, which is returned. */
  async checkFirst(answer: unknown, reference?: Reference | null): Promise<Reference | undefined> {
    this.expected = await this.variant.expected();
    const copy = copyOf(answer);
    const digest = await this.digestOf(answer);
    let offered: Reference | undefined;
    if (this.expected !== undefined) await this.compare(digest);
    else if (digest === undefined && !reference) throw this.emptiness();
    else if (reference) await this.holdTo(reference, digest);
    else {
      const own = { owner: this.owner, encodedDigest: await encodeDigest(digest) };
      await this.holdTo(own, digest).catch((thrown: Failure) => {
        throw thrown.status === 'wrong' ? cannotTravel(thrown.message.replace(RANDOM_ANSWER, '')) : thrown;
      });
      if (!this.mayBePartial) offered = own;
    }
    this.provenAnswer = copy;
    this.checkedCalls++;
    return offered;
  }

  private emptiness(): Failure {
    if (!this.ownDigest && !this.suite.digest)
      return new Failure('error', `the stage returns nothing, so nothing can be checked${EMPTY_ANSWER}`);
    const complaint = 'digest() returns nothing, so no answer could be wrong. Return what must agree';
    return new Failure(this.ownDigest ? 'error' : 'bad-suite', `${complaint}, ${WAYS_OUT}`);
  }

  private async holdTo({ owner, encodedDigest }: Reference, digest: unknown): Promise<void> {
    const decoded = await decode(encodedDigest);
    // The suite's `equals` may call methods of both sides.
    this.expected = this.suite.equals ? restoreClasses(decoded, digest) : decoded;
    this.complaint = `disagrees with ${owner === this.owner ? 'its own first answer' : owner}`;
    this.remedy = owner === this.owner ? RANDOM_ANSWER : '';
    await this.compare(digest);
  }

  async checkAll(answers: readonly unknown[]): Promise<void> {
    for (let call = 0; call < answers.length; call++) {
      // A digest can cost more than the call. An answer that equals a proven one needs none.
      if (!isSamePlainData(answers[call], this.provenAnswer))
        await this.compare(await this.digestOf(answers[call]));
      this.checkedCalls++;
    }
  }

  /** The function that digests one answer, with its input already made. Undefined where there is no digest. */
  async digestFunction(): Promise<((answer: unknown) => unknown) | undefined> {
    const { suite, ownDigest } = this;
    if (!ownDigest && !suite.digest) return undefined;
    const input = await this.variant.input();
    return (answer) => (ownDigest ? ownDigest(answer, input) : suite.digest?.(answer, input));
  }

  private async digestOf(answer: unknown): Promise<unknown> {
    const digest = this.isDigested ? undefined : await this.digestFunction();
    return digest
      ? blame('wrong', `wrong answer${this.whichCall()}: digest()`, () => digest(answer))
      : answer;
  }

  private async compare(digest: unknown): Promise<void> {
    const { expected, suite } = this;
    const isPartial =
      this.mayBePartial && isPlainObject(digest) && isPlainObject(expected) && Object.keys(digest).length > 0;
    const actual = isPartial ? { ...expected, ...digest } : digest;

    const difference = suite.equals ? await this.askEquals(actual) : findDifference(actual, expected);
    if (difference !== undefined) {
      const remedy = digest === undefined ? EMPTY_ANSWER : this.remedy;
      throw new Failure('wrong', `${this.complaint}${this.whichCall()}: ${difference}${remedy}`);
    }
  }

  private async askEquals(actual: unknown): Promise<string | undefined> {
    const isEqual = await blame('wrong', `${this.complaint}: equals()`, () =>
      this.suite.equals?.(actual, this.expected),
    );
    if (typeof isEqual !== 'boolean') {
      throw new Failure(
        'bad-suite',
        `the suite's equals() must return true or false, but returned ${platform.preview(isEqual)}`,
      );
    }
    return isEqual
      ? undefined
      : `expected ${platform.preview(this.expected)}, got ${platform.preview(actual)}`;
  }

  private whichCall(): string {
    if (this.variant.label) return ` on ${this.variant.label}`;
    return this.checkedCalls === 0 ? '' : ` on call ${this.checkedCalls + 1}`;
  }
}
