// A plan says which suites a benchmark file holds, and at which run each stage is found. It is made once, so that
// only a process that calls a stage has to run the file.
import { stripVTControlCharacters } from 'node:util';
import { DEFAULT_CASE } from '../../defaults.js';
import type { Benchmark, Group } from '../benchmark.js';
import type { Run, RunAddress } from '../script/script.js';

/** How to find a benchmark again: by its run, and by its names within that run. */
export interface Place {
  run: RunAddress;
  key: string;
}

/** The benchmarks that become one stage. */
interface PlannedStage {
  name: string;
  source: string;
  /** Where the stage's benchmark is found, by the name of the case. */
  places: [string, Place][];
}

/** A group of benchmarks, as the suite that it becomes. */
export interface PlannedSuite {
  name: string;
  cases: { name: string; size?: number }[];
  stages: PlannedStage[];
  areRivals?: boolean;
}

/** Files pad their names, to line up what they print. */
function tidy(name: string): string {
  return stripVTControlCharacters(name).replace(/\s+/g, ' ').trim();
}

function firstFree(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name} (${count})`;
  return free;
}

/** A benchmark, with its group and that group's path. */
interface Found {
  group: Group;
  path: string[];
  benchmark: Benchmark;
}

/**
 * A run's benchmarks, each under a key that does not depend on their order. A name may hold a path, which differs from
 * one copy of the project to the next, so `shown` replaces such a path by the user's.
 */
export function benchmarksOf({ groups }: Run, shown: (name: string) => string): Map<string, Found> {
  const found = new Map<string, Found>();
  for (const group of groups) {
    const path = group.path.map(shown);
    for (const given of group.benchmarks) {
      const parameters = given.parameters && { ...given.parameters, name: shown(given.parameters.name) };
      const benchmark = { ...given, name: shown(given.name), parameters };
      const names = JSON.stringify([benchmark.name, parameters?.name, ...path]);
      found.set(
        firstFree(names, (key) => found.has(key)),
        { group, path, benchmark },
      );
    }
  }
  return found;
}

function addTo(suite: PlannedSuite, { name, code, parameters }: Benchmark, place: Place): void {
  const caseName = tidy(parameters?.name ?? DEFAULT_CASE);
  if (!suite.cases.some((known) => known.name === caseName))
    suite.cases.push({ name: caseName, size: parameters?.size });
  const stageNamed = (wanted: string) => suite.stages.find((stage) => stage.name === wanted);
  const stageName = firstFree(tidy(name) || 'anonymous', (each) =>
    Boolean(stageNamed(each)?.places.some(([known]) => known === caseName)),
  );
  if (!stageNamed(stageName)) suite.stages.push({ name: stageName, source: String(code), places: [] });
  stageNamed(stageName)?.places.push([caseName, place]);
}

/** Each suite's name starts with the file's `label`. */
export function planOf(runs: readonly Run[], label: string, shown: (name: string) => string): PlannedSuite[] {
  const suites = new Map<object, PlannedSuite>();
  for (const run of runs) {
    for (const [key, { group, path: given, benchmark }] of benchmarksOf(run, shown)) {
      const heading = shown(run.heading ?? '');
      const path = (given.some(tidy) ? given : [heading]).map(tidy).filter(Boolean);
      const name = [label, ...path.slice(path[0] === label ? 1 : 0)].join(' > ');
      const suite = suites.get(group.owner ?? group) ?? {
        name: firstFree(name, (each) => [...suites.values()].some((known) => known.name === each)),
        cases: [],
        stages: [],
        areRivals: group.areRivals,
      };
      suites.set(group.owner ?? group, suite);
      addTo(suite, benchmark, { run: run.address, key });
    }
  }
  return [...suites.values()];
}

/** A case of a planned suite, and the stage that is to be called, if any. */
export interface Wanted {
  suite: string;
  caseName: string;
  stage?: string;
}

export function find(
  suites: readonly PlannedSuite[],
  wanted: Wanted,
): { planned: PlannedSuite; place?: Place } {
  const planned = suites.find(({ name }) => name === wanted.suite) as PlannedSuite;
  const places = planned.stages.find(({ name }) => name === wanted.stage)?.places;
  // At a ref, the file may have had other parameters. Every stage then skips the case.
  const cases = [...planned.cases, { name: wanted.caseName }];
  return { planned: { ...planned, cases }, place: new Map(places).get(wanted.caseName) };
}
