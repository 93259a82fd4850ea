import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path';
import { isInside } from '../../../../path-inside.js';
import { pathsUpFrom } from '../../../../snapshot/paths.js';
import { builtInSuites } from '../../../../suite/find.js';
import { findSourceFile } from '../../../../suite/source-files.js';
import type { Stage } from '../../../../suite/types.js';

const LONGEST_SOURCE = 100_000;
const RELATIVE_IMPORT = /\b(?:import|require)\(\s*(['"`])(\.\.?\/[^'"`$]+)\1/;

/** The file that a compiled one came from, where its source map names just one. */
function originalOf(file: string): string {
  try {
    const { sources, sourceRoot } = JSON.parse(readFileSync(`${file}.map`, 'utf8'));
    const original = resolve(dirname(file), sourceRoot ?? '', sources[0]);
    return sources.length === 1 && existsSync(original) ? original : file;
  } catch {
    return file;
  }
}

/** The files of a stage. Where the entry is a folder's index, these include the siblings that it reaches by imports. */
function filesOf(entry: string): string[] {
  const files = [entry];
  if (!basename(entry).startsWith('index.')) return files;
  const siblings = readdirSync(dirname(entry)).filter((name) => extname(name) === extname(entry));
  for (const file of files) {
    const text = readFileSync(file, 'utf8');
    const imported = siblings.filter((name) => text.includes(`./${basename(name, extname(name))}.`));
    files.push(...imported.map((name) => join(dirname(entry), name)).filter((path) => !files.includes(path)));
  }
  return files;
}

/** The file that a stage's `load` imports, as far as its text tells. The stage may come from a built-in suite. */
export function moduleOf(load: string, suiteFile: string): string | undefined {
  const specifier = RELATIVE_IMPORT.exec(load)?.[2];
  if (!specifier) return undefined;
  return [suiteFile, ...builtInSuites().values()].flatMap((file) => findSourceFile(specifier, file) ?? [])[0];
}

/** The files' texts, each under a comment with its path from the folder that holds them all. */
function textOf(files: readonly string[]): string {
  const root =
    pathsUpFrom(dirname(files[0])).find((folder) => files.every((file) => isInside(folder, file))) ?? '';
  const heading = (path: string) => `// ${/\s/.test(path) ? JSON.stringify(path) : path}\n`;
  return files
    .map((file) => heading(relative(root, file).replaceAll(sep, '/')) + readFileSync(file, 'utf8'))
    .join('\n');
}

function moduleSource(load: string, suiteFile: string): string {
  const module = moduleOf(load, suiteFile);
  try {
    if (!module) return load;
    const files = filesOf(originalOf(module));
    return files.length > 1 ? textOf(files) : readFileSync(files[0], 'utf8');
  } catch {
    // A missing module is reported when the stage is loaded.
    return load;
  }
}

/** Removes the file's indentation from a function's source, whose first line alone comes without it. */
export function dedented(text: string): string {
  const indentation = /\n([ \t]*).*$/.exec(text)?.[1] ?? '';
  return text.replaceAll(`\n${indentation}`, '\n');
}

function ownSource(stage: Stage<unknown, unknown>, suiteFile: string): string {
  const { solve, load, command } = stage as { solve?: unknown; load?: unknown; command?: unknown };
  const written = Array.isArray(command) ? command.join(' ') : dedented(String(solve ?? load ?? command));
  return load ? moduleSource(written, suiteFile) : written;
}

/** What a report shows as the stage's source: the files in its `sources`, or else its own code. */
export function sourceOf(stage: Stage<unknown, unknown>, suiteFile: string): string {
  const named = stage.sources?.flatMap((path) => findSourceFile(path, suiteFile) ?? []);
  const source = named ? textOf(named.map(originalOf)) : ownSource(stage, suiteFile);
  return source.length > LONGEST_SOURCE ? `${source.slice(0, LONGEST_SOURCE)}\n…` : source;
}
