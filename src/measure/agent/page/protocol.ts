// What the main process and the agent in a page tell each other, beside the requests that any agent takes.
import type { PageBenchmark } from '../../../suite/adapters/page-benchmark.js';
import type { CaseAddress } from '../protocol.js';

/** A page cannot read source maps, so it puts an error's stack between these marks for the main process. */
export const STACK_MARKS = ['\u27e6stack:', '\u27e7'] as const;

/**
 * The name of the error that a stand-in for one of Node's modules throws. The error's message is the module's name. The
 * global under the symbol of this name holds the latest such error.
 */
export const NEEDS_NODE = 'NeedsNode';

/** A request about a case, with URLs in the place of its files. */
export interface InPage extends CaseAddress {
  stageFile: string;
  /** For a file that was written for another tool. */
  benchmark?: PageBenchmark;
}

/** What a page adds to each reply. */
export interface PageNotes {
  /** From the request's arrival to the reply. */
  elapsedMs: number;
  hasPrinted: boolean;
  isAsync: boolean;
}
