// Gives a file what it would have under Deno's own commands: its import map, and `Deno.bench`.
import { readFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { filesReachedFrom } from '../../source-files.js';
import { bun, moduleInternals, registerHooks } from '../modules/register.js';
import { usesDenoBench } from '../modules/tool-use.js';
import { withDeno } from './bench-hooks.js';
import { configsAround } from './import-map.js';

const COLLECTOR = new URL('./bench.js', import.meta.url);

let hasImportMaps = false;

export async function enableImportMaps(file: string): Promise<void> {
  const lacksHooks = bun || (process.versions.deno && !moduleInternals.registerHooks);
  if (hasImportMaps || lacksHooks || configsAround(dirname(file)).length === 0) return;
  hasImportMaps = true;
  await registerHooks(new URL('./hooks.js', import.meta.url), undefined);
}

/** Provides `Deno.bench`. Outside Deno, import maps apply only to a file that was written for `deno bench`. */
export async function enableDenoBench(file: string): Promise<void> {
  const users = [...filesReachedFrom(file)].filter(usesDenoBench);
  const { Deno } = globalThis as { Deno?: { bench: unknown } };
  if (Deno || users.length > 0) await enableImportMaps(file);
  if (Deno) Deno.bench = (await import('./bench.js')).bench;
  else if (users.length === 0) return;
  else if (bun) {
    const filter = new RegExp(`^(?:${users.map((user) => user.replace(/\W/g, '\\$&')).join('|')})$`);
    const load = ({ path }: { path: string }) => ({
      contents: withDeno(readFileSync(path, 'utf8'), fileURLToPath(COLLECTOR)),
      loader: extname(path).replace(/^\.[cm]?/, ''),
    });
    bun.plugin({ name: 'Deno.bench', setup: (build) => build.onLoad({ filter }, load) });
  } else {
    const urls = users.map((user) => pathToFileURL(user).href);
    await registerHooks(new URL('./bench-hooks.js', import.meta.url), { urls, collector: COLLECTOR.href });
  }
}
