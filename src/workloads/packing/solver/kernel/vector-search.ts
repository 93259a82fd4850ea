import type { PlacementTable } from '../../geometry/placements.js';
import type { Problem } from '../../geometry/problem.js';
import { type Method, type Path, sharedSteps } from '../method.js';
import { Kernel, MEGABYTE, whyNoKernel } from './kernel.js';

/** The bits of a vector. */
const MOST_ITEMS = 128;
/** The kernel's output holds all choices of one step. */
const MOST_PLACEMENTS = 2 ** 15;
/** More memory than the search's lists can take within those limits. */
const LIMIT_BYTES = 128 * MEGABYTE;
export const SEARCH_SLICE_STEPS = 10_000;

/** The kernel's search for the most constrained cell or piece. */
export class VectorSearch implements Method {
  readonly name = 'search';
  private readonly kernel: Kernel;
  private start: Path = [];

  static takes({ board, kinds }: Problem, table: PlacementTable): boolean {
    const items = board.length + kinds.filter(({ least }) => least > 0).length;
    return items <= MOST_ITEMS && table.length <= MOST_PLACEMENTS && !whyNoKernel();
  }

  constructor({ kinds }: Problem, table: PlacementTable) {
    this.kernel = Kernel.with(table, kinds.length, LIMIT_BYTES);
    this.kernel.exports.beginSearch(this.kernel.copyIn(Uint32Array.from(kinds, ({ least }) => least)));
  }

  get nodes(): number {
    return this.kernel.exports.searchSteps();
  }

  begin(start: Path): void {
    const shared = sharedSteps(this.start, start);
    this.start = start;
    this.kernel.exports.restartSearch(shared);
    for (const placement of start.slice(shared)) this.kernel.exports.searchTake(placement);
  }

  choices(): number[] {
    this.kernel.exports.searchChoices();
    return [...this.kernel.output()];
  }

  advance(found?: Path[]): boolean {
    const isOver = this.kernel.exports.searchSome(SEARCH_SLICE_STEPS, found !== undefined) === 1;
    if (found) this.kernel.outputAsPaths(this.start, found);
    return isOver;
  }

  count(): bigint {
    this.kernel.exports.searchCount();
    return this.kernel.outputAsCount();
  }

  release(): void {
    this.kernel.release();
  }
}
