// Runs the gate on allocation while another core is busy: unchanged, and with each stage in turn allocating a tenth more.
// The threshold on time is out of reach, so that only allocation is judged.
import { parseArgs } from 'node:util';
import { keepCoreBusy, printTable } from './programs.js';
import { StageRepository } from './stage-repository.js';

/** Each makes `count` items of its kind. The points stay inside their function, so the optimizer may remove them. */
const STAGES: Record<string, string> = {
  objects: 'for (let i = 0; i < count; i++) keep.last = { i, n };',
  texts: "for (let i = 0; i < count; i++) keep.last = [i & 7, n].join(' and ').toUpperCase();",
  buffers: 'for (let i = 0; i < count; i++) keep.last = new Float64Array(100);',
  points: `const add = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });
  for (let i = 0; i < count; i++) keep.last = [add({ x: i, y: n }, { x: n, y: i }).x];`,
};
const NAMES = Object.keys(STAGES);
const FLAGS = ['--allocation-threshold', '5', '--threshold', '10000', '--budget', '1'];

const { values: options } = parseArgs({
  options: { unchanged: { type: 'string', default: '40' }, planted: { type: 'string', default: '20' } },
});

function sources(grown?: string): Record<string, string> {
  const sourceOf = (name: string) => `const keep = {};
export function solve(n) {
  const count = ${name === grown ? 1100 : 1000};
  ${STAGES[name]}
  return n;
}`;
  return Object.fromEntries(NAMES.map((name) => [name, sourceOf(name)]));
}

const repository = new StageRepository({ input: 3, expected: 3 }, sources());
const busy = keepCoreBusy();

/** The stages that the gate names. */
function gate(seed: number, grown?: string): string {
  const { comparisons } = repository.compare(sources(grown), [...FLAGS, '--seed', String(seed)]).record;
  const named = comparisons.filter(({ regression }) => regression).map(({ stage }) => stage);
  console.error(`${grown ?? 'unchanged'}: named [${named}]`);
  return named.join();
}

try {
  const count = (runs: string, test: (seed: number) => boolean) =>
    `${Array.from({ length: Number(runs) }, (_, seed) => test(seed)).filter(Boolean).length} of ${runs}`;
  const grownIn = (seed: number) => NAMES[seed % NAMES.length];
  printTable(
    ['Unchanged, fails', '10% more, names just that stage'],
    [
      [
        count(options.unchanged, (seed) => gate(seed) !== ''),
        count(options.planted, (seed) => gate(seed, grownIn(seed)) === grownIn(seed)),
      ],
    ],
  );
} finally {
  busy.kill();
  repository.remove();
}
