// Finds every frontier that can be reached, cell by cell, as if pieces could be used any number of times.
// Only the pieces that a frontier is sure to have used are left out (spent-pieces.ts).
// A frontier is the first empty cell and a window of 64 cells from there, in which a set bit is a filled cell:
//
//     … full full | bit 0: the first empty cell | bit 1 … bit 63 | empty empty …
//
// Frontiers are expanded a batch at a time, in short passes that each do one thing to the whole batch.
// That gives the vectors four of a kind to work on, and leaves few branches to predict.
import {
  beginFitting,
  entries,
  FRONTIER_SHIFT,
  findCandidates,
  MOST_CANDIDATES,
  masks,
  moveFittingTo,
  PLACEMENT_MASK,
} from './fitting';
import { keepFillable, keepWithoutIsolatedCell, moveViewTo } from './islands';
import { allocate, allocateZeros, at, extend, put, trim } from './memory';
import { cellCount, firstAt, greatestReach } from './placements';
import { beginSpentPieces, cellBits } from './spent-pieces';
import {
  addWaiting,
  beginWaiting,
  blockOf,
  EDGE,
  ENTRY_BYTES,
  mostWaitingAt,
  recycle,
  tails,
} from './waiting';

const MOST_REACH: u32 = 63;
const MOST_BATCH_FRONTIERS: u32 = 256;
/** 2⁶⁴ divided by the golden ratio, which spreads similar windows over the table. */
const HASH_FACTOR: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

/** The edges out of some frontiers of one cell. In memory their candidates follow it, and then their targets. */
@unmanaged
export class Batch {
  before: Batch | null = null;
  firstFrontier: u32 = 0;
  firstPlacement: u32 = 0;
  edgeCount: u32 = 0;

  get candidates(): usize {
    return changetype<usize>(this) + offsetof<Batch>();
  }

  get targets(): usize {
    return this.candidates + (this.edgeCount << 2);
  }
}

export const EMPTY_BOARD: u32 = 1;
/** 0 if no path leads there. */
export let fullBoard: u32 = 0;
export let lastBatch: Batch | null = null;
/** One past the last frontier. They are numbered from 1. */
export let frontierEnd: u32 = 0;

let cell: u32 = 0;
/** The frontiers of that cell: the first, the first still to be expanded, their windows, and a hash table of them. */
let firstFrontier: u32 = 0;
let nextFrontier: u32 = 0;
let windows: usize = 0;
let table: usize = 0;
let capacity: u32 = 0;
const fillable = memory.data(MOST_BATCH_FRONTIERS << 2, 16);

export function frontierCount(): u32 {
  return frontierEnd - 1;
}

export function cellsExpanded(): u32 {
  return cell;
}

/** `isTracked` says by kind whether it can be spent. False if a piece reaches past the window. */
export function beginGraph(isTracked: usize): bool {
  const reach = greatestReach();
  if (reach > MOST_REACH) return false;
  beginSpentPieces(reach, isTracked);
  beginFitting();
  beginWaiting();
  lastBatch = null;
  cell = 0;
  capacity = 0;
  firstFrontier = nextFrontier = EMPTY_BOARD;
  frontierEnd = EMPTY_BOARD + 1;
  windows = allocateZeros(64);
  return true;
}

/** Does about so many edges' worth of work, and says whether the graph is complete. */
export function expandSome(edges: i32): bool {
  for (let left = edges; left > 0 && cell < cellCount; ) {
    if (nextFrontier === frontierEnd) {
      gather(++cell);
      continue;
    }
    if (nextFrontier === firstFrontier) {
      moveViewTo(cell);
      moveFittingTo(cell);
    }
    left -= expandBatch();
  }
  fullBoard = firstFrontier < frontierEnd ? firstFrontier : 0;
  return cell === cellCount;
}

