import type { Clock, Comparison, Effort, Interval, OkResult } from '../record/schema.js';
import { geometricInterval } from '../statistics/intervals.js';
import { allocationRatioOf } from './allocation.js';
import { compareMetrics } from './estimates.js';
import type { Metric } from './metrics.js';
import { timeOn } from './rounds/clock.js';
import { settlingBudgetSeconds, verdictOf } from './verdict.js';

function clockBetween(result: OkResult, baseline: OkResult): Clock {
  return result.clock === 'cpu' && baseline.clock === 'cpu' ? 'cpu' : 'wall';
}

/** The baseline's time and the stage's, in each round that both took part in, on the clock that compares them. */
function timePairs(result: OkResult, baseline: OkResult): number[][] {
  const clock = clockBetween(result, baseline);
  return result.samples.flatMap((sample) => {
    const partner = baseline.samples.find(({ round }) => round === sample.round);
    return partner ? [[timeOn(clock, partner), timeOn(clock, sample)]] : [];
  });
}

/** The speed-up in each round. Pairing by round cancels what the machine did to both stages. */
export function pairedRatios(result: OkResult, baseline: OkResult): number[] {
  return timePairs(result, baseline).map(([before, after]) => before / after);
}

/**
 * The baseline's time and the stage's, such that their quotient is the speed-up. The results' own times may come from
 * other clocks or rounds.
 */
export function pairedTimes(result: OkResult, baseline: OkResult): number[] {
  const pairs = result.warm && baseline.warm ? timePairs(result, baseline) : [];
  if (pairs.length === 0) return [baseline, result].map(({ solveMs }) => solveMs.estimate);
  return [0, 1].map((side) => geometricInterval(pairs.map((pair) => pair[side])).estimate);
}

/** The speed-up over a baseline. It has no bounds where a side is not warm, since an interval omits that error. */
export function speedupOf(result: OkResult, baseline: OkResult, errorRate?: number): Interval {
  const ratios = pairedRatios(result, baseline);
  if (result.warm && baseline.warm && ratios.length > 0) return geometricInterval(ratios, errorRate);
  return { estimate: baseline.solveMs.estimate / result.solveMs.estimate, low: null, high: null };
}

function splitOf(result: OkResult, baseline: OkResult, speedup: number): Comparison['split'] {
  if (!(result.counters.nodes > 0 && baseline.counters.nodes > 0)) return undefined;
  const lessWork = baseline.counters.nodes / result.counters.nodes;
  return { lessWork, cheaperWork: speedup / lessWork };
}

/**
 * The calls that a faster stage needs to make up for a slower start. Undefined unless the rounds show a slower start.
 */
function breakEvenCalls(result: OkResult, baseline: OkResult, speedup: number): number | undefined {
  if (result.setupMs === null || baseline.setupMs === null) return undefined;
  const setUpRatios = result.samples.flatMap(({ round, setupMs }) => {
    const partner = baseline.samples.find((sample) => sample.round === round);
    return partner ? Number(setupMs) / Number(partner.setupMs) : [];
  });
  const extraMs = result.setupMs + result.firstCallMs - (baseline.setupMs + baseline.firstCallMs);
  if (!(Number(geometricInterval(setUpRatios).low) > 1) || extraMs <= 0) return undefined;
  return 1 + Math.ceil(extraMs / (result.solveMs.estimate * (speedup - 1)));
}

export function compareResults(
  kind: Comparison['kind'],
  result: OkResult,
  baseline: OkResult,
  effort: Effort,
  errorRate: number,
  metrics: readonly Metric[],
): Comparison {
  const ratios = pairedRatios(result, baseline);
  const speedup = speedupOf(result, baseline, errorRate);
  const verdict = verdictOf(speedup);
  return {
    kind,
    suite: result.suite,
    case: result.case,
    stage: result.stage,
    environment: result.environment,
    baseline: baseline.stage,
    baselineEnvironment: baseline.environment,
    clock: clockBetween(result, baseline),
    speedup,
    verdict,
    allocationRatio: allocationRatioOf(result, baseline),
    ...compareMetrics(metrics, result, baseline, errorRate),
    regression: false,
    regressedIn: [],
    findings: {},
    settlingBudgetSeconds:
      verdict === 'unclear' && result.warm && baseline.warm
        ? settlingBudgetSeconds(ratios, effort)
        : undefined,
    split: kind === 'peer' ? undefined : splitOf(result, baseline, speedup.estimate),
    breakEvenCalls: verdict === 'faster' ? breakEvenCalls(result, baseline, speedup.estimate) : undefined,
  };
}
