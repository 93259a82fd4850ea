import type { Chart } from '../charts/catalogue.js';
import type { Drawing } from '../charts/frame.js';
import { html, type Markup } from './markup.js';

const PHONE_WIDTH = 380;

/** Renders a chart as SVG. Callers pass the function in, since the renderer is slow to load. */
export type RenderSvg = (drawing: Drawing) => string;

/** A chart of lines in two widths, since the wide version could not be read on a phone. */
export function picture({ draw }: Chart, description: string, renderSvg: RenderSvg): Markup {
  const [wide, narrow] = [draw(), draw(PHONE_WIDTH)].map(
    (drawing) => `data:image/svg+xml;base64,${Buffer.from(renderSvg(drawing)).toString('base64')}`,
  );
  return html`<picture><source media="(max-width: 40rem)" srcset="${narrow}"><img alt="${description}" src="${wide}"></picture>`;
}
