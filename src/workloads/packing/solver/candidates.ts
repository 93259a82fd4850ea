import { WORD_BITS } from '../geometry/bits.js';
import { type Placement, placementsOf } from '../geometry/placements.js';
import { OFF_BOARD, type Problem } from '../geometry/problem.js';
import type { Strip } from '../geometry/strip.js';
import { Stock } from './stock.js';

/** How many bits of the window choose a list. More would shorten the lists, but cost more to build. */
export const KEY_BITS = 6;
export const KEY_MASK = (1 << KEY_BITS) - 1;

/**
 * Lists of placements, end to end. The list for a position and the low bits of its window
 * runs from `starts[key]` to `starts[key + 1]`, where key = position << KEY_BITS | bits.
 *
 * This is a class because V8 changes the shape of an object literal when it makes the second one. That discards the
 * search's optimized code, and some processes then stay in code that is about twice as slow.
 */
export class Candidates {
  readonly starts: Int32Array;
  readonly masks: Int32Array;
  /** One bit per kind. */
  readonly kindBits: Int32Array;
  /** Indexes into the placements that the lists were built from. */
  readonly placements: Int32Array;

  constructor(problem: Problem, strip: Strip, placements: readonly Placement[]) {
    problem.requireAtMost(WORD_BITS, 'kinds');
    const masks = placements.map(({ cells }) => strip.maskOf(cells));
    const atPosition = Array.from({ length: strip.end }, (): number[] => []);
    placements.forEach(({ cells }, index) => {
      atPosition[strip.positions[cells[0]]].push(index);
    });

    const starts = new Int32Array((strip.end << KEY_BITS) + 1);
    const listed: number[] = [];
    for (let key = 0; key < strip.end << KEY_BITS; key++) {
      for (const index of atPosition[key >> KEY_BITS])
        if ((masks[index] & key & KEY_MASK) === 0) listed.push(index);
      starts[key + 1] = listed.length;
    }
    this.starts = starts;
    this.masks = new Int32Array(listed.map((index) => masks[index]));
    this.kindBits = new Int32Array(listed.map((index) => 1 << placements[index].kind));
    this.placements = new Int32Array(listed);
  }
}

/** Leaves out placements that cut off an unfillable region even on the empty board. */
export function viablePlacements(problem: Problem): Placement[] {
  problem.requireConnectedPieces();
  const neighbours = problem.board.map((_, cell) =>
    problem.neighboursOf(cell).filter((other) => other !== OFF_BOARD),
  );
  const stock = new Stock(problem);
  const isSeen = new Uint8Array(problem.board.length);

  function islandSize(cell: number): number {
    isSeen[cell] = 1;
    let size = 1;
    for (const neighbour of neighbours[cell]) if (!isSeen[neighbour]) size += islandSize(neighbour);
    return size;
  }

  return placementsOf(problem).filter(({ cells }) => {
    isSeen.fill(0);
    for (const cell of cells) isSeen[cell] = 1;
    return neighbours.every((_, cell) => isSeen[cell] || stock.canFill(islandSize(cell)));
  });
}
