// The detail of one stage on one case: the figures behind its change, and its samples.
import { pairedTimes } from '../../../analysis/compare.js';
import { meanTimeOn, timeOn } from '../../../analysis/rounds/clock.js';
import { timingOf } from '../../../record/lookup.js';
import type { Clock, Comparison, OkResult, RunRecord, Sample } from '../../../record/schema.js';
import { formatChange, formatCount, formatSpeedup, formatTime, plural } from '../../format.js';
import { type Grid, withoutEmptyColumns } from '../table.js';
import { bytesFigure, gcFigure } from '../wording/allocation.js';
import { describeSplit } from '../wording/figures.js';

const CLOCK_NAMES: Record<Clock, string> = { cpu: 'CPU time', wall: 'Wall time' };

/** A term and its value. */
type Fact = [term: string, value: string];

/** The results that are shown side by side, on one clock: two with a comparison, or else one. */
export interface Sides {
  results: OkResult[];
  comparison?: Comparison;
}

/** A comparison uses one clock for both sides, which may differ from a side's own clock. */
function clockOf({ results, comparison }: Sides): Clock {
  return comparison?.clock ?? results[0].clock;
}

function callTime(record: RunRecord, result: OkResult, sides: Sides): string {
  const timing = timingOf(record, result);
  const ofFunction = result.samples[0].cold || !result.warm ? 'cold' : 'warm';
  const label = { 'in-process': ofFunction, 'whole-process': 'whole process', 'self-timed': 'self-timed' }[
    timing
  ];
  const { results } = sides;
  const isPaired = results.length === 2 && results.every(({ warm }) => warm);
  const ms = isPaired
    ? pairedTimes(results[1], results[0])[results.indexOf(result)]
    : meanTimeOn(clockOf(sides), result.samples).estimate;
  return `${label} ${formatTime(ms)}`;
}

/** The figures behind a change, each as "before → after". A figure that one side lacks is left out. */
export function factsOf(record: RunRecord, sides: Sides): Fact[] {
  const { results, comparison } = sides;
  const across = (term: string, read: (result: OkResult) => string | false): Fact[] => {
    const values = results.map(read);
    return values.every(Boolean) ? [[term, values.join(' → ')]] : [];
  };
  const isFunction = (result: OkResult) => timingOf(record, result) === 'in-process';
  const { split, breakEvenCalls } = comparison ?? {};
  return [
    ...across(CLOCK_NAMES[clockOf(sides)], (result) => callTime(record, result, sides)),
    ...across('First call, wall', (result) => isFunction(result) && formatTime(result.firstCallMs)),
    ...across('Set-up, wall', ({ setupMs }) => setupMs !== null && formatTime(setupMs)),
    ...(breakEvenCalls === undefined
      ? []
      : [['Pays off', `after ${plural(breakEvenCalls, 'call')}`] satisfies Fact]),
    ...across('Allocates', bytesFigure),
    ...across('Time in GC', gcFigure),
    ...across('Memory', ({ peakMemoryMb }) => peakMemoryMb !== null && `${formatCount(peakMemoryMb)} MB`),
    ...across('Nodes', ({ counters }) => counters.nodes !== undefined && formatCount(counters.nodes)),
    ...(split ? [['Split', describeSplit(split)] satisfies Fact] : []),
  ];
}

/** The titles of the samples' columns, where they are not "before" and "after". */
const SIDE_TITLES: Partial<Record<Comparison['kind'], string[]>> = {
  peer: ['ours', 'peer'],
  runtime: ['first', 'this'],
};

/** A row per round, narrow enough for a phone. The change is that of the second side against the first. */
export function samplesGrid(sides: Sides): Grid {
  const { results, comparison } = sides;
  const time = (sample?: Sample) => sample && timeOn(clockOf(sides), sample);
  const formatRatio = comparison?.kind === 'commit' ? formatChange : formatSpeedup;
  const rounds = [...new Set(results.flatMap(({ samples }) => samples.map(({ round }) => round)))].sort(
    (a, b) => a - b,
  );
  const rows = rounds.map((round) => {
    const samples = results.map((result) => result.samples.find((sample) => sample.round === round));
    const times = samples.map(time);
    const [before, after] = times;
    const calls = !comparison && samples[0]?.calls;
    const cells = [
      String(round + 1),
      ...times.map((ms) => (ms ? formatTime(ms) : '')),
      before && after ? formatRatio(before / after) : '',
      calls ? formatCount(calls) : '',
    ];
    return { cells, tone: 'plain' as const };
  });
  const titles = comparison ? (SIDE_TITLES[comparison.kind] ?? ['before', 'after']) : ['time'];
  const columns = ['round', ...titles, 'change', 'calls'].map((title, index) => ({
    title,
    isNumeric: index > 0,
  }));
  return withoutEmptyColumns({ columns, rows });
}
