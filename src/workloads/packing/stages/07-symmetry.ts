// Idea: a symmetric board has its solutions in families, so search one of each and restore the others.
// One piece, the pivot, keeps only the earliest of each family of its placements. The search can then also
// give up once it has passed the last of them without using the pivot.
// Cost: finding the symmetries. There is no gain without one, or without a piece that has a single copy.
// Limits: a piece reaches at most 32 cells ahead; 32 different pieces; pieces are connected.
import { lowestBit } from '../geometry/bits.js';
import type { Placement } from '../geometry/placements.js';
import { type Problem, plainProblem } from '../geometry/problem.js';
import { Strip } from '../geometry/strip.js';
import { comparePlacements, imageOf, type Symmetry, symmetriesOf } from '../geometry/symmetries.js';
import type { PlacedPiece, Puzzle, Solution } from '../rules/puzzle.js';
import { Candidates, KEY_BITS, KEY_MASK, viablePlacements } from '../solver/candidates.js';
import type { Counters } from '../solver/counters.js';
import { Stock } from '../solver/stock.js';

const NO_PIVOT = -1;

/** The single piece with the fewest placements: it is the hardest to fit, so its deadline cuts off the most. */
function choosePivot({ kinds }: Problem, placements: readonly Placement[]): number {
  const counts = kinds.map(({ least, most }) => (least === 1 && most === 1 ? 0 : Number.POSITIVE_INFINITY));
  for (const { kind } of placements) counts[kind]++;
  const fewest = Math.min(...counts);
  return Number.isFinite(fewest) ? counts.indexOf(fewest) : NO_PIVOT;
}

/** One symmetry for each place that the pivot can be taken to, or none if this place is not the earliest. */
function familyOf(placement: Placement, symmetries: readonly Symmetry[]): Symmetry[] {
  const images = symmetries.map((symmetry) => imageOf(placement, symmetry));
  if (images.some((image) => comparePlacements(image, placement) < 0)) return [];
  const isNew = (index: number) =>
    images.findIndex((image) => comparePlacements(image, images[index]) === 0) === index;
  return symmetries.filter((_, index) => isNew(index));
}

/** One depth-first search, with its tables and the solutions so far. */
class Search {
  readonly solutions: Solution[] = [];
  nodes = 1;
  private readonly strip: Strip;
  private readonly candidates: Candidates;
  private readonly problem: Problem;
  private readonly placements: Placement[];
  private readonly stock: Stock;
  private readonly path: Int32Array;
  private readonly symmetries: Symmetry[];
  /** By placement of the pivot. */
  private readonly families = new Map<number, Symmetry[]>();
  private readonly pivot: number;
  private readonly lastPivotPosition: number;
  /** By symmetry and placement, filled in as solutions need them. */
  private readonly images = new Map<Symmetry, Map<number, PlacedPiece>>();

  constructor(problem: Problem, strip: Strip) {
    const viable = viablePlacements(problem);
    const pivot = choosePivot(problem, viable);
    const symmetries = symmetriesOf(problem).filter(
      ({ kinds }) => kinds[pivot] === pivot || pivot === NO_PIVOT,
    );
    const placements = viable.filter((each) => each.kind !== pivot || familyOf(each, symmetries).length > 0);
    const pivotPositions = placements
      .filter(({ kind }) => kind === pivot)
      .map(({ cells }) => strip.positions[cells[0]]);
    this.strip = strip;
    this.candidates = new Candidates(problem, strip, placements);
    this.problem = problem;
    this.placements = placements;
    this.stock = new Stock(problem);
    this.path = new Int32Array(problem.board.length);
    this.symmetries = symmetries;
    placements.forEach((each, index) => {
      if (each.kind === pivot) this.families.set(index, familyOf(each, symmetries));
    });
    this.pivot = pivot;
    this.lastPivotPosition = pivot === NO_PIVOT ? strip.end : Math.max(...pivotPositions);
  }

  /** `usedUp` has a bit for each kind of which no copy is left. */
  search(position: number, window: number, usedUp: number, depth: number): void {
    const { strip, stock } = this;
    if (position > this.lastPivotPosition && stock.has(this.pivot)) return;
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
    const { path } = this;
    let family: Symmetry[] | undefined;
    for (let depth = 0; depth < length; depth++) family ??= this.families.get(path[depth]);
    for (const symmetry of family ?? [this.symmetries[0]]) {
      const solution: Solution = [];
      for (let depth = 0; depth < length; depth++) solution.push(this.placedImage(path[depth], symmetry));
      this.solutions.push(solution);
    }
  }

  private placedImage(index: number, symmetry: Symmetry): PlacedPiece {
    const known = this.images.get(symmetry) ?? new Map<number, PlacedPiece>();
    let placed = known.get(index);
    if (!placed) {
      const { kind, cells } = imageOf(this.placements[index], symmetry);
      placed = this.problem.placed(kind, cells);
      this.images.set(symmetry, known.set(index, placed));
    }
    return placed;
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
