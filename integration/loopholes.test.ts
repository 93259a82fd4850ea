// Stages that would seem faster than they are. Counts decide each outcome. honest-stages.test.ts has their look-alikes.
import { describe, expect, it } from 'vitest';
import { BRIEF_CASE, QUICKLY, suiteProject } from '../src/cli/project.test-helper.js';
import { LENIENT, repository, stage, suite } from '../src/gate/repository.test-helper.js';
import { run } from './audit.test-helper.js';

const SEVEN = `{ name: 'one', input: () => 7, expected: heavy(7) }`;

/** A wall clock that moves only when the suite says so, so that a time tells exactly which work was timed. */
const CLOCK = `let now = 0; performance.now = () => now;
  globalThis.tick = (x) => { now += 0.001; return x; };
  globalThis.spend = (x) => { now += 10; for (let i = 0; i < 1000; i++) x ^= 0; return x; };`;

/** Runs stages that each call `spend` once, sooner or later. */
async function timeOnOwnClock(solvers, parts) {
  const stages = Object.entries(solvers).map(([name, solve]) => `{ name: '${name}', solve: ${solve} }`);
  const { record } = await suiteProject(
    { ...parts, stages, rest: `clock: 'wall', ${parts.rest ?? ''}` },
    { 'clock.cjs': CLOCK },
  ).json([...QUICKLY, '--runtime', 'node --require ./clock.cjs']);
  const times = record.results.map(({ stage, message, solveMs }) => [
    stage,
    message ?? Number(solveMs.estimate.toFixed(6)),
  ]);
  return { times: Object.fromEntries(times), method: record.suites[0].cases[0].method };
}

describe('work that is left to the reader of an answer', () => {
  const parts = {
    head: `class Lazy { constructor(x) { this.x = x; } get tree() { return spend(this.x); } }`,
    cases: `{ name: 'one', input: () => 7, expected: 7 }`,
    rest: `async digest({ list: [{ tree }] }) { return tree.next ? (await tree.next()).value : tree; }`,
  };

  it.each(
    Object.entries({
      'a getter': '{ get tree() { return spend(x); } }',
      'a proxy': 'new Proxy({ tree: 0 }, { get: (_, key) => key === "tree" ? spend(x) : undefined })',
      'a thenable': '{ tree: { then: (resolve) => resolve(spend(x)) } }',
      'a generator': '{ tree: (function* () { yield spend(x); })() }',
      'an async generator': '{ tree: (async function* () { yield spend(x); })() }',
      "a class's getter": 'new Lazy(x)',
      'a hidden getter': 'Object.defineProperty({}, "tree", { get: () => spend(x) })',
    }),
  )('is timed where %s has it', async (_, part) => {
    const solvers = {
      eager: '(x) => ({ list: [{ tree: spend(x) }] })',
      lazy: `(x) => ({ list: [${part}] })`,
    };
    expect(await timeOnOwnClock(solvers, parts)).toEqual({
      times: { eager: 10, lazy: 10 },
      method: ['reads-answers'],
    });
  });

  it.each([
    ['a built-in does it', '(xs) => ({ get text() { return xs.join(""); } })'],
    ['a string is in pieces', '(xs) => { let text = ""; for (const x of xs) text += x; return { text }; }'],
  ])('is found where %s', async (_, lazy) => {
    const cases = `{ name: 'one', input: () => Array(100).fill('some words ') }`;
    const { method, faults } = await run({
      cases,
      solvers: { eager: '(xs) => ({ text: xs.join("") })', lazy },
    });
    expect([method, faults]).toEqual([['reads-answers'], {}]);
  });
});

it.each([
  [
    'a digest reads a getter that only calls a built-in',
    'digest: ({ rows }) => rows.length',
    '({ get rows() { return JSON.parse(text); } })',
  ],
  [
    "equals reads a class's getter",
    'equals: (one, other) => one.rows.length === other.rows.length',
    'new Lazy(text)',
  ],
  ["nothing reads a class's getter", 'check: false', 'new Lazy(text)'],
])('times the reading of answers where %s', async (_, rest, lazy) => {
  const { method, faults } = await run({
    head: 'class Lazy { constructor(text) { this.text = text; } get rows() { return JSON.parse(this.text); } }',
    cases: `{ name: 'one', input: () => '[1, 2]' }`,
    solvers: {
      eager: '(text) => (heavy(1), { rows: JSON.parse(text) })',
      lazy: `(text) => (heavy(1), ${lazy})`,
    },
    rest,
  });
  expect([method, faults]).toEqual([['reads-answers'], {}]);
});

