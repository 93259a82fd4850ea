// Why a stage changed between two commits: the lines and functions that gained or lost.
import { exceeds } from '../../../analysis/allocation.js';
import { isAtRef } from '../../../record/lookup.js';
import type { Costs, Explanation, LineChange, Profile, RunRecord } from '../../../record/schema.js';
import { formatBytes, formatTime } from '../../format.js';
import { type Line, type Row, type Table, withoutEmptyColumns } from '../table.js';
import { placeOf } from './profile-tables.js';

/** The default number of rows in each table, for the terminal and Markdown. */
const FEW_ROWS = 4;
/** A change in bytes is shown only if it reaches both limits. A smaller one is the sampler's noise. */
const LEAST_BYTES = { share: 0.01, bytes: 32 };
const NOTABLE_BUFFERS_PERCENT = 5;

/** The profile of a stage that changed between commits. */
type ExplainedProfile = Profile & { explanation: Explanation; beforeBufferBytes: number };

export function explainedProfiles(record: RunRecord): ExplainedProfile[] {
  const taken = (record.profiles ?? []).filter((each): each is Profile => !('message' in each));
  return taken.flatMap(({ explanation, ...after }) => {
    if (!explanation) return [];
    const before = taken.find(
      (each) => isAtRef(record, each) && each.suite === after.suite && each.stage === after.stage,
    );
    return { ...after, explanation, beforeBufferBytes: (before ?? after).bufferBytesPerCall };
  });
}

function signed(amount: number, format: (amount: number) => string): string {
  return amount === 0 ? '' : `${amount > 0 ? '+' : '−'}${format(Math.abs(amount))}`;
}

function rowOf(name: string, costs: Costs, whole: Costs, detail: string): Row {
  const bytes = costs.afterBytes - costs.beforeBytes;
  const leastBytes = Math.max(
    LEAST_BYTES.bytes,
    LEAST_BYTES.share * Math.max(whole.beforeBytes, whole.afterBytes),
  );
  const shownBytes = Math.abs(bytes) >= leastBytes ? signed(bytes, formatBytes) : '';
  return {
    cells: [name, signed(costs.afterMs - costs.beforeMs, formatTime), shownBytes, detail],
    tone: 'plain',
  };
}

/** The row of a source line. An edit's row also shows the line that the ref has in its place. */
function lineRow(change: LineChange, whole: Costs): Row {
  const { edit, isGuess, before, text, url } = change;
  const remarks = [edit === 'edited' && !before ? 'added' : edit, isGuess && 'a guess']
    .filter(Boolean)
    .join(', ');
  const row = rowOf(`${placeOf(change)}${remarks && ` (${remarks})`}`, change, whole, text);
  const old = edit ? before : undefined;
  return {
    ...row,
    cells: [...row.cells, old ? `${old.line}: ${old.text}` : ''],
    links: [url, undefined, undefined, undefined, old?.url],
  };
}

function guessNotes(lines: readonly LineChange[]): Line[] {
  const text =
    "A guess is an edit that is charged with its function's change, although few samples fell on it or on what it calls.";
  return lines.some(({ isGuess }) => isGuess) ? [{ text, tone: 'plain' }] : [];
}

function deoptimizationNotes({ newDeoptimizations }: Explanation, most: number): Line[] {
  return newDeoptimizations.slice(0, most).map((each) => ({
    text: `New deoptimization at ${placeOf(each)}: ${each.reason} (${each.count}×, ${each.countWhenWarm} when warm)`,
    tone: 'plain',
  }));
}

function bufferNotes({ beforeBufferBytes: before, bufferBytesPerCall: after }: ExplainedProfile): Line[] {
  const text = `Buffers went from ${formatBytes(before)} to ${formatBytes(after)} per call. The profiler cannot tell which line makes them.`;
  return exceeds(Math.max(before, after), Math.min(before, after), NOTABLE_BUFFERS_PERCENT)
    ? [{ text, tone: 'plain' }]
    : [];
}

function emptyNotes(rows: readonly Costs[], noun: string): Line[] {
  return rows.length > 0 ? [] : [{ text: `No ${noun} stands out.`, tone: 'plain' }];
}

function inliningNotes(rows: readonly Row[]): Line[] {
  const text = 'A function that was inlined allocates under the name of its caller.';
  return rows.some(({ cells: [, , heap] }) => heap) ? [{ text, tone: 'plain' }] : [];
}

/** A table of lines, and one of functions. */
export function explanationTables(profile: ExplainedProfile, most = FEW_ROWS): Table[] {
  const { explanation: whole } = profile;
  const name = `${profile.stage} on ${profile.suite} / ${profile.case}`;
  const columns = (first: string, ...last: string[]) =>
    [first, 'time', 'heap', ...last].map((title, index) => ({
      title,
      isNumeric: index === 1 || index === 2,
    }));
  const functions = whole.functions
    .slice(0, most)
    .map((each) => rowOf(each.name, each, whole, placeOf(each)));
  const tables: Table[] = [
    {
      title: `Lines that moved ${name}`,
      subtitle: 'the change per call, under the profiler; an edited line counts with what its function calls',
      columns: columns('line', 'source', 'at the ref'),
      rows: whole.lines.slice(0, most).map((each) => lineRow(each, whole)),
      notes: [
        ...emptyNotes(whole.lines, 'line'),
        ...guessNotes(whole.lines.slice(0, most)),
        ...bufferNotes(profile),
      ],
    },
    {
      title: `Functions that moved ${name}`,
      subtitle: `the change in their own costs; a whole call went from ${formatTime(whole.beforeMs)} to ${formatTime(whole.afterMs)}`,
      columns: columns('function', 'place'),
      rows: functions,
      notes: [
        ...emptyNotes(whole.functions, 'function'),
        ...inliningNotes(functions),
        ...deoptimizationNotes(whole, most),
      ],
    },
  ];
  return tables.map(withoutEmptyColumns);
}
