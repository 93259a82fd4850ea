// Measuring turns suites into raw samples. It runs each stage in fresh processes, case after case and round after
// round. `case/` opens a case, `engine/` holds its rounds on one of the `hosts/`, and `agent/` is the program in each
// process.

import { analyse } from '../analysis/analyse.js';
import { openComparisons } from '../analysis/gate/decision.js';
import { gatedMetrics } from '../analysis/gate/metric-decision.js';
import { askedMetrics } from '../analysis/metrics.js';
import { usableCores } from '../cores.js';
import { FORMAT } from '../record/limits.js';
import type { CaseEntry, Effort, Gate, RawResult, RawRun, RunRecord, SuiteEntry } from '../record/schema.js';
import type { CaseOutline, SuiteOutline } from '../suite/outline.js';
import { version } from '../version.js';
import type { Failure } from './agent/protocol.js';
import { auditCase } from './case/audit-case.js';
import { hasBadSuite, openCase, rawResultsOf } from './case/case-run.js';
import { methodCodesOf } from './case/method.js';
import { namesakeOf, stageSpecsOf } from './case/stage-specs.js';
import { timeCase } from './case/time-case.js';
import { countCase, PROCESS_MS } from './counting/count-case.js';
import { type Budget, budgetOf, type Purpose } from './engine/budget.js';
import type { CaseProgress } from './engine/measure-case.js';
import { stagesIn } from './engine/precision.js';
import { isActive, pairOf, type StageRun } from './engine/stage-run.js';
import { describeEnvironments } from './environment.js';
import type { Progress } from './progress.js';
import type { RunContext } from './run-context.js';
import { type ShardChoice, takeShard } from './shard.js';
import { TimeLeft } from './time-left.js';

/** The results of one case, and the time that they took. */
interface MeasuredCase {
  results: RawResult[];
  effort: Effort;
  method: CaseEntry['method'];
  /** The case failed through a fault of its own, not of a stage. */
  isMalformed: boolean;
}

/** The other side of a comparison of commits. */
export interface Baseline {
  gate: Gate;
  commit: string;
  /** The commit that is measured in place of the working tree, if any. */
  ownCommit?: string;
  /** The root of the user's repository. */
  root: string;
  /** The folder in which each side has the repository's files, and the web page of each file that has one. */
  sources: Record<'own' | 'atRef', { folder: string; pageOf(path: string): string | undefined }>;
  suites: readonly SuiteOutline[];
  /** Warns the audited stages of a case in which a change could not show. */
  reviewAudits(suite: string, stageRuns: readonly StageRun[]): void;
  /** The cause and the remedy, if a stage has failed for want of a file. */
  lackOf(stageRun: StageRun): string | undefined;
}

/** What a run measures. */
interface Job {
  suites: readonly SuiteOutline[];
  shard?: ShardChoice;
  baseline?: Baseline;
}

/** What a run says after each case. */
interface FinishedCase extends Pick<MeasuredCase, 'isMalformed'> {
  isSuiteDone: boolean;
}

/** Marks a case's results as errors. None can be trusted once the case's set-up process has failed. */
function failedBy({ message }: Failure, measured: MeasuredCase): MeasuredCase {
  const results = measured.results.map((result): RawResult => {
    const { suite, case: name, stage, environment, inputHash, checked, status } = result;
    const identity = { suite, case: name, stage, environment, inputHash, checked };
    return status === 'skipped' ? result : { ...identity, status: 'error', message };
  });
  return { ...measured, results, isMalformed: true };
}

function withCase(run: RawRun, suite: SuiteOutline, testCase: CaseOutline, measured: MeasuredCase): RawRun {
  const { name, description, clock, areRivals } = suite;
  const stages = suite.stages.map(({ checked: _, ...stage }) => stage);
  const { size, maxBudget, hasExpected } = testCase;
  const cases: SuiteEntry['cases'] = [
    ...(run.suites.find((entry) => entry.name === name)?.cases ?? []),
    { name: testCase.name, size, maxBudget, hasExpected, method: measured.method, ...measured.effort },
  ];
  return {
    ...run,
    suites: [
      ...run.suites.filter((entry) => entry.name !== name),
      { name, description, clock, areRivals, stages, cases },
    ],
    results: [...run.results, ...measured.results],
  };
}

/** A run while it is measured. `rawRun` is valid after each case, so an interrupted run can keep it. */
export class Measurement {
  rawRun: RawRun;
  private readonly context: RunContext;
  private readonly job: Job;
  private readonly suites: SuiteOutline[];
  private readonly onProgress: (progress: Progress) => void;
  private readonly timeLeft: TimeLeft;
  private readonly caseCount: number;
  private readonly purpose: Purpose;
  private readonly countingMsPerStage: number;
  private finishedCases = 0;

