import { escapeHtml } from '../../../report/escape-html.js';
import { printable } from '../../../report/format.js';
import { boundsOf, cornerOf, GRIDS, shifted } from '../../../workloads/packing/rules/grid.js';
import type { Cell, Puzzle, Solution } from '../../../workloads/packing/rules/puzzle.js';
import { cssColour, Painter } from './painter.js';

/** A point of the picture, in the SVG's own units. */
type Point = [x: number, y: number];

const UNIT = 28;
const TRIANGLE_SIDE = 1.4 * UNIT;
const GAP = 24;
const FONT_SIZE = 13;
/** A guess at a letter's width, as a share of the font's size. */
const LETTER_WIDTH = 0.66;
const ROW_HEIGHT = Math.sqrt(3) / 2;

/** The corners of a cell, clockwise. Layers of cubes lie side by side. */
function cornersOf(grid: Puzzle['grid'], [x, y, z]: Cell, boardWidth: number): Point[] {
  if (grid === 'hex') {
    // biome-ignore format: in halves of a cell's width, and thirds of a row's height
    return [[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]].map(([across, down]) => [
      (UNIT * (2 * x + y + across)) / 2, (UNIT * ROW_HEIGHT * (3 * y + down)) / 3,
    ]);
  }
  if (grid === 'triangle') {
    // biome-ignore format: one list per way of pointing
    const corners = z === 0 ? [[x, y], [x + 1, y], [x, y + 1]] : [[x + 1, y], [x + 1, y + 1], [x, y + 1]];
    return corners.map(([a, b]) => [TRIANGLE_SIDE * (a + b / 2), TRIANGLE_SIDE * ROW_HEIGHT * b]);
  }
  const left = x + (grid === 'cube' ? z * (boardWidth + 0.5) : 0);
  // biome-ignore format: four corners
  return [[left, y], [left + 1, y], [left + 1, y + 1], [left, y + 1]].map(([a, b]) => [UNIT * a, UNIT * b]);
}

const rounded = (value: number) => Math.round(value * 10) / 10;
const written = (point: Point) => point.map(rounded).join(' ');
const asText = (text: string) => escapeHtml(printable(text));

/** The sides that only one of the polygons has. */
function outlineOf(polygons: Point[][]): string {
  const sides = new Set<string>();
  for (const corners of polygons) {
    corners.forEach((corner, index) => {
      const [from, to] = [corner, corners[(index + 1) % corners.length]].map(written);
      if (!sides.delete(`M${to}L${from}`)) sides.add(`M${from}L${to}`);
    });
  }
  return [...sides].join('');
}

function drawPiece(polygons: Point[][], labelled: Point[][], label: string, colour: number): string {
  const area = polygons.map((corners) => `M${corners.map(written).join('L')}Z`).join('');
  const size = rounded(Math.min(FONT_SIZE, (0.8 * UNIT) / (LETTER_WIDTH * label.length)));
  const labels = labelled.map((corners) => {
    const [x, y] = [0, 1].map(
      (axis) => corners.reduce((sum, point) => sum + point[axis], 0) / corners.length,
    );
    return `<text x="${rounded(x)}" y="${rounded(y + size / 3)}" font-size="${size}">${asText(label)}</text>`;
  });
  return (
    `<g><title>${asText(label)}</title><path d="${area}" fill="${cssColour(colour)}" stroke="#000" stroke-opacity="0.12"/>` +
    `<path d="${outlineOf(polygons)}" fill="none" stroke="#222" stroke-width="2"/>${labels.join('')}</g>`
  );
}

/** The solutions in rows, under a caption. */
export function drawSvg(puzzle: Puzzle, solutions: readonly Solution[], caption: string): string {
  const { grid, board } = puzzle;
  const painter = new Painter(puzzle);
  const origin = cornerOf(GRIDS[grid], board);
  const [boardWidth] = boundsOf(board).extents;
  const polygonOf = (cell: Cell) => cornersOf(grid, shifted(cell, origin, -1), boardWidth);
  const { corner, extents } = boundsOf(board.flatMap(polygonOf));
  const [stepX, stepY] = extents.map((extent) => Math.round(extent) + GAP);
  const columns = Math.max(
    1,
    Math.min(solutions.length, Math.round(Math.sqrt((1.5 * solutions.length * stepY) / stepX))),
  );
  const top = 2 * GAP;

  const drawings = solutions.map((solution, index) => {
    const labels = painter.labels(solution);
    const colours = painter.colours(solution, painter.notation.owners(solution));
    const pieces = solution.map(({ cells }, piece) => {
      // A piece of cubes gets its label in each of its layers.
      const labelled = new Map(cells.map((cell) => [grid === 'cube' ? cell[2] : 0, polygonOf(cell)]));
      return drawPiece(cells.map(polygonOf), [...labelled.values()], labels[piece], colours[piece]);
    });
    const shift = written([
      GAP + (index % columns) * stepX - corner[0],
      top + Math.floor(index / columns) * stepY - corner[1],
    ]);
    return `<g transform="translate(${shift})" text-anchor="middle">\n${pieces.join('\n')}\n</g>\n`;
  });

  const width = Math.ceil(GAP + Math.max(columns * stepX, caption.length * LETTER_WIDTH * FONT_SIZE + GAP));
  const height = top + Math.ceil(solutions.length / columns) * stepY;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" stroke-linecap="round">
<title>${asText(caption)}</title>
<rect width="${width}" height="${height}" fill="#fff"/>
<text x="${GAP}" y="${GAP + FONT_SIZE / 2}" font-size="${FONT_SIZE}">${asText(caption)}</text>
${drawings.join('')}</svg>
`;
}
