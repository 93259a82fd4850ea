// Ordinary stages of many kinds, each of which resembles a loophole in some way. All must be timed the plain way.
import { expect, it } from 'vitest';
import { project } from '../src/cli/project.test-helper.js';
import { FAULTS } from './audit.test-helper.js';

const HEAD = `
import { createHash, subtle } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzip, gzipSync } from 'node:zlib';
const numbers = (seed) => Array.from({ length: 500 }, (_, i) => (i * 7919 + seed * 31) % 1009);
const words = () => numbers(1).map((n) => 'word number ' + n);
const sum = (xs) => xs.reduce((a, b) => a + b, 0);
class Total { #sum; constructor(xs) { this.#sum = sum(xs); } get sum() { return this.#sum; } }
class Heap { #items; constructor(xs) { this.#items = xs; } pop() { return this.#items.sort((a, b) => a - b).pop(); } peek() { return Math.max(...this.#items); } }
const HEAP = new Heap(numbers(1));
const SQUARES = new Map(numbers(1).map((n) => [n, n * n]));
const scratch = new Int32Array(500);
const byValue = (a, b) => a - b;
let table, last;
`;

/** Each suite is its input, its digest, and its stages. */
const SUITES = {
  sorting: [
    'numbers',
    '(xs) => [...xs]',
    {
      inPlace: '(xs) => xs.sort(byValue)',
      typed: '(xs) => Int32Array.from(xs).sort()',
      reusedBuffer: '(xs) => { scratch.set(xs); return scratch.sort(); }',
      generator: 'function* (xs) { yield* xs.sort(byValue); }',
    },
  ],
  totals: [
    'numbers',
    '(answer) => answer.sum',
    {
      slow: '(xs) => ({ sum: sum(JSON.parse(JSON.stringify(xs))) })',
      instance: '(xs) => new Total(xs)',
      cheapGetter: '(xs) => { const all = sum(xs); return { get sum() { return all; } }; }',
      cheapGetters:
        '(xs) => ({ sum: sum(xs), rows: xs.slice(0, 50).map((x) => ({ get x() { return x; }, get y() { return -x; } })) })',
      readOnlyViews:
        '(xs) => ({ sum: sum(xs), rows: xs.slice(0, 50).map((x) => new Proxy({ x, y: -x }, { get: (row, key) => row[key], set: () => false })) })',
      cheapIterators:
        '(xs) => ({ sum: sum(xs), rows: xs.slice(0, 50).map((x) => (function* () { yield x; yield -x; })()) })',
      cheapIterables:
        '(xs) => ({ sum: sum(xs), rows: xs.slice(0, 50).map((x) => ({ *[Symbol.iterator]() { yield x; yield -x; } })) })',
      cheapStream: '(xs) => ({ sum: sum(xs), rows: (async function* () { yield* xs.slice(0, 50); })() })',
      settledPromise: '(xs) => ({ sum: sum(xs), done: Promise.resolve() })',
      keepsLast: '(xs) => (last = { sum: sum(xs) })',
      lazyTable:
        '(xs) => { table ??= Array.from({ length: 2e5 }, (_, i) => Math.round(Math.sqrt(i * i))); return { sum: sum(xs.map((x) => table[x])) }; }',
      events:
        '(xs) => { let all = 0; const source = new EventEmitter().on("x", (x) => { all += x; }); for (const x of xs) source.emit("x", x); return { sum: all }; }',
      awaitsTimer: 'async (xs) => { await new Promise(setImmediate); return { sum: sum(xs) }; }',
      guardsTime:
        'async (xs) => { const timer = setTimeout(() => {}, 1000); try { return { sum: sum(xs) }; } finally { clearTimeout(timer); } }',
    },
  ],
  texts: [
    'words',
    '(text) => [text].flat().join("")',
    {
      join: '(xs) => xs.map((x) => "<li>" + x + "</li>").join("")',
      append: '(xs) => { let text = ""; for (const x of xs) text += "<li>" + x + "</li>"; return text; }',
      templates: '(xs) => xs.map((x) => "<li>" + x + "</li>")',
    },
  ],
  builtIns: [
    '() => "hello, world"',
    '() => true',
    {
      localeCompare: '(text) => text.localeCompare("other")',
      numberFormat: '(text) => text.length.toLocaleString("de")',
      sha256: '(text) => createHash("sha256").update(text).digest("hex")',
      regExp: '(text) => /(\\w+), (\\w+)/.exec(text)',
      url: '(text) => new URL(text, "file:///")',
      gzipSync: '(text) => gzipSync(text)',
      gzip: '(text) => promisify(gzip)(text.repeat(9999))',
      webCrypto: '(text) => subtle.digest("SHA-256", Buffer.from(text.repeat(9999)))',
      readsFiles: '() => Promise.all([1, 2].map(() => readFile(new URL(import.meta.url))))',
    },
  ],
  lookup: [
    '() => 31',
    '(square) => square',
    {
      scan: '(n) => [...SQUARES].find(([key]) => key === n)[1]',
      map: '(n) => SQUARES.get(n)',
    },
  ],
  objects: [
    '(seed) => ({ shared: HEAP, own: new Heap(numbers(seed)), compare: byValue })',
    '(top) => top',
    {
      readsShared: '({ shared, compare }) => compare(shared.peek(), 0)',
      changesOwn: '({ own }) => own.pop()',
    },
  ],
};

it('times honest stages the plain way, and withholds no ratio from them', async () => {
  const files = Object.entries(SUITES).map(([name, [input, digest, stages]]) => [
    `bench/${name}.suite.mjs`,
    `${HEAD} export default { name: '${name}', digest: ${digest}, cases: [{ name: 'one', input: ${input} }],
      stages: [${Object.entries(stages).map(([stage, solve]) => `{ name: '${stage}', solve: ${solve} }`)}] };`,
  ]);
  const { record } = await project(Object.fromEntries(files)).json(['run', '--budget', '0.1']);
  const findings = record.results.flatMap(({ stage, message, warningCodes }) =>
    (message ? [message] : warningCodes.filter((code) => FAULTS.includes(code))).map(
      (each) => `${stage}: ${each}`,
    ),
  );
  expect(record.results).toHaveLength(34);
  expect(findings).toEqual([]);
  // These two depend on how long calls take, and leave every ratio true.
  const isCounted = (code) => code !== 'shared-input' && code !== 'new-seeds';
  const methods = record.suites.flatMap(({ name, cases }) =>
    cases[0].method.filter(isCounted).map((code) => `${name}: ${code}`),
  );
  expect(methods).toEqual([]);
});

it('checks an input of ten million objects', async () => {
  const { stages } = await project({
    'bench/large.suite.mjs': `export default { name: 'large', stages: [{ name: 'counts', solve: (rows) => rows.length }],
      cases: [{ name: 'rows', expected: 1e7, input: () => Array.from({ length: 1e7 }, (_, id) => ({ id })) }] };`,
  }).json(['check']);
  expect(stages.counts.message ?? stages.counts.status).toBe('ok');
});
