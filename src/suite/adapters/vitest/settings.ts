// Reads the configuration that vitest would run a file with, and keeps what changes the file's behaviour.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { globSync } from 'tinyglobby';
import { UsageError } from '../../../usage-error.js';
import { resolveImport } from '../../typescript/resolve.js';
import { script } from '../script/script.js';
import { aliasList, mergeConfig } from './config-module.js';
import { readEnvFiles } from './globals.js';
import type { Resolution } from './hooks.js';
import { resolveAsVite } from './resolution.js';

const CONFIG_FILES = ['vitest', 'vite'].flatMap((tool) =>
  ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((ending) => `${tool}.config.${ending}`),
);
/** Plugins that get no note, since stagebench does their work itself or has no need of it. */
const NEEDLESS_PLUGIN = /tsconfig-paths|codspeed|dts$/;

/** The fields of a configuration that are read. */
interface Config {
  root?: string;
  envDir?: string | false;
  envPrefix?: string | string[];
  define?: Record<string, unknown>;
  plugins?: unknown[];
  resolve?: { alias?: unknown; conditions?: string[] };
  ssr?: { resolve?: { conditions?: string[] } };
  test?: {
    root?: string;
    alias?: unknown;
    env?: Record<string, string>;
    provide?: object;
    environment?: string;
    environmentOptions?: object;
    setupFiles?: string | string[];
    globalSetup?: string | string[];
    browser?: { enabled?: boolean };
    include?: string[];
    benchmark?: { include?: string[] };
    projects?: unknown;
    workspace?: unknown;
  };
}

/** What a file's configuration means for the processes that run it. */
export interface VitestSettings extends Resolution {
  define: Record<string, unknown>;
  mode: string;
  /** `env` overrides the variables of the process, and `envFromFiles` does not. */
  env: Record<string, string>;
  envFromFiles: Record<string, string>;
  needsBrowser: boolean;
  provide: object;
  environment: string;
  environmentOptions: object;
  setupFiles: string[];
  globalSetup: string[];
}

function configFileFor(folder: string): string | undefined {
  const file = CONFIG_FILES.map((name) => join(folder, name)).find(existsSync);
  const isTop = existsSync(join(folder, '.git')) || dirname(folder) === folder;
  return file ?? (isTop ? undefined : configFileFor(dirname(folder)));
}

/** Vite's mode, which chooses the `.env` files. Since vitest 5, benchmarks run in the mode `test`. */
function modeFor(file: string): string {
  const manifest = createRequire(file)
    .resolve.paths('vitest')
    ?.map((folder) => join(folder, 'vitest/package.json'))
    .find(existsSync);
  return manifest && Number.parseInt(JSON.parse(readFileSync(manifest, 'utf8')).version, 10) >= 5
    ? 'test'
    : 'benchmark';
}

/** The files that `setupFiles` or `globalSetup` names, by paths from the root or as packages. */
function filesNamed(names: string | string[] = [], root: string): string[] {
  const importer = join(root, 'vitest.config.ts');
  return [names]
    .flat()
    .map((name) => resolveImport(resolve(root, name), importer) ?? createRequire(importer).resolve(name));
}

/** Vite adds `development` or `production`, unless the conditions for a server are spelled out. */
function conditionsOf({ ssr, resolve }: Config): string[] {
  const byEnvironment = 'development|production';
  const conditions = ssr?.resolve?.conditions ?? [...(resolve?.conditions ?? []), byEnvironment];
  const chosen = process.env.NODE_ENV === 'production' ? 'production' : 'development';
  return conditions.map((name) => (name === byEnvironment ? chosen : name));
}

async function readConfig(file: string, mode: string): Promise<Config> {
  try {
    await resolveAsVite({ root: dirname(file), aliases: [], conditions: [] });
    const { default: exported } = await script.quietly(() => import(pathToFileURL(file).href));
    return (await (typeof exported === 'function' ? exported({ command: 'serve', mode }) : exported)) ?? {};
  } catch (thrown) {
    throw new UsageError(`its configuration ${relative(process.cwd(), file)} cannot be read: ${thrown}`);
  }
}

/** The inline project of the configuration that runs the file. A project on Node wins over one in a browser. */
function projectFor(file: string, { test }: Config, root: string): Config | undefined {
  const lists = (patterns: string[] | undefined, { root: own, test }: Config) =>
    !!patterns &&
    globSync(patterns, {
      cwd: resolve(root, test?.root ?? own ?? ''),
      absolute: true,
      ignore: '**/node_modules',
    })
      .map((path) => resolve(path))
      .includes(file);
  const projects = [test?.projects ?? test?.workspace]
    .flat()
    .filter((each) => typeof each === 'object') as Config[];
  const naming = projects.filter((each) => lists(each.test?.benchmark?.include ?? each.test?.include, each));
  const candidates = naming.length > 0 ? naming : projects.filter((each) => !each.test?.benchmark?.include);
  return candidates.find((each) => !each.test?.browser?.enabled) ?? candidates[0];
}

async function notePlugins({ plugins = [] }: Config): Promise<void> {
  const names = (await Promise.all(plugins))
    .flat(Number.POSITIVE_INFINITY)
    .map((plugin) => Object(plugin).name)
    .filter((name) => name && !NEEDLESS_PLUGIN.test(name));
  if (names.length > 0) script.notes.add(`Its Vite plugins are not run: ${[...new Set(names)].join(', ')}.`);
}

export async function settingsFor(file: string): Promise<VitestSettings> {
  const configFile = configFileFor(dirname(file));
  const mode = modeFor(file);
  const base = configFile ? await readConfig(configFile, mode) : {};
  const folder = configFile ? dirname(configFile) : process.cwd();
  const project = projectFor(file, base, folder) ?? {};
  const config = mergeConfig(base, project);
  const { test = {}, define = {}, envDir = '', envPrefix = 'VITE_' } = config;
  await notePlugins(config);

  const root = resolve(folder, test.root ?? config.root ?? '');
  const pragma = /@(?:vitest|jest)-environment\s+([\w-]+)/.exec(readFileSync(file, 'utf8'))?.[1];
  return {
    root,
    aliases: [...aliasList(test.alias), ...aliasList(config.resolve?.alias)].map(({ find, replacement }) => ({
      find: typeof find === 'string' ? find : { source: find.source, flags: find.flags },
      replacement,
    })),
    conditions: conditionsOf(config),
    define,
    mode,
    env: test.env ?? {},
    envFromFiles: envDir === false ? {} : await readEnvFiles(resolve(root, envDir), mode, [envPrefix].flat()),
    needsBrowser: !!test.browser?.enabled,
    provide: test.provide ?? {},
    environment: pragma ?? test.environment ?? 'node',
    environmentOptions: test.environmentOptions ?? {},
    setupFiles: filesNamed(test.setupFiles, root),
    globalSetup: [
      ...filesNamed(base.test?.globalSetup, resolve(folder, base.test?.root ?? base.root ?? '')),
      ...filesNamed(project.test?.globalSetup, root),
    ],
  };
}