/** Returns the number of frontiers and candidates that it looked at. */
function expandBatch(): u32 {
  const firstPlacement = firstAt(cell);
  const mostFrontiers = min(MOST_BATCH_FRONTIERS, MOST_CANDIDATES / (firstAt(cell + 1) - firstPlacement + 1));
  const frontiers = min(mostFrontiers, frontierEnd - nextFrontier);
  const batchWindows = windows + ((nextFrontier - firstFrontier) << 3);
  const candidateCount = findCandidates(
    batchWindows,
    fillable,
    keepFillable(batchWindows, frontiers, fillable),
  );

  const batch = changetype<Batch>(allocate(offsetof<Batch>() + ((candidateCount + 4) << 2)));
  const end = keepWithoutIsolatedCell(entries, candidateCount, batch.candidates);
  batch.before = lastBatch;
  batch.firstFrontier = nextFrontier;
  batch.firstPlacement = firstPlacement;
  batch.edgeCount = <u32>(end - batch.candidates) >> 2;
  trim(end);
  extend(batch.edgeCount << 2);

  sendAhead(batch, batchWindows);
  lastBatch = batch;
  nextFrontier += frontiers;
  return frontiers + candidateCount;
}

/** Leaves each edge waiting at the next empty cell, with the window from there. */
function sendAhead(batch: Batch, batchWindows: usize): void {
  const placementMasks = masks;
  const tailArray = tails;
  const cells = cellBits;
  const nextCell = cell + 1;
  const end = batch.targets;
  const toTarget = batch.edgeCount << 2;
  for (let edge = batch.candidates; edge < end; edge += 4) {
    const candidate = load<u32>(edge);
    const window = at<u64>(batchWindows, candidate >> FRONTIER_SHIFT);
    const covered = window | at<u64>(placementMasks, candidate & PLACEMENT_MASK);
    const filled = covered & cells;
    const skipped = ctz(~(filled >> 1));
    const next = ((filled >> 1) >> skipped) | (covered ^ filled);
    inline.always(addWaiting(tailArray, nextCell + <u32>skipped, next, edge + toTarget));
  }
}

/** Makes one frontier of the windows with the same cells that wait at a cell. A piece is spent if it is in all. */
function gather(waitingCell: u32): void {
  firstFrontier = nextFrontier = frontierEnd;
  const most = mostWaitingAt(waitingCell);
  if (most === 0) return;
  const slotBits = 33 - clz(most - 1);
  if (most > capacity) {
    capacity = 1 << (slotBits - 1);
    windows = allocate((capacity + 8) << 3);
    table = allocateZeros(4 << slotBits);
  }
  for (let tail = at<usize>(tails, waitingCell); tail !== 0; tail = recycle(blockOf(tail)))
    gatherBlock(blockOf(tail) + ENTRY_BYTES, tail, slotBits);
}

/** The frontier, or `other` if it is below `first`. */
function orElse(frontier: u32, first: u32, other: u32): u32 {
  return frontier ^ ((frontier ^ other) & (<i32>(frontier - first) >> 31));
}

function gatherBlock(start: usize, tail: usize, slotBits: u32): void {
  // Entries of earlier cells are below this, and count as free: the table is never cleared.
  const first = firstFrontier;
  const windowsByFrontier = windows - (first << 3);
  const slots = table;
  const lastSlot: u32 = (1 << slotBits) - 1;
  const cells = cellBits;
  let end = frontierEnd;
  for (let entry = start; entry < tail; entry += ENTRY_BYTES) {
    const window = load<u64>(entry);
    let slot = <u32>(((window & cells) * HASH_FACTOR) >> (64 - slotBits));
    // Whether a window is new is too hard to predict for a branch. So each goes in as a new frontier, which every free slot finds.
    put<u64>(windowsByFrontier, end, window);
    let frontier = inline.always(orElse(at<u32>(slots, slot), first, end));
    let known = at<u64>(windowsByFrontier, frontier);
    while (((known ^ window) & cells) !== 0) {
      slot = (slot + 1) & lastSlot;
      frontier = inline.always(orElse(at<u32>(slots, slot), first, end));
      known = at<u64>(windowsByFrontier, frontier);
    }
    put<u64>(windowsByFrontier, frontier, known & window);
    put<u32>(slots, slot, frontier);
    end += <u32>(frontier === end);
    store<u32>(load<usize>(entry, EDGE), frontier);
  }
  frontierEnd = end;
}
