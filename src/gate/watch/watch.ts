// `watch` measures each saved attempt against the previous attempt and the first. The next save cancels the measuring.
import { once } from 'node:events';
import { join } from 'node:path';
import { analyse } from '../../analysis/analyse.js';
import { withAnytimeIntervals } from '../../analysis/gate/change.js';
import { CaseSetups } from '../../measure/case/case-setups.js';
import { describeEnvironments } from '../../measure/environment.js';
import { ProcessOwner } from '../../measure/hosts/process/process-owner.js';
import type { RunContext } from '../../measure/run-context.js';
import { pathInside } from '../../path-inside.js';
import { FORMAT } from '../../record/limits.js';
import { isFailed, isOk } from '../../record/lookup.js';
import type { RawRun, RunRecord, UntimedResult } from '../../record/schema.js';
import type { Version } from '../../snapshot/checkout.js';
import { haveSameContent, isCodeFile, isInstalledFile } from '../../snapshot/repository-paths.js';
import type { CaseOutline, SuiteOutline } from '../../suite/outline.js';
import { UsageError } from '../../usage-error.js';
import { version } from '../../version.js';
import { Project, type ProjectRequest } from '../project.js';
import { measureVersions, type VersionResult } from '../versions.js';
import { type Attempt, AttemptLadder, type Pass } from './attempts.js';
import { Saves } from './saves.js';

/**
 * The measurements of each attempt, in order. The first has the fewest rounds that give a verdict. The later ones last
 * about a minute in all, and then the watch idles.
 */
const PASSES = [
  { rounds: 4, ms: 0 },
  { rounds: 4, ms: 4000 },
  { rounds: 4, ms: 12_000 },
  { rounds: 4, ms: 40_000 },
];

/** Receives the events of a watch. */
export interface WatchObserver {
  onStatus(text: string): void;
  /** `changed` is empty for the first attempt. */
  onAttempt(name: string, changed: readonly string[]): void;
  /** The attempt does not build or load, or a stage of it has failed. */
  onProblem(text: string): void;
  /** The ladders that an attempt has joined, as they stand after a round. */
  onReading(name: string, record: RunRecord): void;
  /** Nothing more is measured of the attempt. */
  onRest(hasMeasured: boolean): void;
}

/** Some stages of one suite that are measured together, and the earlier attempts that they are compared with. */
interface Task {
  suite: SuiteOutline;
  ladders: AttemptLadder[];
  earlier: Attempt[];
}

/** Without `expected`, answers are checked against the first attempt's, which the check's message calls the ref's. */
function describeFailure({ stage, suite, case: caseName, message }: UntimedResult, first?: Attempt): string {
  const text = `${stage} on ${suite} / ${caseName}: ${message}`;
  if (!first || !text.includes(' at the ref')) return text;
  return `${text.replace(' at the ref', ` in ${first.name}`)}\nIf the new answer is meant, start watch again.`;
}

export class Watch {
  private readonly context: RunContext;
  private readonly observer: WatchObserver;
  private readonly project: Project;
  private readonly run: Omit<RawRun, 'suites' | 'results'>;
  private readonly ladders = new Map<string, AttemptLadder>();
  private readonly saves: Saves;
  private cancel = new AbortController();

  constructor(context: RunContext, request: ProjectRequest, observer: WatchObserver) {
    this.context = { ...context, findings: new Map() };
    this.observer = observer;
    this.project = new Project(this.context, request);
    this.saves = new Saves(this.project, () => this.cancel.abort());
    context.owner.atClose(() => this.saves.close());
    const environments = describeEnvironments(context);
    this.run = {
      format: FORMAT,
      stagebench: version(),
      startedAt: new Date().toISOString(),
      complete: true,
      metrics: ['time'],
      environments,
    };
  }

  /** The ladders with two or more attempts, or else the first attempt alone. Undefined until something is measured. */
  get record(): RunRecord | undefined {
    const withAtLeast = (count: number) =>
      [...this.ladders.values()].filter(({ attempts }) => attempts.length >= count);
    const ladders = [2, 1].map(withAtLeast).find(({ length }) => length > 0);
    return ladders && this.recordOf(ladders);
  }

  /** Ends only with the owner's signal, or if the first attempt has no suite to run. */
  async watch(): Promise<void> {
    const { signal: leaving } = this.context.owner;
    leaving.addEventListener('abort', () => this.cancel.abort());
    let before: Version | undefined;
    for (let number = 1; !leaving.aborted; number++) {
      this.cancel = new AbortController();
      const { signal } = this.cancel;
      const { latest } = this.saves;
      const name = `attempt-${number}`;
      this.observer.onAttempt(name, before ? this.saves.changesBetween(before, latest) : []);
      before = latest;
      const owner = new ProcessOwner(signal, this.context.owner);
      try {
        const { settings } = this.context;
        const context = {
          ...this.context,
          owner,
          commands: new Map(),
          caseSetups: new CaseSetups(owner, settings),
        };
        this.observer.onRest(await this.measure(context, await this.attemptOf(name, latest)));
      } catch (thrown) {
        const isShown = thrown instanceof UsageError && (number > 1 || this.project.hasSuiteFiles);
        if (!signal.aborted && !isShown) throw thrown;
        if (!signal.aborted) this.observer.onProblem((thrown as UsageError).message);
      } finally {
        Object.assign(this.context.owner.variables, owner.variables);
        await owner.close();
      }
      if (!signal.aborted) await once(signal, 'abort');
    }
  }

