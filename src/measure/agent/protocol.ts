// What the agent's core is asked, and what it answers.
import type { Counters } from '../../suite/types.js';

/** A kind of failure. `bad-suite` blames the suite or its case, `skipped` the runtime, and the others the stage. */
export type FailureStatus = 'wrong' | 'error' | 'timeout' | 'bad-suite' | 'skipped';

/** The reason that a stage gets no time. */
export class Failure extends Error {
  readonly status: FailureStatus;

  constructor(status: FailureStatus, message: string) {
    super(message);
    this.status = status;
  }
}

/**
 * Where a call's input comes from:
 * - `made`: a call of the case's `input`;
 * - `copied`: a copy, since `input` hands out the same objects again;
 * - `watched`: objects that calls share, and that are checked for changes.
 */
export type InputSource = 'made' | 'copied' | 'watched';

/** What is known about a case's input, over all its variants. */
export interface InputFacts {
  hash: string;
  bytes: number;
  source: InputSource;
  variants: number;
  hasText: boolean;
  /** It holds a function, or an object with private fields. */
  mayHideState: boolean;
  /** Another seed gives another input. */
  dependsOnSeed: boolean;
}

/** All that a worker needs to find a case and make its input. */
export interface CaseAddress {
  suiteFile: string;
  /** In a file that was written for another tool, the name of the suite that is meant. */
  adaptedSuite?: string;
  caseName: string;
  seed: number;
  /** What the case's `setup` returned. */
  encodedContext?: string;
  /** Where the ref runs the working tree's case: the folder that the inputs are made in. */
  caseFolder?: string;
  /** The ref's suite, which the working tree's process imports too, so that both sides hold the same modules. */
  balancingFile?: string;
  /** The process runs under valgrind, and marks its calls in place of timing them. */
  isCounted?: boolean;
}

/** What a runtime says about itself. */
export interface RuntimeFacts {
  name: string;
  version: string;
  engine: { name: string; version: string };
  flags: string[];
  cpuClockStepMs: number;
}

/** The digest of the first stage that ran, which stands in for a missing `expected`. */
export interface Reference {
  /** The stage that gave the digest, as messages name it. */
  owner: string;
  encodedDigest: string;
}

/** How the calls of a case are timed, where the plain way would miss work. It holds for all its stages alike. */
export interface Method {
  /** Each answer is read inside the timed call: by a walk through it, or by the suite's digest. */
  reading?: 'walk' | 'digest';
  /** The getters of classes that a walk reads too, since a rival's answer stores a value under that name. */
  getters?: string[];
  /** The callbacks that calls leave are timed too, with timers of up to this delay. */
  drainMs?: number;
  /** Each input is made just before its call. */
  isCallByCall?: boolean;
  /** Each timed call gets the input of a seed that its process has not met. */
  hasNewSeeds?: boolean;
  /** All calls share one input. */
  sharesInput?: boolean;
}

/** The stage and the case that a process is opened for. */
export interface StageAddress extends CaseAddress {
  stageFile: string;
  isAtRef?: boolean;
  stage: string;
  input: InputFacts;
  /** Hashing an input is costly, so only a stage's first process checks that it has made the same one. */
  verifyInput: boolean;
  command?: string[];
  method?: Method;
  /** The audit has tried the stage in a batch, so `method` says whether its calls may share one. */
  isBatchTried?: boolean;
  /** Chooses the place of the process's machine code. */
  layoutSeed?: number;
}

/** The stages that are asked whether they skip a case. */
export interface CaseQuestion extends CaseAddress {
  stageFile: string;
  stages: string[];
  includeSlow: boolean;
}

/** What a case's input is like, and each stage's reason to skip it. */
export interface CaseInspection {
  input: InputFacts;
  inputMs: number;
  /** A hash of what the case's checks demand, to compare two versions of a suite. Null where code decides that. */
  checkHash: string | null;
  skipReasons: (string | null)[];
}

/** The length of a turn in wall time, with its inputs and checks. The calls of the lead-in are not timed. */
export interface TurnPlan {
  leadInMs: number;
  timedMs: number;
}

/** A fixed number of calls, in batches. */
export interface CallPlan {
  calls: number;
  callsPerBatch: number;
}

/** What a process's first, cold call took and counted. */
export interface FirstCall {
  wallMs: number;
  peakMemoryMb: number;
  counters: Counters;
  /** Counters that held no integer. */
  badCounters: string[];
}

/** What the check of a process's first answers has found. */
export interface FirstAnswers {
  /** One per checked input without `expected`, where this stage's answers are to be the references. */
  references?: (Reference | null)[];
}

/** The real paths of the code that a stage uses. Of a thread or a child process, only the entry file is known. */
export interface FileUse {
  /**
   * The modules that were imported, the programs that were started, and the code that was read, such as WebAssembly.
   */
  loaded: string[];
  /** The modules whose code its first call ran, and the programs that it started. */
  called: string[];
}

/** What a stage's code does around its calls, by the counts of the blocks of JavaScript that run. */
export interface Audit {
  /** The blocks of a repeated call, and the calls of functions among them. */
  blocks: number;
  functionCalls: number;
  /** The blocks that a walk through the answer runs, if they do more than hand out stored values. */
  walkBlocks?: number;
  /** The blocks that the digest runs, if there is a digest. */
  digestBlocks?: number;
  /** The functions that the digest runs, and that do more than hand out stored values. */
  digestCalls: string[];
  /** The names in the answer that hold a value, and the getters of its classes that compute one. */
  storedFields: string[];
  workingGetters: string[];
  /** The answer has getters, methods or the like, which a digest may run. */
  answerHasCode: boolean;
  /** Code runs soon after a call has returned, on timers of up to this delay. */
  drainMs?: number;
  /** Work that a call leaves to something that no turn can wait for. */
  undrained?: { place: 'a timer' | 'a finalizer' | "Node's thread pool"; blocks: number };
  /** Why a repeated call does less than the first. `remembers-seed` does not hold on new seeds. */
  repeat?: 'remembers' | 'remembers-seed' | 'changes-input';
  /** The stage was tried in a batch. If it was not, the next two are false for want of evidence. */
  isBatchTried: boolean;
  /** A call does less if its input was made before the call before it. */
  needsCallByCall: boolean;
  /** Calls leave their input unchanged, and do no less work on an input that they have had before. */
  canShareInput: boolean;
  /** What `beforeEach` and `afterEach` allocate per call. */
  hookBytes: number;
  files: FileUse;
  peakMemoryMb: number;
}

/** What a stage's process tells as it closes. */
export interface Closing {
  peakMemoryMb: number;
  /** The answers of a batch shared memory, so a later call may have overwritten one before it was checked. */
  reusesAnswers: boolean;
  /** What an adapted stage returned, if it was the same each time. */
  encodedAnswer?: string;
}
