// The platform of Node, and of Bun and Deno, which have its APIs. Importing this module puts it to use.
import { createHash } from 'node:crypto';
import { openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { setImmediate, setTimeout } from 'node:timers';
import { types } from 'node:util';
import type { SchedulerTimes } from '../../../analysis/rounds/turn.js';
import { type Platform, type ThreadTimes, usePlatform } from '../platform.js';
import { describeError, preview } from './describe-error.js';

// Taken before any stage loads, since a stage may install fake timers.
const { cpuUsage, memoryUsage, resourceUsage } = process;
const [soon, later] = [setImmediate, setTimeout];
export const wallNowMs = performance.now.bind(performance);

export function cpuNowMs(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

/** Returns a function that reads the numbers in one of Linux's files about this process, where there is one. */
function numbersIn(name: string): (() => number[]) | undefined {
  const bytes = Buffer.alloc(256);
  let file: number;
  // A thread's file can no longer be read once the thread has ended.
  const read = () => {
    try {
      file ??= openSync(`/proc/self/${name}`, 'r');
      return (bytes.toString('latin1', 0, readSync(file, bytes, 0, bytes.length, 0)).match(/\d+/g) ?? []).map(
        Number,
      );
    } catch {
      return [];
    }
  };
  // A kernel that keeps no such statistics has the file, and only zeros in it.
  return read().some(Boolean) ? read : undefined;
}

/** This process's threads. Empty where the system does not list them, or Deno may not read the list. */
function threadIds(): string[] {
  try {
    return readdirSync('/proc/self/task');
  } catch {
    return [];
  }
}

const readScheduler = numbersIn('schedstat');
const readInputOutput = numbersIn('io');
const runtimeThreads = threadIds()
  .filter((id) => id !== String(process.pid))
  .flatMap((id) => numbersIn(`task/${id}/schedstat`) ?? []);

function runtimeThreadTimes(): SchedulerTimes {
  const times = { ranMs: 0, queuedMs: 0 };
  for (const read of runtimeThreads) {
    const [ranNs = 0, queuedNs = 0] = read();
    times.ranMs += ranNs / 1e6;
    times.queuedMs += queuedNs / 1e6;
  }
  return times;
}

function threadTimes(): ThreadTimes | undefined {
  if (!readScheduler) return undefined;
  const [ranNs, queuedNs, runs] = readScheduler();
  return { ranMs: ranNs / 1e6, queuedMs: queuedNs / 1e6, runs };
}

/** A thread wakes the event loop by writing this many bytes to an `eventfd`, which is no write of the stage's. */
const WAKE_UP_BYTES = 8;

function writeCount(): number {
  const [, bytes = 0, , writes = 0] = readInputOutput?.() ?? [];
  return bytes - WAKE_UP_BYTES * writes;
}

function peakMemoryMb(): number {
  // On Linux, getrusage starts from the size of the parent process.
  const status = readScheduler ? readFileSync('/proc/self/status', 'utf8') : '';
  // Older versions of Deno tell only the present size.
  const peakKb = /^VmHWM:\s*(\d+)/m.exec(status)?.[1] ?? resourceUsage?.().maxRSS ?? memoryUsage().rss / 1024;
  return Number(peakKb) / 1024;
}

usePlatform({
  wallNowMs,
  cpuNowMs,
  threadTimes,
  runtimeThreadTimes,
  writeCount,
  nextTask: () => new Promise((resolve) => soon(resolve)),
  yieldsInTurn: true,
  sleep: (ms) => new Promise((resolve) => later(resolve, ms)),
  peakMemoryMb,
  sha256: () => createHash('sha256'),
  kinds: types as unknown as Platform['kinds'],
  haveSameBytes: (one, other) => Buffer.compare(one, other) === 0,
  preview,
  describeError,
});
