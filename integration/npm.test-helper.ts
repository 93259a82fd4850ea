import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Under `npm run`, these would point npm at our own checkout. */
const POINTS_HOME = /^npm_(config_local_prefix|package_|lifecycle_)/i;

export function withoutNpmVariables() {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !POINTS_HOME.test(name)));
}

export function npm(folder, ...args) {
  return execFileSync('npm', [...args, '--no-audit', '--no-fund'], {
    cwd: folder,
    env: withoutNpmVariables(),
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

/**
 * Installs a package apart from the project's dependencies, once per machine. Returns its node_modules. Two test files
 * can ask at once, so each installs in a folder of its own, and the first to finish moves that folder into place.
 */
export function installed(specifier) {
  const folder = join(tmpdir(), 'stagebench-packages', specifier);
  if (!existsSync(folder)) {
    mkdirSync(dirname(folder), { recursive: true });
    const draft = mkdtempSync(`${folder}-draft-`);
    writeFileSync(join(draft, 'package.json'), '{}');
    try {
      npm(draft, 'install', specifier);
      renameSync(draft, folder);
    } catch (error) {
      rmSync(draft, { recursive: true });
      if (!existsSync(folder)) throw error;
    }
  }
  return join(folder, 'node_modules');
}

/** The executable of a runtime from npm, such as `node@24` or `bun`. */
export function runtime(specifier) {
  return join(installed(specifier), '.bin', specifier.split('@')[0]);
}
