// An audit finds the work that plain timing would miss. It makes a few calls in a process of its own, and counts the
// stage's code that runs while an answer is read, after a call has returned, and on a repeated call.
import { types } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { isPlainObject } from '../../checks/plain-object.js';
import { fingerprint } from '../../inputs/fingerprint.js';
import { firstNewSeed } from '../../new-seeds.js';
import { platform } from '../../platform.js';
import type { Audit } from '../../protocol.js';
import type { Subject } from '../../subject.js';
import { MOST_ITEMS, readAll } from '../../timing/reading.js';
import { readMeter } from '../memory/meter.js';
import { watchAssignments } from './assignments.js';
import { watchingBuiltIns } from './built-ins.js';
import { blocksIn, doesWork, mayWork, startCounting, takeCounts } from './counts.js';
import { fileUseOf, watchFiles } from './files.js';
import { Leftovers } from './leftovers.js';
import {
  type CountedCall,
  changesInput,
  doesLess,
  MATERIAL_SHARE,
  remembers,
  sortsAgain,
} from './repeats.js';

/** Flattening a shorter string costs no more than walking past it. */
const LONG_STRING = 256;
/**
 * The audit does not try a call with more CPU time in a batch. Calls of up to 25 ms can share one with a lead-in call,
 * and take several times as long while they are cold and counted.
 */
const LONGEST_BATCHED_MS = 100;
/** The audit looks at this many classes of an answer, and this many fields of each. */
const MOST_KINDS = 50;
/** Limits on the search for a repeated input, which shows an `input()` that picks from a list. */
const SEED_TRIAL = { seeds: 200, ms: 1000 };

setFlagsFromString('--allow-natives-syntax');
const haveSameMap = new Function('one', 'other', 'return %HaveSameMap(one, other)');
/** V8's two forms of a string that was built with += and is not yet flattened. */
const ROPES = ['a', 'ā'].map((letter) => letter.repeat(20) + letter.repeat(20));

/** The calls of one audit. */
class Auditor {
  private readonly subject: Subject;
  private seed: number;

  constructor(subject: Subject) {
    this.subject = subject;
    this.seed = subject.seed;
    subject.inputs.nextSeed = () => this.seed;
  }

  async audit(): Promise<Audit> {
    const { loop, solver, digestFor } = this.subject;
    await watchAssignments();
    const ofFirst = new Leftovers();
    const first = await this.call(undefined, ofFirst);
    await ofFirst.drain();
    const digest = await digestFor(this.seed);
    takeCounts();
    await digest?.(first.answer);
    const digestCounts = takeCounts();
    const digestBlocks = digest && blocksIn(digestCounts);

    const leftovers = new Leftovers();
    const startMs = platform.cpuNowMs();
    const second = await this.call(undefined, leftovers);
    const isBatchTried =
      platform.cpuNowMs() - startMs < LONGEST_BATCHED_MS && !loop.isCallByCall && !solver.makeInput;
    const blocks = blocksIn(second.counts);
    const drainMs = await leftovers.drain();
    // Another tool reads nothing of what its benchmarks return.
    const { hasPromise, ...reading } = await this.read(solver.isAdapted ? undefined : second.answer);
    // A promise in the answer stands for the work that is left.
    const isAwaited = hasPromise && (drainMs !== undefined || leftovers.hasLateJob);
    const repeat = await this.whyLess(first, second);
    const inBatch = isBatchTried
      ? await this.tryBatch(second)
      : { needsCallByCall: false, canShareInput: false };
    const hookBytes = await this.hookBytes();

    const late = [
      ...(await leftovers.undrained(() => this.call())),
      ...(await this.afterTimersOf([ofFirst, leftovers])),
    ];
    const undrained = late.find((each) => each.blocks >= MATERIAL_SHARE * blocks);
    const onPool =
      leftovers.hasLateJob && !isAwaited ? ({ place: "Node's thread pool", blocks: 0 } as const) : undefined;
    return {
      blocks,
      functionCalls: second.counts.reduce((calls, { ranges: [whole] }) => calls + whole.count, 0),
      digestBlocks,
      digestCalls: digestCounts.filter((each) => each.name && doesWork([each])).map(({ name }) => name),
      ...reading,
      ...(isAwaited && { walkBlocks: blocks }),
      drainMs,
      undrained: undrained ?? onPool,
      repeat,
      isBatchTried,
      ...inBatch,
      hookBytes,
      files: fileUseOf(first.counts),
      peakMemoryMb: platform.peakMemoryMb(),
    };
  }

  /**
   * Fires the long timers of earlier calls, and audits one more call. A stage may set its timer only while none is
   * pending, and an earlier timer may have fired unseen.
   */
  private async afterTimersOf(earlier: readonly Leftovers[]) {
    if (!earlier.some((each) => each.hasSetLongTimer)) return [];
    for (const each of earlier) each.fireTimers();
    const leftovers = new Leftovers();
    await this.call(undefined, leftovers);
    return leftovers.undrained(() => this.call());
  }

  /** Makes a call on the input given, or on a new one. */
  private async call(given?: { input: unknown }, leftovers?: Leftovers): Promise<CountedCall> {
    const { loop } = this.subject;
    const inputs = given ? [given.input] : [...(await loop.prepare(1)).inputs];
    const batch = { inputs, answers: [], counters: {}, firstVariant: 0 };
    let counts: CountedCall['counts'] = [];
    const finish = () => {
      leftovers?.end();
      counts = takeCounts();
    };
    takeCounts();
    const use = await watchingBuiltIns(() => {
      leftovers?.begin();
      return loop.timedBatch(batch)?.then(finish) ?? void finish();
    });
    return { ...use, counts, input: inputs[0], answer: batch.answers[0] };
  }

