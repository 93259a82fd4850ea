// A benchmark as node:bench calls it. Each call is a sample: it gets a new context, and marks the part that is timed.
import { subscribe } from 'node:diagnostics_channel';
import { type AdaptedModule, AS_IN_TOOL, type RegionStopwatch } from '../adapted-module.js';
import { type Callback, unsupported } from '../benchmark.js';

/** The hooks of a suite. `beforeEach` and `afterEach` go around all the samples of one benchmark. */
export type Hooks = Record<'before' | 'after' | 'beforeEach' | 'afterEach', Callback[]>;

/** The options of a suite or a benchmark that change what is timed. */
export interface Options {
  skip?: boolean | string;
  only?: boolean;
  params?: Record<string, string | number | boolean>;
  diagnosticChannels?: unknown[];
}

/** A suite, or the top level of a runner. */
export interface Suite {
  name: string;
  options: Options;
  hooks: Hooks;
}

/** A benchmark as the file has declared it. */
export interface Declared {
  name: string;
  options: Options;
  fn: Callback;
  /** From the top level inwards. */
  suites: Suite[];
}

const { signal } = new AbortController();
let stopwatch: RegionStopwatch;

/** Stands in for a `BenchContext`. Each process warms up and measures in one go, so there is only one phase. */
class Context {
  readonly name: string;
  readonly params: Options['params'];
  readonly index: number;
  readonly phase = 'measurement';
  readonly signal = signal;
  #startNs?: bigint;
  #hasEnded = false;

  constructor({ name, options }: Declared, index: number) {
    this.name = name;
    this.params = options.params ?? {};
    this.index = index;
  }

  start(): void {
    if (this.#startNs !== undefined)
      throw new Error('start() must be called exactly once per benchmark sample');
    this.#startNs = process.hrtime.bigint();
    stopwatch.restart();
  }

  /** Returns a real duration and rate, since a file may size its next batch by them. */
  end(operations: number, { detail }: { detail?: unknown } = {}) {
    if (!Number.isSafeInteger(operations) || operations < 1)
      throw new RangeError(`end() needs a number of operations from 1 up, and got ${operations}`);
    stopwatch.stop(operations);
    if (this.#startNs === undefined || this.#hasEnded)
      throw new Error('end() must be called once, after start()');
    this.#hasEnded = true;
    const duration = process.hrtime.bigint() - this.#startNs;
    return { operations, duration_ns: duration, rate: operations / (Number(duration) / 1e9), detail };
  }

  record(): never {
    throw unsupported('record(), by which a benchmark times itself', 'Call start() and end() instead');
  }

  done(): void {}
  diagnostic(): void {}

  static assertEnded(context?: Context): void {
    if (context && !context.#hasEnded) throw new Error('the benchmark did not call start() and end()');
  }
}

export function moduleOf(declared: Declared): AdaptedModule {
  const { name, options, fn, suites } = declared;
  async function callHooks(kind: keyof Hooks, owners: Suite[]) {
    for (const suite of owners) {
      const context = kind.endsWith('Each')
        ? { name, params: options.params ?? {}, signal }
        : { name: suite.name };
      for (const hook of suite.hooks[kind]) await hook(context);
    }
  }
  // Code does more work for a channel that has a subscriber, and node:bench copies each message.
  for (const channel of new Set(
    [...suites, declared].flatMap((each) => each.options.diagnosticChannels ?? []),
  ))
    if (typeof channel === 'string') subscribe(channel, (message) => void structuredClone(message));

  let last: Context | undefined;
  return {
    solve: fn,
    async setup() {
      await callHooks('before', suites);
      await callHooks('beforeEach', suites);
    },
    async teardown() {
      await callHooks('afterEach', suites.toReversed());
      await callHooks('after', suites.toReversed());
    },
    [AS_IN_TOOL]: {
      takeStopwatch(given) {
        stopwatch = given;
      },
      makeInput() {
        last = new Context(declared, last ? last.index + 1 : 0);
        return last;
      },
      vetAnswer: () => Context.assertEnded(last),
    },
  };
}
