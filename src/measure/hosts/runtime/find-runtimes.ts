import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { plugAndPlayFlags } from '../../../support/plug-and-play.js';
import { UsageError } from '../../../usage-error.js';
import { Failure } from '../../agent/protocol.js';
import { findBrowser } from '../browser/find-browser.js';
import { cleanEnvironment } from '../process/clean-environment.js';
import type { ProcessOwner } from '../process/process-owner.js';
import { ownRuntime, type Runtime } from './runtime.js';

const ANSWER_MS = 30_000;
const DENO_RUN = ['run', '--allow-all'];
/** Without this flag, Bun would download whatever package a suite lacks. */
const BUN_FLAG = '--no-install';

function refusal(command: string, cause: string): UsageError {
  return new UsageError(`Cannot use ${JSON.stringify(command)} as a runtime: ${cause}.`);
}

/** Splits a command into words at spaces, except in quotes. A backslash is an ordinary character, as Windows needs. */
function wordsOf(command: string): string[] {
  if (command !== '' && statSync(command, { throwIfNoEntry: false })?.isFile() && /[\\/]/.test(command))
    return [command];
  const QUOTED = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(command.replace(QUOTED, ''))) throw refusal(command, 'a quote is not closed');
  const words = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g);
  if (!words) throw refusal(command, 'it is empty');
  return words.map((word) => word.replace(QUOTED, '$1$2'));
}

function commandLineOf(command: string): string[] {
  const [name, ...flags] = wordsOf(command);
  const program = /[\\/]/.test(name) ? resolve(name) : name;
  const { error, stdout } = spawnSync(program, ['--version'], {
    encoding: 'utf8',
    env: cleanEnvironment(),
    timeout: ANSWER_MS,
  });
  if (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    const remedy = 'give the path of its executable, in quotes of its own if it has spaces and flags follow';
    throw refusal(
      command,
      isMissing ? `there is no program ${JSON.stringify(name)}; ${remedy}` : error.message,
    );
  }
  if (stdout.startsWith('deno ')) {
    return [program, ...DENO_RUN, ...flags.filter((flag) => ![...DENO_RUN, '-A'].includes(flag))];
  }
  // Node puts a "v" before its version.
  const isBun = /^\d+\.\d+\.\d+\S*\s*$/.test(stdout) && /bun[^\\/]*$/i.test(program);
  return isBun ? [program, BUN_FLAG, ...flags] : [program, ...plugAndPlayFlags(), ...flags];
}

async function probe(owner: ProcessOwner, command: string): Promise<Runtime> {
  const browser = findBrowser(wordsOf(command));
  const commandLine = browser ? [browser.path, ...browser.flags] : commandLineOf(command);
  try {
    const limit = { ms: ANSWER_MS, complaint: 'it does not answer' };
    const { name, version, engine, flags, cpuClockStepMs } = await owner.withWorker(
      { commandLine, browser },
      (worker) => worker.request('describeRuntime', null, limit),
    );
    // Deno does not tell a script its flags.
    const shownFlags = name === 'deno' ? commandLine.slice(1 + DENO_RUN.length) : flags;
    const added = [BUN_FLAG, ...plugAndPlayFlags()];
    const label = [name, version, ...shownFlags.filter((flag) => !added.includes(flag))].join(' ');
    return { commandLine, browser, runtime: { name, version, label }, engine, cpuClockStepMs };
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    if (browser) throw refusal(command, thrown.message);
    throw refusal(command, `${thrown.message}. It must start Node 20.19 or later, Bun, or Deno 2.4 or later`);
  }
}

/** Starts each runtime once, to learn what it is. With none given, the stages run on our own Node. */
export async function findRuntimes(
  owner: ProcessOwner,
  commands: readonly string[] = [],
): Promise<Runtime[]> {
  if (commands.length === 0) return [ownRuntime()];
  const found: Runtime[] = [];
  for (const command of commands) found.push(await probe(owner, command));
  // Two builds of one version must not share a label.
  return found.map((each, index) => {
    const { label } = each.runtime;
    const twins = found.slice(0, index).filter(({ runtime }) => runtime.label === label).length;
    return twins === 0 ? each : { ...each, runtime: { ...each.runtime, label: `${label} (${twins + 1})` } };
  });
}
