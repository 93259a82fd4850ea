// Tells from a file's source which benchmark tool the file uses. Nothing here runs the file.
import { readFileSync } from 'node:fs';
import { collectorFor } from './collectors.js';

const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*(?!.*\*\/.*\S)).*/gm;
/** A declaration at the start of a line, unless it imports only types, or else a `require` or an `import()`. */
const IMPORT =
  /(?:^|;)(?:import|export)\b(?!\s+type\b)[^;'"`]*?\bfrom\s*['"]([^'"]+)|\b(?:require|import)\(\s*['"]([^'"]+)['"]\s*\)/gm;
const VITEST = /^(?:npm:)?vite(?:st|-plus)\b/;
/** Tests import vitest too, so a call must show that a file has benchmarks. */
const BENCH_CALL = /(?<![\w$'"`/-])bench(?:\.\w+)*\(/;
const DENO_BENCH = /\bDeno\.bench\b|\{[^{}]*\bbench\b[^{}]*\}\s*=\s*Deno\b/;
const SIGN_OF_TOOL = /[bB]ench|[sS]uite|mitata|labs|\/perf|\bdefault\b|\bexports\b|['"](?:@\/|[~#])/;

/** For each tool, strings of its own source that a bundler or a minifier leaves as they are. */
const SIGNATURES = {
  '@pmndrs/labs': [/LABS_GREP_TAGS/, /expected iterator, generator or one-shot function/],
  mitata: [/expected iterator, generator or one-shot function/],
  tinybench: [/["']Task [Nn]ame["']/, /\bwarmupIterations\b/, /\bdispatchEvent\(/],
  'benchmark.js': [/This may be the result of dead code removal/],
};

function codeOf(file: string): string {
  return readFileSync(file, 'utf8')
    .replace(/^\uFEFF/, '')
    .replace(COMMENT_LINE, '');
}

function toolsImportedBy(code: string): string[] {
  return [...code.matchAll(IMPORT)].map(([, declared, called]) => declared ?? called).filter(collectorFor);
}

export function usesDenoBench(file: string): boolean {
  return DENO_BENCH.test(codeOf(file));
}

/** Whether the file itself imports a tool in order to benchmark, or calls `Deno.bench`. */
export function usesTool(file: string): boolean {
  const code = codeOf(file);
  if (!/bench|mitata|labs/.test(code)) return false;
  const tools = toolsImportedBy(code);
  if (tools.some((tool) => !VITEST.test(tool)) || DENO_BENCH.test(code)) return true;
  return (tools.length > 0 || code.includes('import.meta.vitest')) && BENCH_CALL.test(code);
}

/** Whether the file imports packages, yet shows no sign of a suite, or of a tool behind a helper or an alias. */
export function timesItself(file: string): boolean {
  const code = codeOf(file);
  return /\b(?:import|require)\b/.test(code) && !SIGN_OF_TOOL.test(code);
}

/** The name of the tool whose own code the file holds. No collector can take the place of that copy. */
export function toolBundledIn(file: string): string | undefined {
  const text = readFileSync(file, 'utf8');
  return Object.entries(SIGNATURES).find(([, strings]) => strings.every((each) => each.test(text)))?.[0];
}
