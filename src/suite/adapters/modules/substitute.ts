// Makes this process import collectors in the place of the tools, and runs a file as if it were the main program.
import { readFileSync } from 'node:fs';
import Module, { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { unsupported } from '../benchmark.js';
import { enableDenoBench } from '../deno/enable.js';
import { runsAfterImport } from './after-import.js';
import { COLLECTORS } from './collectors.js';
import { type BunBuild, bun, moduleInternals, registerHooks } from './register.js';
import { usesDenoBench } from './tool-use.js';

/** The export that `require` returns for a collector, as Node does for any ES module. */
const REQUIRED = 'module.exports';

const requireCollector = (url: URL) => createRequire(import.meta.url)(fileURLToPath(url));

async function substituteModules(file: string): Promise<void> {
  if (bun) {
    const setup = (build: BunBuild) => {
      for (const [name, url] of COLLECTORS)
        build.module(name, () => ({ loader: 'object', exports: { ...requireCollector(url) } }));
    };
    return bun.plugin({ name: 'stagebench', setup });
  }
  if (process.versions.deno && !moduleInternals.registerHooks) {
    const text = readFileSync(file, 'utf8');
    // A file that names no tool may be a stagebench suite, which needs no hooks.
    if (![...COLLECTORS.keys()].some((name) => new RegExp(`['":]${name}['"@]`).test(text))) return;
    throw unsupported("another tool's file on a Deno without module hooks", 'Use a later Deno, Node or Bun');
  }
  // Under `deno bench`, `import.meta.main` is false.
  const mainUrl = usesDenoBench(file) ? undefined : pathToFileURL(file).href;
  await registerHooks(new URL('./hooks.js', import.meta.url), mainUrl);
  const load = moduleInternals._load;
  moduleInternals._load = (request, ...rest) => {
    const url = COLLECTORS.get(request);
    if (!url) return load.call(Module, request, ...rest);
    const collector = requireCollector(url);
    return collector[REQUIRED] ?? collector;
  };
}

export async function substituteTools(file: string): Promise<void> {
  await substituteModules(file);
  await enableDenoBench(file);
}

/** Many files run their benchmarks only if they are the main program. */
async function importAsMain(file: string): Promise<unknown> {
  process.argv[1] = file;
  const asksIfMain = /\brequire\.main\b/.test(readFileSync(file, 'utf8'));
  if (asksIfMain && !process.versions.bun) return { default: moduleInternals._load(file, null, true) };
  return import(pathToFileURL(file).href);
}

export async function runAsMain(file: string): Promise<unknown> {
  const module = await importAsMain(file);
  for (const run of runsAfterImport) await run();
  return module;
}
