import { createRequire } from 'node:module';
import { basename, dirname, resolve } from 'node:path';
import type { BuildFailure, BuildOptions } from 'esbuild';
import type { Compiled } from './cache.js';

/** An error whose stack holds only the user's place, as `FILE:LINE:COLUMN`. */
export function syntaxErrorAt(place: string, message: string): SyntaxError {
  return Object.assign(new SyntaxError(message), { stack: `SyntaxError: ${message}\n    at ${place}` });
}

export function loadEsbuild(): typeof import('esbuild') {
  // Without this, a synchronous build leaves a thread and a server running beside the stage. esbuild reads the variable
  // as it loads.
  process.env.ESBUILD_WORKER_THREADS = '0';
  return createRequire(import.meta.url)('esbuild');
}

export function build(file: string, options: BuildOptions = {}): Compiled {
  const { buildSync } = loadEsbuild();
  try {
    // Above all no `keepNames`, which redefines the name of every closure each time that it is made.
    const { outputFiles } = buildSync({
      entryPoints: [file],
      outfile: `${file}.js`,
      platform: 'node',
      target: 'node20.19',
      supported: { 'import-assertions': false },
      charset: 'utf8',
      sourcemap: 'external',
      sourcesContent: false,
      logLevel: 'silent',
      ...options,
      write: false,
    });
    const [sourceMap, code] = outputFiles.map(({ text }) => text);
    return { code, sourceMap };
  } catch (thrown) {
    const [{ text = '', location = null } = {}] = (thrown as BuildFailure).errors ?? [];
    if (!location) throw thrown;
    throw syntaxErrorAt(`${resolve(location.file)}:${location.line}:${location.column + 1}`, text);
  }
}

/** What esbuild makes of JavaScript that was made from `file`, or undefined if that does not compile. */
export function rebuild(file: string, contents: string): string | undefined {
  try {
    return build(file, {
      format: 'esm',
      entryPoints: [],
      stdin: { contents, sourcefile: basename(file), resolveDir: dirname(file) },
    }).code;
  } catch {
    return undefined;
  }
}
