// Stands in the place of @pmndrs/labs, a fork of mitata. mitata's collector does most of the work.
import { AssertionError as BaseError, deepEqual, ok } from 'node:assert';
import { type AdaptedModule, AS_IN_TOOL } from './adapted-module.js';
import { type Benchmark, type Callback, nameOf } from './benchmark.js';
import { B, benchmarksIn } from './mitata.js';
import { runsAfterImport } from './modules/after-import.js';
import { script } from './script/script.js';

/** A `group`, or the top level of the file. */
interface Scope {
  path: string[];
  trials: B[];
}

/** What labs adds to the object that a generator may yield. */
interface Yielded {
  /** Untimed, after each sample. */
  after?: Callback;
  /** Untimed, after the first call. */
  snapshot?: Callback;
}

let scope: Scope = { path: [], trials: [] };
const scopes = [scope];
const registry: { groupName: string; alias: string }[] = [];
/** From each wrapper that `watched` has made to the file's own function. */
const originals = new Map<unknown, Callback>();
/** The state of the one benchmark that this process calls. */
const current: { yielded?: Yielded; firstAnswer?: unknown } = {};

script.tool = '@pmndrs/labs';
runsAfterImport.push(run);

export const AssertionError = BaseError;
/** Like labs' own comparison, the loose one ignores prototypes and the sign of zero. */
export const assert = Object.assign(
  (value: unknown, message?: string) => ok(value, message ?? 'assertion failed'),
  { equal: deepEqual },
);
export const defineConfig = (config: unknown) => config;
export const getBenchRegistry = () => registry;

const withoutTags = (name: string) => name.replace(/@\S+/g, '').trim();

/** Wraps a generator so that its `yield` returns the result of the first call, which the teardown may check. */
function watched(fn: Callback): Callback {
  if (!/Generator/.test(fn.constructor.name)) return fn;
  async function* watcher(state: unknown) {
    const generator = fn(state);
    current.yielded = (await generator.next()).value;
    yield current.yielded;
    if (!(await generator.next(current.firstAnswer)).done)
      throw new TypeError('expected generator to yield once');
  }
  originals.set(watcher, fn);
  return watcher;
}

async function load(benchmark: Benchmark): Promise<AdaptedModule> {
  const module = await benchmark.load();
  const { after, snapshot } = current.yielded ?? {};
  async function vetAnswer(answer: unknown) {
    current.firstAnswer = answer;
    await snapshot?.();
  }
  return {
    ...module,
    afterEach: after && (() => after()),
    [AS_IN_TOOL]: { ...module[AS_IN_TOOL], vetAnswer },
  };
}

export function bench(name: string | Callback, fn?: Callback): B {
  const alias = withoutTags(nameOf(name));
  const trial = new B(alias, watched(typeof name === 'function' ? name : (fn as Callback)));
  scope.trials.push(trial);
  registry.push({ groupName: scope.path.at(-1) ?? '', alias });
  return trial;
}

export function group(name: string | Callback, define?: Callback): unknown {
  const outer = scope;
  scope = { path: typeof name === 'function' ? outer.path : [...outer.path, withoutTags(name)], trials: [] };
  scopes.push(scope);
  const leave = () => {
    scope = outer;
  };
  const defined = (typeof name === 'function' ? name : define)?.();
  return defined instanceof Promise ? defined.then(leave) : leave();
}

/** labs compares each benchmark with an earlier run of itself. Only a `baseline` makes rivals of a group. */
function run(): Promise<void> {
  return script.run(
    scopes.map(({ path, trials }) => ({
      path,
      areRivals: trials.some(({ isBaseline }) => isBaseline),
      benchmarks: benchmarksIn(trials.toSorted((a, b) => Number(b.isBaseline) - Number(a.isBaseline))).map(
        (benchmark) => ({
          ...benchmark,
          code: originals.get(benchmark.code) ?? benchmark.code,
          load: () => load(benchmark),
        }),
      ),
    })),
  );
}
