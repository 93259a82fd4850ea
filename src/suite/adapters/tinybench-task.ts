// A benchmark as tinybench calls it. vitest hands its benchmarks to tinybench, so both adapters use this.
import { AS_IN_TOOL } from './adapted-module.js';
import { type Benchmark, type Callback, unsupported } from './benchmark.js';
import { madeUpFigures } from './script/figures.js';

/** The options of a whole bench that change what is timed. */
export interface BenchOptions {
  name?: string;
  setup?: Callback;
  teardown?: Callback;
  concurrency?: string | null;
}

/** The hooks of one task. */
export type TaskOptions = Partial<Record<'beforeAll' | 'afterAll' | 'beforeEach' | 'afterEach', Callback>>;

/** What the function and its hooks get as `this`. */
interface TaskLike {
  name: string;
  fn: Callback;
  opts: TaskOptions;
}

function refuseOwnTime(answer: unknown): void {
  if (Object(answer).overriddenDuration === undefined) return;
  throw unsupported('"overriddenDuration"', 'Move what should not be timed into beforeEach');
}

/** Each process warms up and measures in one go, so the hooks are told "run". */
export function benchmarkOf(task: TaskLike, bench: BenchOptions): Benchmark {
  const load = async () => {
    if (bench.concurrency === 'task')
      throw unsupported(
        'concurrency: "task"',
        'Start the calls together inside the function, with Promise.all',
      );
    await bench.setup?.(task, 'run');
    // vitest passes no hooks on to a task, so files add them in `setup`.
    const { beforeAll, afterAll, beforeEach, afterEach } = task.opts;
    return {
      solve: task.fn.bind(task),
      [AS_IN_TOOL]: { vetAnswer: refuseOwnTime },
      setup: () => beforeAll?.call(task, 'run'),
      beforeEach: beforeEach && (() => beforeEach.call(task, 'run')),
      afterEach: afterEach && (() => afterEach.call(task, 'run')),
      async teardown() {
        await afterAll?.call(task, 'run');
        await bench.teardown?.(task, 'run');
      },
    };
  };
  return { name: task.name, code: task.fn, load };
}

/** A result with the fields of every version of tinybench. */
export function madeUpResult() {
  const statistics = () => ({
    ...madeUpFigures(
      'aad critical df mad max mean min moe p50 p75 p99 p995 p999 rme samplesCount sd sem variance',
    ),
    samples: [Number.NaN],
  });
  return {
    ...statistics(),
    ...madeUpFigures('hz period totalTime'),
    state: 'completed',
    latency: statistics(),
    throughput: statistics(),
    runtime: 'node',
    runtimeVersion: globalThis.process?.versions.node,
  };
}
