// Writes a chart's text as SVG `<text>` elements, bypassing the canvas. The canvas would write shaped glyphs: "fill"
// would get a ligature, and letters that the font lacks would be lost.
import type { SKRSContext2D } from '@napi-rs/canvas';
import { escapeHtml } from '../escape-html.js';
import { FONT } from './text.js';

const ANCHORS: Record<string, string> = { center: 'middle', right: 'end', end: 'end' };
/** From the canvas's baseline down to the alphabetic one, in ems. */
const DROPS: Record<string, number> = { top: 0.8, middle: 0.33, bottom: -0.2 };

/** Replaces `fillText`, and returns an array that gets one SVG element for each string drawn from now on. */
export function interceptText(context: SKRSContext2D): string[] {
  const elements: string[] = [];
  context.fillText = (text, x, y) => {
    const size = Number(/([\d.]+)px/.exec(context.font)?.[1]);
    const { a, b, c, d, e, f } = context.getTransform();
    const attributes = {
      transform: `matrix(${[a, b, c, d, e, f].map((entry) => Number(entry.toFixed(2))).join(' ')})`,
      x: x.toFixed(1),
      y: (y + size * (DROPS[context.textBaseline] ?? 0)).toFixed(1),
      fill: String(context.fillStyle),
      'font-size': size,
      ...(/\bbold\b/.test(context.font) && { 'font-weight': 'bold' }),
      // Verdana is the fallback for viewers without our font, since the two are equally wide.
      'font-family': `${FONT}, Verdana, sans-serif`,
      'text-anchor': ANCHORS[context.textAlign] ?? 'start',
    };
    const written = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`);
    elements.push(`<text ${written.join(' ')}>${escapeHtml(text)}</text>`);
  };
  return elements;
}
