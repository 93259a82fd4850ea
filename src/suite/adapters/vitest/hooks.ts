// Module hooks that give a project's files what Vite would: aliases, short paths, assets, and the names of CommonJS.
import { readFileSync } from 'node:fs';
import type { LoadFnOutput, LoadHookContext, ResolveFnOutput, ResolveHookContext } from 'node:module';
import { dirname, isAbsolute, join, resolve as resolvePath } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { commonJsNamesFor } from '../../typescript/compile.js';
import { resolveImport } from '../../typescript/resolve.js';
import { unsupported } from '../benchmark.js';
import { andThen, isProjectUrl, type Next, withText } from '../modules/hook-tools.js';
import { exportsOf, isAsset, moduleWith, splitQuery } from './assets.js';

/** The settings of a configuration that resolve imports. They are plain data, so that a loader thread can get them. */
export interface Resolution {
  root: string;
  aliases: { find: string | { source: string; flags: string }; replacement: string }[];
  conditions: string[];
}

/** Marks the URL of a module that re-exports some names of a CommonJS file. The names follow. */
const NAMES = '?stagebench-names=';
/** Marks the URL of an asset. The query that it was imported with follows. */
const ASSET = '?stagebench-asset=';
const NAMED_IMPORT = /\b(?:import|export)\s*(?:[\w$]+\s*,\s*)?\{([^}]*)\}\s*from\s*['"]([^'"]+)/g;

let resolution: Resolution;

export function initialize(given: Resolution): void {
  resolution = given;
}

/** The file or package that an alias or a short path stands for. */
export function aliased(
  specifier: string,
  importer: string,
  { aliases, root }: Resolution,
): string | undefined {
  const [replaced = specifier] = aliases.flatMap(({ find, replacement }) => {
    if (typeof find === 'string')
      return specifier === find || specifier.startsWith(`${find.replace(/\/$/, '')}/`)
        ? replacement + specifier.slice(find.length)
        : [];
    const pattern = new RegExp(find.source, find.flags);
    return pattern.test(specifier) ? specifier.replace(pattern, replacement) : [];
  });
  const isPath = isAbsolute(replaced) || /^\.\.?(\/|$)/.test(replaced);
  const isAlias = replaced !== specifier;
  const paths = isPath
    ? [resolvePath(dirname(importer), replaced), ...(isAlias ? [join(root, replaced)] : [])]
    : [];
  // Vite completes a path in any importer as TypeScript does, but in JavaScript an existing `x.js` wins over `x.ts`.
  const file = paths.flatMap((path) => resolveImport(path, importer) ?? resolveImport(path, '.ts') ?? [])[0];
  return file ?? (isAlias ? replaced : undefined);
}

/** Node finds only some of the names that a CommonJS module exports, and vitest finds all. */
function withNames(resolved: ResolveFnOutput, specifier: string, importer: string): ResolveFnOutput {
  if (resolved.format === 'module' || !/^file:.*\.c?js$/.test(resolved.url) || isProjectUrl(resolved.url))
    return resolved;
  const names = [...readFileSync(importer, 'utf8').matchAll(NAMED_IMPORT)]
    .filter(([, , from]) => from === specifier)
    .flatMap(([, list]) => list.split(',').flatMap((item) => /^\s*([\w$]+)/.exec(item)?.[1] ?? []));
  if (names.length === 0) return resolved;
  return { ...resolved, url: resolved.url + NAMES + [...new Set(names)], format: 'module' };
}

export function resolve(
  specifier: string,
  context: ResolveHookContext,
  next: Next<ResolveHookContext, ResolveFnOutput>,
): ResolveFnOutput {
  const { parentURL, conditions = [] } = context;
  const withConditions = { ...context, conditions: [...conditions, ...resolution.conditions] };
  if (!isProjectUrl(parentURL) || [...conditions].includes('require')) return next(specifier, withConditions);
  const importer = fileURLToPath(parentURL);
  const [path, query] = splitQuery(specifier);
  const target = aliased(path, importer, resolution) ?? path;
  const resolved = next(isAbsolute(target) ? pathToFileURL(target).href : target, withConditions);
  return andThen(resolved, (each) => {
    // These hooks are registered for the configuration too, so the URL may be marked already.
    const [url] = each.url.split(ASSET);
    if (url.startsWith('file:') && isAsset(fileURLToPath(url), query))
      return { ...each, url: url + ASSET + query, format: 'module' };
    return query ? { ...each, url: `${each.url}?${query}` } : withNames(each, specifier, importer);
  });
}

function passingOn(url: string, names: string[]): string {
  return [
    `import { createRequire } from 'node:module';`,
    `const all = createRequire(import.meta.url)(${JSON.stringify(fileURLToPath(url))});`,
    `export default all?.__esModule && 'default' in all ? all.default : all;`,
    ...names
      .filter((name) => name !== 'default')
      .map((name) => `const _${name} = all.${name}; export { _${name} as ${name} };`),
  ].join('\n');
}

export function load(
  url: string,
  context: LoadHookContext,
  next: Next<LoadHookContext, LoadFnOutput>,
): LoadFnOutput {
  const [bareUrl, names] = url.split(NAMES);
  if (names) return { format: 'module', source: passingOn(bareUrl, names.split(',')), shortCircuit: true };
  const [assetUrl, query] = url.split(ASSET);
  if (query !== undefined) {
    const source = moduleWith(exportsOf(fileURLToPath(assetUrl), query, resolution.root));
    return { format: 'module', source, shortCircuit: true };
  }
  if (!isProjectUrl(url)) return next(url, context);
  return andThen(next(url, context), (loaded) =>
    withText(loaded, (text) => {
      if (/^[^'"`/*\n]*\bimport\.meta\.glob\(/m.test(text))
        throw unsupported('import.meta.glob', 'Import each file by its name');
      const env = text.includes('import.meta.env') ? 'import.meta.env ??= globalThis.__vitest_env__;' : '';
      // Only the file that is run has its own benchmarks defined.
      const api = text.includes('import.meta.vitest')
        ? `if (globalThis.__vitest_api__?.file === ${JSON.stringify(fileURLToPath(url))}) import.meta.vitest = __vitest_api__.api;`
        : '';
      return env + api + commonJsNamesFor(text) + text;
    }),
  );
}
