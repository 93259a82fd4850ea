import { readFileSync } from 'node:fs';
import { findSourceFile } from '../../source-files.js';
import { usesDenoBench } from '../modules/tool-use.js';

const VITEST_IMPORT = /\b(?:from|require\()\s*['"](?:vitest|vite-plus\/test)['"]|\bimport\.meta\.vitest\b/;
const OTHER_TOOL = /['"](?:benchmark|mitata|tinybench|node:bench|@pmndrs\/labs)['"]/;
const GLOBAL_CALL = /^\s*(?:describe|bench|test|it)[.(]/m;

function helpersOf(file: string, text: string): string[] {
  return [...text.matchAll(/\bfrom\s*['"](\.[^'"]*)/g)].flatMap(
    ([, path]) => findSourceFile(path, file) ?? [],
  );
}

/**
 * Whether a file was written for vitest, if only by using its globals. The source must tell, since vitest's settings
 * apply before the file is imported.
 */
export function isForVitest(file: string): boolean {
  const own = readFileSync(file, 'utf8');
  if (VITEST_IMPORT.test(own)) return true;
  const texts = [file, ...helpersOf(file, own)].map((path) => readFileSync(path, 'utf8'));
  if (texts.some((text) => VITEST_IMPORT.test(text))) return true;
  if (usesDenoBench(file)) return false;
  return GLOBAL_CALL.test(own) && /\bbench\b/.test(own) && !texts.some((text) => OTHER_TOOL.test(text));
}