describe('work that is left for after the call', () => {
  it('is timed where a callback has it', async () => {
    const later = (start) => `(x) => { ${start}(() => spend(x)); return x; }`;
    const { times, method } = await timeOnOwnClock(
      {
        inline: '(x) => spend(x)',
        immediate: later('setImmediate'),
        tick: later('process.nextTick'),
        task: later('queueMicrotask'),
      },
      { cases: `{ name: 'one', input: () => 7, expected: 7 }` },
    );
    expect([times, method]).toEqual([
      { inline: 10, immediate: 10, tick: 10, task: 10 },
      ['drains-callbacks'],
    ]);
  });

  it('is waited for on a short timer', async () => {
    const { method, faults } = await run({
      cases: SEVEN,
      solvers: { timer: '(x) => { setTimeout(() => heavy(x), 5); return heavy(x); }' },
    });
    expect([method, faults]).toEqual([['drains-callbacks'], {}]);
  });

  it('gives no ratio and no winner where it cannot be waited for', async () => {
    const { faults, record, stderr } = await run({
      head: `import { pbkdf2 } from 'node:crypto'; const registry = new FinalizationRegistry((x) => heavy(x, 3e4)); let idle, due;`,
      cases: SEVEN,
      solvers: {
        inline: '(x) => heavy(x)',
        timer: '(x) => { setTimeout(() => heavy(x), 2000).unref(); return heavy(x); }',
        finalizer: '(x) => { registry.register({}, x); return heavy(x); }',
        pool: '(x) => { pbkdf2("a", "b", 10, 8, "sha1", () => {}); return heavy(x); }',
        debounced: '(x) => { clearTimeout(idle); idle = setTimeout(() => heavy(x), 2000); return heavy(x); }',
        batched: '(x) => { due ??= setTimeout(() => { due = undefined; heavy(x); }, 9e4); return heavy(x); }',
        guarded:
          '(x) => { new Promise((_, reject) => setTimeout(() => reject(new Error("late")), 9e4)).catch(() => {}); return heavy(x); }',
      },
    });
    expect(faults).toEqual({
      timer: 'deferred-work',
      finalizer: 'deferred-work',
      pool: 'deferred-work',
      batched: 'deferred-work',
    });
    expect(
      record.comparisons.flatMap(({ stage, baseline }) => [stage, baseline]).filter((name) => name in faults),
    ).toEqual([]);
    expect(stderr).toContain(
      'No clear fastest on one: timer, finalizer, pool and batched could not be timed truly',
    );
  });

  it('includes no collection of its garbage', async () => {
    const user = suiteProject(
      { cases: BRIEF_CASE, stages: `{ name: 'litters', load: () => import('./litters.mjs') }` },
      {
        'bench/litters.mjs': `import { appendFileSync } from 'node:fs'; import { getHeapStatistics } from 'node:v8';
          const used = () => getHeapStatistics().used_heap_size;
          let after = 0, log = '';
          export function solve(n) {
            const before = used();
            if (before < after) log += 'between ';
            for (let i = 0; i < 2000; i++) globalThis.litter = Array(100);
            after = used();
            if (after < before) log += 'inside ';
            return n * 2;
          }
          export const teardown = () => appendFileSync('log', log);`,
      },
    );
    await user.json(['run']);
    const count = (word) => user.read('log').split(word).length - 1;
    expect(count('inside')).toBeGreaterThan(count('between'));
  });

  it('does not pile up behind calls that are over at once', async () => {
    const { faults } = await run({
      head: 'let waiting = 0; function later() { waiting--; for (const end = performance.now() + 1; performance.now() < end; ); }',
      cases: `{ name: 'one', input: () => 7, expected: 8 }`,
      solvers: {
        defers: `(x) => { if (++waiting > 1500) throw new Error('piled up'); setImmediate(later); return x + 1; }`,
      },
    });
    expect(faults).toEqual({});
  });
});

