// Draws a Chart.js configuration as PNG and SVG. The usual way, `chartjs-node-canvas`, needs `canvas`, whose install
// downloads a binary from outside the npm registry or compiles one, and so fails on a closed network.
// `@napi-rs/canvas` ships its binaries as npm packages.
import { type Canvas, createCanvas, type SvgCanvas, SvgExportFlag } from '@napi-rs/canvas';
import { Chart, type Plugin, registerables } from 'chart.js';
import {
  BarWithErrorBar,
  BarWithErrorBarsController,
  LineWithErrorBarsController,
  PointWithErrorBar,
} from 'chartjs-chart-error-bars';
import type { Drawing } from './frame.js';
import { interceptText } from './svg-text.js';

const PNG_PIXEL_RATIO = 1.5;

Chart.register(
  ...registerables,
  BarWithErrorBar,
  BarWithErrorBarsController,
  PointWithErrorBar,
  LineWithErrorBarsController,
);

/** Paints a white background, since dark text on a transparent one could not be read on a dark page. */
const whiteGround: Plugin = {
  id: 'white-ground',
  beforeDraw({ ctx, width, height }) {
    ctx.save();
    ctx.fillStyle = '#ffffff';
    ctx.fillRect(0, 0, width, height);
    ctx.restore();
  },
};

function paint<T>(
  canvas: Canvas | SvgCanvas,
  { configuration }: Drawing,
  devicePixelRatio: number,
  encode: () => T,
): T {
  const chart = new Chart(canvas as unknown as HTMLCanvasElement, {
    ...configuration,
    options: { ...configuration.options, devicePixelRatio },
    plugins: [whiteGround, ...(configuration.plugins ?? [])],
  });
  try {
    return encode();
  } finally {
    chart.destroy();
  }
}

export function renderPng(drawing: Drawing): Buffer {
  const canvas = createCanvas(drawing.width, drawing.height);
  return paint(canvas, drawing, PNG_PIXEL_RATIO, () => canvas.toBuffer('image/png'));
}

export function renderSvg(drawing: Drawing): string {
  const { width, height } = drawing;
  const canvas = createCanvas(width, height, SvgExportFlag.NoPrettyXML);
  const texts = interceptText(canvas.getContext('2d'));
  return paint(canvas, drawing, 1, () =>
    canvas
      .getContent()
      .toString('utf8')
      // The view box lets a page scale the chart.
      .replace('<svg ', `<svg viewBox="0 0 ${width} ${height}" `)
      .replace('</svg>', () => `${texts.join('\n')}</svg>`),
  );
}
