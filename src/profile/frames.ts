import { existsSync, readFileSync } from 'node:fs';
import type { Runtime } from 'node:inspector';
import { isAbsolute } from 'node:path';
import { pathOfScript } from '../measure/agent/node/harness-files.js';
import type { SourcePlaces } from '../suite/source-places.js';
import type { SourceFiles } from './source-files.js';

/** A function, by its place in the source. Equal frames are the same object. */
export interface Frame {
  name: string;
  /** Relative to the current folder; empty for a built-in. */
  file: string;
  line: number | null;
}

export const GARBAGE_COLLECTOR: Frame = { name: '(garbage collector)', file: '', line: null };

/** AssemblyScript names a function by its file, as in `src/assembly/walk/Path#step`. Others have only a name. */
function webAssemblyFrame(fullName: string): Frame {
  const [, path, name] = /^\$?([^<]*)\/([^/<]+(?:<.*)?)$/.exec(fullName) ?? [];
  const file = `${path}.ts`;
  if (!name || !existsSync(file)) return { name: name ?? fullName, file: 'WebAssembly', line: null };
  const word = /(\w+)(?:<.*)?$/.exec(name)?.[1];
  const declaration = new RegExp(`^\\s*(?:[@\\w]+ )*${word}(?:<.*>)?\\((?:.*\\{)?$`);
  const index = readFileSync(file, 'utf8')
    .split(/\r?\n/)
    .findIndex((line) => declaration.test(line));
  return { name, file, line: index < 0 ? null : index + 1 };
}

/** Names functions and lines by their places in the source. */
export class FrameNamer {
  readonly files: SourceFiles;
  private readonly places: SourcePlaces;
  private readonly frames = new Map<string, Frame>();

  constructor(places: SourcePlaces, files: SourceFiles) {
    this.files = files;
    this.places = places;
  }

  frameOf({ functionName, url, lineNumber, columnNumber }: Omit<Runtime.CallFrame, 'scriptId'>): Frame {
    const isWebAssembly = url.startsWith('wasm:');
    // One profiler gives a CommonJS file as a URL, and the other as a path.
    const key = isWebAssembly
      ? functionName
      : JSON.stringify([functionName, pathOfScript(url), lineNumber, columnNumber]);
    const frame =
      this.frames.get(key) ??
      (isWebAssembly
        ? webAssemblyFrame(functionName)
        : { name: functionName || '(anonymous)', ...this.placeOf(url, lineNumber + 1, columnNumber + 1) });
    this.frames.set(key, frame);
    return frame;
  }

  placeOf(script: string, line: number, column: number): Pick<Frame, 'file' | 'line'> {
    const file = pathOfScript(script);
    if (!isAbsolute(file)) return { file, line: file && line > 0 ? line : null };
    const original = this.places.originalOf({ file, line, column });
    return { file: this.files.nameOf(original.file), line: original.line || null };
  }

  /** The source line behind a script's line. Undefined for a script that is not a file. */
  placeOfLine(script: string, line: number): { file: string; line: number } | undefined {
    const file = pathOfScript(script);
    if (!isAbsolute(file)) return undefined;
    const original = this.places.originalOfLine(file, line);
    return { file: this.files.nameOf(original.file), line: original.line };
  }
}
