import type { PlacementTable } from '../../geometry/placements.js';
import type { Kind, Problem } from '../../geometry/problem.js';

/** For each item, the placements that take it: those of item i run from starts[i] up to starts[i + 1]. */
function listByItem(table: PlacementTable, cellCount: number, itemCount: number) {
  const { length, kinds, bounds, cells } = table;
  function forEachItem(visit: (item: number, placement: number) => void): void {
    for (let placement = 0; placement < length; placement++) {
      visit(cellCount + kinds[placement], placement);
      for (let entry = bounds[placement]; entry < bounds[placement + 1]; entry++)
        visit(cells[entry], placement);
    }
  }
  const counts = new Int32Array(itemCount);
  forEachItem((item) => counts[item]++);
  const starts = new Int32Array(itemCount + 1);
  for (let item = 0; item < itemCount; item++) starts[item + 1] = starts[item] + counts[item];
  const placements = new Int32Array(starts[itemCount]);
  const ends = starts.slice();
  forEachItem((item, placement) => {
    placements[ends[item]++] = placement;
  });
  return { counts, starts, placements };
}

/** A board of any size, with the number of open placements for each item: each cell, then each kind. */
export class CoverState {
  /** A count of work, which grows with the time that the search has taken. */
  work = 0;
  private readonly table: PlacementTable;
  private readonly kinds: readonly Kind[];
  private readonly starts: Int32Array;
  private readonly placements: Int32Array;
  private readonly openCounts: Int32Array;
  /** By placement: the number of reasons why it cannot be taken now. */
  private readonly blocks: Int32Array;
  private readonly isCovered: Uint8Array;
  private readonly used: Int32Array;
  /** Empty cells beyond those that the pieces which must still be used will take. */
  private spareArea: number;

  constructor({ board, kinds }: Problem, table: PlacementTable) {
    const { counts, starts, placements } = listByItem(table, board.length, board.length + kinds.length);
    this.table = table;
    this.kinds = kinds;
    this.starts = starts;
    this.placements = placements;
    this.openCounts = counts;
    this.blocks = new Int32Array(table.length);
    this.isCovered = new Uint8Array(board.length);
    this.used = new Int32Array(kinds.length);
    this.spareArea = kinds.reduce((area, { cells, least }) => area - least * cells.length, board.length);
  }

  /** How many more of a piece must be used. */
  stillNeeded(kind: number): number {
    return Math.max(0, this.kinds[kind].least - this.used[kind]);
  }

  /** The open placements of the empty cell or last copy that has the fewest, or undefined once all is solved. */
  fewestChoices(): number[] | undefined {
    const { openCounts, isCovered } = this;
    if (this.spareArea < 0) return [];
    this.work += isCovered.length;
    let best = -1;
    for (let cell = 0; cell < isCovered.length; cell++)
      if (!isCovered[cell] && (best < 0 || openCounts[cell] < openCounts[best])) best = cell;
    if (best < 0) return undefined;

    for (let kind = 0; kind < this.kinds.length; kind++) {
      const [item, needed] = [isCovered.length + kind, this.stillNeeded(kind)];
      if (openCounts[item] < needed) return [];
      if (needed === 1 && openCounts[item] < openCounts[best]) best = item;
    }
    const choices: number[] = [];
    for (let entry = this.starts[best]; entry < this.starts[best + 1]; entry++)
      if (this.blocks[this.placements[entry]] === 0) choices.push(this.placements[entry]);
    return choices;
  }

  /** Takes a placement with a change of 1, and takes it back with -1. */
  apply(placement: number, change: 1 | -1): void {
    const { bounds, cells, kinds } = this.table;
    for (let entry = bounds[placement]; entry < bounds[placement + 1]; entry++) {
      this.isCovered[cells[entry]] += change;
      this.block(cells[entry], change);
    }
    const kind = kinds[placement];
    const { least, most, cells: shape } = this.kinds[kind];
    const copy = change > 0 ? ++this.used[kind] : this.used[kind]--;
    if (copy > least) this.spareArea -= change * shape.length;
    if (copy === most) this.block(this.isCovered.length + kind, change);
  }

  private block(item: number, change: 1 | -1): void {
    const { blocks, openCounts, placements } = this;
    const { bounds, cells, kinds } = this.table;
    const firstKind = this.isCovered.length;
    const countAtFlip = change > 0 ? 1 : 0;
    const end = this.starts[item + 1];
    let work = end - this.starts[item];
    for (let entry = this.starts[item]; entry < end; entry++) {
      const placement = placements[entry];
      blocks[placement] += change;
      if (blocks[placement] !== countAtFlip) continue;
      openCounts[firstKind + kinds[placement]] -= change;
      for (let cell = bounds[placement]; cell < bounds[placement + 1]; cell++)
        openCounts[cells[cell]] -= change;
      work += bounds[placement + 1] - bounds[placement];
    }
    this.work += work;
  }
}
