import { statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { pathInside } from '../path-inside.js';
import { originalOf } from '../snapshot/paths.js';
import { readTextFile } from '../text-file.js';

const LONGEST_TEXT = 160;
const OPENS = /[{([]\s*(?:\/\/.*)?$/;
const CLOSES = /^\s*[})\]]/;

/** The source files of one side. A checkout's files get the names that they have in the working tree. */
export class SourceFiles {
  private readonly root: string;
  private readonly workingTree: string;
  private readonly pageOf: (path: string) => string | undefined;
  private readonly texts = new Map<string, string[]>();

  /** `pageOf` gives the web page of a file, by its path from the root. */
  constructor(
    root = process.cwd(),
    workingTree = root,
    pageOf: (path: string) => string | undefined = () => undefined,
  ) {
    this.pageOf = pageOf;
    this.root = root;
    this.workingTree = workingTree;
  }

  /** A path as reports show it: relative to the current folder. */
  nameOf(path: string): string {
    return relative(process.cwd(), moved(originalOf(path), this.root, this.workingTree)).replaceAll(sep, '/');
  }

  /** A file's lines. Empty where this side has no such file. */
  linesOf(name: string): string[] {
    const path = moved(resolve(name), this.workingTree, this.root);
    const lines =
      this.texts.get(name) ??
      (statSync(path, { throwIfNoEntry: false })?.isFile() ? readTextFile(path).split(/\r?\n/) : []);
    this.texts.set(name, lines);
    return lines;
  }

  urlOf(name: string, line: number): string | undefined {
    const page = this.pageOf(relative(this.workingTree, resolve(name)));
    return page && `${page}#L${line}`;
  }

  /** One line, to be shown. */
  textAt(name: string, line: number): string {
    return (this.linesOf(name)[line - 1] ?? '').trim().slice(0, LONGEST_TEXT);
  }

  /** The last line of the function that starts on a line. A profile does not tell, so indentation does. */
  endOfFunction(name: string, start: number): number {
    const lines = this.linesOf(name);
    const head = lines[start - 1] ?? '';
    // Inside brackets, only the line that closes them ends the function.
    const isInside = (text: string) =>
      indentOf(text) > indentOf(head) || (OPENS.test(head) && (!CLOSES.test(text) || OPENS.test(text)));
    let end = start;
    while (end < lines.length && isInside(lines[end])) end++;
    return end;
  }
}

function indentOf(text: string): number {
  return text.search(/\S/);
}

function moved(path: string, from: string, to: string): string {
  const inside = pathInside(from, path);
  return inside ? join(to, inside) : path;
}
