// A run compiles each file once, so that its measuring processes only read the result.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { originalOf } from '../../snapshot/paths.js';
import { HAS_USING } from './syntax.js';

/** A TypeScript file as JavaScript. */
export interface Compiled {
  code: string;
  sourceMap: string;
}

/** How a file is loaded. `require` gets CommonJS. An import gets an ES module, which may just wrap the CommonJS. */
export type Asker = 'import' | 'require';

/** All copies of a file share one entry, so compiled code must not hold the file's own path. */
function pathOf(cacheFolder: string, file: string, asker: Asker, hasUsing = HAS_USING): string {
  return join(
    cacheFolder,
    `${createHash('sha256').update(originalOf(file)).digest('hex')}.${asker}.${hasUsing}.json`,
  );
}

export function readCompiled(cacheFolder: string, file: string, asker: Asker): Compiled | undefined {
  const path = pathOf(cacheFolder, file, asker);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/** The source map of a file that any of the run's versions of Node has compiled. */
export function readSourceMap(cacheFolder: string, file: string): string | undefined {
  const path = [HAS_USING, !HAS_USING]
    .flatMap((hasUsing) =>
      (['require', 'import'] as const).map((asker) => pathOf(cacheFolder, file, asker, hasUsing)),
    )
    .find(existsSync);
  return path && JSON.parse(readFileSync(path, 'utf8')).sourceMap;
}

export function keepCompiled(cacheFolder: string, file: string, asker: Asker, compiled: Compiled): Compiled {
  const path = pathOf(cacheFolder, file, asker);
  // The processes of a round start side by side.
  writeFileSync(`${path}.${process.pid}`, JSON.stringify(compiled));
  renameSync(`${path}.${process.pid}`, path);
  return compiled;
}
