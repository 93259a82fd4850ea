// Gives classes and functions their names back. esbuild adds a number to a name that shadows an outer one, so that
// `Foo.name` reads "Foo2". esbuild's remedy, `keepNames`, costs time whenever a closure is made; this file's costs
// none.
import { readFileSync } from 'node:fs';
import Module from 'node:module';
import type { Compiled } from './cache.js';
import { rebuild } from './esbuild.js';

/** A name that ends in a digit, where a class or function takes it as its own. */
const GIVEN_NAME =
  /\b(?:class|function\*?) ([\p{ID_Continue}$]+\d)\b|(?<![\p{ID_Continue}$.])([\p{ID_Continue}$]+\d) (?:\|\||\?\?|&&)?= (?:async|class|function|\()/gu;
const WORD = /[\p{ID_Continue}$]+/gu;

/** The first line of a class, as esbuild prints it. */
const CLASS_OPENING = /\bclass ([\p{ID_Continue}$]+)(?: +extends [\p{ID_Continue}$.]+)? +\{$/gmu;

/** A name that esbuild has made up, the source's name, and the offsets in the code at which to restore the latter. */
interface Renaming {
  given: string;
  original: string;
  places: number[];
}

function renamingsIn({ code, sourceMap }: Compiled, source: string): Renaming[] {
  const givenNames = new Set(
    [...code.matchAll(GIVEN_NAME)].map(([, declared, assigned]) => declared ?? assigned),
  );
  if (givenNames.size === 0) return [];
  const map = new Module.SourceMap(JSON.parse(sourceMap));
  const sourceLines = source.split(/\r\n|[\r\n\u2028\u2029]/);
  const uses: { given: string; at: number; original?: string }[] = [];
  let lineStart = 0;
  for (const [line, text] of code.split('\n').entries()) {
    for (const { 0: given, index } of text.matchAll(WORD)) {
      if (!givenNames.has(given)) continue;
      const entry = map.findEntry(line, index);
      const isMapped =
        'originalLine' in entry && entry.generatedLine === line && entry.generatedColumn === index;
      const [word] =
        (isMapped && sourceLines[entry.originalLine]?.slice(entry.originalColumn).match(WORD)) || [];
      const isRenamed = word && given.startsWith(word) && /^\d+$/.test(given.slice(word.length));
      uses.push({ given, at: lineStart + index, original: isRenamed ? word : undefined });
    }
    lineStart += text.length + 1;
  }

  // Where the source has the word too, only the source map tells the two apart.
  const sourceWords = new Set(source.match(WORD));
  return [...givenNames].flatMap((given) => {
    const own = uses.filter((use) => use.given === given && (use.original || !sourceWords.has(given)));
    const original = own.find((use) => use.original)?.original;
    return original ? [{ given, original, places: own.map(({ at }) => at) }] : [];
  });
}

/** The code with some renamings undone. Padding keeps the columns, so that the source map stays valid. */
function undone(code: string, renamings: readonly Renaming[]): string {
  const names = new Map(renamings.flatMap(({ original, places }) => places.map((at) => [at, original])));
  return code.replace(WORD, (word, at: number) => names.get(at)?.padEnd(word.length) ?? word);
}

/** Undoes the renamings under which each use of a name is proven to mean what it did. */
function withSafeOnesUndone(file: string, code: string, renamings: Renaming[]): string {
  // Two programs rebuild to the same code only if they differ in nothing but names that shadow others.
  const rebuilt = (some: Renaming[]) => rebuild(file, undone(code, some));
  const wanted = renamings.length > 0 && rebuilt([]);
  if (!wanted) return code;
  if (rebuilt(renamings) === wanted) return undone(code, renamings);
  const safe: Renaming[] = [];
  for (const renaming of renamings) if (rebuilt([...safe, renaming]) === wanted) safe.push(renaming);
  return undone(code, safe);
}

/**
 * Sets the `name` of each class whose variable must keep esbuild's name, such as the `_Foo` that esbuild makes of a
 * `Foo` with decorators.
 */
function withClassesNamed(code: string, source: string): string {
  const sourceWords = new Set(source.match(WORD));
  return code.replace(CLASS_OPENING, (opening, given: string) => {
    const candidates = [given, given.replace(/^_/, '')].flatMap((name) => [name, name.replace(/\d$/, '')]);
    const name = candidates.find((candidate) => sourceWords.has(candidate)) ?? given;
    if (name === given) return opening;
    return `${opening} static { if (this.name === "${given}") Object.defineProperty(this, "name", { value: "${name}" }); }`;
  });
}

/** The code of a build, with the names that the source gives to its classes and functions. */
export function withOriginalNames(file: string, built: Compiled): string {
  const source = readFileSync(file, 'utf8');
  return withClassesNamed(withSafeOnesUndone(file, built.code, renamingsIn(built, source)), source);
}