  constructor(context: RunContext, job: Job, onProgress: (progress: Progress) => void) {
    const { suites, shard } = takeShard(job.suites, job.shard);
    const { baseline } = job;
    this.context = context;
    this.job = job;
    this.suites = suites;
    this.onProgress = onProgress;
    const metrics = [...new Set(context.settings.metrics ?? (['time'] as const))];
    const isTimed = metrics.includes('time') || askedMetrics({ metrics }).some((metric) => metric.isTimed);
    this.purpose = baseline || !isTimed ? 'screen' : 'rank';
    this.countingMsPerStage = metrics.includes('instructions')
      ? ((baseline ? 2 : 1) * PROCESS_MS) / usableCores()
      : 0;
    const expectedMs = suites.flatMap(({ cases, stages }) =>
      cases.map((testCase) => {
        const count = testCase.slow ? 0 : (testCase.defaultStages ?? stages).length * context.runtimes.length;
        const { baseMs, mostMs } = this.budgetFor(testCase, count);
        return count === 0 ? 1 : (testCase.maxBudget ? mostMs : baseMs) + count * this.countingMsPerStage;
      }),
    );
    this.timeLeft = new TimeLeft(expectedMs);
    this.caseCount = expectedMs.length;
    this.rawRun = {
      format: FORMAT,
      stagebench: version(),
      startedAt: new Date().toISOString(),
      complete: this.caseCount === 0,
      metrics,
      shard,
      gate: baseline?.gate,
      environments: describeEnvironments(context, baseline?.commit, baseline?.ownCommit),
      suites: [],
      results: [],
    };
  }

  async *cases(): AsyncGenerator<FinishedCase> {
    for (const suite of this.suites) {
      for (const testCase of suite.cases) {
        const startedAt = performance.now();
        const timed = await this.measure(suite, testCase);
        const failure = await this.context.caseSetups.tearDown();
        const measured = failure ? failedBy(failure, timed) : timed;
        this.timeLeft.finishCase(performance.now() - startedAt);
        const complete = ++this.finishedCases === this.caseCount;
        this.rawRun = { ...withCase(this.rawRun, suite, testCase, measured), complete };
        yield { isSuiteDone: testCase === suite.cases.at(-1), isMalformed: measured.isMalformed };
      }
    }
  }

  private budgetFor({ maxBudget }: CaseOutline, stages: number): Budget {
    const { settings, runtimes } = this.context;
    return budgetOf(this.purpose, {
      ...settings,
      stages,
      maxBudgetSeconds: maxBudget && maxBudget * runtimes.length,
    });
  }

  private analyse(suite: SuiteOutline, testCase: CaseOutline, measured: MeasuredCase): RunRecord {
    return analyse(withCase({ ...this.rawRun, suites: [], results: [] }, suite, testCase, measured));
  }

  private async measure(suite: SuiteOutline, testCase: CaseOutline): Promise<MeasuredCase> {
    const { context, purpose } = this;
    const { baseline } = this.job;
    const startedAt = performance.now();
    const namesake = namesakeOf(suite, baseline?.suites);
    const caseRun = await openCase(context, suite, testCase, stageSpecsOf(context.runtimes, suite, namesake));
    const { stageRuns } = caseRun;
    const { gate } = this.rawRun;
    const audit = await auditCase(caseRun, !!gate, testCase.cached || !!context.settings.isCached);
    const { method } = audit;
    caseRun.method = method;
    baseline?.reviewAudits(suite.name, stageRuns);
    const measuredIn = (effort: Effort, lackOf?: Baseline['lackOf']) => ({
      effort,
      method: methodCodesOf(method),
      results: rawResultsOf(caseRun, lackOf),
      isMalformed: hasBadSuite(caseRun),
    });
    const soFar = () => this.analyse(suite, testCase, measuredIn({ rounds: 0, seconds: 0, roundSeconds: 0 }));
    const percent = context.settings.precisionPercent;
    const place = {
      suite: suite.name,
      case: testCase.name,
      caseNumber: this.finishedCases + 1,
      cases: this.caseCount,
    };

    const activeStages = () => new Set(stageRuns.filter(isActive).map(pairOf)).size;
    const report = (phase: Progress['purpose'], { round, rounds, msLeft }: CaseProgress, laterMs = 0) => {
      const secondsLeft = this.timeLeft.estimateMs(msLeft === undefined ? msLeft : msLeft + laterMs) / 1000;
      this.onProgress({ ...place, purpose: phase, round, rounds, secondsLeft });
    };

    const effort = await timeCase(caseRun, audit, this.rawRun.environments, {
      budget: () => this.budgetFor(testCase, activeStages()),
      spentMs: performance.now() - startedAt,
      precision: percent === undefined ? undefined : { percent, comparisons: () => soFar().comparisons },
      ignoresTime: gate?.ignoresTime,
      openStages: gate && (() => stagesIn(stageRuns, openComparisons(soFar(), gate))),
      undecidedStages:
        gate &&
        (() =>
          stagesIn(
            stageRuns,
            soFar().comparisons.filter(({ undecided }) => undecided),
          )),
      metrics: [...askedMetrics(this.rawRun), ...gatedMetrics(this.rawRun)].map(({ name }) => name),
      onProgress: (progress) =>
        report(progress.isOvertime ? 'confirm' : purpose, progress, activeStages() * this.countingMsPerStage),
    });
    if (this.rawRun.metrics.includes('instructions')) {
      const openStages = () => (gate ? stagesIn(stageRuns, openComparisons(soFar(), gate, true)) : []);
      await countCase(caseRun, openStages, (progress) => report('count', progress));
    }
    return measuredIn(effort, baseline?.lackOf);
  }
}
