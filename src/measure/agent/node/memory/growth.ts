// Finds memory that calls keep for good. It forces collections, so it is the last thing that a process measures.
import { setImmediate } from 'node:timers/promises';
import { getHeapCodeStatistics, setFlagsFromString } from 'node:v8';
import type { Subject } from '../../subject.js';
import { cpuNowMs, wallNowMs } from '../platform.js';
import { collectGarbage } from './collect-garbage.js';
import { usedBytes } from './meter.js';

/**
 * Calls run in stretches, each twice as long as the one before: a leak grows with them, and compiled code does not.
 * From this stretch on, the growth must reach `LEAST.lastStretchBytes`.
 */
const STRETCHES = 4;
/** A small growth must last until this stretch, since a stage that was not warm is compiled in the earlier ones. */
const LONGEST_STRETCH = 7;
/**
 * Growth that is largely code gets more stretches of the longest length. Compiling ends, and a leak of code does not.
 */
const COMPILING = { shareOfGrowth: 1 / 3, mostStretches: 10 };
/**
 * The length of the first stretch. It is CPU time, so that a busy machine does not shorten it, with a limit on wall
 * time for a stage that waits.
 */
const FIRST_STRETCH = { cpuMs: 8, mostWallMs: 32 };
const LEAST = { bytesPerCall: 4, lastStretchBytes: 16 * 1024, shareOfSecondRate: 1 / 4 };
/** After this many stretches, a large growth needs no more. Slow calls would make them costly. */
const CLEAR = { stretches: 2, bytes: 1024 * 1024 };

/** Slower calls would make the search take seconds. */
const LONGEST_CALL_MS = 100;

/** Machine code and bytecode, which are part of the used bytes. Counting them walks the whole heap. */
function codeBytes(): number {
  const { code_and_metadata_size, bytecode_and_metadata_size } = getHeapCodeStatistics();
  return code_and_metadata_size + bytecode_and_metadata_size;
}

/** The bytes per call that stay in use, where they do so in every stretch. */
export async function keptBytesPerCall({ turns, testCase }: Subject): Promise<number | null> {
  if ((testCase.variants ?? 1) * turns.pace.costMs > LONGEST_CALL_MS) return null;
  // Dropping unused bytecode would hide as much growth.
  setFlagsFromString('--no-flush-bytecode');
  const liveBytes = async () => {
    // Callbacks that wait for the event loop hold memory only until it turns.
    await setImmediate();
    collectGarbage();
    return usedBytes();
  };

  const rates: number[] = [];
  for (let before = await liveBytes(); ; ) {
    const length = 2 ** Math.min(rates.length, LONGEST_STRETCH - 1);
    const codeBefore = rates.length >= LONGEST_STRETCH - 1 ? codeBytes() : null;
    const cpuEndMs = cpuNowMs() + length * FIRST_STRETCH.cpuMs;
    const wallEndMs = wallNowMs() + length * FIRST_STRETCH.mostWallMs;
    let calls = 0;
    do calls += (await turns.take({ leadInMs: 0, timedMs: FIRST_STRETCH.cpuMs })).calls;
    while (cpuNowMs() < cpuEndMs && wallNowMs() < wallEndMs);
    const grown = (await liveBytes()) - before;
    before += grown;
    rates.push(grown / calls);
    // What the start of the process left behind may be freed only now, and hide a leak.
    if (rates.length === 1 && grown < 0) continue;
    if (grown / calls < Math.max(LEAST.bytesPerCall, LEAST.shareOfSecondRate * rates[1] || 0)) return null;
    if (rates.length >= CLEAR.stretches && grown >= CLEAR.bytes) return grown / calls;
    if (rates.length >= STRETCHES && grown < LEAST.lastStretchBytes) return null;
    if (codeBefore === null) continue;
    const isCompiling = codeBytes() - codeBefore >= COMPILING.shareOfGrowth * grown;
    if (!isCompiling || rates.length === COMPILING.mostStretches) return grown / calls;
  }
}
