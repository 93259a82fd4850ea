// Turns one file of TypeScript or JSX into JavaScript, and leaves its imports and exports as they are written.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import type { TsConfigJson } from 'get-tsconfig';
import type { TransformOptions } from 'oxc-transform';
import { build } from './esbuild.js';
import { withOriginalNames } from './names.js';
import { tsconfigOf } from './project.js';
import { parse, type Syntax } from './syntax.js';

/** A file as JavaScript. */
export interface Stripped extends Syntax {
  sourceMap: string;
}

/** What Oxc compiles wrongly with no error: a decorator on a `declare` field, and a namespace declared twice. */
const MAY_MISLEAD_OXC =
  /^\s*@\w|\b(?:namespace|module)\s+([\w$]+)\s*[{.].*\b(?:namespace|module)\s+\1\s*[{.]/ms;
/** By default, `tsc` assigns fields in the constructor for these targets. */
const BEFORE_CLASS_FIELDS = /^es(?:[356]|201\d|202[01])$/i;

/** Turns a hashbang into a comment. Later steps put code before it, and `#!` is valid only at the very start. */
const withoutHashbang = (code: string) => code.replace(/^#!/, '//');

function optionsFor(given: TsConfigJson.CompilerOptions = {}): TransformOptions {
  const { jsx, jsxFactory: pragma, jsxFragmentFactory: pragmaFrag, jsxImportSource: importSource } = given;
  const assignsFields = !(given.useDefineForClassFields ?? !BEFORE_CLASS_FIELDS.test(given.target ?? ''));
  return {
    sourcemap: true,
    assumptions: { setPublicClassFields: assignsFields },
    typescript: {
      onlyRemoveTypeImports: !!(given.verbatimModuleSyntax || given.preserveValueImports),
      removeClassFieldsWithoutInitializer: assignsFields,
      optimizeConstEnums: true,
      jsxPragma: pragma,
      jsxPragmaFrag: pragmaFrag,
    },
    jsx: jsx?.startsWith('react-jsx')
      ? { runtime: 'automatic', development: jsx === 'react-jsxdev', importSource }
      : { runtime: 'classic', pragma, pragmaFrag },
  };
}

/** Oxc runs in this process, renames nothing and adds no helpers. Undefined for a file that needs more than that. */
function byOxc(file: string): Stripped | undefined {
  const source = readFileSync(file, 'utf8');
  // Oxc is an ES module, which Node 21 to 22.11 cannot require.
  if (!process.features.require_module || MAY_MISLEAD_OXC.test(source)) return undefined;
  const { transformSync }: typeof import('oxc-transform') = createRequire(import.meta.url)('oxc-transform');
  const options = optionsFor(tsconfigOf(file)?.config.compilerOptions);
  const { code, map, errors, helpersUsed } = transformSync(file, source, options);
  const syntax =
    errors.length + Object.keys(helpersUsed).length === 0 ? parse(withoutHashbang(code)) : undefined;
  const sources = [encodeURIComponent(basename(file))];
  return syntax && { ...syntax, sourceMap: JSON.stringify({ ...map, sources, sourcesContent: undefined }) };
}

/** esbuild also compiles decorators, `accessor` and `using` away, but starts a process for each file. */
function byEsbuild(file: string): Stripped {
  const built = build(file);
  const syntax = parse(withoutHashbang(withOriginalNames(file, built)));
  if (syntax) return { ...syntax, sourceMap: built.sourceMap };
  throw new SyntaxError(`${file} is not valid in strict mode, in which TypeScript runs`);
}

export function stripTypes(file: string): Stripped {
  return byOxc(file) ?? byEsbuild(file);
}
