import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { types } from 'node:util';
import type { Suite } from '../../../../suite/types.js';
import { blame } from '../../blame.js';
import { named } from '../../inspection.js';
import { Failure } from '../../protocol.js';
import type { Solver } from '../../solver.js';
import { preview } from '../describe-error.js';
import type { Argument } from '../requests.js';

const MOST_OUTPUT_BYTES = 256 * 1024 * 1024;

/** A replacer that turns typed arrays into arrays, and refuses what `JSON.stringify` would silently drop or garble. */
function toJsonValue(_key: string, value: unknown): unknown {
  if (types.isTypedArray(value)) return Array.from(value as Uint8Array);
  const isLost =
    types.isMap(value) ||
    types.isSet(value) ||
    ['bigint', 'function', 'symbol'].includes(typeof value) ||
    (typeof value === 'number' && !Number.isFinite(value));
  if (isLost)
    throw new Failure('error', `a command gets its input as JSON, which cannot hold ${preview(value)}`);
  return value;
}

function outputOf(program: string, run: SpawnSyncReturns<Buffer>): string {
  const code = (run.error as NodeJS.ErrnoException | undefined)?.code;
  // EPIPE only says that the program did not read its input.
  if (run.error && code !== 'EPIPE') {
    const cause =
      code === 'ENOENT' ? "it is neither on the PATH nor in the suite's folder" : run.error.message;
    throw new Failure('error', `cannot run ${JSON.stringify(program)}: ${cause}`);
  }
  if (run.status !== 0) {
    const ending = run.signal ? `was ended by ${run.signal}` : `exited with code ${run.status}`;
    const complaint = run.stderr.toString().trim().slice(-500);
    throw new Failure('error', `the command ${ending}${complaint && `: ${complaint}`}`);
  }
  return run.stdout.toString().trim();
}

function parseJson(output: string): unknown {
  try {
    return JSON.parse(output);
  } catch {
    throw new Failure('error', `the command must print its answer as JSON, but printed ${preview(output)}`);
  }
}

function readSelfTimed(printed: unknown): { answer: unknown; reportedMs: number } {
  const { answer, solveMs } = Object(printed);
  if (answer === undefined || !Number.isFinite(solveMs) || solveMs <= 0) {
    throw new Failure(
      'error',
      `a self-timed command must print { "answer", "solveMs" } with a time above 0, but printed ${preview(printed)}`,
    );
  }
  return { answer, reportedMs: solveMs };
}

export function commandSolver([program, ...args]: string[], folder: string, selfTimed: boolean): Solver {
  return {
    solve: (input) =>
      spawnSync(program, args, { cwd: folder, input: input as Buffer, maxBuffer: MOST_OUTPUT_BYTES }),
    wire: {
      encode: (input) => Buffer.from(`${JSON.stringify(input ?? null, toJsonValue)}\n`),
      decode(run) {
        const printed = parseJson(outputOf(program, run as SpawnSyncReturns<Buffer>));
        return selfTimed ? readSelfTimed(printed) : { answer: printed };
      },
    },
  };
}

export async function buildCommand(suite: Suite, request: Argument<'buildCommand'>): Promise<string[]> {
  const stage = named(suite.stages, request.stage);
  const command = 'command' in stage ? stage.command : undefined;
  const line: unknown = await blame('error', 'command()', () =>
    typeof command === 'function' ? command(request.scratchFolder) : command,
  );
  if (Array.isArray(line) && line[0] && line.every((word) => typeof word === 'string')) return line;
  throw new Failure(
    'error',
    `command() must return a program and its arguments, but returned ${preview(line)}`,
  );
}
