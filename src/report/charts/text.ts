// The text of a chart: its fonts, its width, and where it breaks.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { SKRSContext2D } from '@napi-rs/canvas';
import { printable, unbreakableWords } from '../format.js';

export const FONT = 'DejaVu Sans';
/** Each font file is registered under its own name, or the canvas would mix it up with the machine's own weights. */
const FONT_FILES = { normal: 'DejaVuSans', bold: 'DejaVuSans-Bold' };

export const INK = '#1f2328';
export const QUIET_INK = '#59636e';

/** How a text is drawn. */
interface TextStyle {
  size: number;
  colour: string;
  isBold?: boolean;
}

/** One line, as it is drawn. */
export interface TextLine extends TextStyle {
  text: string;
}

let measuring: SKRSContext2D | undefined;

/** Loads the canvas and its fonts on first use, since most commands draw nothing. */
function measuringContext(): SKRSContext2D {
  if (measuring) return measuring;
  const require = createRequire(import.meta.url);
  const { createCanvas, GlobalFonts } = require('@napi-rs/canvas') as typeof import('@napi-rs/canvas');
  // The package brings its own fonts: on a machine with none, all text would vanish without an error.
  for (const name of Object.values(FONT_FILES)) {
    const file = require.resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`);
    // Under Yarn's Plug'n'Play the file is in an archive, which only Node's own functions can read.
    if (!GlobalFonts.register(readFileSync(file), name)) throw new Error(`Cannot load the font ${file}.`);
  }
  measuring = createCanvas(1, 1).getContext('2d');
  return measuring;
}

/** A style's font, as Chart.js takes it. */
export function chartFont({ size, isBold }: TextStyle) {
  const weight = isBold ? 'bold' : 'normal';
  return { family: `"${FONT_FILES[weight]}", "${FONT}", sans-serif`, size, weight };
}

/** A style's font, as a canvas takes it. */
export function canvasFont(style: TextStyle): string {
  const { family, size, weight } = chartFont(style);
  return `${weight} ${size}px ${family}`;
}

export function textWidth(text: string, style: TextStyle): number {
  const context = measuringContext();
  context.font = canvasFont(style);
  return context.measureText(text).width;
}

export function lineHeight({ size }: TextStyle): number {
  return Math.round(1.3 * size);
}

/** Breaks between words, and inside a word only where it is wider than a line. None for an empty text. */
export function wrapped(text: string, style: TextStyle, width: number, mostLines = 4): TextLine[] {
  const fits = (line: string) => textWidth(line.trimEnd(), style) <= width;
  const pieces = unbreakableWords(printable(text)).flatMap((word) =>
    fits(word) ? `${word} ` : [...word, ' '],
  );
  const lines = [''];
  for (const piece of pieces) {
    if (fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
    else if (lines.length < mostLines) lines.push(piece);
    else {
      lines[lines.length - 1] = `${lines[lines.length - 1].trimEnd()}…`;
      break;
    }
  }
  return lines.map((line) => ({ ...style, text: line.trim() })).filter((line) => line.text !== '');
}
