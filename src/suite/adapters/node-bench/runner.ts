// Gathers the suites and benchmarks of one runner of node:bench.
import { AsyncLocalStorage } from 'node:async_hooks';
import { PassThrough } from 'node:stream';
import { groupBy } from '../../../group-by.js';
import type { Benchmark, Callback } from '../benchmark.js';
import { madeUpFigures } from '../script/figures.js';
import { script } from '../script/script.js';
import { type Declared, type Hooks, moduleOf, type Options, type Suite } from './sample.js';

const noHooks = (): Hooks => ({ before: [], after: [], beforeEach: [], afterEach: [] });
const pathOf = ({ suites }: Declared) => suites.slice(1).map(({ name }) => name);

/** Takes `[name][, options], fn`. */
function declarationOf(parts: unknown[], overrides?: Options) {
  const ofType = (type: string) => parts.find((part) => typeof part === type);
  const fn = ofType('function') as Callback;
  if (!fn) throw new TypeError('a benchmark or a suite needs a function');
  const name = (ofType('string') as string | undefined) ?? (fn.name || '<anonymous>');
  return { name, fn, options: { ...(ofType('object') as Options), ...overrides } };
}

/** The declaration's `params` become a case. */
function benchmarkOf(declared: Declared): Benchmark {
  const params = Object.entries(declared.options.params ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
  const numbers = params.map(([, value]) => value).filter((value) => typeof value === 'number');
  const parameters = {
    name: params.map((pair) => pair.join('=')).join(' '),
    size: numbers.length === 1 ? numbers[0] : undefined,
  };
  return {
    name: declared.name,
    code: declared.fn,
    parameters: params.length > 0 ? parameters : undefined,
    load: () => moduleOf(declared),
  };
}

function madeUpResult(declared: Declared) {
  const { name, options } = declared;
  const summary = {
    ...madeUpFigures('mean median min max stddev coefficientOfVariation skewness'),
    confidenceInterval: madeUpFigures('lower upper'),
    medianConfidenceInterval: madeUpFigures('lower upper'),
  };
  return {
    name,
    namePath: [...pathOf(declared), name],
    params: options.params ?? {},
    tags: [],
    samples: [],
    summary,
  };
}

/** Stands in for the result of `createRunner`. Files destructure a runner, so each of its functions is bound. */
export class Runner {
  private readonly root: Suite = { name: '<root>', options: {}, hooks: noHooks() };
  /** The suites around a declaration. A suite's function may await. */
  private readonly suites = new AsyncLocalStorage<Suite[]>();
  private readonly definitions: unknown[] = [];
  private readonly declared: Declared[] = [];
  private running: Promise<Declared[]> = Promise.resolve([]);

  readonly before = this.hook('before');
  readonly after = this.hook('after');
  readonly beforeEach = this.hook('beforeEach');
  readonly afterEach = this.hook('afterEach');
  readonly bench = Object.assign(this.declarer(), {
    skip: this.declarer({ skip: true }),
    only: this.declarer({ only: true }),
  });

  readonly suite = (...parts: unknown[]) => {
    const { name, options, fn } = declarationOf(parts);
    this.definitions.push(this.suites.run([...this.around, { name, options, hooks: noHooks() }], fn));
    return this.completion(() => undefined);
  };
  readonly describe = this.suite;

  /** The stream has a made-up result for each benchmark, and a summary. */
  readonly run = ({ namePattern }: { namePattern?: string | RegExp } = {}): PassThrough => {
    const stream = new PassThrough({ objectMode: true });
    function report(type: string, data: object) {
      script.callListener(type, () => stream.emit(type, data));
      stream.write({ type, data });
    }
    this.start(namePattern).then((chosen) => {
      for (const declared of chosen) report('bench:complete', madeUpResult(declared));
      const counts = { completed: chosen.length, failed: 0, skipped: 0, total: chosen.length };
      report('bench:summary', { success: true, counts, duration_ns: 0n });
      stream.end();
    });
    return stream;
  };

  readonly runDeclared = async (): Promise<void> => {
    await this.start();
  };

  private get around(): Suite[] {
    return this.suites.getStore() ?? [this.root];
  }

  private hook(kind: keyof Hooks) {
    return (fn: Callback) => void this.around.at(-1)?.hooks[kind].push(fn);
  }

  private declarer(overrides?: Options) {
    return (...parts: unknown[]) => {
      const declared = { ...declarationOf(parts, overrides), suites: this.around };
      this.declared.push(declared);
      return this.completion(() => madeUpResult(declared));
    };
  }

  /** The promise that a declaration returns. At the top level, awaiting that promise starts the run. */
  private completion(result: () => unknown): Promise<unknown> {
    const promise = Promise.resolve();
    if (this.around.length > 1) return promise;
    // `await` calls a promise's own `then` only if its constructor is not `Promise`.
    const then = (...callbacks: [Callback?, Callback?]) =>
      this.start()
        .then(result)
        .then(...callbacks);
    return Object.assign(promise, { constructor: Object, then });
  }

  private start(namePattern?: string | RegExp): Promise<Declared[]> {
    this.running = this.running.then(() => this.runPending(namePattern));
    return this.running;
  }

  private async runPending(namePattern: string | RegExp = ''): Promise<Declared[]> {
    while (this.definitions.length > 0) await Promise.all(this.definitions.splice(0));
    // While an AsyncLocalStorage is enabled, every promise of a benchmark costs more.
    this.suites.disable();
    const pending = this.declared.splice(0);
    const has = (declared: Declared, option: keyof Options) =>
      [...declared.suites, declared].some(({ options }) => options[option]);
    const hasOnly = pending.some((declared) => has(declared, 'only'));
    const chosen = pending
      .filter((declared) => !has(declared, 'skip') && (!hasOnly || has(declared, 'only')))
      .filter((declared) => [...pathOf(declared), declared.name].join(' ').search(namePattern) >= 0);
    if (pending.length === 0) return [];
    // A suite only shares hooks and a name. node:bench compares nothing.
    const groups = groupBy(chosen, (declared) => JSON.stringify(pathOf(declared)));
    await script.run(
      groups.map((members) => ({
        path: pathOf(members[0]),
        benchmarks: members.map(benchmarkOf),
        areRivals: false,
      })),
    );
    return chosen;
  }
}
