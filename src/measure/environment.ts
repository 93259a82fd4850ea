import { spawnSync } from 'node:child_process';
import { cpus, loadavg, release, totalmem } from 'node:os';
import { usableCores } from '../cores.js';
import type { Environment } from '../record/schema.js';
import { environmentId } from './case/stage-specs.js';
import { removedVariables } from './hosts/process/clean-environment.js';
import { inheritedFlags } from './hosts/process/inherited-flags.js';
import type { Runtime } from './hosts/runtime/runtime.js';
import type { RunContext } from './run-context.js';

function git(...args: string[]): string | null {
  // Without this flag, `git status` rewrites the user's index.
  const { status, stdout } = spawnSync('git', ['--no-optional-locks', ...args], { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : null;
}

/** The inherited flags that a runtime's processes lack. */
export function droppedFlagsOf({ runtime, commandLine, browser }: Runtime): string[] {
  if (browser) return [];
  const given = `${commandLine.join(' ').replaceAll('=', ' ')} `;
  return inheritedFlags(runtime.name).dropped.filter(
    (flag) => !given.includes(` ${flag.replaceAll('=', ' ')} `),
  );
}

/** A run's environments: one per runtime, and as many again for a ref. */
export function describeEnvironments(
  context: RunContext,
  refCommit?: string,
  ownCommit?: string,
): Environment[] {
  const { budgetSeconds, precisionPercent, timeoutSeconds, seed, includeSlow } = context.settings;
  const commit = ownCommit ?? git('rev-parse', '--verify', 'HEAD');
  const dirty =
    commit === null ? null : !ownCommit && git('status', '--porcelain', '--untracked-files=no') !== '';
  const ofTree = (runtime: Runtime): Environment => ({
    id: environmentId(context.runtimes, runtime, false),
    runtime: runtime.runtime,
    engine: runtime.engine,
    machine: {
      cpu: cpus()[0]?.model.trim() ?? 'unknown',
      cores: usableCores(),
      memoryGb: Math.round(totalmem() / 2 ** 30),
      platform: process.platform,
      release: release(),
      arch: process.arch,
    },
    load: process.platform === 'win32' ? null : loadavg()[0],
    commit,
    dirty,
    seed,
    settings: {
      budgetSeconds: budgetSeconds ?? null,
      precisionPercent,
      timeoutSeconds,
      slow: includeSlow,
      pinned: context.canPin,
      cpuClockStepMs: runtime.cpuClockStepMs,
      removedVariables: removedVariables(),
      droppedFlags: droppedFlagsOf(runtime),
    },
  });
  const ofRef = (runtime: Runtime): Environment => ({
    ...ofTree(runtime),
    id: environmentId(context.runtimes, runtime, true),
    baseline: true,
    commit: refCommit ?? null,
    dirty: false,
  });
  return [...context.runtimes.map(ofTree), ...(refCommit ? context.runtimes.map(ofRef) : [])];
}
