import { basename, join } from 'node:path';
import type { AgentHandle } from '../agent-handle.js';
import { Browser } from '../browser/browser.js';
import type { BrowserProgram } from '../browser/find-browser.js';
import { Page } from '../browser/page.js';
import { makeScratchFolder, removeScratchFolder } from './scratch-folder.js';
import { Watchdog } from './watchdog.js';
import { type Launch, WorkerProcess } from './worker-process.js';

let startedWorkers = 0;

/** Owns a run's processes and scratch files, so that none outlives it. */
export class ProcessOwner {
  readonly folder: string;
  readonly signal: AbortSignal;
  /** This process's variables, and those that suites have set in theirs. */
  readonly variables: NodeJS.ProcessEnv = { ...process.env };
  readonly watchdog: Watchdog;
  private readonly cleanUps: (() => void)[] = [];
  private readonly workers = new Set<AgentHandle>();
  private readonly browsers = new Map<BrowserProgram, Browser>();
  private readonly outer?: ProcessOwner;

  /** An owner for a part of a run shares the scratch files of the `outer` one. */
  constructor(signal: AbortSignal, outer?: ProcessOwner) {
    this.outer = outer;
    this.folder = outer?.folder ?? makeScratchFolder();
    this.watchdog = outer?.watchdog ?? new Watchdog(this.folder);
    this.signal = signal;
    signal.addEventListener('abort', this.endWorkers);
    process.on('exit', this.clearAway);
  }

  start(launch: Launch): AgentHandle {
    if (!launch.browser) return this.startProcess(launch);
    this.signal.throwIfAborted();
    const browser =
      this.browsers.get(launch.browser) ?? new Browser(launch.browser, this.folder, this.watchdog);
    this.browsers.set(launch.browser, browser);
    return this.keep(new Page(browser, launch));
  }

  startProcess(launch: Launch): WorkerProcess {
    this.signal.throwIfAborted();
    const name = String(startedWorkers++);
    const socketPath =
      process.platform === 'win32'
        ? `\\\\.\\pipe\\${basename(this.folder)}-${name}`
        : join(this.folder, name);
    const worker = new WorkerProcess(socketPath, this.folder, launch);
    worker.onVariables = (variables) => Object.assign(this.variables, variables);
    this.watchdog.watch(worker.child);
    return this.keep(worker);
  }

  private keep<Agent extends AgentHandle>(worker: Agent): Agent {
    this.workers.add(worker);
    worker.ended.then(() => {
      if (worker.hasBeenEnded) this.workers.delete(worker);
    });
    return worker;
  }

  /** Runs `use` with a process that times nothing, and then ends the process. */
  async withWorker<T>(launch: Launch, use: (worker: AgentHandle) => Promise<T>): Promise<T> {
    const worker = this.start(launch);
    try {
      return await use(worker);
    } finally {
      worker.end();
      await worker.ended;
    }
  }

  /** Runs a function when the run ends, however it does. */
  atClose(cleanUp: () => void): void {
    this.cleanUps.push(cleanUp);
  }

  async close(): Promise<void> {
    this.endWorkers();
    await Promise.all([...this.workers, ...this.browsers.values()].map(({ ended }) => ended));
    this.clearAway();
    this.signal.removeEventListener('abort', this.endWorkers);
    process.off('exit', this.clearAway);
  }

  private readonly endWorkers = (): void => {
    for (const worker of this.workers) worker.end(this.signal.reason);
    for (const browser of this.browsers.values()) browser.end();
  };

  private readonly clearAway = (): void => {
    this.endWorkers();
    for (const cleanUp of this.cleanUps.splice(0)) cleanUp();
    if (this.outer) return;
    this.watchdog.dismiss();
    removeScratchFolder(this.folder);
  };
}
