import type { Environment } from '../../../record/schema.js';
import { plugAndPlayFlags } from '../../../support/plug-and-play.js';
import { describeThisRuntime } from '../../agent/node/this-runtime.js';
import type { BrowserProgram } from '../browser/find-browser.js';

/** A program that runs JavaScript, with its flags. */
export interface Runtime extends Pick<Environment, 'runtime' | 'engine'> {
  /** The program and its flags, which a script's path may follow. */
  commandLine: readonly string[];
  /** Present where the program is a browser. */
  browser?: BrowserProgram;
  cpuClockStepMs: number;
  /** Added to its environment. */
  variables?: Record<string, string>;
}

/** The Node that runs stagebench, without the flags that it was given. */
export function ownRuntime(): Runtime {
  const { name, version, engine, cpuClockStepMs } = describeThisRuntime();
  return {
    commandLine: [process.execPath, ...plugAndPlayFlags()],
    runtime: { name, version },
    engine,
    cpuClockStepMs,
  };
}

/** The runtime for what a page cannot do, such as reading a suite's sources and running a case's `setup`. */
export function outsideBrowser(runtime: Runtime): Runtime {
  return runtime.browser ? ownRuntime() : runtime;
}
