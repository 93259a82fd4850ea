// Edits compiled code, and keeps its source map true.
import { createRequire } from 'node:module';
import type { Compiled } from './cache.js';

/** Replaces a range of code by a one-line string. The range's line breaks are kept. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

/** Moves each mapped column by what the edits before it on its line have added. */
function shifted({ code, sourceMap }: Compiled, sorted: readonly Edit[]): string {
  const { decode, encode }: typeof import('@jridgewell/sourcemap-codec') = createRequire(import.meta.url)(
    '@jridgewell/sourcemap-codec',
  );
  const map = JSON.parse(sourceMap);
  const lines = decode(map.mappings);
  let lineStart = 0;
  let next = 0;
  for (const segments of lines) {
    let shift = 0;
    for (const segment of segments) {
      for (; sorted[next]?.end <= lineStart + segment[0]; next++) {
        const { start, end, text } = sorted[next];
        if (start >= lineStart) shift += text.length - (end - start);
      }
      segment[0] = Math.max(0, segment[0] + shift);
    }
    lineStart = code.indexOf('\n', lineStart) + 1;
  }
  return JSON.stringify({ ...map, mappings: encode(lines) });
}

/** Applies edits, which must not overlap. Insertions at one offset keep their order. */
export function edited(compiled: Compiled, edits: readonly Edit[]): Compiled {
  const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  let code = '';
  let at = 0;
  for (const { start, end, text } of sorted) {
    code += compiled.code.slice(at, start) + text + compiled.code.slice(start, end).replace(/[^\n]+/g, '');
    at = end;
  }
  return {
    code: code + compiled.code.slice(at),
    sourceMap: edits.length > 0 ? shifted(compiled, sorted) : compiled.sourceMap,
  };
}
