import type { Progress } from '../measure/progress.js';
import type { Measure, RunRecord } from '../record/schema.js';

/**
 * The flags of `stagebench run`. Paths are relative to the current folder, whose stagebench.json gives the defaults.
 */
export interface RunOptions {
  /** Built-in suites' names, files, folders or globs. By default, as on the command line. */
  suites?: readonly string[];
  cases?: readonly string[];
  stages?: readonly string[];
  runtimes?: readonly string[];
  /** What to measure and compare, in order. By default, `['time']`. */
  metrics?: readonly Measure[];
  /** Seconds per case. */
  budget?: number;
  /** Ends a case once its steps' intervals are within this many percent. */
  precision?: number;
  /** Seconds per call. */
  timeout?: number;
  seed?: number;
  slow?: boolean;
  /**
   * Declares for every case that a repeated input is the intended work, so a stage with a cache is compared as it is.
   */
  cached?: boolean;
  /** Adds each stage's profile to the record. In a comparison of commits, only of the stages that changed. */
  profile?: boolean;
  /** `index` counts from 1. */
  shard?: { index: number; count: number };
  /** The folder for the record, reports and charts. Without `out`, nothing is written. */
  out?: string;
  /** An abort ends all processes, and rejects with the signal's reason. Finished cases stay in `out`. */
  signal?: AbortSignal;
  /** Called between rounds. */
  onProgress?(progress: Progress): void;
}

/** The flags of `stagebench compare`. */
export interface CompareOptions extends RunOptions {
  /** The rise in each metric, in percent, past which the gate fails. */
  threshold?: number;
  /** The rise in allocation, in percent, past which the gate fails too. Off by default. */
  allocationThreshold?: number;
  /** A shell command that builds each side. */
  build?: string;
  /** A ref to measure in place of the working tree. */
  to?: string;
}

/** The flags of `stagebench history`. */
export interface HistoryOptions
  extends Omit<
    CompareOptions,
    'budget' | 'precision' | 'shard' | 'profile' | 'allocationThreshold' | 'to' | 'onProgress'
  > {
  /** Compares only the tagged commits. */
  tags?: boolean;
}

/** The flags of `stagebench report`. */
export type ReportOptions = Pick<RunOptions, 'out'>;

/** A run's record, and whether the run passed. */
export interface RunResult {
  record: RunRecord;
  /** False for a wrong answer, an error, a time-out or a regression, and for an incomplete run. */
  passed: boolean;
}
