// Made-up runs whose pages are hard to lay out.
import { analyse } from '../src/analysis/analyse.js';
import { PERCENTILES } from '../src/record/limits.js';
import { gateMeasurementsOf } from '../src/record/record.test-helper.js';
import { around, RUNS, runOf } from '../src/report/runs.test-helper.js';

const passingGate = analyse(
  gateMeasurementsOf({ fine: { times: around(1) }, tuned: { times: [1, 2, 3].flatMap(() => around(0.7)) } }),
);

/** A recursion of 60 calls, each of which also calls a leaf. */
const deepFlame = structuredClone(RUNS['explained gate']);
deepFlame.profiles[1].flame = Array.from({ length: 60 }, (_, depth) => {
  const [place, share] = [{ file: 'src/parser.ts', line: 10 + (depth % 3), depth }, 1 - depth / 70];
  const name = ['parseExpression', 'parseParenthesizedOrArrowFunction', 'parseTerm'][depth % 3];
  return [
    { name, ...place, start: 0, share, selfGain: Math.sin(depth) / 20 },
    ...(depth > 0 ? [{ name: 'next', ...place, start: share, share: 1 / 70, selfGain: 0.01 }] : []),
  ];
}).flat();

const severalMetrics = runOf(
  { one: { objects: around(4), packed: around(2, 0.02, 1), pooled: around(2.1, 0.02, 2) } },
  {
    change(run) {
      run.metrics = ['retained', 'time', 'p99', 'setup', 'allocation'];
      run.results.forEach(({ samples }, index) => {
        for (const sample of samples) {
          const percentilesMs = PERCENTILES.map(
            (share) => sample.cpuMs * (0.7 + share ** 9 * (1 + 4 * index)),
          );
          const [p99Ms, bytes] = [percentilesMs.at(-1), 4e6 / 10 ** index];
          Object.assign(sample, { percentilesMs, p99Ms, maxMs: 2 * p99Ms, setupMs: 3 * sample.cpuMs });
          Object.assign(sample, { retainedBytes: bytes, allocatedBytes: 2 * bytes });
        }
      });
    },
  },
);

const commits = Array.from({ length: 40 }, (_, index) => ({
  commit: (0xabcdef12345 * (index + 3)).toString(16).padEnd(40, '0'),
  subject: `Read the ${index}th kind of token without a regular expression that looks behind`,
}));
const series = { suite: 'parser', case: 'large', stage: 'parse', metric: 'time' };
const points = [0, 5, 10, 11, 12, 20, 30, 39].map((index) => ({
  commit: commits[index].commit,
  speed: index < 12 ? 1 : 0.8,
}));
const commitHistory = {
  ...runOf({ one: { parse: around(1) } }),
  suites: [],
  results: [],
  comparisons: [],
  range: {
    name: 'HEAD~39..',
    thresholdPercent: 5,
    suiteArguments: [],
    commits,
    skipped: [{ commit: commits[25].commit, reason: 'npm run build exited with 1' }],
    speeds: [{ ...series, points }],
    creeps: [],
  },
  changes: [
    {
      ...series,
      commit: commits[12].commit,
      parent: commits[11].commit,
      speedup: { estimate: 0.8, low: 0.78, high: 0.82 },
      verdict: 'slower',
      ratios: around(1.25),
    },
  ],
};

export const HARD_RUNS = {
  'a passing gate': passingGate,
  'a deep differential flame graph': deepFlame,
  'several metrics': severalMetrics,
  'a range of commits': commitHistory,
};
