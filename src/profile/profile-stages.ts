// Profiling tells where a stage's time and bytes go. This file runs V8's profilers, and the files beside it read what
// those give. `changes/` sets two commits side by side, and `tools/` drives outside profilers.
import type { Profiler } from 'node:inspector';
import { total } from '../analysis/rounds/samples.js';
import { callMsOf, type Turn } from '../analysis/rounds/turn.js';
import { Failure } from '../measure/agent/protocol.js';
import type { CaseRun } from '../measure/case/case-run.js';
import { type Entrant, Round } from '../measure/engine/round.js';
import type { StageRun } from '../measure/engine/stage-run.js';
import { type HostedProcess, processHost } from '../measure/hosts/process-host.js';
import { preparationLimit } from '../measure/settings.js';
import type { Profile } from '../record/schema.js';
import { SourcePlaces } from '../suite/source-places.js';
import { type CallNode, rounded, totalOf } from './call-tree.js';
import { cpuProfileOf } from './cpuprofile.js';
import { flameOf } from './flame.js';
import { FrameNamer, GARBAGE_COLLECTOR } from './frames.js';
import { hotFunctionsOf } from './hot-functions.js';
import { hotLinesOf } from './hot-lines.js';
import { allocationsOf, type TimeSamples, timeSamplesOf } from './samples.js';
import { SourceFiles } from './source-files.js';
import { V8Log } from './v8-log.js';

/** Parts of a stage's budget. Sampling allocations slows a stage, so that has a pass of its own. */
const SHARES = { warmUp: 0.3, time: 0.5, allocation: 0.2 };
/** Short, so that the stages meet the same state of the machine. */
const TURN = { leadInMs: 0, timedMs: 20 };
const FEWEST_SAMPLES = 20;
/**
 * The turns are repeated while a stage has less CPU time than `underMs`, as on a busy machine or with costly inputs.
 */
const MORE_TURNS = { underMs: 100, most: 2 };
const BUFFER_CALLS = { most: 5, withinMs: 100 };

/** A stage's profile for the record, and its samples for other tools. */
export interface StageProfile {
  profile: Profile;
  cpuProfile: Profiler.Profile;
  /** The stage's call trees: one of time samples, and one of the bytes of all profiled calls. */
  trees: { time: CallNode; allocations: CallNode };
  files: SourceFiles;
}

/** One stage's process while it is profiled. Its methods are called in the order written. */
class ProfiledStage {
  private readonly caseRun: CaseRun;
  private readonly entrant: Entrant<HostedProcess>;
  private readonly log: V8Log;
  private readonly namer: FrameNamer;
  private time!: TimeSamples;
  private timedTurns: Turn[] = [];

  constructor(caseRun: CaseRun, entrant: Entrant<HostedProcess>, log: V8Log, files: SourceFiles) {
    this.caseRun = caseRun;
    this.entrant = entrant;
    this.log = log;
    this.namer = new FrameNamer(new SourcePlaces(caseRun.context.owner.folder), files);
  }

  private get worker() {
    return this.entrant.process.agent;
  }

  private get limit() {
    return preparationLimit('the profiler', this.caseRun.context.settings);
  }

  async warmUp(budgetMs: number): Promise<void> {
    await this.entrant.process.takeTurn({ leadInMs: 0, timedMs: SHARES.warmUp * budgetMs });
    this.log.markWarm();
  }

  startOnTime(): Promise<void> {
    return this.worker.request('startTimeProfile', null, this.limit);
  }

  async turnToAllocation(): Promise<void> {
    const { worker } = this;
    const { turns } = this.entrant;
    const profile = await worker.request('stopTimeProfile', null, this.limit);
    this.time = timeSamplesOf(profile, this.namer, this.log.functionsThatRan(this.namer));
    this.timedTurns = turns.splice(0);
    if (this.time.samples.length < FEWEST_SAMPLES) {
      throw new Failure(
        'error',
        `the profile is empty: only ${this.time.samples.length} samples fell in the stage's own code on its main thread. ` +
          'Give it a larger input, or the profile command a larger --budget',
      );
    }
    await worker.request('startAllocationProfile', null, this.limit);
  }

