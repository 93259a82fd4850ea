// Stands in the place of mitata, 0.1 and 1.

import { type AdaptedModule, AS_IN_TOOL } from './adapted-module.js';
import { type Benchmark, type Callback, type Group, nameOf, unsupported } from './benchmark.js';
import { madeUpFigures } from './script/figures.js';
import { script } from './script/script.js';
import { isDeepStrictEqual } from './script/surroundings.js';

type Values = Record<string, unknown>;

/** A group, a summary or a plot. The benchmarks right inside one are shown side by side. */
interface Scope {
  path: string[];
  /** The scope is a summary, or lies in one. */
  isSummary?: boolean;
}

/** What a generator may yield in the place of a function. Numbered fields compute the function's arguments. */
type Yielded = Record<number, Callback> & { bench?: Callback; manual?: Callback; concurrency?: number };

/** Mitata lists the benchmarks outside any scope, and compares them only if one is a baseline. */
const TOP_LEVEL: Scope = { path: [] };

let scope = TOP_LEVEL;
let trials: B[] = [];
const sink: { value?: unknown } = {};

script.tool = 'mitata';
script.runsOfLastResort.push(run);

export const flags = { compact: 1, baseline: 2 };

export function do_not_optimize(value: unknown): void {
  sink.value = value;
}

function callOf(fn: Callback, makers: Callback[], concurrency = 1): AdaptedModule {
  const makeArguments = () => Promise.all(makers.map((make) => make()));
  if (concurrency > 1) {
    const makeInput = () => Promise.all(Array.from({ length: concurrency }, makeArguments));
    const solve = (lists: unknown) => Promise.all((lists as unknown[][]).map((list) => fn(...list)));
    return { solve, [AS_IN_TOOL]: { makeInput } };
  }
  if (makers.length === 0) return { solve: fn };
  if (makers.length === 1) return { solve: fn, [AS_IN_TOOL]: { makeInput: makers[0] } };
  return { solve: (list) => fn(...(list as unknown[])), [AS_IN_TOOL]: { makeInput: makeArguments } };
}

/** A generator sets up until it yields what to time, and then tears down. */
async function load(fn: Callback, values: Values): Promise<AdaptedModule> {
  if (!/Generator/.test(fn.constructor.name)) {
    if (fn.length === 0) return callOf(fn, []);
    throw unsupported(
      "a benchmark that loops over mitata's state",
      "Make it a generator that yields the loop's body",
    );
  }
  const generator = fn({ get: (name: string) => values[name] });
  const { value } = await generator.next();
  const yielded: Yielded = typeof value === 'function' ? { bench: value } : Object(value);
  if (yielded.manual) throw unsupported('a "manual" benchmark, which times itself', 'Yield it as "bench"');
  const { bench: timed, concurrency = values.concurrency as number | undefined } = yielded;
  if (typeof timed !== 'function') throw new TypeError('the generator yields no function to time');
  const makers = Array.from({ length: timed.length }, (_, index) => yielded[index]);
  if (makers.some((make) => typeof make !== 'function'))
    throw new TypeError('the generator yields no function for each parameter');
  return { ...callOf(timed, makers, concurrency), teardown: () => generator.next() };
}

function textOf(value: unknown): string {
  const text =
    typeof value === 'object'
      ? JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? `${part}` : part))
      : nameOf(value);
  return text.slice(0, 40);
}

/** Names the arguments of one scope. Values that differ and print alike are numbered, as in `[0,1,2 (2)`. */
function argumentNamer(): (key: string, value: unknown) => string {
  const valuesByText = new Map<string, unknown[]>();
  return (key, value) => {
    const text = textOf(value);
    const alike = valuesByText.get(`${key}=${text}`) ?? [];
    valuesByText.set(`${key}=${text}`, alike);
    const place = alike.findIndex((known) => isDeepStrictEqual(known, value)) + 1 || alike.push(value);
    return place === 1 ? text : `${text} (${place})`;
  };
}

/**
 * The benchmarks of one scope. Their arguments become cases. But a summary of a single benchmark compares its
 * arguments, so there the strings, booleans and functions, which choose an implementation, become stages. Numbers and
 * objects are still inputs.
 */
export function benchmarksIn(scoped: readonly B[]): Benchmark[] {
  const nameArgument = argumentNamer();
  const comparesArguments = scoped.length === 1 && scoped[0].scope.isSummary;
  return scoped.flatMap((trial) =>
    trial.combinations().map((values) => {
      let name = nameOf(trial.title);
      const ofCase: string[] = [];
      for (const [key, value] of Object.entries(values)) {
        const text = nameArgument(key, value);
        if (!(comparesArguments && /string|boolean|function/.test(typeof value)))
          ofCase.push(`${key}=${text}`);
        else
          name = name.includes(`$${key}`) ? name.replaceAll(`$${key}`, () => text) : `${name} ${key}=${text}`;
      }
      const numbers = Object.values(values).filter((value) => Number.isFinite(value)) as number[];
      const size = numbers.length === 1 ? numbers[0] : undefined;
      const parameters = ofCase.length > 0 ? { name: ofCase.join(' '), size } : undefined;
      return { name, code: trial.f, parameters, load: () => load(trial.f, values) };
    }),
  );
}

