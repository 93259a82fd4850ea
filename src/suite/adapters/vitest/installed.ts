// The parts of the project's own vitest that work without its runner. They load when a file first uses them.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { type Callback, unsupported } from '../benchmark.js';
import { script } from '../script/script.js';

/** What `vi` can do without vitest's module runner or a fake clock. */
const SAFE_UTILITY =
  /^(fn|spyOn|mocked|mockObject|isMockFunction|hoisted|waitFor|waitUntil|setConfig|resetConfig|(un)?stub\w+|\w+AllMocks|useRealTimers)$/;

let installed: Record<string, Callback> | undefined;

/** A file of the installed vitest's `dist`. */
export function installedFile(name: string, need: string): string {
  try {
    return join(dirname(createRequire(script.file).resolve('vitest/package.json')), 'dist', name);
  } catch {
    throw unsupported(`${need} without vitest`, 'Install it in this project');
  }
}

function installedExport(name: string): Callback {
  if (!installed) {
    // Up to version 3, importing vitest reads this.
    const state = { config: {}, environment: { name: 'node' }, metaEnv: process.env, providedContext: {} };
    Reflect.set(globalThis, '__vitest_worker__', state);
    installed = createRequire(import.meta.url)(installedFile('index.js', `"${name}"`)) as typeof installed;
  }
  return installed?.[name] as Callback;
}

/** Takes any call and any field, and does nothing. */
const inert: Callback = new Proxy(() => {}, {
  get: (_, key) => (key === 'then' ? undefined : inert),
  apply: () => inert,
});

/**
 * One of vitest's assertion functions. After a passed run it does nothing, since the figures that it would check are
 * made up, and the calls were never made.
 */
export function assertion(name: string): Callback {
  const current = () => (script.hasPassedRun ? inert : installedExport(name));
  return new Proxy(() => {}, {
    get: (_, key) => Reflect.get(current(), key),
    apply: (_, __, args) => current()(...args),
  });
}

export const vi = new Proxy(
  {},
  {
    get(_, key) {
      if (typeof key === 'symbol' || key === 'then') return undefined;
      if (SAFE_UTILITY.test(key)) return Reflect.get(installedExport('vi'), key);
      throw unsupported(
        `vi.${key}`,
        'It runs the real modules on the real clock; pass the stand-in as an argument',
      );
    },
  },
);
