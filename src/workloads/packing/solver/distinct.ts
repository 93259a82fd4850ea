import { type Placement, placementsOf } from '../geometry/placements.js';
import type { Problem } from '../geometry/problem.js';
import { comparePlacements, imageOf, type Symmetry } from '../geometry/symmetries.js';
import type { Sliced } from './method.js';
import type { PreparedPuzzle } from './prepared-puzzle.js';

const MOST_STORED_COUNTS = 2_000_000;
const SLICE_STATES = 1000;

/** A placement together with all its images under one symmetry. */
interface Orbit {
  firstCell: number;
  cells: bigint;
  kinds: number[];
}

/** None unless the images can lie on one board, and this placement is the first of them. */
function orbitOf(placement: Placement, symmetry: Symmetry, problem: Problem): Orbit[] {
  const { kind } = placement;
  // A single piece has to be its own image, which few placements are.
  const mustStay = symmetry.kinds[kind] === kind && problem.kinds[kind].most === 1;
  if (mustStay && !placement.cells.includes(symmetry.cells[placement.cells[0]])) return [];
  const members = [placement];
  for (let image = imageOf(placement, symmetry); ; image = imageOf(image, symmetry)) {
    const order = comparePlacements(image, placement);
    if (order < 0) return [];
    if (order === 0) break;
    members.push(image);
  }
  const cells = members.flatMap((member) => member.cells);
  const kinds = members.map((member) => member.kind);
  const lacksCopies = kinds.some(
    (each) => kinds.filter((other) => other === each).length > problem.kinds[each].most,
  );
  if (lacksCopies || new Set(cells).size < cells.length) return [];
  return [
    {
      firstCell: Math.min(...cells),
      cells: cells.reduce((mask, cell) => mask | (1n << BigInt(cell)), 0n),
      kinds,
    },
  ];
}

/** Fills the first empty cell, and counts each state once, since there may be far too many tilings to list. */
function* countTilings({ board, kinds }: Problem, orbits: readonly Orbit[]): Sliced<bigint> {
  if (kinds.some(({ least }, kind) => least > 0 && !orbits.some((orbit) => orbit.kinds.includes(kind))))
    return 0n;
  const atCell = board.map((): Orbit[] => []);
  for (const orbit of orbits) atCell[orbit.firstCell].push(orbit);
  const used = kinds.map(() => 0);
  const stored = new Map<string, bigint>();
  let states = 0;

  function* countFrom(from: number, covered: bigint): Sliced<bigint> {
    if (++states % SLICE_STATES === 0) yield;
    let cell = from;
    while ((covered >> BigInt(cell)) & 1n) cell++;
    if (cell === board.length) return kinds.every(({ least }, kind) => used[kind] >= least) ? 1n : 0n;
    const state = `${covered.toString(32)} ${used.filter((_, kind) => kinds[kind].least > 0)}`;
    let count = stored.get(state);
    if (count !== undefined) return count;

    count = 0n;
    for (const orbit of atCell[cell]) {
      if (orbit.cells & covered) continue;
      for (const kind of orbit.kinds) used[kind]++;
      if (orbit.kinds.every((kind) => used[kind] <= kinds[kind].most))
        count += yield* countFrom(cell, covered | orbit.cells);
      for (const kind of orbit.kinds) used[kind]--;
    }
    if (stored.size < MOST_STORED_COUNTS) stored.set(state, count);
    return count;
  }
  return yield* countFrom(0, 0n);
}

/** The conjugacy classes of the symmetries. All of one class leave equally many solutions unchanged. */
function classesOf(group: readonly Symmetry[], symmetries: readonly Symmetry[]): Symmetry[][] {
  const areConjugate = (a: Symmetry, b: Symmetry) =>
    group.some((view) =>
      (['cells', 'kinds'] as const).every((part) =>
        a[part].every((image, item) => view[part][image] === b[part][view[part][item]]),
      ),
    );
  const classes: Symmetry[][] = [];
  for (const symmetry of symmetries) {
    const known = classes.find(([first]) => areConjugate(first, symmetry));
    if (known) known.push(symmetry);
    else classes.push([symmetry]);
  }
  return classes;
}

/**
 * By Burnside's lemma, the number of families is the mean number of solutions that a symmetry leaves as they are.
 * Such a solution is made of whole orbits, so it is found by a far smaller search.
 */
export function* countDistinct({ problem, group, restoring }: PreparedPuzzle, total: bigint): Sliced<bigint> {
  // The restoring symmetries move the pivot, so they leave no solution unchanged.
  const classes =
    total === 0n
      ? []
      : classesOf(
          group,
          group.filter((each) => !restoring.includes(each)),
        );
  const placements = classes.length === 0 ? [] : placementsOf(problem);
  let unchanged = total;
  for (const symmetries of classes) {
    const orbits: Orbit[] = [];
    for (let index = 0; index < placements.length; index++) {
      orbits.push(...orbitOf(placements[index], symmetries[0], problem));
      if (index % SLICE_STATES === 0) yield;
    }
    unchanged += BigInt(symmetries.length) * (yield* countTilings(problem, orbits));
  }
  return unchanged / BigInt(group.length);
}