function madeUpStats() {
  const heap = madeUpFigures('total min max avg');
  return { ...madeUpFigures('min max avg p25 p50 p75 p99 p995 p999 ticks'), samples: [Number.NaN], heap };
}

/** One benchmark, with the values that each of its parameters takes. */
export class B {
  readonly scope = scope;
  readonly f: Callback;
  title: string;
  isBaseline = false;
  private readonly lists = new Map<string, unknown[]>();

  constructor(name: string, f: Callback) {
    this.title = name;
    this.f = f;
  }

  name(name: string): this {
    this.title = name;
    return this;
  }

  baseline(isBaseline = true): this {
    this.isBaseline = isBaseline;
    return this;
  }

  gc = () => this;
  highlight = () => this;
  compact = () => this;

  args(name: string | unknown[] | Record<string, unknown[] | null> | null, list?: unknown[] | null): this {
    const isUnnamed = name === null || Array.isArray(name);
    const lists = typeof name === 'string' ? { [name]: list } : isUnnamed ? { x: name } : name;
    for (const [key, values] of Object.entries(lists)) {
      if (values) this.lists.set(key, values);
      else this.lists.delete(key);
    }
    return this;
  }

  range(name: string, start: number, end: number, factor = 8): this {
    return this.stepping(name, start, end, (value) => value * factor);
  }

  dense_range(name: string, start: number, end: number, step = 1): this {
    return this.stepping(name, start, end, (value) => value + step);
  }

  async run() {
    await script.run([{ path: [], benchmarks: benchmarksIn([this]), owner: B, areRivals: false }]);
    return this.madeUpResult();
  }

  madeUpResult() {
    const { title, isBaseline } = this;
    const runs = this.combinations().map((args) => ({ name: title, args, stats: madeUpStats() }));
    return {
      alias: title,
      name: title,
      baseline: isBaseline,
      runs,
      stats: madeUpStats(),
      args: {},
      style: {},
    };
  }

  private stepping(name: string, start: number, end: number, next: (value: number) => number): this {
    const values = [];
    for (let value = start; value < end; value = next(value)) values.push(value);
    return this.args(name, [...values, end]);
  }

  combinations(): Values[] {
    let combinations: Values[] = [{}];
    for (const [name, list] of this.lists)
      combinations = list.flatMap((value) => combinations.map((others) => ({ ...others, [name]: value })));
    return combinations;
  }
}

export function bench(name: string | Callback, fn?: Callback): B {
  const trial = new B(nameOf(name), typeof name === 'function' ? name : (fn as Callback));
  trials.push(trial);
  return trial;
}

export function baseline(name: string | Callback, fn?: Callback): B {
  return bench(name, fn).baseline();
}

function within(inner: Scope, define?: Callback): unknown {
  const outer = scope;
  scope = inner;
  const leave = () => {
    scope = outer;
  };
  const defined = define?.();
  return defined instanceof Promise ? defined.then(leave) : leave();
}

export function group(name: string | { name?: string } | Callback, define?: Callback): unknown {
  const title = typeof name === 'object' ? name?.name : typeof name !== 'function' && String(name);
  const path = title ? [...scope.path, title] : scope.path;
  return within({ ...scope, path }, typeof name === 'function' ? (name as Callback) : define);
}

export function summary(define: Callback): unknown {
  return within({ ...scope, isSummary: true }, define);
}

export { group as barplot, group as boxplot, group as lineplot };

export function compact(define: Callback): unknown {
  return define();
}

export function clear(): void {
  trials = [];
}

export async function measure(fn: Callback, options: { args?: Values } = {}) {
  const benchmark = { name: nameOf(fn), code: fn, load: () => load(fn, options.args ?? {}) };
  await script.run([{ path: [], benchmarks: [benchmark], owner: measure, areRivals: false }]);
  return madeUpStats();
}

export async function run({ filter }: { filter?: RegExp } = {}) {
  const chosen = trials.splice(0).filter(({ title }) => filter?.test(title) ?? true);
  const groups = [...new Set(chosen.map((trial) => trial.scope))].map(
    (each): Group => ({
      path: each.path,
      areRivals: each !== TOP_LEVEL || chosen.some((trial) => trial.scope === each && trial.isBaseline),
      benchmarks: benchmarksIn(
        chosen
          .filter((trial) => trial.scope === each)
          .sort((a, b) => Number(b.isBaseline) - Number(a.isBaseline)),
      ),
    }),
  );
  await script.run(groups);
  const context = { runtime: '', version: '', arch: '', cpu: { name: '', freq: Number.NaN }, noop: {} };
  return { context, layout: [], benchmarks: chosen.map((trial) => trial.madeUpResult()) };
}
