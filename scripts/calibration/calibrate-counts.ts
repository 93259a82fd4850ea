// Counts the instructions of every step of the built-in ladders, or of the named ones, and holds each against the
// step's time in the reference run. The times come from there because a default run's are too rough to judge a count.
import { countOpposesTime } from '../../src/analysis/estimates.js';
import { groupBy } from '../../src/group-by.js';
import { sidesOf } from '../../src/record/lookup.js';
import { readRecord, recordFilesAt } from '../../src/record/read.js';
import type { Comparison } from '../../src/record/schema.js';
import { formatFactor, formatSpeedup } from '../../src/report/format.js';
import { median } from '../../src/statistics/averages.js';
import { REFERENCE } from '../docs/figures.js';
import { printTable, runStagebench } from './programs.js';

const reference = readRecord(recordFilesAt(REFERENCE)[0]);
const suites = process.argv.slice(2);

const slowerMs = (step: Comparison) =>
  Math.max(...sidesOf(reference, step).map(({ solveMs }) => solveMs.estimate));
/** Each step on its quickest case. A stage that uses threads has no count. */
const steps = groupBy(
  reference.comparisons.filter(
    ({ kind, clock, suite }) =>
      kind === 'step' && clock === 'cpu' && (suites.length === 0 || suites.includes(suite)),
  ),
  ({ suite, stage }) => `${suite} ${stage}`,
).map((cases) => cases.toSorted((a, b) => slowerMs(a) - slowerMs(b))[0]);

const rows = groupBy(steps, (step) => `${step.suite} ${step.case}`).flatMap((ofCase) => {
  const stages = new Set(ofCase.flatMap(({ baseline, stage }) => [baseline, stage]));
  const { record } = runStagebench([
    ...[ofCase[0].suite, '--case', ofCase[0].case, '--metric', 'instructions'],
    ...[...stages].flatMap((stage) => ['--stage', stage]),
  ]);
  return ofCase.map((timed) => {
    const counted = record.comparisons.find(({ kind, stage }) => kind === 'step' && stage === timed.stage);
    const inCount = 1 / Number(counted?.ratios.instructions?.estimate);
    const inTime = timed.speedup.estimate;
    console.error(
      `${timed.suite} / ${timed.case} / ${timed.stage}: ${formatSpeedup(inTime)} by time, ` +
        (inCount > 0 ? `${formatSpeedup(inCount)} by instructions` : 'no count'),
    );
    const isOpposed = !!counted && countOpposesTime({ ...timed, verdicts: counted.verdicts });
    return { timed, inTime, inCount, isOpposed, gap: Math.max(inTime / inCount, inCount / inTime) };
  });
});

const counted = rows.filter(({ inCount }) => inCount > 0).sort((a, b) => b.gap - a.gap);
printTable(
  ['Step', 'By time', 'By instructions', 'Direction'],
  counted.map(({ timed, inTime, inCount, isOpposed }) => [
    `${timed.suite}: ${timed.stage}`,
    formatSpeedup(inTime),
    formatSpeedup(inCount),
    isOpposed ? 'opposite' : '',
  ]),
);
console.log(
  `\n${counted.length} of ${rows.length} steps have a count. The two speed-ups differ by ${formatFactor(median(counted.map(({ gap }) => gap)))} in the median.`,
);