  private recordOf(ladders: readonly AttemptLadder[]): RunRecord {
    const parts = ladders.map(({ part }) => part);
    const run = {
      ...this.run,
      suites: parts.map(({ suite }) => suite),
      results: parts.flatMap(({ results }) => results),
    };
    return withAnytimeIntervals(analyse(run));
  }

  private async attemptOf(name: string, source: Version): Promise<Attempt> {
    const [checkout] = await this.project.checkOut([source], this.observer.onStatus);
    return { ...(await this.project.ownSide(checkout)), name };
  }

  private changesFrom(before: Attempt | undefined, attempt: Attempt): string[] {
    return before ? this.saves.changesBetween(before.checkout.version, attempt.checkout.version) : [];
  }

  /**
   * Whether an edit can affect a ladder's stage. Any stage may read data. Code affects only the stages that load that
   * code, or a file that is built from it.
   */
  private reaches(ladder: AttemptLadder, before: Attempt, attempt: Attempt): boolean {
    const changed = this.changesFrom(before, attempt);
    const files = ladder.filesOf(before);
    if (!files || !changed.every(isCodeFile)) return changed.length > 0;
    const [from, to] = [before, attempt].map(({ checkout }) => checkout.folder);
    const paths = new Set(files.flatMap((file) => pathInside(from, file) ?? []));
    return [...paths].some(
      (path) => !isInstalledFile(path) && !haveSameContent(join(from, path), join(to, path)),
    );
  }

  /** Stages without an earlier attempt share one task, so that their answers are checked against each other. */
  private tasksFor(attempt: Attempt): Task[] {
    return attempt.suites.flatMap((suite) => {
      const ladders = suite.stages.map((stage) => {
        const key = JSON.stringify([suite.name, stage.name]);
        const ladder = this.ladders.get(key) ?? new AttemptLadder(suite, stage);
        this.ladders.set(key, ladder);
        return ladder;
      });
      const fresh = ladders.filter(({ attempts }) => attempts.length === 0);
      const edited = ladders.flatMap((ladder) => {
        const earlier = [...new Set([0, -1].flatMap((place) => ladder.attempts.at(place) ?? []))];
        const before = earlier.at(-1);
        return before && this.reaches(ladder, before, attempt) ? { suite, ladders: [ladder], earlier } : [];
      });
      return [...edited, ...(fresh.length > 0 ? [{ suite, ladders: fresh, earlier: [] }] : [])];
    });
  }

  /** Returns whether the attempt affects any stage. */
  private async measure(context: RunContext, attempt: Attempt): Promise<boolean> {
    const tasks = this.tasksFor(attempt);
    for (const length of PASSES)
      for (const task of tasks.filter(({ earlier }) => earlier.length > 0 || length === PASSES[0]))
        for (const testCase of task.suite.cases)
          if (task.ladders.length > 0) await this.takePass(context, attempt, task, testCase, length, tasks);
    return tasks.length > 0;
  }

  private async takePass(
    context: RunContext,
    attempt: Attempt,
    task: Task,
    testCase: CaseOutline,
    length: (typeof PASSES)[number],
    tasks: readonly Task[],
  ): Promise<void> {
    const { suite, earlier } = task;
    const { name, size, hasExpected } = testCase;
    const entry = { name, size, hasExpected, method: [], rounds: 0, seconds: 0, roundSeconds: 0 };
    const passes = new Map(
      task.ladders.map((ladder): [AttemptLadder, Pass] => [ladder, { attempt, entry, results: [] }]),
    );
    const take = (results: VersionResult[]) => {
      for (const [ladder, pass] of passes) {
        pass.results = results.filter(({ result }) => result.stage === ladder.stage.name);
        const own = pass.results.filter(({ side }) => side === attempt).map(({ result }) => result);
        const failure = own.find(isFailed);
        if (failure) {
          this.observer.onProblem(describeFailure(failure, earlier[0]));
          ladder.drop(attempt);
          passes.delete(ladder);
          task.ladders = task.ladders.filter((other) => other !== ladder);
        } else if (own.some(isOk)) ladder.add(pass, this.changesFrom(earlier.at(-1), attempt));
      }
      const joined = tasks
        .flatMap(({ ladders }) => ladders)
        .filter(({ attempts }) => attempts.includes(attempt));
      this.observer.onReading(attempt.name, this.recordOf(joined));
    };
    const stages = task.ladders.map(({ stage }) => stage.name);
    const job = { root: this.project.root, run: this.run, own: attempt, suite, testCase, stages, ...length };
    const measured = await measureVersions(context, { ...job, sides: [...earlier, attempt], onRound: take });
    for (const pass of passes.values()) pass.entry = measured.entry;
    take(measured.results);
  }
}
