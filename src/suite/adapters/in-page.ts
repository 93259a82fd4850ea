// Runs a file that was written for another tool in a browser's page. A page can write to no file, so it needs no copy.
import type { Suite } from '../types.js';
import { runsAfterImport } from './modules/after-import.js';
import type { PageBenchmark } from './page-benchmark.js';
import type { find } from './plan/plan.js';
import { benchmarkAt, suiteOf } from './plan/suite-of.js';
import { script } from './script/script.js';
import { fileFacts } from './script/surroundings.page.js';

async function runVitestFile(url: string, settings: NonNullable<PageBenchmark['vitest']>): Promise<void> {
  const api = await import('./vitest/index.js');
  Object.assign((await import('./vitest/global-setup.js')).provided, settings.provide);
  for (const [name, given] of Object.entries(settings.define))
    Reflect.set(globalThis, name, typeof given === 'string' ? new Function(`return (${given})`)() : given);
  Object.assign(globalThis, api, { __vitest_api__: api });
  await (await import('./vitest/run-tree.js')).runTree([...settings.setupFiles, url]);
}

async function runFile(url: string): Promise<void> {
  await import(url);
  for (const run of runsAfterImport) await run();
}

export async function openSuite(url: string, { found, cleansUp, vitest }: PageBenchmark): Promise<Suite> {
  const { planned, place } = found as ReturnType<typeof find>;
  script.file = new URL(url, location.href).href;
  fileFacts.cleansUp = cleansUp;
  const main = () => (vitest ? runVitestFile(url, vitest) : runFile(url));
  return suiteOf(planned, place && (await benchmarkAt(place, main, { ref() {}, unref() {} }, String)));
}
