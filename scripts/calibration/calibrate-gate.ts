// Runs the gate on a real repository with ten stages: unchanged, and with each stage in turn 10% slower.
// It runs in pieces: `--unchanged 5 --planted 0 --from 10 --budget 2` takes five unchanged runs, from the tenth on.
// --runtime names a browser or another runtime. `--percent 15 --stages 3` slows one of the first three stages by 15%.
import { parseArgs } from 'node:util';
import { undecidedIn } from '../../src/analysis/status.js';
import { formatChange, formatDuration } from '../../src/report/format.js';
import { mean, median } from '../../src/statistics/averages.js';
import { geometricInterval } from '../../src/statistics/intervals.js';
import { PRIME_COUNTERS } from './prime-counters.js';
import { StageRepository } from './stage-repository.js';

const { values: options } = parseArgs({
  options: {
    unchanged: { type: 'string', default: '40' },
    planted: { type: 'string', default: '20' },
    from: { type: 'string', default: '0' },
    budget: { type: 'string' },
    runtime: { type: 'string' },
    percent: { type: 'string', default: '10' },
    stages: { type: 'string', default: '10' },
  },
});

const NAMES = Object.keys(PRIME_COUNTERS).slice(0, Number(options.stages));

function sources(slowed?: string): Record<string, string> {
  const all: Record<string, string> = {};
  for (const name of NAMES) {
    const [usualPasses, count] = PRIME_COUNTERS[name];
    const passes =
      name === slowed ? Math.round(usualPasses * (1 + Number(options.percent) / 100)) : usualPasses;
    // As a literal, the number would change the machine code too, and the slowdown would not be a tenth.
    all[name] = `const count = ${count};
const PASSES = Int32Array.of(${passes});
const SCRATCH = new Int32Array(1500);
export function solve(limit) {
  const passes = PASSES[0];
  let total = 0;
  for (let pass = 0; pass < passes; pass++) total += count(limit, SCRATCH);
  return total / passes;
}`;
  }
  return all;
}

const repository = new StageRepository({ input: 1500, expected: 239 }, sources());

function gate(seed: number, slowed?: string) {
  const flags = [
    '--seed',
    String(seed),
    ...(['budget', 'runtime'] as const).flatMap((name) =>
      options[name] ? [`--${name}`, options[name]] : [],
    ),
  ];
  const { status, seconds, record } = repository.compare(sources(slowed), flags);
  const { comparisons } = record;
  const named = comparisons.filter(({ regression }) => regression).map(({ stage }) => stage);
  const gains = comparisons.filter(({ verdict }) => verdict === 'faster').map(({ stage }) => stage);
  const others = comparisons
    .filter(({ stage }) => stage !== slowed)
    .map((row) => Math.log(row.speedup.estimate));
  const speedup = comparisons.find(({ stage }) => stage === slowed)?.speedup.estimate ?? 1;
  const undecided = comparisons
    .filter((row) => row.undecided)
    .map((row) => `${row.stage} ${formatChange(row.speedup.estimate)}`);
  const uncompared = undecidedIn(record).map(({ stage }) => stage);
  console.error(
    `${slowed ? `${slowed} reads ${formatChange(speedup)}` : 'unchanged'}: exit ${status} in ${formatDuration(seconds)}, ` +
      `${record.suites[0].cases[0].rounds} rounds, named [${named}], faster [${gains}], ` +
      `undecided [${undecided}], not compared [${uncompared}]`,
  );
  return {
    status,
    seconds,
    speedup,
    others,
    claimsGain: gains.length > 0,
    namesJustIt: named.join() === slowed,
  };
}

/** A run's number is its seed, and picks the stage to slow. A stride of 7 mixes the two kinds of stage. */
function runs(count: string, isPlanted: boolean) {
  return Array.from({ length: Number(count) }, (_, index) => {
    const seed = Number(options.from) + index;
    return gate(seed, isPlanted ? NAMES[(seed * 7) % NAMES.length] : undefined);
  });
}

try {
  const [planted, unchanged] = [runs(options.planted, true), runs(options.unchanged, false)];
  const seconds = [...planted, ...unchanged].map((run) => run.seconds);
  if (unchanged.length > 0) {
    const count = (test: (run: (typeof unchanged)[number]) => boolean) =>
      `${unchanged.filter(test).length} of ${unchanged.length}`;
    console.log(`Unchanged, fails: ${count(({ status }) => status !== 0)}`);
    console.log(`Unchanged, claims a gain: ${count(({ claimsGain }) => claimsGain)}`);
  }
  const bias = geometricInterval([...planted, ...unchanged].map(({ others }) => Math.exp(mean(others))));
  const percent = (speedup: number | null) => `${(100 / Number(speedup) - 100).toFixed(2)}%`;
  console.log(
    `Identical sides read as: ${percent(bias.estimate)} (${percent(bias.high)} to ${percent(bias.low)})`,
  );
  if (planted.length > 0) {
    console.log(
      `Slowed, fails and names just that stage: ${planted.filter((run) => run.status === 1 && run.namesJustIt).length} of ${planted.length}`,
    );
    console.log(
      `Reads +${options.percent}% as: ${formatChange(median(planted.map(({ speedup }) => speedup)))}`,
    );
  }
  console.log(
    `A run takes: median ${formatDuration(median(seconds))}, longest ${formatDuration(Math.max(...seconds))}`,
  );
} finally {
  repository.remove();
}
