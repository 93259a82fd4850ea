// Runs a vitest file in this process, with what its configuration sets up, but without vitest's module runner.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { unsupported } from '../benchmark.js';
import { script } from '../script/script.js';
import { type GlobalSetup, provided, withGlobalSetups } from './global-setup.js';
import { defineConstants, setDefaultVariables } from './globals.js';
import * as api from './index.js';
import { installedFile } from './installed.js';
import { resolveAsVite } from './resolution.js';
import { runTree } from './run-tree.js';
import type { VitestSettings } from './settings.js';

/** jsdom and the like are set up by the project's own vitest. */
async function setUpEnvironment({ environment, environmentOptions }: VitestSettings): Promise<void> {
  if (environment === 'node') return;
  const need = `the environment "${environment}"`;
  const file = ['runtime.js', 'environments.js'].map((name) => installedFile(name, need)).find(existsSync);
  const known = file && (await import(pathToFileURL(file).href)).builtinEnvironments[environment];
  if (!known) throw unsupported(need, 'Choose "node", "jsdom" or "happy-dom" for this file');
  await known.setup(globalThis, environmentOptions);
}

/** What vitest does in the process of a file. */
async function runInEnvironment(file: string, settings: VitestSettings): Promise<void> {
  Object.assign(process.env, settings.env);
  await setUpEnvironment(settings);
  defineConstants(settings.define);
  Object.assign(globalThis, api, { __vitest_api__: { file, api } });
  await runTree([...settings.setupFiles, file].map((path) => pathToFileURL(path).href));
}

export async function runVitestFile(file: string, settings: VitestSettings): Promise<void> {
  script.tool = 'vitest';
  await resolveAsVite(settings);
  setDefaultVariables(settings.mode, settings.envFromFiles);
  Object.assign(provided, settings.provide);
  const setups: GlobalSetup[] = [];
  for (const path of settings.globalSetup) setups.push(await import(pathToFileURL(path).href));
  await withGlobalSetups(setups, settings, () => runInEnvironment(file, settings));
}
