// Runs the tasks that a vitest file has defined. Each block of benchmarks and each test is a section that runs alone.
import type { Callback } from '../benchmark.js';
import { script } from '../script/script.js';
import { benchmarkOf } from '../tinybench-task.js';
import { benchFixture } from './bench-fixture.js';
import { assertion } from './installed.js';
import { collect, type Fixtures, type HookName, root, type Task } from './tree.js';

type Context = Record<string, unknown>;
type Body = () => Promise<unknown>;

const SKIPPED = new Error('the test has skipped itself');

/** What to call when the current section is over, last first. */
export const cleanUps: Callback[] = [];

/** The path from the root to each task at or below the end of `chain`, parents first. */
function chainsOf(chain: Task[]): Task[][] {
  return [chain, ...(chain.at(-1) as Task).children.flatMap((child) => chainsOf([...chain, child]))];
}

/** Runs `body` between a block's hooks of one kind. A `before` hook may return its own clean-up. */
async function withHooks(block: Task, kind: 'All' | 'Each', context: Context, body: Body): Promise<unknown> {
  const hooksOf = (name: HookName) => block.hooks.filter(([each]) => each === name).map(([, fn]) => fn);
  const inner = async () => {
    const after = hooksOf(`after${kind}`);
    for (const before of hooksOf(`before${kind}`)) after.unshift(await before(context));
    await body();
    for (const fn of after.reverse()) if (typeof fn === 'function') await fn(context);
  };
  return hooksOf(`around${kind}`).reduceRight<Body>((run, around) => () => around(run, context), inner)();
}

/** The fixtures that a function destructures from its context, read from its source. */
function fixturesUsedBy(fn: unknown, fixtures: Fixtures): string[] {
  const words = /^[^{]*\{([^)]*)\}/.exec(String(fn))?.[1].match(/[\w$]+/g) ?? [];
  return words.filter((word) => Object.hasOwn(fixtures, word));
}

/** Sets up the named fixtures and those that they use, and runs `body` while they are up. */
async function withFixtures(
  names: string[],
  fixtures: Fixtures,
  context: Context,
  body: Body,
): Promise<unknown> {
  const [name, ...others] = names;
  if (name === undefined) return body();
  const { [name]: given, ...rest } = fixtures;
  const goOn = () => withFixtures(others, fixtures, context, body);
  if (name in context) return goOn();
  const use = (value: unknown) => {
    context[name] = value;
    return goOn();
  };
  const fixture = Array.isArray(given) && typeof given[0] === 'function' ? given[0] : given;
  if (typeof fixture !== 'function') return use(fixture);
  return withFixtures(fixturesUsedBy(fixture, rest), rest, context, () => fixture(context, use));
}

function contextFor({ name }: Task, path: string[]): Context {
  return {
    bench: benchFixture(path),
    task: { name, fullName: path.join(' > '), fullTestName: path.join(' > '), meta: {} },
    expect: assertion('expect'),
    signal: new AbortController().signal,
    annotate() {},
    onTestFailed() {},
    onTestFinished: (fn: Callback) => cleanUps.push(fn),
    skip(condition: unknown = true) {
      if (condition !== false) throw SKIPPED;
    },
  };
}

async function runSection(chain: Task[], path: string[], body: (context: Context) => Promise<unknown>) {
  const task = chain.at(-1) as Task;
  const context = contextFor(task, path);
  const { fixtures = {} } = task.options;
  const automatic = Object.keys(fixtures).filter((name) => Object(Object(fixtures[name])[1]).auto);
  const names = [...automatic, ...fixturesUsedBy(task.fn, fixtures)];
  const layers = (['All', 'Each'] as const).flatMap((kind) => chain.map((block) => ({ block, kind })));
  await layers.reduceRight<Body>(
    (inner, { block, kind }) =>
      () =>
        withHooks(block, kind, context, inner),
    () => withFixtures(names, fixtures, context, () => body(context)),
  )();
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp(context);
}

/** A test that fails before its first run stands as one failing stage, so that the others are still timed. */
async function runTest(chain: Task[], path: string[]): Promise<void> {
  const { fn, name } = chain.at(-1) as Task;
  try {
    await runSection(chain, path, async (context) => fn?.(context));
  } catch (thrown) {
    if (thrown === SKIPPED) return;
    if (script.wanted && script.wanted.nth > 0) throw thrown;
    if (script.hasPassedRun) return script.noteStop(`"${name}"`, thrown);
    await script.run([{ path, benchmarks: [{ name, code: fn, load: () => Promise.reject(thrown) }] }]);
  }
}

async function runBlock(chain: Task[], path: string[]): Promise<void> {
  const benchmarks = (chain.at(-1) as Task).children
    .filter(({ kind }) => kind === 'bench')
    .map(({ name, fn, options }) => benchmarkOf({ name, fn: fn as Callback, opts: {} }, options));
  const run = () => script.run([{ path, benchmarks }]);
  // The benchmarks are known already, so an outline needs no hook.
  await (script.wanted ? runSection(chain, path, run) : run());
}

/** Imports the setup files and the benchmark file in the order of `urls`, and runs the tasks that they define. */
export async function runTree(urls: readonly string[]): Promise<void> {
  for (const url of urls) await import(url);
  await collect();
  const chains = chainsOf([root]);
  const hasBench = ({ children }: Task) => children.some(({ kind }) => kind === 'bench');
  // Up to version 4, `vitest bench` runs no tests.
  const hasBlocks = chains.flat().some(hasBench);
  for (const [section, chain] of chains.entries()) {
    const task = chain.at(-1) as Task;
    const isOfUse = hasBlocks ? hasBench(task) : task.kind === 'test';
    const path = chain.slice(1).map(({ name }) => name);
    if (isOfUse && script.enter(section)) await (hasBlocks ? runBlock : runTest)(chain, path);
  }
}
