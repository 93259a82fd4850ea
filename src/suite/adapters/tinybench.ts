// Stands in the place of tinybench, 2 to 6.
import type { Benchmark, Callback, Group } from './benchmark.js';
import { script } from './script/script.js';
import { type BenchOptions, benchmarkOf, madeUpResult, type TaskOptions } from './tinybench-task.js';

script.tool = 'tinybench';

export const now = () => performance.now();
export const hrtimeNow = () => Number(process.hrtime.bigint()) / 1e6;
export const nToMs = (ns: number | bigint) => Number(ns) / 1e6;
export const mToNs = (ms: number | bigint) => Number(ms) * 1e6;
export const formatNumber = String;
export const hrtimeNowTimestampProvider = { name: 'hrtimeNow' };
export const performanceNowTimestampProvider = { name: 'performanceNow' };

/** Calls listeners at once, and lets none fail: most of them print results, which are made up. */
class Emitter {
  private listeners: [type: string, listener: Callback | { handleEvent: Callback }][] = [];

  addEventListener(type: string, listener: Callback): void {
    this.listeners.push([type, listener]);
  }

  removeEventListener(type: string, listener: Callback): void {
    this.listeners = this.listeners.filter((known) => known[0] !== type || known[1] !== listener);
  }

  emit(type: string, task?: Task): void {
    for (const [, listener] of this.listeners.filter(([known]) => known === type)) {
      const event = { type, task, target: this };
      script.callListener(type, () =>
        'handleEvent' in listener ? listener.handleEvent(event) : listener(event),
      );
    }
  }
}

/** Stands in for tinybench's `Task`. */
export class Task extends Emitter {
  readonly bench: Bench;
  readonly name: string;
  readonly fn: Callback;
  readonly opts: TaskOptions;
  result = madeUpResult();
  runs = Number.NaN;
  private hasStarted = false;

  constructor(bench: Bench, name: string, fn: Callback, opts: TaskOptions = {}) {
    super();
    this.bench = bench;
    this.name = name;
    this.fn = fn;
    this.opts = opts;
  }

  async warmup(): Promise<void> {}
  warmupSync(): void {}
  reset(): void {}

  async run(): Promise<this> {
    await script.run(this.groups());
    return this.complete();
  }

  runSync(): this {
    script.runSync(this.groups());
    return this.complete();
  }

  /** The task as a benchmark. `start` listeners may set up its work, so they are called once, before it is timed. */
  collected(): Benchmark {
    const benchmark = benchmarkOf(this, this.bench);
    const load = () => {
      this.start();
      return benchmark.load();
    };
    return { ...benchmark, load };
  }

  private start(): void {
    if (!this.hasStarted) this.emit('start', this);
    this.hasStarted = true;
  }

  complete(): this {
    this.start();
    this.hasStarted = false;
    this.emit('cycle', this);
    this.bench.emit('cycle', this);
    this.emit('complete', this);
    return this;
  }

  private groups(): Group[] {
    const { bench } = this;
    return [{ path: [bench.name ?? ''], benchmarks: [this.collected()], owner: bench }];
  }
}

/** Stands in for tinybench's `Bench`. */
export class Bench extends Emitter implements BenchOptions {
  declare name?: string;
  readonly opts: BenchOptions;
  tasks: Task[] = [];
  readonly todos = [];

  constructor(options: BenchOptions = {}) {
    super();
    // Up to version 2 `warmup` is a method, and later an option.
    const { warmup: _, ...others } = options as { warmup?: unknown };
    Object.assign(this, others);
    this.opts = options;
    script.runsOfLastResort.push(() => this.run());
  }

  get results() {
    return this.tasks.map(({ result }) => result);
  }

  add(name: string, fn: Callback, options?: TaskOptions): this {
    const task = new Task(this, String(name), fn, options);
    this.tasks = [...this.remove(task.name).tasks, task];
    this.emit('add', task);
    return this;
  }

  remove(name: string): this {
    this.tasks = this.tasks.filter((task) => task.name !== name);
    return this;
  }

  getTask(name: string): Task | undefined {
    return this.tasks.find((task) => task.name === name);
  }

  todo = () => this;
  reset(): void {}
  async warmup(): Promise<void> {}
  async warmupConcurrently(): Promise<void> {}

  async run(): Promise<Task[]> {
    await script.run(this.start());
    return this.complete();
  }

  runSync(): Task[] {
    script.runSync(this.start());
    return this.complete();
  }

  runConcurrently(_threshold?: number, concurrency = 'bench'): Promise<Task[]> {
    return Object.assign(this, { concurrency }).run();
  }

  table(convert?: Callback): unknown[] {
    const row = convert ?? (({ name }: Task) => ({ 'Task name': name, 'Latency avg (ns)': 'NaN' }));
    return this.tasks.map((task) => row(task));
  }

  private start(): Group[] {
    this.emit('start');
    return [{ path: [this.name ?? ''], benchmarks: this.tasks.map((task) => task.collected()) }];
  }

  private complete(): Task[] {
    const tasks = this.tasks.map((task) => task.complete());
    this.emit('complete');
    return tasks;
  }
}

export default Bench;
