// Idea: move decisions out of the search and into tables. The board is one word, a window that slides with
// the first empty cell, and that cell with the next few chooses a short list of placements that may fit.
// Islands are looked for once, as the lists are built; the search only looks for single cut-off cells.
// Cost: larger tables, and more nodes than a full flood fill would leave.
// Limits: a piece reaches at most 32 cells ahead; 32 different pieces; pieces are connected.
import { lowestBit } from '../geometry/bits.js';
import { type Problem, plainProblem } from '../geometry/problem.js';
import { Strip } from '../geometry/strip.js';
import type { PlacedPiece, Puzzle, Solution } from '../rules/puzzle.js';
import { Candidates, KEY_BITS, KEY_MASK, viablePlacements } from '../solver/candidates.js';
import type { Counters } from '../solver/counters.js';
import { Stock } from '../solver/stock.js';

/** One depth-first search, with its tables and the solutions so far. */
class Search {
  readonly solutions: Solution[] = [];
  nodes = 1;
  private readonly strip: Strip;
  private readonly candidates: Candidates;
  private readonly placed: PlacedPiece[];
  private readonly stock: Stock;
  private readonly path: Int32Array;

  constructor(problem: Problem, strip: Strip) {
    const placements = viablePlacements(problem);
    this.strip = strip;
    this.candidates = new Candidates(problem, strip, placements);
    this.placed = placements.map(({ kind, cells }) => problem.placed(kind, cells));
    this.stock = new Stock(problem);
    this.path = new Int32Array(problem.board.length);
  }

  /** `usedUp` has a bit for each kind of which no copy is left. */
  search(position: number, window: number, usedUp: number, depth: number): void {
    const { strip, stock } = this;
    const { starts, masks, kindBits, placements } = this.candidates;
    const key = (position << KEY_BITS) | (window & KEY_MASK);
    for (let candidate = starts[key], end = starts[key + 1]; candidate < end; candidate++) {
      if (((masks[candidate] & window) | (kindBits[candidate] & usedUp)) !== 0) continue;
      this.nodes++;
      const filled = window | masks[candidate];
      if (strip.isolatedCells(filled) !== 0) continue;

      const kind = lowestBit(kindBits[candidate]);
      const next = strip.nextPosition(position, filled);
      this.path[depth] = placements[candidate];
      stock.take(kind);
      if (next === strip.end) this.record(depth + 1);
      else {
        const nowUsedUp = stock.has(kind) ? usedUp : usedUp | kindBits[candidate];
        this.search(next, strip.nextWindow(position, filled, next), nowUsedUp, depth + 1);
      }
      stock.putBack(kind);
    }
  }

  private record(length: number): void {
    if (!this.stock.isSpent()) return;
    const solution: Solution = [];
    for (let depth = 0; depth < length; depth++) solution.push(this.placed[this.path[depth]]);
    this.solutions.push(solution);
  }
}

export function solve(puzzle: Puzzle, counters: Counters = {}): Solution[] {
  const problem = plainProblem(puzzle);
  const strip = new Strip(problem);
  const search = new Search(problem, strip);
  search.search(0, strip.holes[0], 0, 0);
  counters.nodes = search.nodes;
  return search.solutions;
}
