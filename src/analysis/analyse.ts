// The analysis derives every estimate, verdict and warning from a run's raw samples. All of it is pure functions.

import { groupBy } from '../group-by.js';
import { environmentOf, isAtRef, isOk, resultsOfCase, stageNamed } from '../record/lookup.js';
import { runtimeOf } from '../record/runtimes.js';
import type {
  AnalysedResult,
  CaseEntry,
  Comparison,
  OkResult,
  RawOkResult,
  RawRun,
  RunRecord,
  SuiteEntry,
} from '../record/schema.js';
import { barsContest, withholdsRatio, withWarnings } from '../record/warnings.js';
import { median } from '../statistics/averages.js';
import { compareResults } from './compare.js';
import { intervalsOf } from './estimates.js';
import { withGateFindings } from './gate/decision.js';
import { askedMetrics, summaryOf } from './metrics.js';
import { clockFor, meanTimeOn } from './rounds/clock.js';
import { isMostlyWarm } from './rounds/warmth.js';
import { errorRateOf } from './verdict.js';
import { warningsAbout } from './warnings.js';

/** Compares two results of one case. */
type Compare = (kind: Comparison['kind'], result: OkResult, baseline: OkResult) => Comparison;

export function analyseResult(
  result: RawOkResult,
  suite: Omit<SuiteEntry, 'cases'>,
  run: Pick<RawRun, 'environments' | 'gate' | 'metrics'>,
): OkResult {
  const { samples: all, counters, warnings, warningCodes, ...identity } = result;
  const warm = isMostlyWarm(all);
  const samples = warm ? all.filter((sample) => sample.warm) : all;
  const clock = clockFor(stageNamed(suite, result.stage), all, environmentOf(run, result), suite.clock);
  const setups = all.flatMap((sample) => sample.setupMs ?? []);
  const peaks = all.flatMap((sample) => sample.peakMemoryMb ?? []);
  const { estimate, low, high } = meanTimeOn(clock, samples, errorRateOf(run));
  const worded = withWarnings({ warnings, warningCodes }, warningsAbout(result, clock));
  const analysed = {
    ...identity,
    warm,
    comparable: !worded.warningCodes.some(withholdsRatio),
    contends: suite.areRivals !== false && !worded.warningCodes.some(barsContest),
    clock,
    solveMs: warm ? { estimate, low, high } : { estimate, low: null, high: null },
    setupMs: setups.length > 0 ? median(setups) : null,
    firstCallMs: median(all.map((sample) => sample.firstCallMs)),
    peakMemoryMb: peaks.length > 0 ? Math.max(...peaks) : null,
    ...summaryOf(warm ? samples : [], result.windows),
    counters,
    ...worded,
    samples,
    unusedSamples: all.filter((sample) => !samples.includes(sample)),
  };
  return { ...analysed, intervals: intervalsOf(askedMetrics(run), analysed, errorRateOf(run)) };
}

function ladderComparisons(timed: readonly OkResult[], suite: SuiteEntry, compare: Compare): Comparison[] {
  const isPeer = (result: OkResult) => stageNamed(suite, result.stage).peer;
  const ladder = timed.filter((result) => !isPeer(result));
  if (ladder.length === 0) return [];
  const isOnOneThread = (result: OkResult) => !stageNamed(suite, result.stage).parallel;
  const fastestFirst = ladder.toSorted((a, b) => a.solveMs.estimate - b.solveMs.estimate);
  // Beating a peer by using more cores says little, so a one-thread peer also meets the fastest one-thread stage.
  const rivalsOf = (peer: OkResult) =>
    new Set([fastestFirst[0], (isOnOneThread(peer) && fastestFirst.find(isOnOneThread)) || fastestFirst[0]]);
  return [
    ...ladder.slice(1).map((result, before) => compare('step', result, ladder[before])),
    ...ladder.slice(1).map((result) => compare('first', result, ladder[0])),
    ...timed
      .filter(isPeer)
      .flatMap((peer) => [...rivalsOf(peer)].map((rival) => compare('peer', rival, peer))),
  ];
}

function commitComparisons(timed: readonly OkResult[], run: RawRun, compare: Compare): Comparison[] {
  const atRef = timed.filter((result) => isAtRef(run, result));
  return timed.flatMap((result) => {
    const baseline = atRef.find(({ stage }) => stage === result.stage);
    return baseline && baseline !== result ? [compare('commit', result, baseline)] : [];
  });
}

/** Each stage against itself on the first runtime. A command is the same program on all of them. */
function runtimeComparisons(
  [first, ...others]: OkResult[][],
  suite: SuiteEntry,
  compare: Compare,
): Comparison[] {
  return others.flat().flatMap((result) => {
    const baseline = first.find(({ stage }) => stage === result.stage);
    const isInProcess = stageNamed(suite, result.stage).timing === 'in-process';
    return baseline && isInProcess ? [compare('runtime', result, baseline)] : [];
  });
}

function comparisonsAmong(results: AnalysedResult[], run: RawRun, suite: SuiteEntry, testCase: CaseEntry) {
  const compare: Compare = (kind, result, baseline) =>
    compareResults(kind, result, baseline, testCase, errorRateOf(run), askedMetrics(run));
  const byRuntime = groupBy(results, (result) => runtimeOf(run, result)).map((group) =>
    group.filter(isOk).filter(({ comparable }) => comparable),
  );
  if (run.gate) return byRuntime.flatMap((timed) => commitComparisons(timed, run, compare));
  return [
    ...byRuntime.flatMap((timed) =>
      ladderComparisons(
        timed.filter(({ contends }) => contends),
        suite,
        compare,
      ),
    ),
    ...runtimeComparisons(byRuntime, suite, compare),
  ];
}

export function analyse(run: RawRun): RunRecord {
  const results: AnalysedResult[] = [];
  const comparisons: Comparison[] = [];
  for (const suite of run.suites) {
    for (const testCase of suite.cases) {
      const raw = resultsOfCase(run, suite.name, testCase.name);
      const ofCase = raw.map((result) => (isOk(result) ? analyseResult(result, suite, run) : result));
      results.push(...ofCase);
      comparisons.push(...comparisonsAmong(ofCase, run, suite, testCase));
    }
  }
  return withGateFindings({ ...run, results, comparisons });
}