  private async read(answer: unknown) {
    let [answerHasCode, hasPromise, hasBuiltInWork] = [false, false, false];
    const kinds = new Map<unknown, object>();
    takeCounts();
    await readAll(answer, [], (part) => {
      if (typeof part === 'string') {
        // A string that is the whole answer has been flattened in the timed call.
        hasBuiltInWork ||=
          part !== answer && part.length >= LONG_STRING && ROPES.some((rope) => haveSameMap(part, rope));
        return;
      }
      const object = part as object;
      if (ArrayBuffer.isView(object)) return;
      hasPromise ||= types.isPromise(object);
      hasBuiltInWork ||= / Iterator|Iterator Helper/.test(Object.prototype.toString.call(object));
      answerHasCode ||= hasCode(object);
      if (!Array.isArray(object) && !kinds.has(object.constructor)) kinds.set(object.constructor, object);
    });
    const counts = takeCounts();
    // A built-in's work is not counted, so it is taken to matter.
    const walkBlocks = hasBuiltInWork ? MOST_ITEMS - 1 : doesWork(counts) ? blocksIn(counts) : undefined;
    return { walkBlocks, answerHasCode, hasPromise, ...fieldsOf([...kinds.values()].slice(0, MOST_KINDS)) };
  }

  private async whyLess(first: CountedCall, second: CountedCall): Promise<Audit['repeat']> {
    if (sortsAgain(first, second) && (this.subject.facts.mayHideState || first.input === undefined))
      return 'changes-input';
    if (!doesLess(first, second)) return undefined;
    const third = await this.call();
    if (doesLess(third, second)) return undefined;
    if (this.subject.facts.dependsOnSeed) {
      this.seed = firstNewSeed(this.seed);
      const [onNew, again] = [await this.call(), await this.call()];
      this.seed = this.subject.seed;
      if (doesLess(onNew, again)) return (await this.hasEndlessInputs()) ? 'remembers-seed' : 'remembers';
    }
    if (changesInput(first, second, third)) return 'changes-input';
    if (this.subject.facts.dependsOnSeed && (await this.hasEndlessInputs())) return undefined;
    if (!remembers(first, second, String(this.subject.solver.solve))) return undefined;
    // Another tool's benchmark keeps all its data in a closure.
    const mayHideState = this.subject.facts.mayHideState || this.subject.solver.isAdapted;
    return mayHideState && second.lookedUp.length === 0 ? 'changes-input' : 'remembers';
  }

  private async hasEndlessInputs(): Promise<boolean> {
    const hashes = new Set<string>();
    const [from, endMs] = [firstNewSeed(this.seed), platform.cpuNowMs() + SEED_TRIAL.ms];
    for (let tried = 0; tried < SEED_TRIAL.seeds && platform.cpuNowMs() < endMs; tried++)
      if (hashes.add(fingerprint(await this.subject.inputs.of(from + tried)).hash).size === tried)
        return false;
    return true;
  }

  /** Tries what a batch does: making all inputs before the first call, and giving one input to several calls. */
  private async tryBatch(alone: CountedCall): Promise<Pick<Audit, 'needsCallByCall' | 'canShareInput'>> {
    const { inputs, facts } = this.subject;
    const [one, other] = [await inputs.of(this.seed), await inputs.of(this.seed)];
    const { hash } = fingerprint(other);
    const [first, second] = [await this.call({ input: one }), await this.call({ input: other })];
    const isRepeatable = blocksIn(first.counts) === blocksIn(alone.counts);
    const isUnchanged = !facts.mayHideState && fingerprint(other).hash === hash;
    return {
      needsCallByCall: isRepeatable && doesLess(first, second),
      canShareInput: isUnchanged && !doesLess(first, await this.call({ input: other })),
    };
  }

  private async hookBytes(): Promise<number> {
    const { solver, inputs, loop } = this.subject;
    if (!solver.beforeEach && !solver.afterEach) return 0;
    await loop.finishCall();
    const input = await inputs.of(this.seed);
    const batch = { inputs: [input], answers: [], counters: {}, firstVariant: 0 };
    const bytesOf = async (hook?: (input: unknown) => unknown) =>
      (await readMeter({ timedBatch: async () => void (await hook?.(input)) }, batch)).bytes;
    const before = await bytesOf(solver.beforeEach);
    await loop.timedBatch(batch);
    return Math.max(0, before + (await bytesOf(solver.afterEach)));
  }
}

/** The names that some objects offer to a reader: those that hand out a stored value, and the getters that work. */
function fieldsOf(objects: readonly object[]): Pick<Audit, 'storedFields' | 'workingGetters'> {
  const storedFields = objects.flatMap((object) => Object.keys(object).slice(0, MOST_KINDS));
  const workingGetters: string[] = [];
  for (const object of objects) {
    const type = isPlainObject(object) ? {} : Object.getPrototypeOf(object);
    for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(type)))
      if (get)
        (mayWork(String(get)) && !String(get).includes('[native code]') ? workingGetters : storedFields).push(
          name,
        );
  }
  return { storedFields, workingGetters };
}

/** Whether reading an object may run code: it is a proxy or an instance, or has getters or functions. */
function hasCode(object: object): boolean {
  const isPlain =
    isPlainObject(object) ||
    [Array, Map, Set].some((type) => Object.getPrototypeOf(object) === type.prototype);
  if (types.isProxy(object) || !isPlain) return true;
  return Object.values(Object.getOwnPropertyDescriptors(object)).some(
    ({ get, value }) => get || typeof value === 'function',
  );
}

/** Starts to watch files and count blocks. It must run before the suite is imported. */
export function startAudit(): void {
  watchFiles();
  startCounting();
}

export function audit(subject: Subject): Promise<Audit> {
  return new Auditor(subject).audit();
}
