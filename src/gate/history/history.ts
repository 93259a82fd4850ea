// `history` finds the commits of a range that changed a speed. This file builds the commits that the search asks for,
// measures the working tree's suites on them, and makes the record.

import { blurred } from '../../analysis/estimates.js';
import { costRatios } from '../../analysis/gate/change.js';
import { METRICS } from '../../analysis/metrics.js';
import { groupBy } from '../../group-by.js';
import { describeEnvironments } from '../../measure/environment.js';
import type { RunContext } from '../../measure/run-context.js';
import { FORMAT } from '../../record/limits.js';
import { isOk } from '../../record/lookup.js';
import { comparedRuntimes, runtimeOf } from '../../record/runtimes.js';
import type { CommitChange, OkResult, Range, RunRecord } from '../../record/schema.js';
import { geometricInterval } from '../../statistics/intervals.js';
import { UsageError } from '../../usage-error.js';
import { version } from '../../version.js';
import { Project, type ProjectRequest } from '../project.js';
import { refSide, type Side } from '../sides.js';
import { measureVersions, type VersionResult, type VersionsJob } from '../versions.js';
import { commitsIn } from './range.js';
import { type Found, type Measure, type Readings, Search } from './search.js';

/** The rounds that every measurement starts with: two waves on two cores. */
const FIRST_ROUNDS = 4;

const STACK_LINE = /^\s+at .*\n/gm;

/** What `history` is given beyond the flags of `run`. */
export interface RangeRequest {
  range: string;
  tags?: boolean;
  threshold: number;
  build?: string;
}

type Series = Omit<Range['speeds'][number], 'points'>;

function isUsable({ warm, comparable, warningCodes }: OkResult): boolean {
  return warm && comparable && !warningCodes.includes('optimized-away');
}

/** The search of one range. Its record is valid at any time, so that an interrupted search can still be saved. */
export class RangeSearch {
  private readonly context: RunContext;
  private readonly request: RangeRequest & ProjectRequest;
  private readonly onStatus: (text: string) => void;
  private readonly project: Project;
  private readonly commits: Range['commits'];
  private readonly run: RunRecord;
  private readonly sides = new Map<number, Side | undefined>();
  private readonly skipped = new Map<number, string>();
  /** What an unchecked stage returned, by series and then by the commit's place in the range. */
  private readonly answers = new Map<string, Map<number, string | undefined>>();
  private readonly search: Search;
  private counts = 0;
  private own!: Side;

  constructor(context: RunContext, request: RangeRequest & ProjectRequest, onStatus: (text: string) => void) {
    this.context = { ...context, findings: new Map() };
    this.request = request;
    this.onStatus = onStatus;
    this.project = new Project(this.context, request);
    this.commits = commitsIn(this.project.root, request.range, !!request.tags);
    this.search = new Search(this.measure, request.threshold);
    this.run = {
      format: FORMAT,
      stagebench: version(),
      startedAt: new Date().toISOString(),
      complete: false,
      metrics: [...new Set(context.settings.metrics ?? (['time'] as const))],
      environments: describeEnvironments(context),
      suites: [],
      results: [],
      comparisons: [],
    };
  }

  async searchAll(): Promise<void> {
    const { project } = this;
    const [checkout] = await project.checkOut([project.workingVersion()], this.onStatus);
    this.own = await project.ownSide(checkout);
    await this.search.run(this.commits.length);
    this.run.complete = true;
    if (this.hasSpeeds) return;
    const [place, reason] = [...this.skipped].at(-1) ?? [];
    const cause =
      place === undefined ? 'No stage has a figure for the metric.' : `${this.nameOf(place)}: ${reason}`;
    throw new UsageError(`Fewer than two commits of ${this.request.range} could be measured. ${cause}`);
  }

  get hasSpeeds(): boolean {
    return [...this.search.levels.values()].some(({ size }) => size > 1);
  }

  get record(): RunRecord {
    const { commits, search, request } = this;
    const inOrder = (all: readonly Found[]) =>
      all.toSorted((a, b) => a.to - b.to).map((each) => this.changeOf(each));
    const speeds = [...search.levels].map(([series, levels]) => {
      const points = [...levels].sort(([a], [b]) => a - b);
      return {
        ...(JSON.parse(series) as Series),
        points: points.map(([place, level]) => ({
          commit: commits[place].commit,
          speed: points[0][1] / level,
        })),
      };
    });
    const range = {
      name: request.range,
      thresholdPercent: request.threshold,
      suiteArguments: [...request.suites],
      commits,
      skipped: [...this.skipped]
        .sort(([a], [b]) => a - b)
        .map(([place, reason]) => ({ commit: commits[place].commit, reason })),
      speeds,
      creeps: inOrder(search.creeps),
    };
    return { ...this.run, range, changes: inOrder(search.changes) };
  }

  private changeOf({ series, from, to, ratios }: Found): CommitChange {
    const identity: Series = JSON.parse(series);
    const interval = geometricInterval(ratios.map((ratio) => 1 / ratio));
    const metric = METRICS.find(({ name }) => name === identity.metric);
    const [parent, commit] = [from, to].map((place) => this.commits[place].commit);
    const verdict = interval.estimate > 1 ? 'faster' : 'slower';
    const [before, after] = [from, to].map((place) => this.answers.get(series)?.get(place));
    return {
      commit,
      parent,
      ...identity,
      speedup: metric ? blurred(interval, metric) : interval,
      verdict,
      hasChangedAnswer: (!!before && !!after && before !== after) || undefined,
      ratios,
    };
  }

