// An attempt is a saved version of the working tree. The attempts that changed one stage form a ladder, which is
// recorded like the suite of an ordinary run.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { groupBy } from '../../group-by.js';
import { isOk } from '../../record/lookup.js';
import type { CaseEntry, RawOkResult, RawResult, StageEntry, SuiteEntry } from '../../record/schema.js';
import { isCodeFile, isFile } from '../../snapshot/repository-paths.js';
import { sum } from '../../statistics/averages.js';
import type { SuiteOutline } from '../../suite/outline.js';
import type { Side } from '../sides.js';
import type { VersionResult } from '../versions.js';

/** The longest edit that gets a diff. A longer one is taken for a generated file, whose diff nobody reads. */
const MOST_EDITED_LINES = 2000;

/** A version that builds, with its suites. */
export interface Attempt extends Side {
  name: string;
}

/** One measurement of one case, with the attempt that it was made for. */
export interface Pass {
  attempt: Attempt;
  entry: CaseEntry;
  results: VersionResult[];
}

function patchOf(before: Side, after: Side, path: string): string {
  const [old, now] = [before, after].map(({ checkout }) => {
    const file = join(checkout.folder, path);
    return isFile(file) ? readFileSync(file, 'utf8') : '';
  });
  const options = { context: 3, maxEditLength: MOST_EDITED_LINES, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(path, path, old, now, undefined, undefined, options) ?? '';
}

/** Merges one attempt's results from several passes, and keeps the warnings of all of them. */
function joined(results: readonly RawOkResult[]): RawOkResult {
  const found = new Map(
    results.flatMap(({ warnings, warningCodes }) =>
      warnings.map(
        (text, index) => [text.replace('at the ref', 'the first attempt'), warningCodes[index]] as const,
      ),
    ),
  );
  return {
    ...results[results.length - 1],
    samples: results.flatMap(({ samples }) => samples),
    warnings: [...found.keys()],
    warningCodes: [...found.values()],
  };
}

/** The attempts at one stage of one suite, and all that was measured of them. */
export class AttemptLadder {
  readonly suite: SuiteOutline;
  readonly stage: SuiteOutline['stages'][number];
  private passes: Pass[] = [];
  private readonly entries = new Map<Attempt, StageEntry>();

  constructor(suite: SuiteOutline, stage: AttemptLadder['stage']) {
    this.suite = suite;
    this.stage = stage;
  }

  get name(): string {
    return this.suite.stages.length > 1 ? `${this.suite.name}, ${this.stage.name}` : this.suite.name;
  }

  get attempts(): Attempt[] {
    return [...new Set(this.passes.map(({ attempt }) => attempt))];
  }

  /** The real paths of the code that an attempt loads. Undefined if the audits may have missed some. */
  filesOf(attempt: Attempt): string[] | undefined {
    const own = this.passes
      .flatMap(({ results }) => results)
      .filter(({ side, result }) => side === attempt && isOk(result));
    const isKnown = own.every(({ loaded, result }) => loaded && isOk(result) && result.clock === 'cpu');
    return isKnown ? own.flatMap(({ loaded = [] }) => loaded) : undefined;
  }

  /** Adds a pass, which may still be under way. `changed` has the paths that differ from the attempt before. */
  add(pass: Pass, changed: readonly string[]): void {
    const { attempt } = pass;
    const before = this.attempts.findLast((other) => other !== attempt);
    if (!this.passes.includes(pass)) this.passes.push(pass);
    if (this.entries.has(attempt)) return;
    const { parallel, timing } = this.stage;
    const diff =
      before &&
      changed
        .filter(isCodeFile)
        .map((path) => patchOf(before, attempt, path))
        .join('');
    const idea = before ? `Edits ${changed.join(', ')}.` : 'The code as it was at the start.';
    this.entries.set(attempt, {
      name: attempt.name,
      idea,
      diff: diff || undefined,
      peer: false,
      parallel,
      timing,
    });
  }

  drop(attempt: Attempt): void {
    this.passes = this.passes.filter((pass) => pass.attempt !== attempt);
  }

  /**
   * The ladder as a suite whose stages are the attempts. Each pass gets round numbers of its own, so that samples are
   * paired only within a pass.
   */
  get part(): { suite: SuiteEntry; results: RawResult[] } {
    const { attempts } = this;
    const cases: CaseEntry[] = [];
    const results: RawResult[] = [];
    for (const passes of groupBy(
      this.passes,
      ({ entry, results: [{ raw }] }) => `${entry.name} ${raw.inputHash}`,
    )) {
      const [{ entry, attempt: first }] = passes;
      const name = cases.some((other) => other.name === entry.name)
        ? `${entry.name} from ${first.name}`
        : entry.name;
      let rounds = 0;
      const numbered = passes.flatMap((pass) => {
        const offset = rounds;
        return pass.results.flatMap(({ side, raw }) => {
          if (!isOk(raw)) return [];
          const samples = raw.samples.map((sample) => ({ ...sample, round: offset + sample.round }));
          rounds = Math.max(rounds, ...samples.map(({ round }) => round + 1));
          return { ...raw, suite: this.name, case: name, stage: (side as Attempt).name, samples };
        });
      });
      for (const attempt of attempts)
        for (const same of groupBy(
          numbered.filter(({ stage }) => stage === attempt.name),
          ({ environment }) => environment,
        ))
          results.push(joined(same));
      cases.push({
        ...passes[passes.length - 1].entry,
        name,
        rounds,
        seconds: sum(passes.map((pass) => pass.entry.seconds)),
      });
    }
    const { description, clock } = this.suite;
    const stages = attempts.flatMap((attempt) => this.entries.get(attempt) ?? []);
    return { suite: { name: this.name, description, clock, stages, cases }, results };
  }
}
