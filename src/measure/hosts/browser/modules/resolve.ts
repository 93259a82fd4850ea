// Finds the file behind an import, as a bundler for browsers does: by `exports`, `browser` and tsconfig.json's `paths`.
import { basename, dirname, resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import { loadEsbuild } from '../../../../suite/typescript/esbuild.js';

/** How a module is asked for. */
export type ImportKind = 'import' | 'require';

const readNothing: Plugin = {
  name: 'read-nothing',
  setup: (build) => build.onLoad({ filter: /./ }, () => ({ contents: '' })),
};

/**
 * The file of an import. Undefined if there is none, and null where a package's `browser` field gives an empty module.
 * esbuild's `resolve` hides the empty module, so this runs a build.
 */
export async function resolveForBrowser(
  specifier: string,
  importer: string,
  kind: ImportKind,
): Promise<string | null | undefined> {
  const folder = dirname(importer);
  const built = await loadEsbuild()
    .build({
      stdin: {
        contents: `${kind}(${JSON.stringify(specifier)})`,
        resolveDir: folder,
        sourcefile: basename(importer),
      },
      absWorkingDir: folder,
      bundle: true,
      platform: 'browser',
      metafile: true,
      write: false,
      logLevel: 'silent',
      plugins: [readNothing],
    })
    .catch(() => undefined);
  const [found] = Object.values(built?.metafile.inputs ?? {}).flatMap(({ imports }) => imports);
  if (!found || found.external) return undefined;
  return found.path.startsWith('(disabled):') ? null : resolve(folder, found.path);
}
