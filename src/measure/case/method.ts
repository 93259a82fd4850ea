// Decides from the audits of a case's stages how its calls are timed, and which stages no method times correctly.
import type { CaseEntry } from '../../record/schema.js';
import type { Warning } from '../../record/warnings.js';
import type { Audit, Method } from '../agent/protocol.js';

/** Work that is left to the reader of an answer matters from this share of a call's blocks, where a digest skips it. */
const LEFT_OVER_SHARE = 0.25;
/** A walk that ran this many blocks may have met an endless iterator, of which only a digest knows how much to read. */
const ENDLESS_BLOCKS = 100_000;
/** Hooks that allocate this much per call fill a core's cache, and set off collections in the calls that follow. */
const MUCH_GARBAGE_BYTES = 256 * 1024;
/** The factor by which repeating an input must help one stage more than another before new seeds are used. */
const LEAST_DISAGREEMENT = 1.15;

/** A stage's audit, with those of the stages that it is compared with. */
interface Audited {
  audit: Audit;
  rivals: readonly Audit[];
  /** The stage's one rival is the same stage on the other side of a gate. */
  isInGate: boolean;
}

/** The getters that compute what a rival's answer stores. None with a digest, which alone says what the answer is. */
function lazyGettersOf({ audit, rivals }: Audited): string[] {
  const isStoredByRival = (name: string) => rivals.some(({ storedFields }) => storedFields.includes(name));
  return audit.digestBlocks === undefined ? audit.workingGetters.filter(isStoredByRival) : [];
}

function readingOf(stage: Audited): Method['reading'] {
  const { audit, rivals } = stage;
  const { blocks, walkBlocks, digestBlocks, digestCalls, answerHasCode } = audit;
  if (digestBlocks === undefined)
    return walkBlocks !== undefined || lazyGettersOf(stage).length > 0 ? 'walk' : undefined;
  const leastBlocks = LEFT_OVER_SHARE * blocks;
  const leastDigest = Math.min(...rivals.map((rival) => rival.digestBlocks ?? Number.POSITIVE_INFINITY));
  const isLeftToDigest =
    answerHasCode && digestBlocks >= 2 * leastDigest && digestBlocks - leastDigest >= leastBlocks;
  const isWalked = walkBlocks !== undefined && walkBlocks >= leastBlocks;
  // A digest that runs more than the walk reaches code that the walk does not.
  if (
    isLeftToDigest &&
    (!isWalked || walkBlocks >= ENDLESS_BLOCKS || digestBlocks - leastDigest > 2 * walkBlocks)
  )
    return 'digest';
  if (isWalked) return 'walk';
  // A getter may leave its work to a built-in, which has no blocks.
  const isOwnGetter = (name: string) =>
    name.startsWith('get ') && rivals.some((rival) => !rival.digestCalls.includes(name));
  return answerHasCode && digestCalls.some(isOwnGetter) ? 'digest' : undefined;
}

/**
 * The audit's `repeat`, unless a cache is allowed: in a `cached` case, or on both sides of a gate, where it cancels
 * out.
 */
function repeatOf({ audit, rivals, isInGate }: Audited, isCached: boolean): Audit['repeat'] {
  return isCached || (isInGate && rivals.every(({ repeat }) => repeat)) ? undefined : audit.repeat;
}

/** The method that suits all of a case's stages. `isCached` says that work on a repeated input is what is meant. */
export function methodFor(stages: readonly Audited[], isCached: boolean): Method {
  const readings = stages.map(readingOf);
  const drains = stages.flatMap(({ audit }) => audit.drainMs ?? []);
  return {
    reading: (['digest', 'walk'] as const).find((reading) => readings.includes(reading)),
    getters: [...new Set(stages.flatMap(lazyGettersOf))],
    drainMs: drains.length > 0 ? Math.max(...drains) : undefined,
    isCallByCall: stages.some(({ audit }) => audit.needsCallByCall),
    hasNewSeeds: stages.some((stage) => repeatOf(stage, isCached) === 'remembers-seed'),
  };
}

/** The reasons for which no method times a stage correctly. */
export function faultsOf(stage: Audited, isCached: boolean, isInPage = false): Warning[] {
  const { audit, rivals, isInGate } = stage;
  const { undrained, hookBytes } = audit;
  const repeat = repeatOf(stage, isCached);
  const isAlike = isInGate && rivals.every((rival) => rival.undrained?.blocks === undrained?.blocks);
  const hasMoreGarbage =
    hookBytes >= MUCH_GARBAGE_BYTES && rivals.some((rival) => hookBytes > 2 * rival.hookBytes);
  const faults: (Warning | false | undefined)[] = [
    repeat === 'remembers' && { code: 'remembers-answer' },
    repeat === 'changes-input' && { code: 'input-not-fresh' },
    undrained && !isAlike && { code: 'deferred-work', detail: undrained.place },
    // A page cannot tell the wait for a timer from the timer's work.
    isInPage && !!audit.drainMs && { code: 'deferred-work', detail: 'a timer' },
    hasMoreGarbage && { code: 'hook-garbage' },
  ];
  return faults.filter((fault) => !!fault);
}

/** Whether repeating an input helps one stage more than another in nearly all trials. `gains` has a list per stage. */
export function doGainsDiffer(gains: readonly (readonly number[])[]): boolean {
  const quartiles = gains.map((trials) => {
    const sorted = trials.toSorted((a, b) => a - b);
    const outliers = sorted.length >> 2;
    return { low: sorted[outliers], high: sorted[sorted.length - 1 - outliers] };
  });
  return quartiles.some(({ low }) =>
    quartiles.some(({ high }) => low > LEAST_DISAGREEMENT * Math.max(1, high)),
  );
}

/** A method as the record names it. */
export function methodCodesOf(method: Method): CaseEntry['method'] {
  const codes = [
    method.reading && 'reads-answers',
    method.drainMs !== undefined && 'drains-callbacks',
    method.isCallByCall && 'call-by-call',
    method.hasNewSeeds && 'new-seeds',
    method.sharesInput && 'shared-input',
  ] as const;
  return codes.filter((code) => !!code);
}
