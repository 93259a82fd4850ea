// Support for Yarn's Plug'n'Play, which has no node_modules. A process there finds packages, including stagebench, only
// through Yarn's loader.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** What Yarn puts into NODE_OPTIONS. It quotes a path that has spaces. */
const YARN_FLAG = /--(?:require|experimental-loader) (?:"[^"]*\.pnp\.[\w.]+"|\S*\.pnp\.[\w.]+)/g;

/** The flags that give another Node the loader that this one was started with, if any. */
export function plugAndPlayFlags(): string[] {
  if (!process.versions.pnp) return [];
  const api = createRequire(join(process.cwd(), 'package.json')).resolve('pnpapi');
  const loader = join(dirname(api), '.pnp.loader.mjs');
  const forImports = [
    `--experimental-loader=${pathToFileURL(loader)}`,
    '--disable-warning=ExperimentalWarning',
  ];
  return [`--require=${api}`, ...(existsSync(loader) ? forImports : [])];
}

export function withoutPlugAndPlay(nodeOptions: string | undefined): string | undefined {
  return nodeOptions?.replace(YARN_FLAG, '').trim();
}
