// Measures one case on several versions of a repository, in the same rounds, for `history` and `watch`.
import { analyseResult } from '../analysis/analyse.js';
import { askedMetrics } from '../analysis/metrics.js';
import { auditCase } from '../measure/case/audit-case.js';
import { type CaseRun, closeCase, openCase, rawResultsOf } from '../measure/case/case-run.js';
import { constantAnswerOf } from '../measure/case/differing-answers.js';
import { needsControl } from '../measure/case/dropped-work.js';
import { methodCodesOf } from '../measure/case/method.js';
import { environmentId, namesakeOf } from '../measure/case/stage-specs.js';
import { timeCase } from '../measure/case/time-case.js';
import { countCase } from '../measure/counting/count-case.js';
import type { CaseProgress } from '../measure/engine/measure-case.js';
import { Round } from '../measure/engine/round.js';
import { isActive, type StageRun, type StageSpec } from '../measure/engine/stage-run.js';
import { processHost } from '../measure/hosts/process-host.js';
import type { RunContext } from '../measure/run-context.js';
import { isOk } from '../record/lookup.js';
import type { AnalysedResult, CaseEntry, RawResult, RawRun } from '../record/schema.js';
import type { CaseOutline, SuiteOutline } from '../suite/outline.js';
import { BlindSpots } from './blind-spots.js';
import type { Side } from './sides.js';

/** One stage on one version. Its `environment` names only its runtime. */
export interface VersionResult {
  side: Side;
  raw: RawResult;
  result: AnalysedResult;
  /** The real paths of the code that the stage loads, if its audit has listed them. */
  loaded?: string[];
  /** What an unchecked stage returned each time, encoded. */
  answer?: string;
}

/** What to measure on which versions, and for how long. */
export interface VersionsJob {
  /** The root of the user's repository. */
  root: string;
  run: Pick<RawRun, 'environments' | 'metrics'>;
  /** The version that supplies the suite, the case and the checks. It is timed only if it is among `sides`. */
  own: Side;
  suite: SuiteOutline;
  testCase: CaseOutline;
  /**
   * The versions to time. Without `expected`, answers are checked against that of `own`, or against that of the first
   * version if `own` is in this list.
   */
  sides: readonly Side[];
  stages: readonly string[];
  /** Every stage gets at least `rounds` rounds, and the rounds go on for `ms`. */
  rounds: number;
  ms?: number;
  /** Picks the results that need further rounds. */
  openAmong?(results: VersionResult[]): VersionResult[];
  onRound?(results: VersionResult[]): void;
  /** Present if instructions are counted too. `seed` is the hash seed. */
  counting?: { seed: number; onProgress(progress: CaseProgress): void };
}

/** What a job has measured. */
interface MeasuredVersions {
  results: VersionResult[];
  entry: CaseEntry;
}

function specsOf(
  { runtimes }: RunContext,
  { own, suite, stages }: VersionsJob,
  side: Side,
  place: number,
): StageSpec[] {
  const namesake = namesakeOf(suite, side.suites);
  if (!namesake) return [];
  return runtimes.flatMap((runtime) =>
    namesake.stages
      .filter(({ name }) => stages.includes(name))
      .map((stage) => ({
        stage,
        runtime,
        environment: `${environmentId(runtimes, runtime, false)} ${place}`,
        stageFile: namesake.file,
        isAtRef: side !== own,
        workplace: namesake.workplace,
        hasTypeScript: namesake.hasTypeScript || suite.hasTypeScript,
      })),
  );
}

/** Takes the untimed version's stages out of the rounds. With `needsStandard`, they first give the reference answer. */
async function retire(
  caseRun: CaseRun,
  stageRuns: readonly StageRun[],
  needsStandard: boolean,
): Promise<void> {
  if (needsStandard)
    await new Round(processHost(caseRun)).hold((round) => round.open(stageRuns.filter(isActive), true));
  for (const stageRun of stageRuns) stageRun.skipReason = 'it only supplies the case';
}

export async function measureVersions(context: RunContext, job: VersionsJob): Promise<MeasuredVersions> {
  const { root, run, own, suite, testCase, sides, rounds, ms = 0 } = job;
  const all = [...new Set([...sides, own])];
  const specs = all.map((side, place) => specsOf(context, job, side, place));
  const caseRun = await openCase(context, suite, testCase, specs.flat());
  const { stageRuns } = caseRun;
  const sideOf = specs.flatMap((some, place) => some.map(() => all[place]));
  const runsOf = (side: Side) => stageRuns.filter((_, index) => sideOf[index] === side);

  const audit = await auditCase(caseRun, all.length > 1, testCase.cached || !!context.settings.isCached);
  caseRun.method = audit.method;
  for (const side of sides.filter((each) => each !== own)) {
    const blindSpots = new BlindSpots(root, side.checkout, own.checkout);
    for (const [{ stage }, warnings] of blindSpots.warningsOf([...runsOf(side), ...runsOf(own)]))
      for (const stageRun of runsOf(sides.includes(own) ? own : side))
        if (stageRun.stage.name === stage.name) stageRun.warnings.push(...warnings);
  }
  if (!sides.includes(own)) await retire(caseRun, runsOf(own), !testCase.hasExpected);

  const stageRunOf = new Map<VersionResult, StageRun>();
  const soFar = () =>
    rawResultsOf(caseRun).flatMap((each, index): VersionResult[] => {
      const raw = { ...each, environment: each.environment.split(' ')[0] };
      if (!sides.includes(sideOf[index]) || (isOk(raw) && raw.samples.length === 0)) return [];
      const result = isOk(raw) ? analyseResult(raw, suite, run) : raw;
      const entry = {
        side: sideOf[index],
        raw,
        result,
        loaded: stageRuns[index].files?.loaded,
        answer: constantAnswerOf(stageRuns[index]),
      };
      stageRunOf.set(entry, stageRuns[index]);
      return [entry];
    });
  const openStages = () => {
    const open = (job.openAmong?.(soFar()) ?? []).map((each) => stageRunOf.get(each));
    return stageRuns.filter((stageRun) => isActive(stageRun) && open.includes(stageRun));
  };
  const effort = await timeCase(caseRun, audit, run.environments, {
    budget: () => ({ baseMs: ms, mostMs: ms, wantedRounds: rounds, leastRounds: rounds, isFixed: false }),
    spentMs: 0,
    openStages,
    metrics: askedMetrics(run).map(({ name }) => name),
    onProgress: ({ round }) => round > 0 && !needsControl(caseRun) && job.onRound?.(soFar()),
  });
  job.onRound?.(soFar());
  if (job.counting) await countCase(caseRun, () => [], job.counting.onProgress, job.counting.seed);
  await closeCase(caseRun);
  const { name, size, hasExpected } = testCase;
  return {
    results: soFar(),
    entry: { name, size, hasExpected, method: methodCodesOf(audit.method), ...effort },
  };
}
