// Module hooks for any benchmark file: they put collectors in the place of the tools.
import type { LoadFnOutput, LoadHookContext, ResolveFnOutput, ResolveHookContext } from 'node:module';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { unsupported } from '../benchmark.js';
import { collectorFor } from './collectors.js';
import { andThen, isProjectUrl, type Next, orElse, withText } from './hook-tools.js';

let mainUrl: string | undefined;

export function initialize(url?: string): void {
  mainUrl = url;
}

export function resolve(
  specifier: string,
  context: ResolveHookContext,
  next: Next<ResolveHookContext, ResolveFnOutput>,
): ResolveFnOutput {
  const { parentURL, conditions = [] } = context;
  if ([...conditions].includes('require')) return next(specifier, context);
  const collector = collectorFor(specifier);
  if (collector) return { url: collector.href, format: 'module', shortCircuit: true };
  if (!isProjectUrl(parentURL)) return next(specifier, context);
  if (/^(?:jsr|npm):/.test(specifier) && !process.versions.deno)
    throw unsupported(`the import of ${specifier} on another runtime`, 'Use --runtime deno');
  // Under vitest, tsx and Bun, an import may leave out the extension, as a `require` may.
  return orElse(
    () => next(specifier, context),
    (thrown) => {
      const file = orElse(
        () => createRequire(parentURL).resolve(specifier),
        () => {
          throw thrown;
        },
      );
      return next(pathToFileURL(file).href, context);
    },
  );
}

export function load(
  url: string,
  context: LoadHookContext,
  next: Next<LoadHookContext, LoadFnOutput>,
): LoadFnOutput {
  if (url !== mainUrl) return next(url, context);
  return andThen(next(url, context), (loaded) =>
    withText(loaded, (text) => text.replaceAll('import.meta.main', 'true')),
  );
}
