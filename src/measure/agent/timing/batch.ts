// The only code between the clock and a stage. Each process has one stage, so its call site stays monomorphic.
import type { Counters } from '../../../suite/types.js';
import { isPlainObject } from '../checks/plain-object.js';
import type { Solver } from '../solver.js';

/** The calls between two readings of the clock. */
export interface Batch {
  inputs: unknown[];
  /** Keeping every answer lets each be checked, and stops the engine from dropping a call as unused. */
  answers: unknown[];
  counters: Counters;
  /** Which of the case's inputs the first call got. */
  firstVariant: number;
}

/** Some of a batch's calls, with lists of their own. */
export function partOf(batch: Batch, from: number, to?: number): Batch {
  return { ...batch, inputs: batch.inputs.slice(from, to), answers: batch.answers.slice(from, to) };
}

/** Keeps the engine from dropping the read in `joined`. */
const firstCharacter = new Uint16Array(1);

/**
 * Flattens a string answer. One that was built with += is a list of pieces until it is read, and joining is real work.
 */
function joined(answer: unknown): unknown {
  if (typeof answer === 'string' && answer !== '') firstCharacter[0] = answer.charCodeAt(0);
  return answer;
}

type Lazy = Partial<PromiseLike<unknown> & Iterator<unknown> & Iterable<unknown> & AsyncIterable<unknown>>;

function needsAwait(answer: Lazy): boolean {
  return typeof answer.then === 'function' || answer[Symbol.asyncIterator] !== undefined;
}

/** Drains an iterator into an array, since its work is still to be done. A collection is returned as it is. */
function drained(answer: Lazy): unknown {
  const hasNext = typeof answer.next === 'function';
  if (answer[Symbol.iterator] === undefined) {
    return hasNext && isPlainObject(answer)
      ? [...{ [Symbol.iterator]: () => answer as Iterator<unknown> }]
      : answer;
  }
  const isLazy = hasNext || (!Array.isArray(answer) && isPlainObject(answer));
  return isLazy ? [...(answer as Iterable<unknown>)] : answer;
}

async function collect(answer: AsyncIterable<unknown>): Promise<unknown[]> {
  const items: unknown[] = [];
  for await (const item of answer) items.push(item);
  return items;
}

/** What a call has returned, as a batch would keep it. A promise only where something must be awaited. */
export function settled(answer: unknown): unknown {
  if (typeof answer !== 'object' || answer === null) return answer;
  if (!needsAwait(answer)) return drained(answer);
  return Symbol.asyncIterator in answer
    ? collect(answer as AsyncIterable<unknown>)
    : Promise.resolve(answer).then(settled);
}

async function finishAsync(
  solve: Solver['solve'],
  batch: Batch,
  from: number,
  pending: unknown,
): Promise<void> {
  const { inputs, answers, counters } = batch;
  for (let call = from; call < inputs.length; call++) {
    const answer = (await (call === from ? pending : solve(inputs[call], counters))) as Lazy;
    if (typeof answer !== 'object' || answer === null) answers[call] = joined(answer);
    else if (answer[Symbol.asyncIterator]) answers[call] = await collect(answer as AsyncIterable<unknown>);
    else answers[call] = drained(answer);
  }
}

/** Calls an adapted stage with the arguments that its tool would pass, since the function may count them. */
function callAdapted(solve: Solver['solve'], input: unknown): unknown {
  const own = solve as (input?: unknown) => unknown;
  return input === undefined ? own() : own(input);
}

async function finishAdapted(
  solve: Solver['solve'],
  batch: Batch,
  from: number,
  pending: unknown,
): Promise<void> {
  const { inputs, answers } = batch;
  answers[from] = joined(await pending);
  for (let call = from + 1; call < inputs.length; call++)
    answers[call] = joined(await callAdapted(solve, inputs[call]));
}

/**
 * Runs a batch of an adapted stage. Nothing is drained, since an answer may be an endless iterator or an unread stream.
 */
export function runAdaptedBatch(solve: Solver['solve'], batch: Batch): Promise<void> | undefined {
  const { inputs, answers } = batch;
  for (let call = 0; call < inputs.length; call++) {
    const answer = callAdapted(solve, inputs[call]);
    if (typeof answer === 'object' && typeof (answer as Lazy | null)?.then === 'function')
      return finishAdapted(solve, batch, call, answer);
    answers[call] = joined(answer);
  }
  return undefined;
}

/** Runs a batch. It stays synchronous for as long as the stage does. */
export function runBatch(solve: Solver['solve'], batch: Batch): Promise<void> | undefined {
  const { inputs, answers, counters } = batch;
  for (let call = 0; call < inputs.length; call++) {
    const answer = solve(inputs[call], counters);
    if (typeof answer !== 'object' || answer === null) answers[call] = joined(answer);
    else if (needsAwait(answer)) return finishAsync(solve, batch, call, answer);
    else answers[call] = drained(answer);
  }
  return undefined;
}
