// Runs Node under valgrind's callgrind, which counts every instruction. Callgrind writes its count to a new file
// each time that the agent calls one rarely used function of libuv, so no addon is needed.
import { execFile, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { UsageError } from '../../usage-error.js';
import { Failure } from '../agent/protocol.js';

/** The young generation, which V8 would otherwise grow in steps. This is its full size on Node 20 and 22. */
export const SEMI_SPACE_MB = 16;

export function requireValgrind(): void {
  if (!spawnSync('valgrind', ['--version']).error) return;
  throw new UsageError(
    'Counting instructions needs valgrind, which is not on the PATH. On Debian or Ubuntu, install it with: ' +
      'sudo apt-get install valgrind. On macOS or Windows, use a Linux container.',
  );
}

/** The files of one process under callgrind. */
export class Callgrind {
  readonly folder: string;
  private dumps = 0;

  constructor(scratchFolder: string) {
    this.folder = mkdtempSync(join(scratchFolder, 'count-'));
  }

  /** The command line of a counted process. `seed` starts at 1, and fixes the hashes, addresses and random numbers. */
  commandLine(runtime: readonly string[], seed: number): string[] {
    const fileName = (name: string) => join(this.folder, name).replaceAll('%', '%%');
    return [
      'valgrind',
      '--tool=callgrind',
      `--log-file=${fileName('log')}`,
      `--callgrind-out-file=${fileName('dump')}`,
      `--vgdb-prefix=${join(this.folder, 'vgdb')}`,
      '--smc-check=all-non-file',
      '--instr-atstart=no',
      '--dump-before=uv_os_getpriority',
      '--dump-line=no',
      // The optimizing compiler runs inside the calls here. Counts leave the compiler out, as times do.
      '--toggle-collect=v8::internal::Compiler::CompileOptimized*',
      '--collect-atstart=yes',
      ...runtime,
      '--predictable',
      `--hash-seed=${seed}`,
      `--random-seed=${seed}`,
      // Without other threads, WebAssembly would stay with its baseline compiler.
      '--no-liftoff',
      `--min-semi-space-size=${SEMI_SPACE_MB}`,
      `--max-semi-space-size=${SEMI_SPACE_MB}`,
    ];
  }

  /**
   * Turns counting on, which slows the process several times. The process must be busy, since vgdb may not interrupt
   * it.
   */
  async startCounting(pid: number): Promise<void> {
    const options = [`--vgdb-prefix=${join(this.folder, 'vgdb')}`, `--pid=${pid}`, '--max-invoke-ms=0'];
    await promisify(execFile)('vgdb', [...options, 'instrumentation', 'on']).catch(({ stderr, code }) => {
      throw new Failure('error', `vgdb could not start the count: ${stderr?.trim() || code}`);
    });
  }

  /** The instructions before each of the latest marks. */
  takeCounts(marks: number): number[] {
    const fileOf = (dump: number) => join(this.folder, `dump.${dump}`);
    if (!existsSync(fileOf(this.dumps + marks)) || existsSync(fileOf(this.dumps + marks + 1)))
      throw new Failure(
        'error',
        'the marks between its calls are missing, or it calls os.getPriority() itself',
      );
    return Array.from({ length: marks }, () => {
      const file = fileOf(++this.dumps);
      const count = Number(/^totals: (\d+)/m.exec(readFileSync(file, 'latin1'))?.[1]);
      rmSync(file);
      return count;
    });
  }
}
