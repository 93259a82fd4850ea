import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../group-by.js';
import { isHarnessFile, pathOfScript } from '../measure/agent/node/harness-files.js';
import type { Deoptimization } from '../record/schema.js';
import type { FrameNamer } from './frames.js';
import type { ScriptFunction } from './inlining.js';

/** `code-deopt,time,size,address,inlining,offset,kind,<script:line:column> inlined at <…>,reason` */
const DEOPTIMIZATION = /^code-deopt,(?:[^,]*,){5}([^,]*),<(.*?):(\d+):(\d+)>[^,]*,(.*)$/;
/** `code-creation,type,kind,time,address,size,name script:line:column,address,tier` */
const COMPILATION = /^code-creation,(?:[^,]*,){5}([^,]*?) ((?:file:|\/|\w:\\)[^,]*):(\d+):(\d+),/;

function unescaped(text: string): string {
  return text.replace(/\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|\\)/gi, (_, byte, unit) =>
    byte || unit ? String.fromCharCode(Number.parseInt(byte ?? unit, 16)) : '\\',
  );
}

/** V8's log of one process, which has a file for each of its threads. */
export class V8Log {
  private readonly folder: string;
  private beforeWarm = new Set<string>();
  private beforeEnd: string[] = [];

  constructor(scratchFolder: string) {
    this.folder = mkdtempSync(join(scratchFolder, 'v8-log-'));
  }

  get flags(): string[] {
    return ['--log-deopt', '--log-code', `--logfile=${join(this.folder, 'v8.log')}`];
  }

  markWarm(): void {
    this.beforeWarm = new Set(this.lines());
  }

  markEnd(): void {
    this.beforeEnd = this.lines();
  }

  /** The user's functions that have run so far. V8 compiles each at its first call. */
  functionsThatRan(namer: FrameNamer): ScriptFunction[] {
    const found = this.lines().flatMap((text) => {
      const [, name, escapedScript, line, column] = COMPILATION.exec(text) ?? [];
      if (!escapedScript) return [];
      const script = unescaped(escapedScript);
      if (isHarnessFile(pathOfScript(script))) return [];
      const place = { url: script, lineNumber: Number(line) - 1, columnNumber: Number(column) - 1 };
      return [{ frame: namer.frameOf({ functionName: unescaped(name), ...place }), script }];
    });
    return [...new Map(found.map((each) => [each.frame, each])).values()];
  }

  /** The deoptimizations in the given files, the most recurrent first. */
  deoptimizations(namer: FrameNamer, files: ReadonlySet<string>): Deoptimization[] {
    const events = this.beforeEnd.flatMap((text) => {
      const [, kind, script, line, column, reason] = DEOPTIMIZATION.exec(text) ?? [];
      if (!script) return [];
      const place = namer.placeOf(unescaped(script), Number(line), Number(column));
      if (!files.has(place.file)) return [];
      const cause =
        reason === '(unknown)' ? `something that it relied on has changed (${kind})` : unescaped(reason);
      return [{ reason: cause, ...place, isWarm: !this.beforeWarm.has(text) }];
    });
    return groupBy(events, ({ reason, file, line }) => JSON.stringify([reason, file, line]))
      .map((group) => {
        const { reason, file, line } = group[0];
        return {
          reason,
          file,
          line,
          count: group.length,
          countWhenWarm: group.filter(({ isWarm }) => isWarm).length,
        };
      })
      .sort((a, b) => b.countWhenWarm - a.countWhenWarm || b.count - a.count);
  }

  private lines(): string[] {
    return readdirSync(this.folder).flatMap((name) =>
      readFileSync(join(this.folder, name), 'utf8').split(/\r?\n/),
    );
  }
}
