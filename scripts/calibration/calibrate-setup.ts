// Gates on set-up time while another program keeps a core busy. Each of ten stages counts primes for about 30 ms as it
// is imported, and then for 20% longer. `--runtime` names another Node.
import { spawn } from 'node:child_process';
import { formatDuration } from '../../src/report/format.js';
import { PRIME_COUNTERS } from './prime-counters.js';
import { BUSY_PROGRAM } from './programs.js';
import { StageRepository } from './stage-repository.js';

function sources(work: number): Record<string, string> {
  const entries = Object.entries(PRIME_COUNTERS).map(([name, [passes, count]]) => [
    name,
    `const count = ${count};
const SCRATCH = new Int32Array(1500);
const PASSES = Int32Array.of(${Math.round(10 * work * passes)});
export let total = 0;
for (let pass = 0; pass < PASSES[0]; pass++) total += count(1500, SCRATCH);
export const solve = (limit) => count(limit, SCRATCH);`,
  ]);
  return Object.fromEntries(entries);
}

const repository = new StageRepository({ input: 1500, expected: 239 }, sources(1));
const busy = spawn(process.execPath, ['-e', BUSY_PROGRAM], { stdio: 'ignore' });
try {
  const { seconds, record } = repository.compare(sources(1.2), [
    '--metric',
    'setup',
    ...process.argv.slice(2),
  ]);
  const { comparisons } = record;
  const changes = comparisons.map(
    ({ ratios }) => `${(100 * Number(ratios.setup?.estimate) - 100).toFixed(0)}%`,
  );
  const named = comparisons.filter(({ regression }) => regression).length;
  console.log(
    `Named ${named} of ${comparisons.length} in ${formatDuration(seconds)}; they read ${changes.join(', ')}`,
  );
} finally {
  busy.kill();
  repository.remove();
}
