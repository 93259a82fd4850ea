// Gives this process the variables and constants that vitest gives to a file.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { runInThisContext } from 'node:vm';

/** vitest ignores these in `define`, where projects put them for a browser. */
const NEVER_DEFINED = /^(?:global|process|process\.env|import\.meta\.(?!env\.).*)$/;
const VARIABLE = /^(?:process|import\.meta)\.env\.(.+)/;
const BOOLEAN_VARIABLES: readonly unknown[] = ['DEV', 'PROD', 'SSR'];

/** The variables with one of the prefixes in a folder's `.env` files, as Vite reads them. */
export async function readEnvFiles(folder: string, mode: string, prefixes: readonly string[]) {
  const files = ['.env', '.env.local', `.env.${mode}`, `.env.${mode}.local`]
    .map((name) => join(folder, name))
    .filter((file) => existsSync(file) && statSync(file).isFile());
  if (files.length === 0) return {};
  const parsed: Record<string, string> = Object.assign(
    {},
    ...files.map((file) => parseEnv(readFileSync(file, 'utf8'))),
  );
  const { expand } = await import('dotenv-expand');
  expand({ parsed, processEnv: { ...process.env } as Record<string, string> });
  return Object.fromEntries(
    Object.entries(parsed).filter(([name]) => prefixes.some((prefix) => name.startsWith(prefix))),
  );
}

/** Sets the environment variables that are not set yet, and makes `import.meta.env` a view of `process.env`. */
export function setDefaultVariables(mode: string, fromFiles: Record<string, string>): void {
  const [PROD, DEV] = process.env.NODE_ENV === 'production' ? ['1', ''] : ['', '1'];
  const defaults = { ...fromFiles, NODE_ENV: 'test', MODE: mode, BASE_URL: '/', PROD, DEV, SSR: '1' };
  for (const [name, value] of Object.entries(defaults)) process.env[name] ??= value;
  Object.assign(process.env, { VITEST: 'true', TEST: 'true' });
  const get = (_: unknown, name: string) =>
    BOOLEAN_VARIABLES.includes(name) ? !!process.env[name] : process.env[name];
  const set = (_: unknown, name: string, value: unknown) =>
    Reflect.set(process.env, name, value === false && BOOLEAN_VARIABLES.includes(name) ? '' : value);
  Reflect.set(globalThis, '__vitest_env__', new Proxy(process.env, { get, set }));
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Sets the constants of Vite's `define` as globals. A string is an expression: unless it is JSON, each use of the
 * constant evaluates it again.
 */
export function defineConstants(define: Record<string, unknown>): void {
  for (const [name, given] of Object.entries(define)) {
    if (NEVER_DEFINED.test(name)) continue;
    const path = name.replace(VARIABLE, 'process.env.$1').split('.');
    const key = path.pop() as string;
    const owner = path.reduce((object, part) => (object[part] ??= {}), Object(globalThis));
    const get = typeof given === 'string' ? runInThisContext(`() => (${given})`) : () => given;
    const isLazy =
      typeof given === 'string' && !isJson(given) && !given.endsWith(key) && owner !== process.env;
    if (isLazy) Object.defineProperty(owner, key, { get, configurable: true });
    else owner[key] = get();
  }
}
