// Gates on instructions, at a threshold of 1%, while another program keeps a core busy. Each gate has ten stages of about
// 3 ms, five of which allocate. Every stage gets an unrelated edit, or in a planted gate 2% more work.
// `--unrelated N` and `--planted N` set the numbers of gates, and `--runtime` names another Node.
// `--already-busy` leaves out the busy program.
import { parseArgs } from 'node:util';
import { formatDuration } from '../../src/report/format.js';
import { PRIME_COUNTERS } from './prime-counters.js';
import { keepCoreBusy } from './programs.js';
import { StageRepository } from './stage-repository.js';

const { values: options } = parseArgs({
  options: {
    unrelated: { type: 'string', default: '4' },
    planted: { type: 'string', default: '2' },
    runtime: { type: 'string' },
    'already-busy': { type: 'boolean' },
  },
});

const EDITS: ((source: string, serial: number) => string)[] = [
  (source, serial) => `${'// A comment.\n'.repeat(serial + 1)}${source}`,
  (source, serial) => source.replace(/\b(total|SCRATCH)\b/g, `$1Renamed${serial}`),
  (source, serial) => `export function unused${serial}(rows) { return rows.map(String).sort(); }\n${source}`,
  (source, serial) =>
    `export const UNUSED = Array.from({ length: ${100 * (serial + 1)} }, (_, id) => ({ ['k' + id]: id }));\n${source}`,
];

/** `passes` is a multiple of 50, so that 2% more is a whole number. Slow counters get a lower limit for that. */
function sources(edit: (source: string, index: number) => string, work = 1): Record<string, string> {
  const entries = Object.entries(PRIME_COUNTERS).map(([name, [usualPasses, count]], index) => {
    const passes = Math.round(work * 50 * Math.max(1, Math.round(usualPasses / 50)));
    const source = `const count = ${count};
const PASSES = Int32Array.of(${passes});
const SCRATCH = new Int32Array(1500);
export function solve(limit) {
  const passes = PASSES[0];
  let total = 0;
  for (let pass = 0; pass < passes; pass++) total += count(${Math.round(1500 * Math.min(1, usualPasses / 50))}, SCRATCH);
  return total > 0 ? count(limit, SCRATCH) : 0;
}`;
    return [name, edit(source, index)];
  });
  return Object.fromEntries(entries);
}

const repository = new StageRepository({ input: 1500, expected: 239 }, sources(String));
const flags = [
  '--metric',
  'instructions',
  '--threshold',
  '1',
  ...(options.runtime ? ['--runtime', options.runtime] : []),
];

function gates(count: string, work: number) {
  return Array.from({ length: Number(count) }, (_, gate) => {
    const edit = (source: string, index: number) =>
      EDITS[(gate + index) % EDITS.length](source, 10 * gate + index);
    const { status, seconds, record } = repository.compare(sources(edit, work), flags);
    const rows = record.comparisons.map(({ stage, ratios, regression, undecided }) => ({
      stage,
      percent: 100 * (Number(ratios.instructions?.estimate) - 1),
      regression,
      passes: !regression && !undecided,
    }));
    console.error(
      `exit ${status} in ${formatDuration(seconds)}: ${rows.map(({ stage, percent }) => `${stage} ${percent.toFixed(3)}%`).join(', ')}`,
    );
    return rows;
  }).flat();
}

function rangeOf(rows: readonly { percent: number }[]): string {
  const percents = rows.map(({ percent }) => percent);
  return `they read from ${Math.min(...percents).toFixed(3)}% to ${Math.max(...percents).toFixed(3)}%`;
}

const busy = options['already-busy'] ? undefined : keepCoreBusy();
try {
  const unrelated = gates(options.unrelated, 1);
  if (unrelated.length > 0)
    console.log(
      `Unrelated edits that fail: ${unrelated.filter(({ passes }) => !passes).length} of ${unrelated.length}; ${rangeOf(unrelated)}`,
    );
  const planted = gates(options.planted, 1.02);
  if (planted.length > 0)
    console.log(
      `2% more work is named: ${planted.filter(({ regression }) => regression).length} of ${planted.length}; ${rangeOf(planted)}`,
    );
} finally {
  busy?.kill();
  repository.remove();
}
