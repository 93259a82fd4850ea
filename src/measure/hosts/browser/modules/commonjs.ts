// Lets a page load CommonJS. Each file's code runs in a function, as on Node, when the file is first required.
import { createRequire } from 'node:module';
import { exporting } from './stand-ins.js';

const quoted = JSON.stringify;

/** What `require` gives for a specifier: the module at a URL that exports `load`, or else the value of some code. */
export type Dependency = { specifier: string } & ({ url: string } | { code: string });

/** The module that exports `load`. It hoists all that it needs, since files may require each other in a circle. */
export function commonJsLoader(code: string, url: string, dependencies: readonly Dependency[]): string {
  const imports = dependencies.map((each, index) =>
    'url' in each
      ? `import { load as load${index} } from ${quoted(each.url)};`
      : `function load${index}() { ${each.code} }`,
  );
  const cases = dependencies.map(
    ({ specifier }, index) => `case ${quoted(specifier)}: return load${index}();`,
  );
  // An indirect eval keeps the code out of a module's strict mode, and its lines where they are.
  const wrapped = `(function (exports, require, module, global) {${code}\n})\n//# sourceURL=`;
  return `${imports.join('\n')}
function require(specifier) {
  switch (specifier) { ${cases.join(' ')} }
  throw new Error('a browser can require ' + specifier + ' only by a literal name');
}
var module;
export function load() {
  if (module) return module.exports;
  module = { exports: {} };
  (0, eval)(${quoted(wrapped)} + location.origin + ${quoted(url)}).call(module.exports, module.exports, require, module, globalThis);
  return module.exports;
}`;
}

/** The module that exports `load` for an ES module. `load` returns what `require` gives on Node. */
export function moduleLoader(url: string): string {
  return `import * as all from ${quoted(url)};
export function load() {
  return all['module.exports'] ?? ('default' in all ? { __esModule: true, ...all } : all);
}`;
}

/** What an import gets of a CommonJS file. With `hasInterop`, the default is the one that `tsc` would take. */
export function commonJsFacade(loaderUrl: string, names: readonly string[], hasInterop: boolean): string {
  return `import { load } from ${quoted(loaderUrl)};
const all = load();
export default ${hasInterop ? 'all?.__esModule ? all.default : all' : 'all'};
${exporting(
  names.filter((name) => name !== 'default'),
  (name) => `all[${quoted(name)}]`,
)}`;
}

/** The exports that Node finds in a file's text, and the files whose exports it passes on. */
export function lexed(code: string): { exports: string[]; reexports: string[] } {
  const lexer: typeof import('cjs-module-lexer') = createRequire(import.meta.url)('cjs-module-lexer');
  return lexer.parse(code);
}
