import { groupBy } from '../group-by.js';
import { isOk, resultsOfCase } from '../record/lookup.js';
import type { CaseEntry, OkResult, RunRecord, StageEntry, SuiteEntry } from '../record/schema.js';
import { speedupOf } from './compare.js';
import { verdictOf } from './verdict.js';

/** A case that has a size, with the results that have a time. */
interface SizePoint {
  size: number;
  testCase: CaseEntry;
  timed: OkResult[];
}

/** Where one stage overtakes another as the input grows. */
export interface Crossing {
  stage: string;
  overtaken: string;
  /** The last size at which the stage is slower, and the first at which it is faster. */
  between: [number, number];
  /** Interpolated, not measured. */
  size: number;
  ms: number;
  /** The stage goes on to be the fastest of all. */
  takesLead: boolean;
}

/** The times of a ladder on cases that differ only in size. */
export interface Scaling {
  suite: SuiteEntry;
  /** Where a suite has several series of sizes: what the names of these cases share. */
  family?: string;
  stages: StageEntry[];
  points: SizePoint[];
  crossings: Crossing[];
}

export function fastestAt({ timed }: SizePoint): OkResult {
  return timed.reduce((best, next) => (next.solveMs.estimate < best.solveMs.estimate ? next : best));
}

/** Interpolates along a straight line on the chart's axes, which are logarithmic for positive values. */
function between(from: number, to: number, share: number): number {
  return from > 0 ? from * (to / from) ** share : from + share * (to - from);
}

function duelsOf(points: readonly SizePoint[], stage: string, rival: string) {
  return points.flatMap((point) => {
    const [own, other] = [stage, rival].map((name) => point.timed.find((result) => result.stage === name));
    if (!own || !other) return [];
    const speedup = speedupOf(own, other);
    return [
      { point, ms: own.solveMs.estimate, lead: Math.log(speedup.estimate), verdict: verdictOf(speedup) },
    ];
  });
}

/** Only a verdict of `slower` followed by one of `faster` counts: noise makes equal stages cross all the time. */
function crossingsOf(points: readonly SizePoint[], stage: string, rival: string): Crossing[] {
  const duels = duelsOf(points, stage, rival);
  const decided = duels.filter(({ verdict }) => verdict === 'faster' || verdict === 'slower');
  return decided.flatMap((behind, index) => {
    const ahead = decided[index + 1];
    if (behind.verdict !== 'slower' || ahead?.verdict !== 'faster') return [];
    const last = duels.slice(0, duels.indexOf(ahead)).findLastIndex(({ lead }) => lead < 0);
    const [from, to] = [duels[last], duels[last + 1]];
    const share = from.lead / (from.lead - to.lead);
    return {
      stage,
      overtaken: rival,
      between: [behind.point.size, ahead.point.size],
      size: between(from.point.size, to.point.size, share),
      ms: between(from.ms, to.ms, share),
      takesLead: fastestAt(behind.point).stage === rival && fastestAt(ahead.point).stage === stage,
    };
  });
}

function hasOnePointPerSize(points: readonly SizePoint[]): boolean {
  return new Set(points.map(({ size }) => size)).size === points.length;
}

function familyOf({ testCase }: SizePoint): string {
  return testCase.name.replace(/[\W_]*\d(?:[\d,._]|e\d)*[kKmM]?(?![a-z])[\W_]*/g, ' ').trim();
}

/** A suite's cases that have a `size`, as series. Where sizes repeat, `sorted-10` and `random-10` go apart. */
export function scalingsOf(run: Pick<RunRecord, 'results'>, suite: SuiteEntry): Scaling[] {
  const all = suite.cases.flatMap((testCase) => {
    const timed = resultsOfCase(run, suite.name, testCase.name)
      .filter(isOk)
      .filter(({ comparable, contends }) => comparable && contends);
    return testCase.size === undefined || timed.length === 0
      ? []
      : [{ size: testCase.size, testCase, timed }];
  });
  const isOneSeries = hasOnePointPerSize(all);
  return (isOneSeries ? [all] : groupBy(all, familyOf))
    .filter((points) => points.length > 1 && hasOnePointPerSize(points))
    .map((unsorted) => {
      const points = unsorted.toSorted((a, b) => a.size - b.size);
      const stages = suite.stages.filter(({ name }) =>
        points.some(({ timed }) => timed.some(({ stage }) => stage === name)),
      );
      const crossings = stages
        .flatMap((stage) => stages.flatMap((rival) => crossingsOf(points, stage.name, rival.name)))
        .sort((a, b) => Number(b.takesLead) - Number(a.takesLead) || a.size - b.size);
      return { suite, family: isOneSeries ? undefined : familyOf(points[0]), stages, points, crossings };
    });
}
