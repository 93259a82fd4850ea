// What Vite makes of an imported file that is no code: JSON, a style sheet, or any file with `?raw` or `?url`.
import { existsSync, readFileSync } from 'node:fs';
import { basename, extname, relative, sep } from 'node:path';
import { unsupported } from '../benchmark.js';

const STYLE_SHEET = /\.(?:css|less|sass|scss|styl|stylus|pcss|postcss)$/;
const CODE = /^(?:\.(?:[cm]?[jt]s|[jt]sx|node))?$/;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** Splits `./page.html?raw` in two. A package's own imports begin with `#`, so only `?` counts. */
export function splitQuery(specifier: string): [path: string, query: string] {
  const [path, query = ''] = specifier.split('?');
  return [path, query];
}

/** A query that Vite does not know leaves a module as it is. */
export function isAsset(file: string, query: string): boolean {
  if (!existsSync(file)) return false;
  return !CODE.test(extname(file)) || /^(?:raw|url|inline|worker|sharedworker)\b/.test(query);
}

/** The exports of an asset. As in vitest, a style sheet is empty. */
export function exportsOf(file: string, query: string, root: string): Record<string, unknown> {
  if (query === 'raw') return { default: readFileSync(file, 'utf8') };
  if (query === 'url') return { default: `/${relative(root, file).replaceAll(sep, '/')}` };
  if (STYLE_SHEET.test(file) && !file.includes('.module.')) return { default: '' };
  if (!file.endsWith('.json') || query)
    throw unsupported(
      `the import of ${basename(file)}${query && `?${query}`}, which takes Vite or one of its plugins`,
      'Import the built code, or read the file with node:fs',
    );
  const data = JSON.parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, ''));
  const fields = Array.isArray(data) ? [] : Object.entries(Object(data));
  return { ...Object.fromEntries(fields.filter(([name]) => IDENTIFIER.test(name))), default: data };
}

/** The source of an ES module with these exports. Each named export must be a field of the default export. */
export function moduleWith({ default: all, ...fields }: Record<string, unknown>): string {
  return [
    `const all = JSON.parse(${JSON.stringify(JSON.stringify(all))}); export default all;`,
    ...Object.keys(fields).map((name) => `const _${name} = all.${name}; export { _${name} as ${name} };`),
  ].join('\n');
}
