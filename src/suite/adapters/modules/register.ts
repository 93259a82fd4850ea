import Module, { type LoadFnOutput, type LoadHookContext } from 'node:module';
import { HAS_FAULTY_SYNC_HOOKS } from '../../typescript/sync-hooks.js';
import type { Next } from './hook-tools.js';

/** Node's module hooks. They await nothing, so they serve both in this thread and in a loader thread. */
interface Hooks<Data> {
  initialize?(data: Data): void;
  resolve?: unknown;
  load?: unknown;
}

/** The part of Bun's interface that defines and edits modules. */
export interface BunBuild {
  module(name: string, load: () => object): void;
  onLoad(files: { filter: RegExp }, load: (file: { path: string }) => object): void;
}

/** Bun has plugins in the place of module hooks. */
export const { Bun: bun } = globalThis as {
  Bun?: { plugin(plugin: { name: string; setup(build: BunBuild): void }): void };
};

/** `registerHooks` came with Node 22.15, and Node 20 has no public hook for `require`. */
export const moduleInternals = Module as unknown as {
  _load(request: string, parent: { filename?: string } | null, isMain?: boolean): unknown;
  registerHooks?(hooks: { resolve?: unknown; load: unknown }): void;
};

/**
 * A `load` hook for Deno, which calls `resolve` hooks for imports only if a `load` hook exists. With such a hook, Deno
 * would run a required JSON file as code, so this one sets the format.
 */
function loadOnDeno(
  url: string,
  context: LoadHookContext,
  next: Next<LoadHookContext, LoadFnOutput>,
): LoadFnOutput {
  const loaded = next(url, context);
  return url.endsWith('.json') && context.conditions.includes('require')
    ? { ...loaded, format: 'json' }
    : loaded;
}

export async function registerHooks<Data>(url: URL, data: Data): Promise<void> {
  if (!moduleInternals.registerHooks || HAS_FAULTY_SYNC_HOOKS) return Module.register(url, { data });
  const { initialize, resolve, load }: Hooks<Data> = await import(url.href);
  initialize?.(data);
  if (process.versions.deno) moduleInternals.registerHooks({ load: loadOnDeno });
  moduleInternals.registerHooks({ resolve, load });
}
