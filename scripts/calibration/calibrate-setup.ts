// Gates on set-up time while another program keeps a core busy. Each of ten gates has one stage, which counts primes in
// its own way as it is imported, and then does 20% more of that. `--runtime` names another Node.
import { formatChange, formatDuration } from '../../src/report/format.js';
import { PRIME_COUNTERS } from './prime-counters.js';
import { keepCoreBusy } from './programs.js';
import { StageRepository } from './stage-repository.js';

function source([passes, count]: (typeof PRIME_COUNTERS)[string], work: number): string {
  return `const count = ${count};
const SCRATCH = new Int32Array(1500);
const PASSES = Int32Array.of(${Math.round(10 * work * passes)});
export let total = 0;
for (let pass = 0; pass < PASSES[0]; pass++) total += count(1500, SCRATCH);
export const solve = (limit) => count(limit, SCRATCH);`;
}

function isNamed([name, counter]: [string, (typeof PRIME_COUNTERS)[string]]): boolean {
  const repository = new StageRepository({ input: 1500, expected: 239 }, { [name]: source(counter, 1) });
  try {
    const flags = ['--metric', 'setup', ...process.argv.slice(2)];
    const { status, seconds, record } = repository.compare({ [name]: source(counter, 1.2) }, flags);
    const change = formatChange(1 / Number(record.comparisons[0].ratios.setup?.estimate));
    console.error(`${name} reads ${change}: exit ${status} in ${formatDuration(seconds)}`);
    return record.comparisons[0].regression;
  } finally {
    repository.remove();
  }
}

const busy = keepCoreBusy();
try {
  const counters = Object.entries(PRIME_COUNTERS);
  console.log(`20% more import time is named: ${counters.filter(isNamed).length} of ${counters.length}`);
} finally {
  busy.kill();
}
