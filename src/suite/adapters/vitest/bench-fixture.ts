// The `bench` that vitest 5 gives to a test.
import { type Callback, nameOf } from '../benchmark.js';
import { script } from '../script/script.js';
import { type BenchOptions, benchmarkOf, madeUpResult, type TaskOptions } from '../tinybench-task.js';

/** A benchmark that waits to be run. One that is read from a stored result has no function, and is left out. */
class Registration {
  readonly name: string;
  readonly fn?: Callback;
  readonly fnOpts?: TaskOptions;
  readonly run: (options?: BenchOptions) => Promise<unknown>;

  constructor(path: readonly string[], name: unknown, fn?: Callback, fnOpts?: TaskOptions) {
    this.name = nameOf(name);
    this.fn = fn;
    this.fnOpts = fnOpts;
    this.run = async (options) => {
      await script.run([{ path, benchmarks: benchmarksOf([this], options), owner: path }]);
      return resultOf(this.name);
    };
  }
}

const resultOf = (name: string) => ({ ...madeUpResult(), name });

function benchmarksOf(registrations: readonly Registration[], options: BenchOptions = {}) {
  return registrations.flatMap(({ name, fn, fnOpts: opts = {} }) =>
    fn ? benchmarkOf({ name, fn, opts }, options) : [],
  );
}

/** `path` names the test. Each `compare` is a group, and the benchmarks that the test runs singly form another. */
export function benchFixture(path: readonly string[]) {
  const bench = (name: unknown, options: TaskOptions | Callback, fn?: Callback) =>
    typeof options === 'function'
      ? new Registration(path, name, options)
      : new Registration(path, name, fn, options);
  return Object.assign(bench, {
    from: (name: unknown) => new Registration(path, name),
    async compare(...args: (Registration | BenchOptions)[]) {
      const registrations = args.filter((arg) => arg instanceof Registration);
      const options = args.find((arg) => !(arg instanceof Registration));
      await script.run([{ path, benchmarks: benchmarksOf(registrations, options) }]);
      return { get: resultOf };
    },
  });
}