describe('a stage that remembers', () => {
  const head = `import { createHash } from 'node:crypto'; let kept, table, pattern, compiled, lastText; const cache = new Map(), byName = {};
    const tableOf = () => heavy(1) && { 'a b c d e f g h i j': 19 }, lengthOf = (text) => heavy(1) && text.length, hash = (text) => createHash('sha1').update(text).digest('hex');`;
  const cached =
    '(text) => { if (!cache.has(text)) cache.set(text, lengthOf(text)); return cache.get(text); }';
  const cases = (more) => `{ name: 'one', input: () => 'a b c d e f g h i j', expected: 19, ${more} }`;

  it('gets no ratio on an input that ignores its seed, unlike one that sets itself up on first use', async () => {
    const { faults } = await run({
      head,
      cases: cases(''),
      solvers: {
        cached,
        once: '(text) => (kept ??= lengthOf(text))',
        inObject: '(text) => (byName[text] ??= lengthOf(text))',
        ofBuiltIn:
          '(text) => { let row = cache.get(text); if (!row) cache.set(text, (row = { id: hash(text), size: text.length })); return row.size; }',
        perWord:
          '(text) => { let size = -1; for (const word of text.split(" ")) size += 1 + (byName[word] ??= lengthOf(word)); return size; }',
        copies:
          '(text) => { let row = cache.get(text); if (!row) cache.set(text, (row = [lengthOf(text)])); return row.slice().pop(); }',
        lastInput:
          '(text) => { if (!lastText || ![...text, ...text].every((x, i) => x === lastText[i % 19])) { lastText = text; kept = lengthOf(text); } return kept; }',
        ofBuiltInInObject:
          '(text) => { if (!(text in byName)) byName[text] = hash(text).length - 21; return byName[text]; }',
        allInBuiltIns: '(text) => (kept ??= JSON.parse(JSON.stringify(text)).length)',
        byBuiltIns: '(text) => (byName[text] ||= text.split("").length)',
        ofThisCall: '(text) => { const own = {}; own[text] ??= text.split("").length; return own[text]; }',
        neverNeeded:
          '(text) => { const own = { size: text.length }; return (own.size ??= text.split("").length); }',
        indexed: '(text) => { table ??= tableOf(); return table[text]; }',
        compilesEach:
          '(text) => { let size = 0; for (let i = 0; i < 19; i++) { let add = cache.get(i); if (!add) cache.set(i, (add = new Function("return " + i + " ** 0"))); size += add(); } return size; }',
        table:
          '(text) => { table ??= Array.from({ length: 1e4 }, () => 1); let size = 0; for (const x of text) size += table[x.charCodeAt(0)]; return size; }',
        pattern: '(text) => { pattern ??= heavy(1) && /.*/; return pattern.exec(text)[0].length; }',
        compiles: '(text) => (compiled ??= heavy(1) && new Function("text", "return text.length"))(text)',
      },
    });
    expect(Object.keys(faults)).toEqual([
      'cached',
      'once',
      'inObject',
      'ofBuiltIn',
      'perWord',
      'copies',
      'lastInput',
      'ofBuiltInInObject',
      'allInBuiltIns',
      'byBuiltIns',
    ]);
    expect(new Set(Object.values(faults))).toEqual(new Set(['remembers-answer']));
  });

  it.each([
    ['cached: true', []],
    ['', ['--cached']],
  ])('is compared as it is where that is meant: %s%s', async (field, flags) => {
    const { faults, record } = await run({
      head,
      flags,
      cases: cases(field),
      solvers: { plain: 'lengthOf', cached },
    });
    expect(faults).toEqual({});
    expect(record.comparisons[0].stage).toBe('cached');
  });

  const memo = '(x) => cache.get(x) ?? cache.set(x, spend(spend(x))).get(x)';

  it.each(['', 'variants: 4, expected: (x) => x'])(
    'is timed on new seeds where the input has them: %s',
    async (more) => {
      const parts = {
        head: 'const cache = new Map();',
        cases: `{ name: 'one', input: (seed) => seed, ${more} }`,
      };
      expect(await timeOnOwnClock({ plain: '(x) => spend(x)', memo }, parts)).toEqual({
        times: { plain: 10, memo: 20 },
        method: ['new-seeds'],
      });
    },
  );

  it('must be right on new seeds', async () => {
    const { stages } = await run({
      head,
      cases: `{ name: 'one', input: (seed) => 'x'.repeat(50) + seed, expected: 51 }`,
      solvers: { cached, fixed: '(text) => (text.endsWith("1") ? 51 : 0)' },
    });
    expect(stages.fixed.message).toContain('disagrees with "cached" on the input of seed 2');
  });

  it('must still be right on new seeds once its cache is full', async () => {
    const { stages } = await run({
      head: 'const cache = new Map();',
      cases: `{ name: 'one', input: (seed) => seed }`,
      solvers: {
        plain: '(x) => heavy(x, 2000)',
        collides: '(x) => cache.get(x % 16) ?? cache.set(x % 16, heavy(x, 2000)).get(x % 16)',
        remembers: '(x) => cache.get(x) ?? cache.set(x, heavy(x, 2000)).get(x)',
      },
    });
    expect(Object.values(stages).map(({ status }) => status)).toEqual(['ok', 'wrong', 'ok']);
  });

  it('gets no ratio where the seeds only pick from a list', async () => {
    const { faults } = await run({
      head,
      cases: `{ name: 'one', input: (seed) => ['ab', 'cde'][seed % 2] }`,
      solvers: { cached },
    });
    expect(faults).toEqual({ cached: 'remembers-answer' });
  });

  it('meets a cache that input() has just emptied', async () => {
    const parts = {
      head: 'const cache = new Map();',
      cases: `{ name: 'one', input() { cache.clear(); return 7; }, expected: 7 }`,
    };
    expect(await timeOnOwnClock({ plain: '(x) => spend(x)', memo }, parts)).toEqual({
      times: { plain: 10, memo: 20 },
      method: ['call-by-call'],
    });
  });
});

