// The agent's part in counting instructions. Valgrind writes out its count at each mark, and the main process reads it.
// Nothing here reads a clock, so two processes that are asked the same do the same.
import { existsSync } from 'node:fs';
import { getPriority } from 'node:os';
import { platform } from '../platform.js';
import type { CallPlan } from '../protocol.js';
import type { Subject } from '../subject.js';
import { Stopwatch } from '../timing/stopwatch.js';
import { collectGarbage } from './memory/collect-garbage.js';

const POLL_MS = 5;

/** A stopwatch that sets marks in place of reading clocks. */
class Marker extends Stopwatch {
  /** For each mark of a window: the share of the instructions since the mark before that is the stage's. */
  shares?: number[];

  override start(): void {
    this.isRunning = true;
    if (!this.shares) return;
    this.shares.push(0);
    getPriority();
  }

  override stop(operations = 1): void {
    if (this.isRunning && this.shares) {
      getPriority();
      this.shares.push(1 / operations);
    }
    this.isRunning = false;
  }
}

export const marker = new Marker();

async function makeCalls({ loop, check }: Subject, { calls, callsPerBatch }: CallPlan): Promise<void> {
  for (let made = 0; made < calls; made += callsPerBatch) {
    await check(await loop.time(Math.min(callsPerBatch, calls - made)));
    if (!loop.drains) await platform.nextTask();
  }
  await loop.drain();
  await loop.finishCall();
}

export function warmUp(subject: Subject, plan: CallPlan): Promise<void> {
  // The garbage of loading would decide when the next full collection comes.
  collectGarbage();
  return makeCalls(subject, plan);
}

/** Polls until the file exists, since valgrind takes commands only from a running process. */
export function awaitCounting(file: string): void {
  const cell = new Int32Array(new SharedArrayBuffer(4));
  while (!existsSync(file)) Atomics.wait(cell, 0, 0, POLL_MS);
  // An object leaves the young generation in its second collection.
  collectGarbage({ type: 'minor' });
  collectGarbage({ type: 'minor' });
}

/**
 * Makes the calls of one window. The first two marks enclose an empty batch, which shows the harness's part of each.
 */
export async function countWindow(subject: Subject, plan: CallPlan): Promise<{ shares: number[] }> {
  const shares: number[] = [];
  marker.shares = shares;
  marker.start();
  if (!subject.loop.isCallByCall) await undefined;
  marker.stop();
  await makeCalls(subject, plan);
  // This mark ends the last check.
  marker.start();
  marker.shares = undefined;
  marker.stop();
  return { shares };
}
