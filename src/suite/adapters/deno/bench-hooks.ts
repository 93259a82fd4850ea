// Module hooks that give a `Deno` to the files that call `Deno.bench`. With a global `Deno`, libraries would take this
// runtime for Deno.
import type { LoadFnOutput, LoadHookContext } from 'node:module';
import { andThen, type Next, withText } from '../modules/hook-tools.js';

/** The modules that call `Deno.bench`, and the collector that they import `Deno` from. */
interface Users {
  urls: string[];
  collector: string;
}

let users: Users;

export function initialize(given: Users): void {
  users = given;
}

/** Adds an import of `Deno` to the first line, so that errors keep their line numbers. */
export function withDeno(text: string, collector: string): string {
  return `import { Deno } from ${JSON.stringify(collector)};${text.replace(/^#!.*/, '')}`;
}

export function load(
  url: string,
  context: LoadHookContext,
  next: Next<LoadHookContext, LoadFnOutput>,
): LoadFnOutput {
  if (!users.urls.includes(url)) return next(url, context);
  // To Deno, a file is an ES module even if it imports nothing.
  return andThen(next(url, { ...context, format: 'module' }), (loaded) =>
    withText(loaded, (text) => withDeno(text, users.collector)),
  );
}