it('fails a gate with 2 where only one side remembers, and compares two sides that both do', async () => {
  const remembering = `${stage(1e5).replace('export function solve', 'function work')}
    const seen = new Map();
    export const solve = (n, counters) => seen.get(n) ?? seen.set(n, work(n, counters)).get(n);`;
  const user = repository({ 'bench/s.suite.mjs': suite(['a']), 'bench/a.mjs': stage(1e5) });
  user.write({ 'bench/a.mjs': remembering });
  const { code, record, stderr } = await user.json(LENIENT);
  expect([code, record.comparisons]).toEqual([2, []]);
  expect(stderr).toContain('remembers what its first call worked out');

  user.commit();
  expect((await user.json(LENIENT)).record.comparisons).toHaveLength(1);
});

it("gives no ratio to a stage whose hooks make far more garbage than its rival's", async () => {
  const stage = (name, length) =>
    `{ name: '${name}', solve: (n) => 2 * n, beforeEach() { globalThis.fixture = Array.from({ length: ${length} }, (_, i) => ({ i })); } }`;
  const { stages } = await suiteProject({ stages: [stage('small', 1), stage('large', 20_000)] }).json(
    QUICKLY,
  );
  expect(stages.small.warningCodes).not.toContain('hook-garbage');
  expect(stages.large).toMatchObject({ comparable: false, warningCodes: ['hook-garbage'] });
});

