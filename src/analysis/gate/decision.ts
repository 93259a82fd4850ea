// Decides which comparisons of commits are regressions, and which need more rounds. The gate checks after every round,
// so it uses an anytime-valid test, whose error rate holds however often it is applied.

import { sidesOf } from '../../record/lookup.js';
import type { Comparison, Gate, Interval, Measure, OkResult, RunRecord } from '../../record/schema.js';
import { anytimeInterval, ERROR_RATE, FEWEST_ROUNDS, geometricInterval } from '../../statistics/intervals.js';
import { pairedRatios } from '../compare.js';
import type { Metric } from '../metrics.js';
import { verdictOf } from '../verdict.js';
import { type GatedMetric, gatedMetrics, judgeMetric, SETTLING_ERROR_RATE } from './metric-decision.js';

/** The most rounds spent on confirming a gain. A gain cannot fail the gate, so an unconfirmed one goes unclaimed. */
const MOST_ROUNDS_FOR_GAIN = 16;

export function hasRegressedIn(measure: Measure, { regressedIn }: Pick<Comparison, 'regressedIn'>): boolean {
  return regressedIn.includes(measure);
}

export function isPastThreshold({ estimate }: Pick<Interval, 'estimate'>, gate: Gate): boolean {
  return !gate.ignoresTime && 1 / estimate > 1 + gate.thresholdPercent / 100;
}

/** The row is no regression, but its interval reaches past the threshold. */
export function isNotRuledOut({ speedup, regression }: Comparison, gate: Gate): boolean {
  return !regression && isPastThreshold({ estimate: speedup.low ?? 0 }, gate);
}

/** The gate ignores time, and none of its metrics has a figure on both sides. */
export function isUnjudged({ verdicts }: Pick<Comparison, 'verdicts'>, gate: Gate): boolean {
  return !!gate.ignoresTime && Object.keys(verdicts).length === 0;
}

export function hasChangedAnswer({ warningCodes }: OkResult): boolean {
  return warningCodes.includes('answer-changed');
}

/** Less time is no gain where the stage no longer does the same work. */
function mayGain(result: OkResult): boolean {
  return !hasChangedAnswer(result) && !result.warningCodes.includes('optimized-away');
}

function changedCounters(result: OkResult, baseline: OkResult): Comparison['changedCounters'] {
  const [before, after] = [baseline, result].map(({ counters }) => new Map(Object.entries(counters)));
  const changed = [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .map((name) => [name, { before: before.get(name) ?? null, after: after.get(name) ?? null }]);
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}

/** A regression in time is past the threshold, and significant after a correction for the number of comparisons. */
function judgedInTime(comparison: Comparison, result: OkResult, baseline: OkResult, gate: Gate): Comparison {
  const { speedup } = comparison;
  const ratios = speedup.low === null ? [] : pairedRatios(result, baseline);
  const { low, high } = anytimeInterval(ratios, ERROR_RATE / gate.plannedComparisons);
  const [isGain, isLoss] = [low !== null && low > 1 && mayGain(result), high !== null && high < 1];
  const isUnconfirmed = { faster: !isGain, slower: !isLoss, same: false, unclear: false }[comparison.verdict];
  return {
    ...comparison,
    verdict: isUnconfirmed ? verdictOf(speedup, false) : comparison.verdict,
    regressedIn: isPastThreshold(speedup, gate) && isLoss ? ['time'] : [],
  };
}

function judged(
  unjudged: Comparison,
  [baseline, result]: readonly OkResult[],
  gate: Gate,
  metrics: readonly GatedMetric[],
): Comparison {
  const comparison = judgedInTime(unjudged, result, baseline, gate);
  const { regressedIn } = comparison;
  const [verdicts, findings] = [{ ...comparison.verdicts }, { ...comparison.findings }];
  for (const metric of metrics) {
    const { name } = metric;
    const { finding = 'within', verdict } = judgeMetric(metric, result, baseline, gate) ?? {};
    if (name in verdicts) verdicts[name] = verdict === 'less' && !mayGain(result) ? 'unclear' : verdict;
    if (finding === 'regression') regressedIn.push(name);
    else if (finding !== 'within') findings[name] = finding;
  }
  const isInDoubt =
    isPastThreshold(comparison.speedup, gate) ||
    Object.values(findings).includes('suspected') ||
    isUnjudged(comparison, gate);
  return {
    ...comparison,
    verdicts,
    findings,
    regression: regressedIn.length > 0,
    undecided: (isInDoubt && regressedIn.length === 0) || undefined,
    changedCounters: changedCounters(result, baseline),
  };
}

/** An analysed record with the gate's findings. One without a gate stays as it is. */
export function withGateFindings(record: RunRecord): RunRecord {
  const { gate } = record;
  if (!gate) return record;
  const metrics = gatedMetrics(record);
  const comparisons = record.comparisons.map((row) => judged(row, sidesOf(record, row), gate, metrics));
  return { ...record, comparisons };
}

function isOpenInTime(comparison: Comparison, result: OkResult, baseline: OkResult, gate: Gate): boolean {
  const ratios = pairedRatios(result, baseline);
  if (ratios.length < FEWEST_ROUNDS) return true;
  const { low, high } = geometricInterval(ratios, SETTLING_ERROR_RATE);
  if (hasRegressedIn('time', comparison)) return !isPastThreshold({ estimate: Number(high) }, gate);
  if (isPastThreshold({ estimate: Number(low) }, gate)) return true;
  // Possible gains get more rounds too. If only slower rows went on, equal sides would read 0.9% faster.
  const mayBeGain = mayGain(result) && isPastThreshold({ estimate: 1 / Number(high) }, gate);
  return mayBeGain && comparison.verdict !== 'faster' && ratios.length < MOST_ROUNDS_FOR_GAIN;
}

/** The comparisons of a gate that more rounds would settle, or with `isCounting`, more counted processes. */
export function openComparisons(record: RunRecord, gate: Gate, isCounting = false): Comparison[] {
  const isWanted = ({ phase }: Metric) => (phase === 'counting') === isCounting;
  const metrics = gatedMetrics(record).filter(isWanted);
  return record.comparisons.filter((comparison) => {
    const [baseline, result] = sidesOf(record, comparison);
    if (!result.warm || !baseline.warm) return false;
    if (metrics.some((metric) => judgeMetric(metric, result, baseline, gate)?.isOpen)) return true;
    return !isCounting && !gate.ignoresTime && isOpenInTime(comparison, result, baseline, gate);
  });
}
