// Learns what a case's input is like, once, before any stage is measured.

import { sum } from '../../../statistics/averages.js';
import type { Case } from '../../../suite/types.js';
import { Failure, type InputFacts, type InputSource } from '../protocol.js';
import { copierOf } from './copy.js';
import { type Fingerprint, fingerprint, hiddenState } from './fingerprint.js';
import { jointHash, makeInput, notDeterministic, seedsOf } from './inputs.js';
import { buffersOf, hasPrivateFields, hasSharedArrayBuffer, shareMemory } from './sharing.js';

/**
 * The sources, safest first. All variants use the safest that any of them needs: `watched` suits any input, and
 * `copied` suits any input that `input()` could make anew.
 */
const SOURCES: InputSource[] = ['watched', 'copied', 'made'];

function mayHideState({ objects, hasFunction }: Fingerprint): boolean {
  const oneOfEachClass = new Map<unknown, object>();
  for (const object of objects.keys()) oneOfEachClass.set(Object.getPrototypeOf(object), object);
  const isOpaque = (object: object) => hiddenState(object) === undefined && hasPrivateFields(object);
  return hasFunction || [...oneOfEachClass.values()].some(isOpaque);
}

/** Makes one variant twice, to see that it is the same and whether the two share memory. */
async function inspectVariant(testCase: Case<unknown>, seed: number) {
  const first = fingerprint(await makeInput(testCase, seed));
  const value = await makeInput(testCase, seed);
  const second = fingerprint(value);
  if (first.hash !== second.hash) throw notDeterministic();

  let { bytes } = first;
  let source: InputSource = 'made';
  if (testCase.freshInput === false) [source, bytes] = ['watched', 0];
  else if (shareMemory(first, second)) {
    source = !hasSharedArrayBuffer(first) && copierOf(value) ? 'copied' : 'watched';
    bytes = Math.max(bytes, sum(buffersOf(first).map(({ byteLength }) => byteLength)));
  }
  const { hash, hasText } = first;
  return { value, facts: { hash, bytes, source, hasText, mayHideState: mayHideState(first) } };
}

/** Whether the next seed gives another input. An `input()` that throws on that seed has no other to give. */
async function differsOnNextSeed(testCase: Case<unknown>, seed: number, hash: string): Promise<boolean> {
  try {
    return fingerprint(await testCase.input(seed + 1)).hash !== hash;
  } catch {
    return false;
  }
}

/** The facts of all variants together, and the value of the first. */
export async function inspectInput(
  testCase: Case<unknown>,
  seed: number,
): Promise<{ value: unknown; facts: InputFacts }> {
  const { value, facts: first } = await inspectVariant(testCase, seed);
  const all = [first];
  for (const next of seedsOf(testCase, seed).slice(1)) all.push((await inspectVariant(testCase, next)).facts);
  if (all.length > 1 && all.every(({ hash }) => hash === first.hash)) {
    const complaint = 'the case has "variants", but its input() gives the same value for each seed';
    throw new Failure('bad-suite', `${complaint}. Derive the input from its seed argument`);
  }
  const facts = {
    hash: jointHash(all.map(({ hash }) => hash)),
    bytes: Math.max(...all.map(({ bytes }) => bytes)),
    source: SOURCES.find((source) => all.some((each) => each.source === source)) ?? first.source,
    variants: all.length,
    hasText: all.some(({ hasText }) => hasText),
    mayHideState: all.some((each) => each.mayHideState),
    dependsOnSeed: all.length > 1 || (await differsOnNextSeed(testCase, seed, first.hash)),
  };
  return { value, facts };
}
