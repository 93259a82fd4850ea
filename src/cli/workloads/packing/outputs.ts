import { printable } from '../../../report/format.js';
import { SolutionText } from '../../../workloads/packing/notation/solution-text.js';
import type { Puzzle, Solution } from '../../../workloads/packing/rules/puzzle.js';
import { inTerminalColour, Painter } from './painter.js';
import { drawSvg } from './svg.js';

/** Why a search ended. `unread` means that the reader of standard output has gone, as `head` does. */
export type Ending = 'complete' | 'limit' | 'interrupted' | 'unread';

/** The number of solutions that a search found, and why it ended. */
export interface Outcome {
  count: bigint;
  ending: Ending;
  /** Why there is no solution, where a short proof is known. */
  reason?: string;
}

/** One format of the `pack` command. Each method returns the text to print next. */
export interface Output {
  add(solution: Solution): string;
  end(outcome: Outcome): string;
}

/** The puzzle whose solutions an `Output` writes, and what was asked about it. */
interface OutputSettings {
  puzzle: Puzzle;
  isDistinct: boolean;
  /** Whether only the number of solutions is wanted. */
  isCount: boolean;
}

function summary({ count, ending }: Outcome, isDistinct: boolean): string {
  const note =
    ending === 'limit'
      ? ', stopping at the limit'
      : ending === 'interrupted'
        ? ' before the interruption'
        : '';
  return `${count} ${isDistinct ? 'distinct ' : ''}solution${count === 1n ? '' : 's'} found${note}`;
}

function text({ puzzle, isDistinct, isCount }: OutputSettings): Output {
  // An interrupted count prints nothing, since a bare partial count would pass for the answer.
  if (isCount)
    return { add: () => '', end: ({ count, ending }) => (ending === 'interrupted' ? '' : `${count}\n`) };
  const painter = new Painter(puzzle);
  const hasColours = process.stdout.isTTY
    ? process.stdout.hasColors()
    : /^[1-3]$|^true$/.test(process.env.FORCE_COLOR ?? '');
  return {
    add(solution) {
      const owners = painter.notation.owners(solution);
      const labels = painter.labels(solution);
      const colours = hasColours ? painter.colours(solution, owners) : undefined;
      const paint =
        colours && ((label: string, cell: number) => inTerminalColour(label, colours[owners[cell]]));
      const byCell = owners.map((owner) => labels[owner]);
      return `${painter.notation.draw(byCell, paint)}\n`;
    },
    end: (outcome) => `${summary(outcome, isDistinct)}\n`,
  };
}

/** One JSON object, written a solution at a time. The count is a string, since it may exceed 2⁵³. */
function json({ puzzle: { name, grid }, isDistinct, isCount }: OutputSettings): Output {
  const fields = (object: object) => JSON.stringify(object).slice(1, -1);
  const head = `{${fields({ name, grid, distinct: isDistinct })},${isCount ? '' : '"solutions":['}`;
  let isFirst = true;
  return {
    add(solution) {
      if (isCount) return '';
      const before = isFirst ? head : ',';
      isFirst = false;
      return `${before}\n${JSON.stringify(solution)}`;
    },
    end: ({ count, ending, reason }) =>
      `${isFirst ? head : '\n'}${isCount ? '' : '],'}${fields({ count: String(count), complete: ending === 'complete', reason })}}\n`,
  };
}

function svg({ puzzle, isDistinct }: OutputSettings): Output {
  const solutions: Solution[] = [];
  return {
    add(solution) {
      solutions.push(solution);
      return '';
    },
    end: (outcome) =>
      drawSvg(puzzle, solutions, `${puzzle.name ? `${puzzle.name}: ` : ''}${summary(outcome, isDistinct)}`),
  };
}

function isBefore(one: readonly string[], other: readonly string[]): boolean {
  const cell = one.findIndex((label, index) => label !== other[index]);
  return cell >= 0 && one[cell] < other[cell];
}

/** As the Benchmarks Game's meteor-contest prints it: the count, then the least and the greatest solution. */
function contest({ puzzle }: OutputSettings): Output {
  const notation = new SolutionText(puzzle);
  let least: string[] | undefined;
  let greatest = least;
  return {
    add(solution) {
      const labels = notation.labels(solution);
      if (!least || isBefore(labels, least)) least = labels;
      if (!greatest || isBefore(greatest, labels)) greatest = labels;
      return '';
    },
    end({ count, ending }) {
      const boards = [least, greatest].map((each) => (each ? `${notation.draw(each.map(printable))}\n` : ''));
      return ending === 'interrupted' ? '' : `${count} solutions found\n\n${boards.join('')}`;
    },
  };
}

export const OUTPUTS = { text, json, svg, contest };
