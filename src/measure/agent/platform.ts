// The agent is the program beside a stage: it makes inputs, times calls and checks answers. Its core, which is all of
// this folder but `node/` and `page/`, reaches its runtime only through a platform, so that any host can run it.
import type { SchedulerTimes } from '../../analysis/rounds/turn.js';

/** What the system's scheduler has counted for the agent's own thread. */
export interface ThreadTimes extends SchedulerTimes {
  /** How often the thread was given a core. */
  runs: number;
}

/** Tests for built-in kinds of object. On Node, neither a proxy nor another realm misleads them. */
interface Kinds {
  isMap(value: unknown): value is Map<unknown, unknown>;
  isSet(value: unknown): value is Set<unknown>;
  isDate(value: unknown): value is Date;
  isRegExp(value: unknown): value is RegExp;
  isNativeError(value: unknown): value is Error;
  isTypedArray(value: unknown): value is Uint8Array;
  isAnyArrayBuffer(value: unknown): value is ArrayBufferLike;
  isSharedArrayBuffer(value: unknown): boolean;
  isBoxedPrimitive(value: unknown): boolean;
  isProxy(value: unknown): boolean;
}

/** What the agent's core needs of its runtime. */
export interface Platform {
  wallNowMs(): number;
  /** The CPU time of all the process's threads. */
  cpuNowMs(): number;
  /** The thread's times as of the last `cpuNowMs`. Undefined where the system does not report them. */
  threadTimes(): ThreadTimes | undefined;
  /** The times of the threads that the runtime had before any stage was loaded, the compiler's among them. */
  runtimeThreadTimes(): SchedulerTimes;
  /** A count that changes as the process writes to files, pipes and sockets. Constant where the system keeps none. */
  writeCount(): number;
  /** Resolves once the event loop has run the callbacks that are due. */
  nextTask(): Promise<void>;
  /** Whether a turn lets the event loop run between its batches. In Chromium that slowed the next 3 ms call by 8%. */
  yieldsInTurn: boolean;
  sleep(ms: number): Promise<void>;
  peakMemoryMb(): number;
  sha256(): { update(data: string | Uint8Array): unknown; digest(encoding: 'hex'): string };
  kinds: Kinds;
  haveSameBytes(one: Uint8Array, other: Uint8Array): boolean;
  /** A value in one short line, for a message. */
  preview(value: unknown): string;
  /** What was thrown, with its place in the user's source. */
  describeError(thrown: unknown): string;
  /** Where the case comes from another folder than the stage: runs the case's code there. */
  inCaseFolder?<Value>(action: () => Value): Promise<Awaited<Value>>;
}

export let platform: Platform;

/** Called once, before the core is used. */
export function usePlatform(chosen: Platform): void {
  platform = chosen;
}
