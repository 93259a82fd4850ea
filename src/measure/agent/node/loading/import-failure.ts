// Node does not say where an ES module has a syntax error or a bad import. A bundler's dry run does.
import { resolve } from 'node:path';
import type { BuildFailure, Plugin } from 'esbuild';
import { Failure, type FailureStatus } from '../../protocol.js';
import { describeError, describePlace } from '../describe-error.js';

const REMEDIES: Record<string, string> = {
  ERR_UNKNOWN_FILE_EXTENSION:
    '. To reach TypeScript other than by a relative path, name the suite *.suite.ts',
};

const BUN_BUILD_ERRORS = ['BuildMessage', 'AggregateError'];

/** Follows only what the failed import itself has loaded. */
const eagerImportsOnly: Plugin = {
  name: 'eager-imports-only',
  setup: (build) =>
    build.onResolve({ filter: /./ }, ({ kind, importer }) =>
      kind === 'dynamic-import' || importer.includes('node_modules') ? { external: true } : undefined,
    ),
};

async function placeOfFault(entry: string): Promise<string[] | undefined> {
  try {
    const { build } = await import('esbuild');
    const options = {
      bundle: true,
      write: false,
      platform: 'node',
      format: 'esm',
      logLevel: 'silent',
    } as const;
    await build({ ...options, entryPoints: [entry], plugins: [eagerImportsOnly] });
    return undefined;
  } catch (thrown) {
    const location = (thrown as BuildFailure).errors?.[0]?.location;
    return location ? [describePlace({ file: resolve(location.file), line: location.line })] : undefined;
  }
}

/** The failure for an import that threw. `entry` is the module that was asked for, if known. */
export async function importFailure(
  status: FailureStatus,
  what: string,
  thrown: unknown,
  entry?: string,
): Promise<Failure> {
  const { name, code = '' } = Object(thrown);
  // What an adapter cannot honour is no fault of the file.
  if (name === 'UsageError') return new Failure(status, describeError(thrown).replace(`${name}: `, ''));
  const mayLackPlace = ['SyntaxError', ...BUN_BUILD_ERRORS].includes(name) || code === 'ERR_MODULE_NOT_FOUND';
  const places = entry && mayLackPlace ? await placeOfFault(entry) : undefined;
  return new Failure(status, `${what} threw ${describeError(thrown, places)}${REMEDIES[code] ?? ''}`);
}
