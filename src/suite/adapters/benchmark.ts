// What an adapter makes of another tool's benchmarks.
import { UsageError } from '../../usage-error.js';
import type { AdaptedModule } from './adapted-module.js';

/** A function from another tool's file. Nothing is known of its types. */
// biome-ignore lint/suspicious/noExplicitAny: the files are not ours, and pass anything.
export type Callback = (this: any, ...args: any[]) => any;

/** One function to time, with one set of parameters. */
export interface Benchmark {
  name: string;
  /** What a report shows as its source. */
  code: unknown;
  /** The benchmark's parameters, which become a case. */
  parameters?: { name: string; size?: number };
  load(): AdaptedModule | Promise<AdaptedModule>;
}

/** Benchmarks that their tool shows side by side. A group becomes a suite. */
export interface Group {
  /** The names of the enclosing groups, and then the group's own. */
  path: readonly string[];
  benchmarks: Benchmark[];
  /** Groups of one owner become one suite, although they are run one by one. */
  owner?: object;
  /** False where the file does not present the benchmarks as ways to do one job. */
  areRivals?: boolean;
}

/** The error for a feature that a file uses and stagebench cannot provide. */
export function unsupported(what: string, remedy: string): UsageError {
  return new UsageError(`stagebench cannot honour ${what}. ${remedy}`);
}

export function nameOf(name: unknown): string {
  return typeof name === 'function' ? name.name || 'anonymous' : String(name ?? '');
}
