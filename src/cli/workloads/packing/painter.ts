import { printable } from '../../../report/format.js';
import { SolutionText } from '../../../workloads/packing/notation/solution-text.js';
import { GRIDS, shifted } from '../../../workloads/packing/rules/grid.js';
import type { Puzzle, Solution } from '../../../workloads/packing/rules/puzzle.js';

/** Light colours from a terminal's cube of 6×6×6, as levels of red, green and blue. Black is readable on each. */
// biome-ignore format: a few colours per line
const PALETTE = [
  [5, 1, 1], [1, 3, 5], [5, 4, 0], [1, 4, 1], [4, 2, 5], [5, 2, 0], [0, 4, 4], [5, 3, 4],
  [3, 3, 0], [3, 3, 3], [3, 5, 5], [4, 2, 1], [4, 5, 2], [2, 2, 5], [5, 1, 4], [5, 5, 3],
];
const LEVELS = ['00', '5f', '87', 'af', 'd7', 'ff'];

export function inTerminalColour(text: string, colour: number): string {
  const [red, green, blue] = PALETTE[colour];
  return `\x1b[38;5;16;48;5;${16 + 36 * red + 6 * green + blue}m${text}\x1b[0m`;
}

export function cssColour(colour: number): string {
  return `#${PALETTE[colour].map((level) => LEVELS[level]).join('')}`;
}

/** Gives each piece of a solution a label and a colour that tell it from its neighbours. */
export class Painter {
  readonly notation: SolutionText;
  /** For each cell, the indexes of the adjacent cells. */
  private readonly neighbours: number[][];
  private readonly kinds: Map<string, { label: string; colour: number }>;

  constructor(puzzle: Puzzle) {
    const notation = new SolutionText(puzzle);
    this.notation = notation;
    this.neighbours = notation.cells.map((cell) =>
      GRIDS[puzzle.grid].sides
        .map((side) => notation.indexOf(shifted(cell, side)))
        .filter((near) => near >= 0),
    );
    this.kinds = new Map(
      puzzle.pieces.map(({ name }, kind) => [
        name,
        { label: printable(name), colour: kind % PALETTE.length },
      ]),
    );
  }

  /** Copies are numbered, or else many solutions would look alike. */
  labels(solution: Solution): string[] {
    const totals = new Map<string, number>();
    const numbers = solution.map(({ piece }) => totals.set(piece, (totals.get(piece) ?? 0) + 1).get(piece));
    return solution.map(({ piece }, index) => {
      const label = this.kinds.get(piece)?.label ?? '';
      return totals.get(piece) === 1 ? label : `${label}${/\d$/.test(label) ? '.' : ''}${numbers[index]}`;
    });
  }

  /** The first copy of a piece gets the piece's colour. Each further copy gets a colour that no neighbour has. */
  colours(solution: Solution, owners: readonly number[]): number[] {
    const colours: number[] = new Array(solution.length);
    const copies: number[] = [];
    const taken = new Set<number>();
    solution.forEach(({ piece }, index) => {
      const colour = this.kinds.get(piece)?.colour ?? 0;
      if (taken.has(colour)) copies.push(index);
      else colours[index] = colour;
      taken.add(colour);
    });
    for (const index of copies) {
      const around = solution[index].cells.flatMap((cell) => this.neighbours[this.notation.indexOf(cell)]);
      const used = new Set(around.map((cell) => colours[owners[cell]]));
      const choices = PALETTE.map((_, step) => (index + step) % PALETTE.length);
      colours[index] = choices.find((colour) => !used.has(colour)) ?? choices[0];
    }
    return colours;
  }
}
