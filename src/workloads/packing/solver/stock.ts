import type { Kind, Problem } from '../geometry/problem.js';

/** The pieces that are not on the board. */
export class Stock {
  private readonly kinds: readonly Kind[];
  private readonly boardArea: number;
  private readonly left: number[];
  /** The size that all pieces have, or 0. */
  private readonly commonSize: number;
  private readonly fillableAreas = new Map<string, boolean[]>();

  constructor({ kinds, board }: Problem) {
    this.kinds = kinds;
    this.boardArea = board.length;
    this.left = Array.from(kinds, (kind) => kind.most);
    const sizes = new Set(kinds.map((kind) => kind.cells.length));
    this.commonSize = sizes.size === 1 ? kinds[0].cells.length : 0;
  }

  has(kind: number): boolean {
    return this.left[kind] > 0;
  }

  used(kind: number): number {
    return this.kinds[kind].most - this.left[kind];
  }

  take(kind: number): void {
    this.left[kind]--;
  }

  putBack(kind: number): void {
    this.left[kind]++;
  }

  /** False while a piece that must be used is still here. */
  isSpent(): boolean {
    return this.kinds.every(({ least }, kind) => this.used(kind) >= least);
  }

  /** Whether the sizes of some of the pieces add up to this area. */
  canFill(area: number): boolean {
    if (this.commonSize > 0) return area % this.commonSize === 0;
    const key = this.left.join();
    const areas = this.fillableAreas.get(key) ?? this.sumsOfSizes();
    this.fillableAreas.set(key, areas);
    return areas[area];
  }

  private sumsOfSizes(): boolean[] {
    const isSum = Array.from({ length: this.boardArea + 1 }, (_, area) => area === 0);
    this.kinds.forEach(({ cells: { length: size } }, kind) => {
      for (let copy = 0; copy < this.left[kind]; copy++) {
        for (let area = this.boardArea; area >= size; area--) isSum[area] ||= isSum[area - size];
      }
    });
    return isSum;
  }
}
