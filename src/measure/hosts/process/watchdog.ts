// Cleans up after a main process that is killed outright (`kill -9`), which a worker in an endless loop cannot notice.
import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import { cleanEnvironment } from './clean-environment.js';

const PROGRAM = fileURLToPath(new URL('./after-kill.js', import.meta.url));

/**
 * Each line of input lists the processes that are running. The input ends when the main process does, and only then
 * does the shell start Node, so a run that ends well never pays for that.
 */
const SCRIPT = 'while read -r line; do pids=$line; done; exec "$@" $pids';

/** A shell that waits for this process to die. Windows needs none, since it ends a process's children with it. */
export class Watchdog {
  private readonly shell?: ChildProcess;
  private readonly pids = new Set<number>();

  constructor(scratchFolder: string) {
    if (process.platform === 'win32') return;
    this.shell = spawn('/bin/sh', ['-c', SCRIPT, 'stagebench', process.execPath, PROGRAM, scratchFolder], {
      stdio: ['pipe', 'ignore', 'ignore'],
      env: cleanEnvironment(),
      detached: true,
    });
    // A run goes on without it, as in an image that has no shell.
    this.shell.on('error', () => {}).unref();
    (this.shell.stdin as Socket | undefined)?.on('error', () => {}).unref();
  }

  /** Adds a child to the processes to end. The child must lead a process group of its own. */
  watch(child: ChildProcess): void {
    const { pid } = child;
    if (pid === undefined) return;
    this.pids.add(pid);
    this.tell();
    child.once('exit', () => {
      this.pids.delete(pid);
      this.tell();
    });
  }

  dismiss(): void {
    this.shell?.kill('SIGKILL');
  }

  private tell(): void {
    this.shell?.stdin?.write(`${[...this.pids].join(' ')}\n`);
  }
}
