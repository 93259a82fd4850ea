/** The version of the run record's format. */
export const FORMAT = 1;

export const MOST_SHARDS = 1000;

export const RECORD_FILE = 'run.json';

export const MOST_ROUNDS = 1000;

/** The largest `--budget` that a note advises, since nobody would wait longer for one case. */
export const MOST_ADVISED_SECONDS = 300;

/** A CPU clock with larger steps cannot time a turn. */
export const COARSE_CLOCK_STEP_MS = 0.1;

/** What a run can measure and compare. */
export const MEASURES = ['time', 'instructions', 'allocation', 'p99', 'retained', 'setup'] as const;
/** The percentiles of single calls' times that a process reports, as shares from 0 to 1. */
export const PERCENTILES = [0.1, 0.5, 0.75, 0.9, 0.95, 0.98, 0.99, 0.995, 0.998];
