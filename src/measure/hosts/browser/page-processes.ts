// What Linux tells of the processes in which a browser runs its pages.
import { readdirSync, readFileSync } from 'node:fs';
import { type Turn, withoutCompiler } from '../../../analysis/rounds/turn.js';
import { descendantsOf } from '../../../support/process-tree.js';
import type { PageNotes } from '../../agent/page/protocol.js';

/** Matches the command line of a page's process, in Chromium and in Firefox. */
const RUNS_PAGES = /--type=renderer|-contentproc.*[\0 ]tab[\0 ]*$/s;
const WORKER_THREAD = /^(?:DedicatedWorker|DOM Worker)/;

/** A file under `/proc`. Empty where the process or the thread has ended. */
function textOf(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'latin1');
  } catch {
    return '';
  }
}

/** The ids of a browser's page processes. Undefined where the system does not list a process's children. */
export function pageProcessesOf(browserPid: number): number[] | undefined {
  const all = descendantsOf(browserPid);
  return all.length > 0 ? all.filter((pid) => RUNS_PAGES.test(textOf(`${pid}/cmdline`))) : undefined;
}

/** The scheduler's counts for one page's process. */
interface PageTimes {
  /** `ranMs` and `queuedMs` are the main thread's. */
  ranMs: number;
  queuedMs: number;
  workersMs: number;
  /** The browser's own threads, such as those that compile and collect garbage. */
  othersMs: number;
}

export function timesOf(pid: number): PageTimes {
  const times = { ranMs: 0, queuedMs: 0, workersMs: 0, othersMs: 0 };
  try {
    for (const thread of readdirSync(`/proc/${pid}/task`)) {
      const counts = textOf(`${pid}/task/${thread}/schedstat`).split(' ');
      const [ranMs, queuedMs = 0] = counts.map((ns) => Number(ns) / 1e6);
      if (thread === String(pid)) Object.assign(times, { ranMs, queuedMs });
      else
        times[WORKER_THREAD.test(textOf(`${pid}/task/${thread}/comm`)) ? 'workersMs' : 'othersMs'] += ranMs;
    }
  } catch {
    // The page has crashed, which its connection reports.
  }
  return times;
}

/**
 * Adds the scheduler's counts to a page's turn, since a page has only a wall clock. The counts cover the whole turn,
 * with its lead-in and its checks, so the timed calls get their share of the time in which the main thread did not run.
 */
export function withThreadTimes(turn: Turn, notes: PageNotes, before: PageTimes, after: PageTimes): Turn {
  const spent = (field: keyof PageTimes) => Math.max(0, after[field] - before[field]);
  const share = turn.wallMs / notes.elapsedMs || 0;
  const idleMs = Math.max(0, notes.elapsedMs - spent('ranMs'));
  const queuedMs = Math.min(idleMs, spent('queuedMs'));
  const waitedMs = idleMs - queuedMs;
  // As on Node, the time that the main thread waits for the process's other threads is CPU time.
  const unusedMs = Math.max(0, waitedMs - spent('workersMs') - spent('othersMs'));
  const times = {
    wallMs: turn.wallMs,
    cpuMs: Math.max(0, turn.wallMs - share * (queuedMs + unusedMs)),
    queuedMs: share * queuedMs,
    // A page's main thread cannot sleep inside a call, so such a gap is a pause of the virtual machine.
    sleptMs: notes.isAsync ? share * waitedMs : 0,
  };
  return {
    ...turn,
    ...withoutCompiler(
      times,
      { ranMs: share * spent('othersMs'), queuedMs: 0 },
      notes.isAsync ? 'async' : 'sync',
    ),
    helperMs: share * spent('workersMs'),
  };
}
