// The tree of `describe` blocks, benchmarks and tests that a vitest file defines.

import { type Callback, nameOf } from '../benchmark.js';
import { format, inspect } from '../script/surroundings.js';
import type { BenchOptions } from '../tinybench-task.js';

const MODIFIERS = ['skip', 'only', 'todo', 'concurrent', 'sequential', 'shuffle', 'fails'] as const;

export type HookName = 'beforeAll' | 'afterAll' | 'beforeEach' | 'afterEach' | 'aroundAll' | 'aroundEach';

/** What `test.extend` was given: values, and functions that set a value up. */
export type Fixtures = Record<string, unknown>;

/** A `describe` block, a benchmark of vitest up to 4, or a test. */
export interface Task {
  kind: 'describe' | 'bench' | 'test';
  name: string;
  fn?: Callback;
  options: BenchOptions & Partial<Record<(typeof MODIFIERS)[number], boolean>> & { fixtures?: Fixtures };
  children: Task[];
  hooks: [HookName, Callback][];
}

export const root: Task = { kind: 'describe', name: '', options: {}, children: [], hooks: [] };
let current = root;

export function hook(name: HookName): (fn: Callback) => void {
  return (fn) => current.hooks.push([name, fn]);
}

/** Fills in a title's `%s` and the like, `%#` for the row's index, and `$field`. */
function titleOf(template: string, items: unknown[], index: number): string {
  const left = [...items];
  const shown = (value: unknown) => inspect(value, { breakLength: Number.POSITIVE_INFINITY }).slice(0, 60);
  return template.replace(/%[sdifjoOc#$%]|\$([\w$.]*[\w$])/g, (token, path?: string) => {
    if (path) {
      const owner = /^\d+$/.test(path) ? items : items[0];
      if (typeof owner !== 'object') return token;
      return shown(path.split('.').reduce((value, key) => Object(value)[key], owner));
    }
    const fixed = { '%#': index, '%$': index + 1, '%%': '%' }[token];
    return fixed === undefined && left.length > 0 ? format(token, left.shift()) : String(fixed ?? token);
  });
}

/** A table may be a list, or a template with a header line and cells between bars. */
function rowsOf(table: unknown[], cells: unknown[]): unknown[] {
  if (!('raw' in table)) return table;
  const columns = String(table[0]).trim().split('\n')[0].split('|');
  return Array.from({ length: Math.floor(cells.length / columns.length) }, (_, row) =>
    Object.fromEntries(columns.map((name, column) => [name.trim(), cells[row * columns.length + column]])),
  );
}

/** `describe`, `bench` or `test`, with the modifiers that may be chained to it. */
export function definer(kind: Task['kind'], modifiers: Task['options'] = {}): Callback {
  const define = (name: unknown, ...rest: unknown[]) => {
    const fn = rest.find((arg) => typeof arg === 'function') as Callback | undefined;
    const options = { ...(rest.find((arg) => typeof arg === 'object') as object), ...modifiers };
    current.children.push({ kind, name: nameOf(name), fn, options, children: [], hooks: [] });
  };
  const forRows =
    (call: (fn: Callback, row: unknown, context: unknown) => unknown) =>
    (table: unknown[], ...cells: unknown[]) =>
    (name: unknown, ...rest: unknown[]) => {
      for (const [index, row] of rowsOf(table, cells).entries()) {
        const bound = (fn: Callback) =>
          Object.assign((context: unknown) => call(fn, row, context), { toString: () => String(fn) });
        const args = rest.map((arg) => (typeof arg === 'function' ? bound(arg as Callback) : arg));
        define(titleOf(nameOf(name), [row].flat(), index), ...args);
      }
    };
  const chained = (more: Task['options']) => definer(kind, { ...modifiers, ...more });
  for (const name of MODIFIERS) Object.defineProperty(define, name, { get: () => chained({ [name]: true }) });
  return Object.assign(define, {
    skipIf: (condition: unknown) => chained(condition ? { skip: true } : {}),
    runIf: (condition: unknown) => chained(condition ? {} : { skip: true }),
    each: forRows((fn, row) => fn(...[row].flat())),
    for: forRows((fn, row, context) => fn(row, context)),
    extend: (fixtures: Fixtures | string, ...rest: unknown[]) => {
      const added = typeof fixtures === 'string' ? { [fixtures]: returning(rest.at(-1)) } : fixtures;
      return chained({ fixtures: { ...modifiers.fixtures, ...added } });
    },
  });
}

/** Converts a fixture that returns its value, as one added by name does, to one that passes the value to `use`. */
function returning(fixture: unknown): unknown {
  if (typeof fixture !== 'function') return fixture;
  const setUp = async (context: unknown, use: Callback) => {
    const cleanUps: Callback[] = [];
    await use(await fixture(context, { onCleanup: (fn: Callback) => cleanUps.push(fn) }));
    for (const cleanUp of cleanUps) await cleanUp();
  };
  return Object.assign(setUp, { toString: () => String(fixture) });
}

function hasOnly({ options, children }: Task): boolean {
  return !!options.only || children.some(hasOnly);
}

/** Runs the `describe` blocks, each after the one around it, and drops what `skip`, `todo` and `only` leave out. */
export async function collect(block = root): Promise<void> {
  block.children = block.children.filter(({ fn, options }) => fn && !options.skip && !options.todo);
  for (const child of block.children.filter(({ kind }) => kind === 'describe')) {
    current = child;
    await child.fn?.(definer('test'));
    await collect(child);
  }
  if (block.children.some(hasOnly)) block.children = block.children.filter(hasOnly);
}
