import { fileURLToPath } from 'node:url';
import { defineSuite } from '../../src/index.js';
import { block, builtInPuzzle } from '../../src/workloads/packing/notation/puzzles/built-in.js';
import { checkSolutions } from '../../src/workloads/packing/rules/checker.js';
import type { Puzzle, Solution } from '../../src/workloads/packing/rules/puzzle.js';
import { nativePeer } from '../native-peer.js';
import { dancingLinks, frontierGraph, spentPieces, threads, wasmSimd } from './shared-stages.js';

const polycube = nativePeer('STAGEBENCH_POLYCUBE');
const pentomino = nativePeer('STAGEBENCH_PENTOMINO');
const POLYCUBE_ADAPTER = new URL('./polycube-adapter.js', import.meta.url);
/** No tiling by all twelve is symmetric, so each distinct one stands for this many. */
const SYMMETRIES_OF_RECTANGLE = 4;

const SMALL_CASE = 'hexiamonds-6x6';
const FLAT_CASE = 'pentominoes-6x10';
const BOX_CASES = ['box-two-laid', 'box-3x4x5'];

function builtIn(name: string, count: number, maxBudget: number) {
  return { name, input: () => builtInPuzzle(name) as Puzzle, expected: { count }, maxBudget };
}

const BAR_ON_EDGE = { piece: 'I', cells: block(1, 1, 5) };
const CROSS_ON_END = {
  piece: 'X',
  cells: [
    [1, 0, 0],
    [0, 1, 0],
    [1, 1, 0],
    [2, 1, 0],
    [1, 2, 0],
  ],
};

/** The whole box would take several seconds per call. */
function boxWith(...placed: NonNullable<Puzzle['placed']>): Puzzle {
  return {
    ...(builtInPuzzle('pentominoes-3x4x5') as Puzzle),
    placed,
  };
}

export default defineSuite<Puzzle, Solution[]>({
  name: 'polyforms',
  description: 'List every solution of classic puzzles on squares, triangles and cubes.',
  // So many valid, different tilings can only be all of them.
  digest(solutions, puzzle) {
    checkSolutions(puzzle, solutions);
    return { count: solutions.length };
  },
  cases: [
    // The published numbers of distinct solutions, times the symmetries of the board.
    builtIn(FLAT_CASE, 2339 * SYMMETRIES_OF_RECTANGLE, 11),
    builtIn(SMALL_CASE, 156 * 4, 7),
    // These are the tilings of the next case that have the cross there.
    {
      name: 'box-two-laid',
      input: () => boxWith(BAR_ON_EDGE, CROSS_ON_END),
      expected: { count: 576 },
      maxBudget: 11,
    },
    // polycube counts the same.
    {
      name: 'box-3x4x5',
      input: () => boxWith(BAR_ON_EDGE),
      expected: { count: 5430 },
      slow: 'a call takes seconds',
    },
  ],
  stages: [
    {
      ...frontierGraph,
      skip: (_, { grid }) => grid !== 'hex' && grid !== 'square' && 'it takes only hex and square grids',
    },
    { ...wasmSimd, slow: (caseName) => caseName !== FLAT_CASE && 'the flat case measures it' },
    spentPieces,
    {
      ...threads,
      slow: (caseName) => !BOX_CASES.includes(caseName) && 'there is too little work to share',
    },
    {
      ...dancingLinks,
      slow: (caseName) => caseName !== SMALL_CASE && 'a call takes over 3 s',
    },
    {
      ...polycube,
      name: 'polycube',
      idea: "Matt Busche's solver, in C++. It only counts the distinct solutions.",
      command: () => [process.execPath, fileURLToPath(POLYCUBE_ADAPTER), ...polycube.command()],
      // No turn maps the box with its bar onto itself.
      digest: (distinct, { placed }) => ({
        count: Number(distinct) * (placed ? 1 : SYMMETRIES_OF_RECTANGLE),
      }),
      skip: (caseName) => (caseName === SMALL_CASE ? 'it takes only squares and cubes' : polycube.skip()),
    },
    {
      ...pentomino,
      name: 'sugyan-pentomino',
      idea: "sugyan's solver, in Rust, on bitboards. It lists the distinct solutions.",
      digest: (distinct) => ({ count: Number(distinct) * SYMMETRIES_OF_RECTANGLE }),
      skip: (caseName) => (caseName === FLAT_CASE ? pentomino.skip() : 'it takes only flat pentominoes'),
    },
  ],
});
