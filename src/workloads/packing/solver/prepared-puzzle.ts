import { whyAreasDiffer } from '../geometry/areas.js';
import { findDisproof } from '../geometry/no-solution.js';
import { choosePivot } from '../geometry/pivot.js';
import { PlacementTable } from '../geometry/placements.js';
import { Problem } from '../geometry/problem.js';
import { type Symmetry, symmetriesOf } from '../geometry/symmetries.js';
import type { Cell, PlacedPiece, Puzzle, Solution } from '../rules/puzzle.js';
import { LIMITS } from '../rules/validate.js';
import type { Path } from './method.js';

/** On a smaller board, a search ends about as soon as a proof is found. */
const LARGE_BOARD_CELLS = 64;

/** A puzzle with the placements that a method is to search, and the way from its paths back to solutions. */
export class PreparedPuzzle {
  readonly problem: Problem;
  readonly table: PlacementTable;
  /** All symmetries of the puzzle. */
  readonly group: readonly Symmetry[];
  /** The symmetries that the pivot took out of the search: a path stands for one solution under each. */
  readonly restoring: readonly Symmetry[];
  /** By restoring symmetry and placement. They are made as solutions need them, and shared. */
  private readonly images: (PlacedPiece | undefined)[][] = [];

  constructor(puzzle: Puzzle) {
    this.problem = new Problem(puzzle);
    this.group = symmetriesOf(this.problem);
    this.table = new PlacementTable(this.problem);
    const { excluded, symmetries } = choosePivot(this.problem, this.table, this.group);
    const isLarge = this.problem.board.length > LARGE_BOARD_CELLS;
    const disproof = isLarge ? findDisproof(this.problem, this.table) : whyAreasDiffer(this.problem);
    // Without placements, every method ends at its first step.
    this.table.remove(disproof ? [...Array(this.table.length).keys()] : excluded);
    this.restoring = symmetries;
  }

  /** Whether each path is one whole family of symmetric solutions. */
  get arePathsDistinct(): boolean {
    return this.restoring.length === this.group.length;
  }

  /** All that the paths stand for, or with `onlyFirst` one each. */
  solutionsOf(paths: readonly Path[], onlyFirst = false): Solution[] {
    const symmetries = onlyFirst ? 1 : this.restoring.length;
    while (this.images.length < symmetries) this.images.push(new Array(this.table.length));
    const solutions: Solution[] = [];
    for (const path of paths)
      for (let symmetry = 0; symmetry < symmetries; symmetry++) solutions.push(this.imageOf(path, symmetry));
    return solutions;
  }

  /** True for exactly one of the paths whose solutions form a family: the one that stands for the least of them. */
  isCanonical(path: Path): boolean {
    const leastUnder = (symmetries: readonly Symmetry[]) =>
      symmetries
        .map((symmetry) => this.labelsOf(path, symmetry))
        .reduce((a, b) => (compare(a, b) <= 0 ? a : b));
    return compare(leastUnder(this.restoring), leastUnder(this.group)) === 0;
  }

  private imageOf(path: Path, symmetry: number): Solution {
    const { placed } = this.problem.puzzle;
    const images = this.images[symmetry];
    const solution: Solution = new Array(placed.length + path.length);
    for (let step = 0; step < placed.length; step++) solution[step] = placed[step];
    for (let step = 0; step < path.length; step++) {
      let image = images[path[step]];
      if (image === undefined) {
        image = this.placedImage(path[step], this.restoring[symmetry]);
        images[path[step]] = image;
      }
      solution[placed.length + step] = image;
    }
    return solution;
  }

  private placedImage(placement: number, symmetry: Symmetry): PlacedPiece {
    const { bounds, cells, kinds } = this.table;
    const first = bounds[placement];
    const covered: Cell[] = new Array(bounds[placement + 1] - first);
    for (let step = 0; step < covered.length; step++)
      covered[step] = this.problem.board[symmetry.cells[cells[first + step]]];
    return { piece: this.problem.kinds[symmetry.kinds[kinds[placement]]].name, cells: covered };
  }

  /** By cell of the image: the kind of its piece, and that piece's first cell. */
  private labelsOf(path: Path, symmetry: Symmetry): number[] {
    const { bounds, cells, kinds } = this.table;
    const labels: number[] = new Array(symmetry.cells.length);
    for (const placement of path) {
      const [start, end] = [bounds[placement], bounds[placement + 1]];
      let first = labels.length;
      for (let entry = start; entry < end; entry++) first = Math.min(first, symmetry.cells[cells[entry]]);
      const label = first * LIMITS.pieces + symmetry.kinds[kinds[placement]];
      for (let entry = start; entry < end; entry++) labels[symmetry.cells[cells[entry]]] = label;
    }
    return labels;
  }
}

function compare(a: readonly number[], b: readonly number[]): number {
  const place = a.findIndex((value, index) => value !== b[index]);
  return place < 0 ? 0 : a[place] - b[place];
}

/**
 * V8 drops the hidden classes that no living object has at a full collection, and with them all the code that
 * it has optimized for them. Between two calls that would be every class here. This one-cell puzzle keeps them.
 */
export const hiddenClassKeeper = new PreparedPuzzle({
  grid: 'square',
  board: [[0, 0]],
  pieces: [{ name: 'dot', cells: [[0, 0]] }],
});
