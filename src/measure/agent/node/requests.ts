// What the main process can ask of an agent that runs in a process.
import type { HeapProfiler, Profiler } from 'node:inspector';
import type { Turn } from '../../../analysis/rounds/turn.js';
import type { MetricName, Reading } from '../../../record/schema.js';
import type { BareOutline } from '../../../suite/outline.js';
import type {
  Audit,
  CallPlan,
  CaseAddress,
  CaseInspection,
  CaseQuestion,
  Closing,
  FailureStatus,
  FirstAnswers,
  FirstCall,
  Reference,
  RuntimeFacts,
  StageAddress,
  TurnPlan,
} from '../protocol.js';

/** Each request with its argument and its response. */
export interface Requests {
  describeRuntime(request: null): Promise<RuntimeFacts>;
  /** A `label` is given where the file may be another tool's. The suites' names then start with the label. */
  outline(request: {
    suiteFile: string;
    label?: string;
  }): Promise<{ outlines: BareOutline[]; isAdapted: boolean; needsBrowser?: boolean }>;
  setUpCase(request: CaseAddress): Promise<{ encodedContext: string }>;
  tearDownCase(request: null): Promise<void>;
  inspectCase(request: CaseQuestion): Promise<CaseInspection>;
  buildCommand(request: { stageFile: string; stage: string; scratchFolder: string }): Promise<string[]>;

  open(request: StageAddress): Promise<void>;
  /** `importMs` is what the suite's file took to import, if the stage has no `load` to bring its code. */
  setUp(request: null): Promise<{ setupMs: number; queuedMs: number; importMs: number }>;
  firstCall(request: null): Promise<FirstCall>;
  checkFirstAnswer(request: { references?: (Reference | null)[] }): Promise<FirstAnswers>;
  turn(request: TurnPlan): Promise<Turn>;
  /** These two follow the last turn. */
  readMetric(request: MetricName): Promise<Reading>;
  findGrowth(request: null): Promise<{ keptBytesPerCall: number | null }>;
  close(request: null): Promise<Closing>;

  /** These run in processes that are not measured. The first comes before `open`, and the others after `setUp`. */
  startCounting(request: null): Promise<void>;
  audit(request: null): Promise<Audit>;
  repeatGains(request: null): Promise<number[]>;
  checkSingleCalls(request: { calls: number; ms: number }): Promise<void>;

  /** These run under valgrind, after the first answer. */
  warmUpForCounting(request: CallPlan): Promise<void>;
  awaitCounting(request: { file: string }): Promise<void>;
  countWindow(request: CallPlan): Promise<{ shares: number[] }>;

  keepStageApart(request: null): Promise<void>;
  startTimeProfile(request: null): Promise<void>;
  stopTimeProfile(request: null): Promise<Profiler.Profile>;
  startAllocationProfile(request: null): Promise<void>;
  stopAllocationProfile(request: null): Promise<HeapProfiler.SamplingHeapProfileNode>;
  measureBuffers(request: { calls: number }): Promise<{ bytesPerCall: number }>;
  /** Lets the process end by itself, which is when an outside profiler writes its data. */
  leave(request: null): Promise<void>;
}

/** The name of a request. */
export type Method = keyof Requests;
/** What a request takes. */
export type Argument<M extends Method> = Parameters<Requests[M]>[0];
/** What a request gives. */
export type Response<M extends Method> = Awaited<ReturnType<Requests[M]>>;

/** A request as it is sent. */
export interface RequestMessage {
  method: Method;
  argument: unknown;
}

/** A worker's answer as it is sent. */
export type ReplyMessage = (
  | { response: unknown }
  | { failure: { status: FailureStatus; message: string } }
) & {
  /** The variables that the suite has set, as from a `.env` file. Their values must stay out of the record too. */
  variables?: NodeJS.ProcessEnv;
};