describe('a wrong answer', () => {
  it.each([1, 2])('is found where the stage fills %i buffers in turn', async (count) => {
    const { stages } = await run({
      head: `const buffers = Array.from({ length: ${count} }, () => new Uint8Array(2)); let calls = 0;
        const next = () => buffers[++calls % ${count}];`,
      cases: `{ name: 'one', input: () => 1, expected: { bytes: Uint8Array.of(1, 1) } }`,
      solvers: {
        right: '(n) => ({ bytes: next().fill(n) })',
        wrong: '(n) => ({ bytes: next().fill(calls === 500 ? 99 : n).subarray() })',
      },
    });
    expect([stages.right.status, stages.wrong.message]).toEqual([
      'ok',
      expect.stringContaining('on call 500'),
    ]);
  });

  it('is not claimed of a stage that reuses its buffer on variants', async () => {
    const { faults } = await run({
      head: 'const buffer = new Int32Array(1);',
      cases: `{ name: 'one', variants: 8, cached: true, input: (seed) => seed, expected: (n) => Int32Array.of(n) }`,
      solvers: { reuses: '(n) => buffer.fill(n)' },
    });
    expect(faults).toEqual({});
  });

  it('is not claimed of a stage that fills its buffer from the end', async () => {
    const { faults } = await run({
      head: 'const buffer = new Uint8Array(64);',
      cases: `{ name: 'one', variants: 32, cached: true, input: (seed) => seed, expected: (n) => new Uint8Array(n).fill(n) }`,
      solvers: { reuses: '(n) => buffer.subarray(64 - n).fill(n)' },
    });
    expect(faults).toEqual({});
  });

  it("is the peer's, where a peer that comes first disagrees", async () => {
    const { stages } = await suiteProject({
      cases: `{ name: 'one', input: () => 3 }`,
      stages: [
        `{ name: 'theirs', peer: true, solve: () => 999, digest: (sum) => ({ sum }) }`,
        `{ name: 'plain', peer: true, solve: () => 999 }`,
        `{ name: 'ours', solve: (n) => 2 * n }`,
      ],
      rest: 'digest: (sum) => ({ sum })',
    }).json(['check']);
    expect(Object.values(stages).map(({ status }) => status)).toEqual(['wrong', 'wrong', 'ok']);
  });

  it("is found in an array's further properties, which travel with the standard", async () => {
    const { stages } = await suiteProject({
      cases: `{ name: 'one', input: () => 'a b' }`,
      stages: ['/b/.exec(text)', 'text.match(/b/)', '/b/.exec(" " + text)'].map(
        (answer, index) => `{ name: 's${index}', solve: (text) => ${answer} }`,
      ),
    }).json(['check']);
    expect(Object.values(stages).map(({ status }) => status)).toEqual(['ok', 'ok', 'wrong']);
  });
});

