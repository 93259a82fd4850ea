// The schema of the record: the file that a run leaves, and all that the analysis and the reports know of that run.
// docs/record.md explains the main fields, and the comments here explain the rest. Times are in milliseconds, and
// shares run from 0 to 1.
import * as v from 'valibot';
import type { Interval } from '../statistics/intervals.js';
import { FORMAT, MEASURES, MOST_SHARDS } from './limits.js';

const text = v.string();
const flag = v.boolean();
const amount = v.pipe(v.number(), v.finite(), v.minValue(0));
const positive = v.pipe(amount, v.gtValue(0));
const webAddress = v.pipe(text, v.regex(/^https:\/\/[^\s<>"'()|]+$/));
const clock = v.picklist(['cpu', 'wall']);
const counters = v.record(text, v.number());

const interval = v.object({ estimate: positive, low: v.nullable(amount), high: v.nullable(amount) });

const environment = v.object({
  id: text,
  /** True on the ref's side of a gate. */
  baseline: v.optional(flag),
  /** `label` has the flags, where `--runtime` was given or flags were inherited. */
  runtime: v.object({ name: text, version: text, label: v.optional(text) }),
  engine: v.object({ name: text, version: text }),
  machine: v.object({
    cpu: text,
    cores: amount,
    memoryGb: amount,
    platform: text,
    release: text,
    arch: text,
  }),
  load: v.nullable(amount),
  commit: v.nullable(text),
  /** Whether tracked files had changes. */
  dirty: v.nullable(flag),
  seed: v.number(),
  settings: v.object({
    budgetSeconds: v.nullable(amount),
    precisionPercent: v.optional(positive),
    timeoutSeconds: amount,
    slow: flag,
    pinned: flag,
    cpuClockStepMs: amount,
    /** The variables and flags of the main process that its stages did not get. */
    removedVariables: v.array(text),
    droppedFlags: v.array(text),
  }),
});

const stageEntry = v.object({
  name: text,
  idea: v.optional(text),
  peer: flag,
  parallel: flag,
  timing: v.picklist(['in-process', 'whole-process', 'self-timed']),
  source: v.optional(text),
  /** From `watch`: the attempt's edit, as a unified diff. */
  diff: v.optional(text),
});

const effort = v.object({ rounds: amount, seconds: amount, roundSeconds: amount });

const caseEntry = v.object({
  name: text,
  size: v.optional(v.number()),
  maxBudget: v.optional(amount),
  hasExpected: flag,
  /** How the case's calls were timed, where the default method would have missed work. */
  method: v.array(
    v.picklist(['reads-answers', 'drains-callbacks', 'call-by-call', 'new-seeds', 'shared-input']),
  ),
  ...effort.entries,
});

const suiteEntry = v.object({
  name: text,
  description: v.optional(text),
  clock: v.optional(clock),
  /** False where another tool's file does not present these benchmarks as ways to do one job. */
  areRivals: v.optional(flag),
  stages: v.array(stageEntry),
  cases: v.array(caseEntry),
});

const measure = v.picklist(MEASURES);
const metricName = v.picklist(MEASURES.filter((name) => name !== 'time'));
/** The metrics that a process reads after its turns. `percentilesMs` has one time for each of `PERCENTILES`. */
export const readingSchema = v.partial(
  v.object({
    allocatedBytes: amount,
    gcShare: amount,
    retainedBytes: amount,
    p99Ms: amount,
    maxMs: amount,
    percentilesMs: v.array(amount),
  }),
);

/** Consecutive calls under valgrind, and the instructions per call. `round` numbers a stage's counted processes. */
const countedWindow = v.object({ round: amount, calls: positive, instructions: amount });

/** What one process measured. Times are means per timed call, and null where a command stage does not reveal them. */
const sample = v.object({
  round: amount,
  /** The timed calls, the calls between two readings of the clock, and the calls in the turns before `timedFrom`. */
  calls: positive,
  callsPerBatch: positive,
  warmUpCalls: amount,
  /** The only clock that a command has. For a self-timed command, this is the time that the command reported. */
  wallMs: positive,
  /** Where the CPU clock is coarse, this is the wall time less `queuedMs`. */
  cpuMs: v.nullable(positive),
  /** The time spent waiting for a core. */
  queuedMs: v.nullable(v.number()),
  /** The share of the wall time spent waiting for anything else, and the share of the work on other threads. */
  sleptShare: v.nullable(amount),
  helperShare: v.nullable(amount),
  /** The time of a call in each turn, the index of the first timed turn, and whether the process was warm by then. */
  turnsMs: v.array(amount),
  timedFrom: amount,
  warm: flag,
  setupMs: v.nullable(amount),
  firstCallMs: amount,
  peakMemoryMb: v.nullable(amount),
  /** A metric's fields are there only in the processes that read that metric. */
  ...readingSchema.entries,
  pinned: flag,
  /** Only older records, without turns, have these four fields. With `cold`, the first call was the sample. */
  cold: v.optional(flag),
  drift: v.nullish(amount),
  secondCallMs: v.nullish(amount),
  startedAlone: v.optional(flag),
});

const identity = { suite: text, case: text, stage: text, environment: text };

/** False where answers are not compared. */
const checked = flag;

const rawOkResult = v.object({
  ...identity,
  inputHash: text,
  checked,
  status: v.literal('ok'),
  counters,
  warnings: v.array(text),
  warningCodes: v.array(text),
  samples: v.pipe(v.array(sample), v.minLength(1)),
  windows: v.optional(v.array(countedWindow)),
  /** The samples of a gate's first measurement. Only releases up to 70f839d, which measured twice, wrote them. */
  earlierSamples: v.optional(v.array(sample)),
});

const okResult = v.object({
  ...rawOkResult.entries,
  /** Whether most of the stage's processes were warm. If so, the cold processes' samples are in `unusedSamples`. */
  warm: flag,
  /** False where the time is not the stage's real cost. The stage then has no ratio, and a warning says why. */
  comparable: flag,
  /** False where the stage is compared with no other stage, although its time may be valid. */
  contends: flag,
  unusedSamples: v.array(sample),
  clock,
  solveMs: interval,
  /** This and `firstCallMs` are medians over the rounds. */
  setupMs: v.nullable(amount),
  firstCallMs: amount,
  /** The largest over the rounds. */
  peakMemoryMb: v.nullable(amount),
  /** Each of these is the median over the warm samples that have the field. */
  allocatedBytes: v.nullable(amount),
  gcShare: v.nullable(amount),
  retainedBytes: v.nullable(amount),
  p99Ms: v.nullable(amount),
  percentilesMs: v.nullable(v.array(amount)),
  maxMs: v.nullable(amount),
  /** The mean of the windows. */
  instructions: v.nullable(amount),
  /** For each of the run's `metrics` other than time, where the stage has a figure. */
  intervals: v.record(metricName, v.object({ ...interval.entries, estimate: amount })),
});

const untimedResult = v.object({
  ...identity,
  inputHash: text,
  checked,
  status: v.picklist(['wrong', 'error', 'timeout', 'skipped']),
  message: text,
  /** In a gate: the stage failed for lack of a file that git ignores, and so could not be compared. */
  lacksFile: v.optional(flag),
});

const comparison = v.object({
  kind: v.picklist(['step', 'first', 'peer', 'commit', 'runtime']),
  ...identity,
  baseline: text,
  baselineEnvironment: text,
  clock,
  speedup: interval,
  verdict: v.picklist(['faster', 'slower', 'same', 'unclear']),
  /** The stage's bytes divided by the baseline's. Null where one is unknown, or only the baseline's is 0. */
  allocationRatio: v.nullable(amount),
  /** For each of the run's `metrics` other than time: the stage's figure over the baseline's, unless one is about 0. */
  ratios: v.record(metricName, interval),
  verdicts: v.record(metricName, v.picklist(['more', 'less', 'same', 'unclear'])),
  regression: flag,
  regressedIn: v.array(measure),
  /** The gate could not decide: the budget ended on a reading past the threshold, or no metric has both figures. */
  undecided: v.optional(flag),
  /** Metrics other than time that are past the threshold but unconfirmed. More rounds would settle `suspected`. */
  findings: v.record(metricName, v.picklist(['suspected', 'unconfirmed'])),
  /** The name that release 70f839d had for `findings.allocation`. */
  allocationFinding: v.optional(v.picklist(['suspected', 'unconfirmed'])),
  /** With the verdict `unclear`: the budget that should settle the comparison. */
  settlingBudgetSeconds: v.optional(amount),
  /** The speed-up as a product of two factors, where both stages count nodes. */
  split: v.optional(v.object({ lessWork: positive, cheaperWork: positive })),
  /** Where a faster stage needs more set-up: the number of calls after which the set-up has paid off. */
  breakEvenCalls: v.optional(amount),
  /** Only beside `earlierSamples`: what the first measurement read. */
  earlierSpeedup: v.optional(interval),
  /** In a gate: each counter that differs between the two sides. */
  changedCounters: v.optional(
    v.record(text, v.object({ before: v.nullable(v.number()), after: v.nullable(v.number()) })),
  ),
});

const codePlace = { file: text, line: v.nullable(amount) };

const hotFunction = v.object({
  name: text,
  ...codePlace,
  selfShare: amount,
  totalShare: amount,
  bytesPerCall: amount,
});

const deoptimization = v.object({ reason: text, ...codePlace, count: amount, countWhenWarm: amount });

/** A box of a flame graph. `start` and `share` are parts of the whole width. */
const flameBox = v.object({
  name: text,
  ...codePlace,
  depth: amount,
  start: amount,
  share: amount,
  /** Only in a profile that has an `explanation`. */
  selfGain: v.optional(v.number()),
});

const hotLine = v.object({ file: text, line: amount, text, selfShare: amount });

/** Per call of the stage, at the ref and on the side that is judged. */
const costs = { beforeMs: amount, afterMs: amount, beforeBytes: amount, afterBytes: amount };
const functionChange = v.object({ name: text, ...codePlace, ...costs });
const lineChange = v.object({
  file: text,
  line: amount,
  text,
  edit: v.optional(v.picklist(['edited', 'removed'])),
  /** The costs are those of the edit's whole function, and no sample shows that this edit caused them. */
  isGuess: v.optional(flag),
  /** The line as the ref has it. Absent for one that was added or removed. */
  before: v.optional(v.object({ line: amount, text, url: v.optional(webAddress) })),
  /** On GitHub, for a committed file. */
  url: v.optional(webAddress),
  ...costs,
});

const explanation = v.object({
  ...costs,
  lines: v.array(lineChange),
  functions: v.array(functionChange),
  newDeoptimizations: v.array(deoptimization),
});

const profile = v.object({
  ...identity,
  /** The calls under the CPU profiler, the profiler's samples inside those calls, and one call's time without waits. */
  calls: amount,
  samples: amount,
  profiledMs: amount,
  gcShare: amount,
  bytesPerCall: amount,
  /** The memory of typed arrays: the most that one of up to five calls added. */
  bufferBytesPerCall: amount,
  /** Functions with under 0.2% of both time and bytes are left out. */
  functions: v.array(hotFunction),
  deoptimizations: v.array(deoptimization),
  flame: v.array(flameBox),
  lines: v.array(hotLine),
  /** From `compare`, on the side that is judged. */
  explanation: v.optional(explanation),
});

const noProfile = v.object({ ...identity, message: text });

const unmatched = v.object({
  suite: text,
  stage: v.optional(text),
  only: v.picklist(['working-tree', 'ref']),
  reason: v.optional(text),
});

const lentSuite = v.object({ suite: text, ref: text, stagesWithoutOwnCode: v.array(text) });

const gate = v.object({
  ref: text,
  thresholdPercent: amount,
  allocationThresholdPercent: v.optional(amount),
  /** Time is not among the run's `metrics`, so the threshold does not hold for it. */
  ignoresTime: v.optional(flag),
  plannedComparisons: amount,
  /** The suites and stages that only one side has. */
  unmatched: v.array(unmatched),
  to: v.optional(text),
  lentSuites: v.array(lentSuite),
  /** Why the gate built a copy of the working tree. Only releases up to 70f839d wrote this field. */
  staleBuild: v.optional(text),
});

/** One stage's figures for one metric, over the commits of a range. `runtime` is there only where a run has several. */
const series = { suite: text, case: text, stage: text, runtime: v.optional(text), metric: measure };

/** `parent` is the nearest earlier commit that could be measured. For another metric than time, `faster` is lower. */
const change = v.object({
  commit: text,
  parent: text,
  ...series,
  speedup: interval,
  verdict: v.picklist(['faster', 'slower']),
  /** The stage is unchecked, and returns another value than at the parent. */
  hasChangedAnswer: v.optional(flag),
  /** The commit's figure over the parent's, in each round that confirmed it. */
  ratios: v.array(positive),
});

const range = v.object({
  name: text,
  thresholdPercent: amount,
  /** The SUITE arguments, for the commands that a report suggests. */
  suiteArguments: v.array(text),
  /** Oldest first. */
  commits: v.array(v.object({ commit: text, subject: text, tag: v.optional(text) })),
  skipped: v.array(v.object({ commit: text, reason: text })),
  /** Each measured commit's speed, as a multiple of the first one's. */
  speeds: v.array(v.object({ ...series, points: v.array(v.object({ commit: text, speed: positive })) })),
  /** Changes from `parent` to `commit` that no one commit between them explains. */
  creeps: v.array(change),
});

const shardNumber = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MOST_SHARDS));
const shard = v.object({
  index: shardNumber,
  count: shardNumber,
  allCases: v.array(v.object({ suite: text, case: text })),
});
/** In a merged run, each shard keeps its environments, with ids such as `s1-e1`. */
const merged = v.object({ count: shardNumber, missing: v.array(shardNumber), doubled: v.array(shardNumber) });

export const recordSchema = v.object({
  format: v.literal(FORMAT),
  stagebench: text,
  startedAt: v.pipe(
    text,
    v.isoTimestamp(),
    v.check((time) => !Number.isNaN(Date.parse(time)), 'Invalid timestamp'),
  ),
  complete: flag,
  /** What was asked for, in order. Every run takes times, and reads allocation where it can. */
  metrics: v.pipe(v.array(measure), v.minLength(1)),
  shard: v.optional(shard),
  merged: v.optional(merged),
  gate: v.optional(gate),
  /** `range` and `changes` are from `history`, whose record has no suites or results. */
  range: v.optional(range),
  changes: v.optional(v.array(change)),
  environments: v.pipe(v.array(environment), v.minLength(1)),
  suites: v.array(suiteEntry),
  results: v.array(v.variant('status', [okResult, untimedResult])),
  comparisons: v.array(comparison),
  profiles: v.optional(v.array(v.union([profile, noProfile]))),
});

/** The clock that a time is read from: the process's CPU time, or wall time. */
export type Clock = v.InferOutput<typeof clock>;
export type { Interval };
/** A runtime on a machine, at one commit, with the settings of the run. */
export type Environment = v.InferOutput<typeof environment>;
/** What the record says about a stage, apart from its results. */
export type StageEntry = v.InferOutput<typeof stageEntry>;
/** The rounds that a case got, and the time that they took. */
export type Effort = v.InferOutput<typeof effort>;
/** What the record says about a case, apart from its results. */
export type CaseEntry = v.InferOutput<typeof caseEntry>;
/** A suite with its stages, and the cases that were measured. */
export type SuiteEntry = v.InferOutput<typeof suiteEntry>;
/** Time, or another metric. */
export type Measure = v.InferOutput<typeof measure>;
/** A metric other than time. */
export type MetricName = v.InferOutput<typeof metricName>;
/** What a process has read of some metrics. */
export type Reading = v.InferOutput<typeof readingSchema>;
/** The instruction count of some consecutive calls. */
export type CountedWindow = v.InferOutput<typeof countedWindow>;
/** What one process measured in one round. */
export type Sample = v.InferOutput<typeof sample>;
/** A stage that passed on a case, with its samples and no estimate yet. */
export type RawOkResult = v.InferOutput<typeof rawOkResult>;
/** A stage that passed on a case, with its samples and the estimates made from them. */
export type OkResult = v.InferOutput<typeof okResult>;
/** A stage that failed on a case or was skipped, with the reason. */
export type UntimedResult = v.InferOutput<typeof untimedResult>;
/** A stage's speed-up over a baseline on one case, with its verdict. */
export type Comparison = v.InferOutput<typeof comparison>;
/** A function's share of a profile. */
export type HotFunction = v.InferOutput<typeof hotFunction>;
/** A place where the engine threw optimized code away. */
export type Deoptimization = v.InferOutput<typeof deoptimization>;
/** A source line's share of a profile. */
export type HotLine = v.InferOutput<typeof hotLine>;
/** Where a stage gained and lost time and bytes against itself at the ref. */
export type Explanation = v.InferOutput<typeof explanation>;
/** A line's part in an explanation. An edit counts as one line, with all that it calls. */
export type LineChange = v.InferOutput<typeof lineChange>;
/** The time and bytes per call of some part of a stage, before and after a change. */
export type Costs = Pick<Explanation, keyof typeof costs>;
/** A function in a flame graph. */
export type FlameBox = v.InferOutput<typeof flameBox>;
/** Where a stage spent its time and memory on one case. */
export type Profile = v.InferOutput<typeof profile>;
/** A stage that could not be profiled, with the reason. */
export type NoProfile = v.InferOutput<typeof noProfile>;
/** A suite or stage that only one side of a comparison of commits has. */
export type Unmatched = v.InferOutput<typeof unmatched>;
/** A suite that a ref lacks, so that the other side's version of the suite ran against the ref's code. */
export type LentSuite = v.InferOutput<typeof lentSuite>;
/** The ref, thresholds and scope of a comparison of commits. */
export type Gate = v.InferOutput<typeof gate>;
/** The commits that `history` has searched. */
export type Range = v.InferOutput<typeof range>;
/** A confirmed change of speed between two commits of a range. */
export type CommitChange = v.InferOutput<typeof change>;
/** The part of the cases that one run measured, where several runs share them. */
export type Shard = v.InferOutput<typeof shard>;
/** One run, as run.json holds it. */
export type RunRecord = v.InferOutput<typeof recordSchema>;

/** A stage on a case, before analysis. */
export type RawResult = RawOkResult | UntimedResult;
/** A stage on a case, after analysis. */
export type AnalysedResult = OkResult | UntimedResult;

/** A record before analysis: raw samples, and no estimates or verdicts. */
export type RawRun = Omit<RunRecord, 'results' | 'comparisons'> & { results: RawResult[] };
