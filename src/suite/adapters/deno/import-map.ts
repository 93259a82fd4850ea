// Resolves imports by the deno.json files around an importer. Deno itself reads only the files around its entry point,
// which is our agent. `--config` would lead every copy of a project, and both sides of a gate, to the same files.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

type Imports = Record<string, string>;

/** The fields of a deno.json that lead an import somewhere. */
interface DenoConfig {
  url: URL;
  imports?: Imports;
  scopes?: Record<string, Imports>;
  importMap?: string;
  workspace?: string[] | { members?: string[] };
  name?: string;
  exports?: string | Imports;
}

const PACKAGE = /^(?:jsr:\/?)?((?:@[^/]+\/)?[^/@]+)(?:@[^/]*)?(\/.*)?$/;
const require = createRequire(import.meta.url);
const configs = new Map<string, DenoConfig[]>();
const members = new WeakMap<DenoConfig, DenoConfig[]>();

function read(file: string): DenoConfig {
  const { parse }: typeof import('jsonc-parser') = require('jsonc-parser');
  return { ...parse(readFileSync(file, 'utf8')), url: pathToFileURL(file) };
}

/** A folder's config, and then the import map that it names. */
function configsIn(folder: string): DenoConfig[] {
  const file = ['deno.json', 'deno.jsonc'].map((name) => join(folder, name)).find(existsSync);
  if (!file) return [];
  const config = read(file);
  const map = config.importMap && resolve(folder, config.importMap);
  return map && existsSync(map) ? [config, read(map)] : [config];
}

/** The nearest config, and then that of a workspace around it. */
export function configsAround(folder: string): DenoConfig[] {
  let around = configs.get(folder);
  if (!around) {
    const own = configsIn(folder);
    const outer = dirname(folder) === folder ? [] : configsAround(dirname(folder));
    const root = outer.findIndex(({ workspace }) => workspace);
    around = own.length === 0 ? outer : [...own, ...(root < 0 ? [] : outer.slice(root))];
    configs.set(folder, around);
  }
  return around;
}

/** Applies an import map. The longest key wins. A key is a prefix if it ends in a slash or maps to a package. */
function mapped(specifier: string, imports: Imports, base: URL): string | undefined {
  const absolute = (path: string) => (/^\.{0,2}\//.test(path) ? new URL(path, base).href : path);
  for (const [given, target] of Object.entries(imports).sort(([a], [b]) => b.length - a.length)) {
    const key = absolute(given);
    const prefix = key.endsWith('/') || !/^(?:npm|jsr):/.test(target) ? key : `${key}/`;
    if (specifier === key || (prefix.endsWith('/') && specifier.startsWith(prefix)))
      return absolute(target) + specifier.slice(key.length);
  }
  return undefined;
}

function membersOf(config: DenoConfig): DenoConfig[] {
  const { workspace, url } = config;
  if (workspace && !members.has(config)) {
    const { globSync }: typeof import('tinyglobby') = require('tinyglobby');
    const patterns = Array.isArray(workspace) ? workspace : (workspace.members ?? []);
    const cwd = dirname(fileURLToPath(url));
    const folders = globSync(patterns, {
      cwd,
      onlyDirectories: true,
      expandDirectories: false,
      absolute: true,
    });
    members.set(config, folders.flatMap(configsIn));
  }
  return members.get(config) ?? [];
}

/** The export of a package of the workspace, which takes the place of the one on JSR. */
function exported(specifier: string, around: readonly DenoConfig[]): string | undefined {
  const [, name, path = ''] = PACKAGE.exec(specifier) ?? [];
  const owner = name && [...around, ...around.flatMap(membersOf)].find((config) => config.name === name);
  if (!owner) return undefined;
  const exports = typeof owner.exports === 'string' ? { '.': owner.exports } : owner.exports;
  const target = exports?.[`.${path}`];
  return target && new URL(target, owner.url).href;
}

/** What Deno would import for a specifier: a file's URL, an `npm:` or `jsr:` specifier, or the specifier as it is. */
export function byImportMap(specifier: string, importerUrl: string): string {
  const around = configsAround(dirname(fileURLToPath(importerUrl)));
  const isRelative = /^\.{0,2}\//.test(specifier);
  const wanted = isRelative ? new URL(specifier, importerUrl).href : specifier;
  const targets = around.flatMap(({ imports = {}, scopes = {}, url }) => {
    const scoped = Object.keys(scopes)
      .filter((scope) => importerUrl.startsWith(new URL(scope, url).href))
      .sort((a, b) => b.length - a.length);
    return [...scoped.map((scope) => scopes[scope]), imports].flatMap(
      (each) => mapped(wanted, each, url) ?? [],
    );
  });
  const [target = specifier] = targets;
  return exported(target, around) ?? target;
}
