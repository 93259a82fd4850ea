// Calls a benchmark as benchmark.js would.
import type { AdaptedModule } from '../adapted-module.js';
import type { Callback } from '../benchmark.js';
import { type Cycle, inCycles } from './cycles.js';

type Code = Callback | string | undefined;

/** The fields of a benchmark that say what to call. Each may be a function or a string of code. */
export interface Definition {
  fn?: Code;
  setup?: Code;
  teardown?: Code;
  defer?: boolean;
  /** The number of calls in the current cycle. */
  count: number;
}

/** Runs a cycle's setup, and returns the function to time and its teardown. */
type SetUp = (this: object) => [fn: Callback, teardown?: Callback];

function bodyOf(code: Code = ''): string {
  const body = typeof code === 'string' ? code : /^[^{]+\{([\s\S]*)\}\s*$/.exec(String(code))?.[1];
  if (body === undefined) throw new SyntaxError('an arrow function without braces has no body to compile');
  return body;
}

/** benchmark.js joins the source of `setup`, `fn` and `teardown`, so that `fn` sees the variables of its setup. */
function compile({ fn, setup, teardown }: Definition): SetUp {
  const parameter = /^[\w\s]*\(\s*([\w$]+)/.exec(typeof fn === 'string' ? '' : String(fn))?.[1] ?? 'deferred';
  const functions = `[function (${parameter}) {${bodyOf(fn)}\n}, function () {${bodyOf(teardown)}\n}]`;
  return new Function(`var window = globalThis; ${bodyOf(setup)}\n; return ${functions};`) as SetUp;
}

function cycleOf(definition: Definition, setUp: SetUp, count: number): Cycle {
  definition.count = count;
  if (!definition.defer) {
    const [fn, teardown] = setUp.call(definition);
    return { call: fn.bind(definition), teardown: () => teardown?.call(definition) };
  }
  let settle: Callback;
  // The setup may leave its data on the deferred object, which the function gets as its argument.
  const deferred = Object.assign(Object.create(definition), {
    benchmark: definition,
    resolve: () => settle(),
  });
  const [fn, teardown] = setUp.call(deferred);
  const call = () =>
    new Promise((resolve) => {
      settle = resolve;
      fn.call(deferred, deferred);
    });
  return { call, teardown: () => teardown?.call(deferred) };
}

/** As in benchmark.js, the joined source is tried for one call. If that fails, the functions are called as given. */
async function setUpOf(definition: Definition): Promise<SetUp> {
  const { fn, setup, teardown } = definition;
  if (typeof fn === 'string' || setup || teardown) {
    try {
      const compiled = compile(definition);
      const trial = cycleOf(definition, compiled, 1);
      await trial.call();
      trial.teardown();
      return compiled;
    } catch (thrown) {
      if (typeof fn === 'string') throw thrown;
    }
  }
  const asFunction = (code: Code) => (typeof code === 'string' ? (new Function(code) as Callback) : code);
  const [before, after] = [setup, teardown].map(asFunction);
  return function () {
    before?.call(this);
    return [fn as Callback, after];
  };
}

/** Without a setup or a teardown, one cycle is like the next, and the function is called as it is. */
export async function prepare(definition: Definition): Promise<AdaptedModule> {
  const setUp = await setUpOf(definition);
  const newCycle = (count: number) => cycleOf(definition, setUp, count);
  if (!definition.setup && !definition.teardown) return { solve: newCycle(1).call };
  return inCycles(newCycle, /\.count\b/.test(String(definition.setup)));
}