  private nameOf(place: number): string {
    const { commit, tag } = this.commits[place];
    return tag ?? commit.slice(0, 7);
  }

  private skip(place: number, reason: string): void {
    if (!this.skipped.has(place)) this.skipped.set(place, reason);
  }

  /** The built checkout of the commit at a place, with its suites. Undefined if the commit does not build. */
  private async sideAt(place: number): Promise<Side | undefined> {
    const { project, sides } = this;
    if (sides.has(place)) return sides.get(place);
    sides.set(place, undefined);
    try {
      const source = { ...project.versionAt(this.commits[place].commit), name: this.nameOf(place) };
      const [checkout] = await project.checkOut([source], this.onStatus);
      const side = await refSide(this.context, checkout, this.own);
      for (const problem of side.problems.values()) this.skip(place, problem);
      sides.set(place, side);
    } catch (thrown) {
      if (!(thrown instanceof UsageError)) throw thrown;
      this.skip(place, thrown.message.replace(STACK_LINE, ''));
    }
    return sides.get(place);
  }

  /** Splits one case's results into series, one per stage, runtime and metric, each with its usable results. */
  private seriesAmong(results: readonly VersionResult[]) {
    const { run } = this;
    const placeOf = new Map([...this.sides].map(([place, side]) => [side, place]));
    return groupBy(results, ({ result }) => JSON.stringify([result.stage, result.environment])).flatMap(
      (group) =>
        run.metrics.map((metric) => {
          const { suite, case: caseName, stage } = group[0].result;
          const runtime = comparedRuntimes(run).length > 0 ? runtimeOf(run, group[0].result) : undefined;
          const usable = group.filter(({ result }) => isOk(result) && isUsable(result));
          const byPlace = new Map(usable.map((each) => [Number(placeOf.get(each.side)), each]));
          const readings: Readings = {
            places: [...byPlace.keys()].sort((a, b) => a - b),
            ratios(earlier, later) {
              const [one, other] = [later, earlier].map((place) => byPlace.get(place)?.result);
              return one && other && isOk(one) && isOk(other) ? costRatios(metric, one, other) : [];
            },
          };
          return {
            key: JSON.stringify({ suite, case: caseName, stage, runtime, metric } satisfies Series),
            readings,
            byPlace,
          };
        }),
    );
  }

  private noteUnusable(results: readonly VersionResult[]): void {
    for (const [place, side] of this.sides)
      for (const { result } of results.filter(
        (each) => each.side === side && each.result.status !== 'skipped',
      )) {
        const fault = isOk(result) ? !isUsable(result) && result.warnings.join('; ') : result.message;
        if (fault) this.skip(place, `${result.stage} on ${result.suite} / ${result.case}: ${fault}`);
      }
  }

  /** Each measurement gets a new hash seed, or a confirmation would only repeat the first instruction count. */
  private counting(): VersionsJob['counting'] {
    if (!this.run.metrics.includes('instructions')) return undefined;
    return {
      seed: ++this.counts,
      onProgress: ({ msLeft = 0 }) =>
        this.onStatus(`Counting instructions, about ${Math.ceil(msLeft / 1000)} s`),
    };
  }

  private readonly measure: Measure = async (places, only, openPlaces) => {
    const { context, own, run } = this;
    const sides: Side[] = [];
    for (const place of places) sides.push(...[await this.sideAt(place)].filter((side) => !!side));
    const wanted = only?.map((key): Series => JSON.parse(key));
    const isWanted = ({ key }: { key: string }) => only?.includes(key) ?? true;
    const span = `${this.nameOf(places[0])} to ${this.nameOf(places[places.length - 1])}`;
    const measured = new Map<string, Readings>();
    for (const suite of own.suites)
      for (const testCase of suite.cases) {
        const stages = suite.stages
          .map(({ name }) => name)
          .filter(
            (name) =>
              wanted?.some(
                (each) => each.suite === suite.name && each.case === testCase.name && each.stage === name,
              ) ?? true,
          );
        if (stages.length === 0 || sides.length === 0) continue;
        this.onStatus(`Measuring ${suite.name} / ${testCase.name} at ${sides.length} commits from ${span}`);
        const openAmong = (soFar: VersionResult[]) =>
          this.seriesAmong(soFar)
            .filter(isWanted)
            .flatMap(({ readings, byPlace }) =>
              openPlaces(readings).flatMap((place) => byPlace.get(place) ?? []),
            );
        const job = {
          root: this.project.root,
          run,
          own,
          suite,
          testCase,
          sides,
          stages,
          rounds: FIRST_ROUNDS,
          openAmong,
        };
        const { results } = await measureVersions(context, { ...job, counting: this.counting() });
        this.noteUnusable(results);
        for (const { key, readings, byPlace } of this.seriesAmong(results).filter(isWanted)) {
          measured.set(key, readings);
          const answers = [...byPlace].map(([place, { answer }]) => [place, answer] as const);
          this.answers.set(key, new Map([...(this.answers.get(key) ?? []), ...answers]));
        }
      }
    return measured;
  };
}
