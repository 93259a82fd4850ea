// Maps a place in running code to the source. Node's own source maps would slow every Error that a stage makes.

import { existsSync, readFileSync } from 'node:fs';
import Module from 'node:module';
import { dirname, resolve } from 'node:path';
import { unescape as unescaped } from 'node:querystring';
import { IS_NODE } from './is-node.js';
import { readSourceMap } from './typescript/cache.js';

const DEEPEST_INDENT = 120;

/** Lines and columns count from 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

/** The source maps of the files that a run has loaded. */
export class SourcePlaces {
  /** Where TypeScript that was compiled for this run is kept. */
  typeScriptCache?: string;
  private readonly maps = new Map<string, Module.SourceMap | undefined>();

  constructor(typeScriptCache?: string) {
    this.typeScriptCache = typeScriptCache;
  }

  /** Maps a line that has no column, by its first mapped column. Earlier columns would map to the line above. */
  originalOfLine(file: string, line: number): Place {
    const map = this.mapOf(file);
    for (let column = 1; map && column <= DEEPEST_INDENT; column++) {
      const entry = map.findEntry(line - 1, column - 1);
      if ('generatedLine' in entry && entry.generatedLine === line - 1)
        return this.originalOf({ file, line, column });
    }
    return this.originalOf({ file, line, column: 1 });
  }

  originalOf(place: Place): Place {
    const entry = this.mapOf(place.file)?.findEntry(place.line - 1, place.column - 1);
    if (!entry || !('originalSource' in entry) || !entry.originalSource) return place;
    const file = resolve(dirname(place.file), unescaped(entry.originalSource));
    // A package may ship its maps without the sources.
    return existsSync(file)
      ? { file, line: entry.originalLine + 1, column: entry.originalColumn + 1 }
      : place;
  }

  private mapOf(file: string): Module.SourceMap | undefined {
    if (!this.maps.has(file)) this.maps.set(file, this.readMap(file));
    return this.maps.get(file);
  }

  private readMap(file: string): Module.SourceMap | undefined {
    const { typeScriptCache: cache } = this;
    // Bun and Deno map their stacks themselves.
    if (!IS_NODE) return undefined;
    try {
      const sourceMap = (cache && readSourceMap(cache, file)) ?? readFileSync(`${file}.map`, 'utf8');
      return new Module.SourceMap(JSON.parse(sourceMap));
    } catch {
      return undefined;
    }
  }
}
