// Idea: a set of cells is bits in two 32-bit words, which JavaScript keeps in registers.
// One AND tests a placement, one OR makes it, and nothing has to be taken back.
//
//   high: cells 63 … 32     low: cells 31 … 0
//
// Limits: 64 cells; pieces are connected.
import { lowestBit, WORD_BITS } from '../geometry/bits.js';
import { placementsOf } from '../geometry/placements.js';
import { OFF_BOARD, type Problem, plainProblem } from '../geometry/problem.js';
import type { PlacedPiece, Puzzle, Solution } from '../rules/puzzle.js';
import type { Counters } from '../solver/counters.js';
import { Stock } from '../solver/stock.js';

/** A set of up to 64 cells, as two 32-bit words. */
interface Mask {
  low: number;
  high: number;
}

function maskOf(cells: Iterable<number>): Mask {
  const mask = { low: 0, high: 0 };
  for (const cell of cells) {
    if (cell >= WORD_BITS) mask.high |= 1 << (cell - WORD_BITS);
    else if (cell !== OFF_BOARD) mask.low |= 1 << cell;
  }
  return mask;
}

function firstCell(low: number, high: number): number {
  return low !== 0 ? lowestBit(low) : WORD_BITS + lowestBit(high);
}

/** By first cell and by kind, the cells that each permutation covers. */
function buildTables(problem: Problem): (Mask & { placed: PlacedPiece })[][][] {
  // Once optimized, `map` makes another kind of array, and V8 would then discard the search's code.
  const permutations = Array.from(problem.board, () =>
    Array.from(problem.kinds, (): (Mask & { placed: PlacedPiece })[] => []),
  );
  for (const { kind, cells } of placementsOf(problem)) {
    const { low, high } = maskOf(cells);
    permutations[cells[0]][kind].push({ low, high, placed: problem.placed(kind, cells) });
  }
  return permutations;
}

function hasUnfillableIsland(emptyLow: number, emptyHigh: number, neighbours: Mask[], stock: Stock): boolean {
  let [unseenLow, unseenHigh] = [emptyLow, emptyHigh];
  while ((unseenLow | unseenHigh) !== 0) {
    // The shore holds the cells of this island whose neighbours have yet to be added.
    let shoreLow = unseenLow & -unseenLow;
    let shoreHigh = unseenLow === 0 ? unseenHigh & -unseenHigh : 0;
    let size = 0;
    while ((shoreLow | shoreHigh) !== 0) {
      unseenLow &= ~shoreLow;
      unseenHigh &= ~shoreHigh;
      const { low, high } = neighbours[firstCell(shoreLow, shoreHigh)];
      if (shoreLow !== 0) shoreLow &= shoreLow - 1;
      else shoreHigh &= shoreHigh - 1;
      shoreLow |= low & unseenLow;
      shoreHigh |= high & unseenHigh;
      size++;
    }
    if (!stock.canFill(size)) return true;
  }
  return false;
}

export function solve(puzzle: Puzzle, counters: Counters = {}): Solution[] {
  const problem = plainProblem(puzzle);
  problem.requireAtMost(2 * WORD_BITS, 'board');
  problem.requireConnectedPieces();
  const permutations = buildTables(problem);
  const neighbours = Array.from(problem.board, (_, cell) => maskOf(problem.neighboursOf(cell)));
  const stock = new Stock(problem);
  const path: PlacedPiece[] = [];
  const solutions: Solution[] = [];
  let nodes = 1;

  function search(emptyLow: number, emptyHigh: number): void {
    if ((emptyLow | emptyHigh) === 0) {
      if (stock.isSpent()) solutions.push([...path]);
      return;
    }
    const byKind = permutations[firstCell(emptyLow, emptyHigh)];
    for (let kind = 0; kind < byKind.length; kind++) {
      if (!stock.has(kind)) continue;
      stock.take(kind);
      for (const { low, high, placed } of byKind[kind]) {
        if (((low & ~emptyLow) | (high & ~emptyHigh)) !== 0) continue;
        nodes++;
        if (hasUnfillableIsland(emptyLow ^ low, emptyHigh ^ high, neighbours, stock)) continue;
        path.push(placed);
        search(emptyLow ^ low, emptyHigh ^ high);
        path.pop();
      }
      stock.putBack(kind);
    }
  }

  const { low, high } = maskOf(problem.board.keys());
  search(low, high);
  counters.nodes = nodes;
  return solutions;
}
