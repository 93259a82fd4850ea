// Finds the function that a sampled line belongs to. V8 charges a sample in inlined code to the function around it,
// and gives the inlined line's number without its file.
import { groupBy } from '../group-by.js';
import type { Frame, FrameNamer } from './frames.js';

/** How many calls deep an inlined function is looked for. */
const DEEPEST_INLINING = 4;

/** A function, with V8's name for its script. */
export interface ScriptFunction {
  frame: Frame;
  script: string;
}

/** A line of source, and the function that it is in. */
interface OwnedLine {
  frame: Frame;
  line: number;
}

/** Tells lines apart by the functions that ran in one process. */
export class LineOwners {
  private readonly namer: FrameNamer;
  private readonly ran: readonly ScriptFunction[];
  private readonly byName: Map<string, ScriptFunction[]>;
  private readonly candidates = new Map<Frame, ScriptFunction[]>();

  constructor(namer: FrameNamer, ran: readonly ScriptFunction[]) {
    // V8 writes "get size" and "exports.parse" for what the source calls `size` and `parse`.
    const wordOf = ({ frame }: ScriptFunction) => frame.name.replace(/^.*[ .]/, '');
    this.namer = namer;
    this.ran = ran;
    this.byName = new Map(groupBy(ran, wordOf).map((namesakes) => [wordOf(namesakes[0]), namesakes]));
  }

  /** The function and the source line behind a sampled line. Undefined for a line that is not in a file. */
  ownerOf(sampled: ScriptFunction, scriptLine: number): OwnedLine | undefined {
    const place = this.namer.placeOfLine(sampled.script, scriptLine);
    if (!place) return undefined;
    const own = place.file === sampled.frame.file ? { frame: sampled.frame, line: place.line } : undefined;
    if (this.contains(sampled.frame, place)) return own;
    for (const { frame, script } of this.candidatesOf(sampled.frame)) {
      const inlined = this.namer.placeOfLine(script, scriptLine);
      if (inlined && this.contains(frame, inlined)) return { frame, line: inlined.line };
    }
    return own;
  }

  private contains({ file, line: start }: Frame, place: Pick<Frame, 'file' | 'line'>): boolean {
    if (file !== place.file || start === null || place.line === null) return false;
    return start <= place.line && place.line <= this.namer.files.endOfFunction(file, start);
  }

  private namedBy({ file, line }: Frame): ScriptFunction[] {
    const { files } = this.namer;
    const body = line === null ? [] : files.linesOf(file).slice(line - 1, files.endOfFunction(file, line));
    return [...new Set(body.join(' ').split(/[^\w$#]+/))]
      .flatMap((word) => this.byName.get(word) ?? [])
      .sort((a, b) => Number(b.frame.file === file) - Number(a.frame.file === file));
  }

  /**
   * The functions that may be inlined in a caller, the likeliest first: those that the caller names, those that they
   * name, and then the rest of the caller's file.
   */
  private candidatesOf(caller: Frame): ScriptFunction[] {
    const known = this.candidates.get(caller);
    if (known) return known;
    const named = new Set<ScriptFunction>();
    for (let depth = 0, callers = [caller]; depth < DEEPEST_INLINING; depth++) {
      const callees = new Set(
        callers.flatMap((each) => this.namedBy(each)).filter((each) => !named.has(each)),
      );
      for (const each of callees) named.add(each);
      callers = [...callees].map(({ frame }) => frame);
    }
    const innerFirst = this.ran
      .filter(({ frame }) => frame.file === caller.file)
      .sort((a, b) => Number(b.frame.line) - Number(a.frame.line));
    const found = [...named, ...innerFirst].filter(({ frame }) => !this.contains(frame, caller));
    this.candidates.set(caller, found);
    return found;
  }
}