  async finish(): Promise<StageProfile> {
    const { caseRun, namer, time, timedTurns, limit, worker } = this;
    const { turns, stageRun } = this.entrant;
    // Stopping the sampler forces a collection, which throws optimized code away.
    this.log.markEnd();
    const allocations = allocationsOf(await worker.request('stopAllocationProfile', null, limit), namer);
    const bufferCalls = Math.min(BUFFER_CALLS.most, Math.ceil(BUFFER_CALLS.withinMs / callMsOf(turns[0])));
    const buffers = await worker.request('measureBuffers', { calls: bufferCalls }, limit);
    const functions = hotFunctionsOf(time.root, allocations, total(turns, 'calls'));
    // Waiting gives no samples, and must not be spread over the functions that have some.
    const busyMs = Math.min(total(timedTurns, 'wallMs'), total(timedTurns, 'cpuMs'));
    const profile = {
      suite: caseRun.suite.name,
      case: caseRun.address.caseName,
      stage: stageRun.stage.name,
      environment: stageRun.environment,
      calls: total(timedTurns, 'calls'),
      samples: time.samples.length,
      profiledMs: busyMs / total(timedTurns, 'calls'),
      gcShare: rounded((time.root.children.get(GARBAGE_COLLECTOR)?.self ?? 0) / time.samples.length),
      bytesPerCall: Math.round(totalOf(allocations) / total(turns, 'calls')),
      bufferBytesPerCall: buffers.bytesPerCall,
      functions,
      deoptimizations: this.log.deoptimizations(namer, new Set(functions.map(({ file }) => file))),
      flame: flameOf(time.root),
      lines: hotLinesOf(time.root, namer.files),
    };
    await this.entrant.process.close();
    return {
      profile,
      cpuProfile: cpuProfileOf(time, busyMs),
      trees: { time: time.root, allocations },
      files: namer.files,
    };
  }
}

/**
 * Profiles the stages of a case, in turns, so that their times can be set side by side. Every answer is checked,
 * and a stage that fails gets its `failure` and no profile.
 */
export function profileStages(
  caseRun: CaseRun,
  budgetEachMs: number,
  filesOf: (stageRun: StageRun) => SourceFiles = () => new SourceFiles(),
): Promise<Map<StageRun, StageProfile>> {
  const logs = new Map(
    caseRun.stageRuns.map((stageRun) => [stageRun, new V8Log(caseRun.context.owner.folder)]),
  );
  for (const [stageRun, { flags }] of logs) {
    stageRun.runtime = { ...stageRun.runtime, commandLine: [...stageRun.runtime.commandLine, ...flags] };
  }
  const host = processHost(caseRun);
  const limit = preparationLimit('the profiler', caseRun.context.settings);

  // No process is pinned, since the sampling thread needs a core of its own.
  return new Round(host).hold(async (round) => {
    await round.open(caseRun.stageRuns, true, ({ agent }) => agent.request('keepStageApart', null, limit));
    const profiled = new Map(
      round.entrants.map((entrant) => [
        entrant,
        new ProfiledStage(caseRun, entrant, logs.get(entrant.stageRun) as V8Log, filesOf(entrant.stageRun)),
      ]),
    );
    const each = (action: (stage: ProfiledStage, stageRun: StageRun) => Promise<unknown>) =>
      round.each(round.entrants, (entrant) =>
        action(profiled.get(entrant) as ProfiledStage, entrant.stageRun),
      );
    const takeTurns = async (share: number) => {
      const endMs = host.nowMs() + share * budgetEachMs * round.entrants.length;
      do await round.takeCycle(() => TURN);
      while (host.nowMs() < endMs && round.entrants.length > 0);
    };
    const profiles = new Map<StageRun, StageProfile>();

    await each((stage) => stage.warmUp(budgetEachMs));
    await each((stage) => stage.startOnTime());
    await takeTurns(SHARES.time);
    const lacksSamples = () => round.entrants.some(({ turns }) => total(turns, 'cpuMs') < MORE_TURNS.underMs);
    for (let count = 0; count < MORE_TURNS.most && lacksSamples(); count++) await takeTurns(SHARES.time);
    await each((stage) => stage.turnToAllocation());
    await takeTurns(SHARES.allocation);
    await each(async (stage, stageRun) => profiles.set(stageRun, await stage.finish()));
    return profiles;
  });
}
