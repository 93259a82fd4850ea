import { groupBy } from '../group-by.js';
import { environmentOf, ownResults, resultsOfCase } from '../record/lookup.js';
import { runtimeLabel } from '../record/runtimes.js';
import type { AnalysedResult, Environment, RunRecord, StageEntry } from '../record/schema.js';

/** A series holds at most this many runs, the latest. */
export const MOST_SHOWN_RUNS = 40;

/** One run's results in a series. */
export interface Moment {
  startedAt: string;
  environment: Environment;
  stages: StageEntry[];
  results: AnalysedResult[];
}

/** One case, with one input, on one kind of machine, oldest run first. Nothing else belongs on one line. */
export interface Series {
  suite: string;
  case: string;
  machine: string;
  inputHash: string;
  moments: Moment[];
  /** How the case's other runs differ from those of this series. */
  apartBy: ('machines' | 'inputs')[];
}

function machineOf(environment: Environment): string {
  const { cpu, cores, memoryGb, platform, arch } = environment.machine;
  return `${cpu} ×${cores}, ${memoryGb} GB, ${platform} ${arch}, ${runtimeLabel(environment)}`;
}

/** A run's moment in each series that it belongs to. */
function entriesOf(run: RunRecord) {
  const own = { results: ownResults(run) };
  return run.suites.flatMap(({ name: suite, cases, stages }) =>
    cases
      .flatMap(({ name }) => groupBy(resultsOfCase(own, suite, name), ({ environment }) => environment))
      .map((results) => {
        const [{ case: name, inputHash }] = results;
        const environment = environmentOf(run, results[0]);
        const moment = { startedAt: run.startedAt, environment, stages, results };
        return { suite, case: name, machine: machineOf(environment), inputHash, moment };
      }),
  );
}

/** One key for each series that a run belongs to. */
export function seriesKeysOf(run: RunRecord): string[] {
  return entriesOf(run).map(({ moment: _, ...identity }) => JSON.stringify(identity));
}

/** The last run, and the earlier ones that are among the latest of some series. Both lists are oldest first. */
export function runsShown<Run>(runs: readonly Run[], keysOf: (run: Run) => readonly string[]): Run[] {
  const counts = new Map<string, number>();
  const shown = runs.toReversed().filter((run, age) => {
    const unfilled = keysOf(run).filter((key) => (counts.get(key) ?? 0) < MOST_SHOWN_RUNS);
    for (const key of unfilled) counts.set(key, (counts.get(key) ?? 0) + 1);
    return age === 0 || unfilled.length > 0;
  });
  return shown.reverse();
}

export function historyOf(runs: readonly RunRecord[]): Series[] {
  if (runs.length < 2) return [];
  const entries = runs.flatMap(entriesOf);
  return groupBy(entries, (entry) => JSON.stringify([entry.suite, entry.case])).flatMap((ofCase) =>
    groupBy(ofCase, ({ machine, inputHash }) => `${machine} ${inputHash}`).map((group) => {
      const { moment: _, ...identity } = group[0];
      const apartBy: Series['apartBy'] = [];
      if (ofCase.some(({ machine }) => machine !== identity.machine)) apartBy.push('machines');
      if (ofCase.some(({ inputHash }) => inputHash !== identity.inputHash)) apartBy.push('inputs');
      return { ...identity, apartBy, moments: group.slice(-MOST_SHOWN_RUNS).map(({ moment }) => moment) };
    }),
  );
}

export function stagesOf({ moments }: Series): string[] {
  return [...new Set(moments.toReversed().flatMap(({ results }) => results.map(({ stage }) => stage)))];
}
