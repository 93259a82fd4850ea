import { readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { UsageError } from '../usage-error.js';
import { checkShape } from './shape.js';
import { findSourceFile } from './source-files.js';
import type { Suite } from './types.js';

/** Guesses a value's line in the suite's file, by searching the source for the keys and names on the value's path. */
function placeOf(words: readonly string[], file: string): string {
  const source = readFileSync(file, 'utf8').replace(/["`]/g, "'");
  let offset = 0;
  for (const word of words) offset = Math.max(offset, source.indexOf(word, offset));
  const line = source.slice(0, offset).split('\n').length;
  return offset > 0 ? ` (near ${relative(process.cwd(), file)}:${line})` : '';
}

function checkSources({ stages }: Suite, file: string): void {
  for (const { name, sources = [] } of stages) {
    const missing = sources.find((path) => !findSourceFile(path, file));
    if (missing === undefined) continue;
    throw new UsageError(
      `stages[${JSON.stringify(name)}].sources names ${JSON.stringify(missing)}, but there is no file ` +
        `${resolve(dirname(file), missing)}; write paths relative to the suite file`,
    );
  }
}

export function validateSuite(value: unknown, file: string): Suite {
  // CommonJS that exports nothing gives an empty object.
  if (value === undefined || isDeepStrictEqual(value, {}))
    throw new UsageError(
      'it has no default export; write "export default { … }". A file for vitest, tinybench, mitata or benchmark.js needs none, unless it is named *.suite.*',
    );
  const suite = checkShape(value, (words) => placeOf(words, file));
  checkSources(suite, file);
  return suite;
}
