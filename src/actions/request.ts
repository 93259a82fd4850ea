import type { GateRequest } from '../gate/gate.js';
import type { Settings } from '../measure/settings.js';
import type { ShardChoice } from '../measure/shard.js';
import type { Filters } from '../suite/select.js';

export const DEFAULTS = { timeoutSeconds: 60, seed: 1, thresholdPercent: 5 };
export const GREATEST_SEED = 2 ** 32 - 1;

/** The suites that a command works on, and how it runs them. */
export interface SuitesRequest {
  suites: readonly string[];
  filters: Filters;
  settings: Settings;
}

/** What `run` and `compare` are asked to do, by a command line or by a program. */
export interface JobRequest extends SuitesRequest {
  shard?: ShardChoice;
  /** The output folder. Without one, nothing is written. */
  out?: string;
  gate?: GateRequest;
  profile?: boolean;
}
