// Compiles a file to what `tsc` would make of it, since the form of imports and exports changes the time.
import { readFileSync } from 'node:fs';
import Module from 'node:module';
import { dirname, resolve } from 'node:path';
import { usesDenoBench } from '../adapters/modules/tool-use.js';
import { type Asker, type Compiled, keepCompiled, readCompiled } from './cache.js';
import { asCommonJs } from './commonjs/index.js';
import { edited, insertion } from './edits.js';
import { syntaxErrorAt } from './esbuild.js';
import {
  assignsModuleExports,
  exportsOf,
  hasModuleSyntax,
  nodeNeedingModule,
  specifiersIn,
} from './module-shape.js';
import { isMeantAsCommonJs, pathFor } from './project.js';
import { resolveImport, TYPESCRIPT_FILE } from './resolve.js';
import { type Stripped, stripTypes } from './strip-types.js';
import { parse, type Syntax, scopeOf } from './syntax.js';

/** How an ES module declares each of CommonJS's names. */
const COMMONJS_NAMES = {
  require:
    'import { createRequire as __requireFor } from "node:module";var require = __requireFor(import.meta.url);',
  __filename: 'var __filename = import.meta.filename;',
  __dirname: 'var __dirname = import.meta.dirname;',
};
const EXPORTED_TYPES = /\bexport\s+(?:declare\s+)?(?:(?:interface|type)\s+([\w$]+)|type\s*\{([^}]*)\})/g;

/**
 * The declarations of `require`, `__filename` and `__dirname` that an ES module uses and lacks. Source that is meant to
 * become CommonJS may use these names beside `import`.
 */
export function commonJsNamesFor(code: string): string {
  const mentioned = Object.entries(COMMONJS_NAMES).filter(([name]) => new RegExp(`\\b${name}\\b`).test(code));
  const syntax = mentioned.length > 0 ? parse(code) : undefined;
  const undeclared = syntax ? scopeOf(syntax).through.map(({ identifier }) => identifier.name) : [];
  return mentioned.flatMap(([name, declaration]) => (undeclared.includes(name) ? declaration : [])).join('');
}

/** A file that re-exports a type cannot tell it from a value, so each type gets an empty value to link to. */
function standInsForTypes(file: string, { code, program }: Syntax): string {
  const typesIn = (text: string) =>
    [...text.matchAll(EXPORTED_TYPES)].flatMap(
      ([, name, list]) => name ?? list.match(/[\w$]+(?=\s*(?:,|$))/g) ?? [],
    );
  const names = typesIn(readFileSync(file, 'utf8'));
  // A match that survives compiling is in a string or a comment, and exports no type.
  for (const name of typesIn(code)) if (names.includes(name)) names.splice(names.indexOf(name), 1);
  const values = program.body.flatMap(exportsOf).map(({ name }) => name);
  const exports = [...new Set(names)]
    .filter((name) => !values.includes(name))
    .map((name) => `__aType as ${name}`);
  return exports.length > 0 ? `\nlet __aType; export { ${exports} };` : '';
}

/**
 * A file as JavaScript. Imports that the tsconfig's `paths` resolves are rewritten as relative paths, so that no
 * measuring process has to resolve them.
 */
function javaScriptOf(file: string): Stripped {
  const stripped = stripTypes(file);
  const edits = specifiersIn(stripped).flatMap(({ start, end, value }) => {
    const path = pathFor(String(value), file);
    return path ? [{ start, end, text: JSON.stringify(path) }] : [];
  });
  if (edits.length === 0) return stripped;
  const { code, sourceMap } = edited(stripped, edits);
  return { ...(parse(code) as Syntax), sourceMap };
}

/** The names that a file exports, with those of the files that it passes on by `export *`. */
function exportNamesOf(file: string, seen = new Set<string>()): string[] {
  if (seen.has(file)) return [];
  seen.add(file);
  const syntax = TYPESCRIPT_FILE.test(file) ? javaScriptOf(file) : parse(readFileSync(file, 'utf8'));
  return (syntax?.program.body ?? []).flatMap((node) => {
    if (node.type !== 'ExportAllDeclaration' || node.exported) return exportsOf(node).map(({ name }) => name);
    const path = String(node.source.value);
    const target = path.startsWith('.') && resolveImport(resolve(dirname(file), path), file);
    return target ? exportNamesOf(target, seen) : [];
  });
}

/** An ES module that requires its own file and re-exports the result. Only `require` gives CommonJS all it expects. */
function requiringModule(file: string): Compiled {
  const named = [...new Set(exportNamesOf(file))]
    .filter((name) => name !== 'default')
    .map((name) => JSON.stringify(name));
  const lines = [
    `import { createRequire } from 'node:module';`,
    'const all = createRequire(import.meta.url)(import.meta.filename);',
    `export default all?.__esModule && 'default' in all ? all.default : all;`,
    ...named.map((name, index) => `const value${index} = all[${name}]; export { value${index} as ${name} };`),
  ];
  return { code: lines.join('\n'), sourceMap: '' };
}

/** Compiles a file for a browser. Imports stay as they are written, whatever `tsc` would make of them. */
export function compileForPage(file: string): Stripped {
  const module = stripTypes(file);
  return { ...module, code: module.code + standInsForTypes(file, module) };
}

function compileForImport(file: string): Compiled {
  const module = javaScriptOf(file);
  const prefersCommonJs = isMeantAsCommonJs(file) || !(hasModuleSyntax(module) || file.endsWith('.mts'));
  // A file for Deno is an ES module even if it imports nothing.
  if (assignsModuleExports(module) || (prefersCommonJs && !nodeNeedingModule(module) && !usesDenoBench(file)))
    return requiringModule(file);
  const names = commonJsNamesFor(module.code);
  const { code, sourceMap } = edited(module, names ? [insertion(0, names)] : []);
  return { code: code + standInsForTypes(file, module), sourceMap };
}

function compileForRequire(file: string): Compiled {
  const module = javaScriptOf(file);
  const { code, sourceMap } = module;
  const node = nodeNeedingModule(module);
  if (!node) return asCommonJs(module);
  const lines = code.slice(0, node.start).split('\n');
  const entry = new Module.SourceMap(JSON.parse(sourceMap)).findEntry(
    lines.length - 1,
    lines.at(-1)?.length ?? 0,
  );
  const what = node.type === 'MetaProperty' ? '"import.meta"' : 'a top-level "await"';
  const line = 'originalLine' in entry ? entry.originalLine + 1 : 1;
  throw syntaxErrorAt(
    `${file}:${line}:1`,
    `a file that is required runs as CommonJS, which cannot have ${what}`,
  );
}

export function compile(cacheFolder: string, file: string, asker: Asker): Compiled {
  return (
    readCompiled(cacheFolder, file, asker) ??
    keepCompiled(cacheFolder, file, asker, (asker === 'import' ? compileForImport : compileForRequire)(file))
  );
}
