// Node's module hooks for TypeScript. They run in this thread or in a loader thread, and return promises only there.
import type { LoadFnOutput, LoadHookContext, ResolveHookContext } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isMainThread } from 'node:worker_threads';
import { readCompiled } from './cache.js';
import { compile } from './compile.js';
import { resolveImport, TYPESCRIPT_FILE } from './resolve.js';

type Next<Context, Result> = (target: string, context: Context) => Result;

let cacheFolder: string;
let oxcImport: Promise<unknown> | undefined;

export function initialize(folder: string): void {
  cacheFolder = folder;
}

function isRequire({ conditions }: { conditions: Iterable<string> }): boolean {
  return [...(conditions ?? [])].includes('require');
}

export function resolve<Result>(
  specifier: string,
  context: ResolveHookContext,
  next: Next<ResolveHookContext, Result>,
): Result {
  const { parentURL } = context;
  if (!/^\.\.?(\/|$)/.test(specifier) || !parentURL?.startsWith('file:') || isRequire(context)) {
    return next(specifier, context);
  }
  const path = fileURLToPath(new URL(specifier, parentURL));
  const file = resolveImport(path, fileURLToPath(parentURL)) ?? path;
  return next(file === path ? specifier : pathToFileURL(file).href, context);
}

export function load<Result>(
  url: string,
  context: LoadHookContext,
  next: Next<LoadHookContext, Result>,
): Result | LoadFnOutput | Promise<LoadFnOutput> {
  if (!url.startsWith('file:') || isRequire(context)) return next(url, context);
  const file = fileURLToPath(url);
  // TypeScript lets JSON be imported without an attribute.
  if (file.endsWith('.json')) return next(url, { ...context, importAttributes: { type: 'json' } });
  if (!TYPESCRIPT_FILE.test(file)) return next(url, context);
  const known = readCompiled(cacheFolder, file, 'import');
  const output = (): LoadFnOutput => {
    const { code } = known ?? compile(cacheFolder, file, 'import');
    return { format: 'module', source: code, shortCircuit: true };
  };
  // Oxc is an ES module, which the compiler can require in Node 22.15's loader thread only after an import of it.
  if (!known && !isMainThread) oxcImport ??= import('oxc-transform');
  return oxcImport ? oxcImport.then(output) : output();
}