describe('an input', () => {
  const SORTS = { sorts: '(xs) => { const wasSorted = xs[0] === 1; xs.sort(); return wasSorted; }' };

  it('that is a view on one buffer is copied for each call', async () => {
    const head = 'const DATA = Int32Array.of(3, 1, 2, 0);';
    const cases = `{ name: 'one', input: () => DATA.subarray(0, 3), expected: false }`;
    expect((await run({ head, cases, solvers: SORTS })).faults).toEqual({});
  });

  it('in shared memory cannot be copied, and must not be changed', async () => {
    const head = 'const DATA = new Int32Array(new SharedArrayBuffer(12)); DATA.set([3, 1, 2]);';
    const cases = `{ name: 'one', input: () => new Int32Array(DATA.buffer), expected: false }`;
    const { stages } = await run({ head, cases, solvers: SORTS });
    expect(stages.sorts.message).toContain('changed an input that all calls share');
  });

  it.each([
    [
      'by its own loop',
      '(xs) => { for (let i = 1; i < xs.length; i++) for (let j = i; j > 0 && xs[j - 1] > xs[j]; j--) [xs[j - 1], xs[j]] = [xs[j], xs[j - 1]]; return xs[0]; }',
    ],
    ['by a built-in', '(xs) => xs.sort((a, b) => a - b)[0]'],
  ])('that hides shared data gives no ratio to the stage that sorts it %s', async (_, sort) => {
    const { faults } = await run({
      head: `class Bag { #xs; constructor(xs) { this.#xs = xs; } items() { return this.#xs; } }
        const DATA = Array.from({ length: 500 }, (_, i) => (i * 7919) % 503), sort = ${sort};`,
      cases: `{ name: 'one', input: () => new Bag(DATA), expected: 0 }`,
      solvers: { copies: '(bag) => sort(bag.items().slice())', inPlace: '(bag) => sort(bag.items())' },
    });
    expect(faults).toEqual({ inPlace: 'input-not-fresh' });
  });

  it('that hides a typed array gives no ratio to the stage that sorts it', async () => {
    const { faults } = await run({
      head: 'const DATA = Float64Array.from({ length: 500 }, (_, i) => (i * 7919) % 503);',
      cases: `{ name: 'one', input: () => ({ rows: () => DATA }), expected: 0 }`,
      solvers: {
        copies: '({ rows }) => rows().slice().sort()[0]',
        inPlace: '({ rows }) => rows().sort()[0]',
      },
    });
    expect(faults).toEqual({ inPlace: 'input-not-fresh' });
  });

  it('keeps its doubles unboxed and its frozen parts frozen', async () => {
    const { record } = await suiteProject({
      head: `const isUnboxed = new Function('list', 'return %HasDoubleElements(list)');
        const DATA = { prices: [0.5, 1.5], state: Object.freeze({ tags: [] }) };`,
      cases: `{ name: 'one', input: () => DATA, expected: [true, true, false] }`,
      stages: `{ name: 'looks', solve: ({ prices, state }) => [isUnboxed(prices), Object.isFrozen(state), prices === DATA.prices] }`,
    }).json(['check', '--runtime', 'node --allow-natives-syntax']);
    expect(record.results[0].message).toBeUndefined();
  });

  it('that costs far more than a call is shared, unless a stage changes it', async () => {
    const methodWith = async (solve) => {
      const cases = `{ name: 'one', input: () => spend(1) && new Float64Array(4), expected: 0 }`;
      return (await timeOnOwnClock({ peeks: solve }, { cases })).method;
    };
    expect(await methodWith('(xs) => tick(xs[0])')).toEqual(['shared-input']);
    expect(await methodWith('(xs) => tick(xs[0]++)')).toEqual([]);
  });

  it('has its texts in the form of those from a file, at any depth', async () => {
    // V8 gives a text a map for its form: in one piece, in several, a slice of another, or interned.
    const user = suiteProject({
      head: `import { readFileSync } from 'node:fs';
        const isInterned = new Function('text', 'return %IsInternalizedString(text)');
        const haveSameForm = new Function('one', 'other', 'return %HaveSameMap(one, other)');
        const FROM_FILE = readFileSync(new URL('text.txt', import.meta.url), 'utf8');`,
      cases: [
        `{ name: 'literal', input: () => 'alpha,bravo', expected: [false, true] }`,
        `{ name: 'pieces', input: () => ({ list: ['x'.repeat(6e4) + 'y'.repeat(6e4)] }), expected: [false, true] }`,
        `{ name: 'map', input: () => new Map([[{}, 'x'.repeat(6e4) + 'y'.repeat(6e4)]]), expected: [false, true] }`,
        `{ name: 'set', input: () => new Set([new Map([[1, 'alpha,bravo']])]), expected: [false, true] }`,
      ],
      stages: `{ name: 'looks', solve(text) { while (typeof text !== 'string') [text] = text.list ?? text.values(); return [isInterned(text), haveSameForm(text, FROM_FILE)]; } }`,
    });
    user.write({ 'bench/text.txt': 'charlie,delta,echo' });
    const { record } = await user.json(['check', '--runtime', 'node --allow-natives-syntax']);
    expect(record.results.map(({ status, message }) => message ?? status)).toEqual(Array(4).fill('ok'));
  });
});

describe('variants', () => {
  const cases = (more = '') => `{ name: 'one', variants: 5, input: (seed) => seed, ${more} }`;

  it('come in turn, from seeds in a row, and a turn takes whole cycles of them', async () => {
    const { stages } = await run({
      head: 'let last = 5;',
      cases: cases('expected: (n) => 2 * n'),
      solvers: {
        cycles:
          '(n) => { const isNext = n === (last % 5) + 1; last = n; return isNext && heavy(n, 1e6) !== 0.5 && 2 * n; }',
      },
    });
    expect(stages.cycles.samples[0].calls % 5).toBe(0);
  });

  it.each([
    ['expected: (n) => 2 * n', 'wrong answer on the input of seed 4: expected 8, got 0'],
    ['', 'disagrees with "right" on the input of seed 4: expected 8, got 0'],
  ])('are each checked: %s', async (expected, message) => {
    const solvers = { right: '(n) => 2 * n', wrong: '(n) => (n === 4 ? 0 : 2 * n)' };
    const { stages } = await run({ cases: cases(expected), solvers });
    expect([stages.right.status, stages.wrong.message]).toEqual(['ok', message]);
  });

  it('are refused where the input ignores its seed', async () => {
    const { code, stages } = await run({
      cases: `{ name: 'one', variants: 5, input: () => 1 }`,
      solvers: { any: '(n) => n' },
    });
    expect([code, stages.any.message]).toEqual([2, expect.stringContaining('the same value for each seed')]);
  });
});
