import { platform } from '../platform.js';
import { Failure } from '../protocol.js';
import type { Solver } from '../solver.js';
import { settled } from './batch.js';
import { readAll } from './reading.js';

/** A digest whose input is already made. */
export type Digest = (answer: unknown) => unknown;

function andThen(value: unknown, next: (value: unknown) => unknown): unknown {
  return value instanceof Promise ? value.then(next) : next(value);
}

function blameAnswer(thrown: unknown): never {
  throw new Failure('wrong', `wrong answer: digest() threw ${platform.describeError(thrown)}`);
}

function digested(answer: unknown, digest?: Digest): unknown {
  try {
    const result = digest ? digest(answer) : answer;
    return result instanceof Promise ? result.catch(blameAnswer) : result;
  } catch (thrown) {
    return blameAnswer(thrown);
  }
}

/** A solver that reads each answer inside the call. With `digests`, each call pops one and returns its result. */
export function withReading(
  solver: Solver,
  getters?: readonly string[],
  digests?: (Digest | undefined)[],
): Solver {
  const { solve } = solver;
  const read = (answer: unknown) => {
    if (digests) return digested(answer, digests.pop());
    return readAll(answer, getters)?.then(() => answer) ?? answer;
  };
  return { ...solver, solve: (input, counters) => andThen(settled(solve(input, counters)), read) };
}
