import { type ChildProcess, spawn } from 'node:child_process';
import { endProcessTree } from '../../support/process-tree.js';
import { UsageError } from '../../usage-error.js';
import { buildEnvironment } from './environment.js';
import type { BuildStep } from './plan.js';

const SHOWN_CHARACTERS = 3000;

/** The run that a build belongs to, and must not outlive. */
export interface BuildOwner {
  /** The run's scratch folder. */
  folder: string;
  signal: AbortSignal;
  watchdog: { watch(child: ChildProcess): void };
  atClose(cleanUp: () => void): void;
}

/** `version` is what a message calls the files that are built. */
export function runBuildStep(
  step: BuildStep,
  version: string,
  { signal, watchdog }: BuildOwner,
): Promise<void> {
  signal.throwIfAborted();
  const { command, folder, isInstall } = step;
  const child = spawn(command, {
    cwd: folder,
    // With "production", an install would leave out the tools that the build needs.
    env: { ...buildEnvironment(), ...(isInstall && { NODE_ENV: undefined }) },
    shell: true,
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
  });
  watchdog.watch(child);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-SHOWN_CHARACTERS);
    });
  }
  const end = () => child.pid !== undefined && endProcessTree(child.pid, child.exitCode === null);
  signal.addEventListener('abort', end);

  return new Promise((resolve, reject) => {
    // Processes that the build leaves running would disturb the timings.
    child.on('error', reject).on('exit', end);
    child.on('close', (code, ending) => {
      signal.removeEventListener('abort', end);
      if (signal.aborted) reject(signal.reason);
      else if (code === 0) resolve();
      else {
        const remedy = 'Give the command that builds it with --build, or --build "" if it needs none.';
        reject(
          new UsageError(
            `The build of ${version} failed: "${command}" ended with ${ending ?? `code ${code}`}.\n${output.trim()}\n${remedy}`,
          ),
        );
      }
    });
  });
}
