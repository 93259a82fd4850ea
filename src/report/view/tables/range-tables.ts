// What `history` has found in a range of commits.
import type { CommitChange, Range, RunRecord } from '../../../record/schema.js';
import { shellWord } from '../../../support/shell-word.js';
import { firstFew, formatChange, formatChangeInterval, plural, shortened } from '../../format.js';
import { type Line, type Row, type Table, withoutEmptyColumns } from '../table.js';
import { nounOf } from '../wording/metrics.js';

const LONGEST_REASON = 700;
export const PROFILE_LEAD = 'To see the lines behind each change:';

function placeOf({ commits }: Range, commit: string): number {
  return commits.findIndex((each) => each.commit === commit);
}

/** A commit's short hash, with its tag. */
export function commitName(range: Range, commit: string): string {
  const { tag } = range.commits[placeOf(range, commit)] ?? {};
  return commit.slice(0, 7) + (tag ? ` (${tag})` : '');
}

export function subjectOf(range: Range, commit: string): string {
  return range.commits[placeOf(range, commit)]?.subject ?? '';
}

export function seriesName({
  suite,
  case: caseName,
  stage,
  runtime,
  metric,
}: Omit<Range['speeds'][number], 'points'>): string {
  return [`${stage} on ${suite} / ${caseName}`, runtime, metric !== 'time' && nounOf(metric)]
    .filter(Boolean)
    .join(', ');
}

/** The size of a change: "+15% time". */
export function sizeOf({ speedup, metric }: CommitChange): string {
  return `${formatChange(speedup.estimate)} ${nounOf(metric)}`;
}

export function whatChanged({ speeds }: Range): string {
  return speeds.every(({ metric }) => metric === 'time') ? 'the speed' : 'a figure';
}

function profileCommand(
  { suiteArguments }: Range,
  { parent, commit, suite, case: caseName, stage, metric }: CommitChange,
): string {
  const filters = [
    '--suite',
    suite,
    '--case',
    caseName,
    '--stage',
    stage,
    ...(metric === 'time' ? [] : ['--metric', metric]),
  ];
  const words = [
    parent.slice(0, 10),
    ...suiteArguments,
    '--to',
    commit.slice(0, 10),
    ...filters,
    '--profile',
  ];
  return `npx stagebench compare ${words.map(shellWord).join(' ')}`;
}

/** A `compare --profile` command for each commit that made a change, on the stage that the commit changed most. */
export function profileCommands({ range, changes = [] }: RunRecord): string[] {
  const size = ({ speedup }: CommitChange) => Math.abs(Math.log(speedup.estimate));
  const isLargest = (change: CommitChange) =>
    changes.filter(({ commit }) => commit === change.commit).sort((a, b) => size(b) - size(a))[0] === change;
  return range ? changes.filter(isLargest).map((change) => profileCommand(range, change)) : [];
}

function changeTable(range: Range, changes: readonly CommitChange[], title: string, isCreep: boolean): Table {
  const rowOf = (change: CommitChange): Row => {
    const { commit, parent, speedup, verdict } = change;
    const name = commitName(range, commit);
    const word = change.metric === 'time' ? verdict : { faster: 'lower', slower: 'higher' }[verdict];
    const cells = isCreep
      ? [`${commitName(range, parent)} to ${name}`, '']
      : [name, shortened(subjectOf(range, commit), 60)];
    return {
      cells: [...cells, seriesName(change), formatChangeInterval(speedup), word],
      tone: verdict === 'faster' ? 'good' : 'bad',
    };
  };
  const pastSkipped = changes.filter(
    ({ commit, parent }) => !isCreep && placeOf(range, commit) - placeOf(range, parent) > 1,
  );
  const notes = pastSkipped.map(
    ({ commit, parent }) =>
      `${commitName(range, commit)} is compared with ${commitName(range, parent)}, so the cause may be a skipped commit between them.`,
  );
  for (const change of changes.filter(({ hasChangedAnswer }) => hasChangedAnswer))
    notes.push(
      `${seriesName(change)} returns another value from ${commitName(range, change.commit)} on, so it may do other work.`,
    );
  return withoutEmptyColumns({
    title,
    subtitle: isCreep
      ? 'no one commit explains these'
      : 'each against the one before it, with a 95% interval',
    columns: [
      ...[isCreep ? 'commits' : 'commit', 'subject', 'stage'].map((name) => ({
        title: name,
        isNumeric: false,
      })),
      { title: 'change', isNumeric: true, role: 'verdict' as const },
      { title: 'verdict', isNumeric: false, role: 'verdict' as const },
    ],
    rows: changes.map(rowOf),
    notes: [...new Set(notes)].map((text): Line => ({ text, tone: 'doubt' })),
  });
}

/** The tables of a `history` record. None for a record of another command. */
export function rangeTables({ range, changes = [] }: RunRecord): Table[] {
  if (!range) return [];
  const skipped: Table = {
    title: 'Skipped commits',
    subtitle: 'of those that were tried',
    columns: [],
    rows: [],
    notes: range.skipped.map(({ commit, reason }) => ({
      text: `${commitName(range, commit)}: ${shortened(reason, LONGEST_REASON)}`,
      tone: 'doubt',
    })),
  };
  const tables = [
    changeTable(range, changes, 'Changes', false),
    changeTable(range, range.creeps, 'Slow creeps', true),
    skipped,
  ];
  return tables.filter(({ rows, notes }) => rows.length + notes.length > 0);
}

export function rangeHeadline(range: Range, changes: readonly CommitChange[], isComplete: boolean): Line {
  const commits = [...new Set(changes.map(({ commit }) => commit))];
  const named = commits.map((commit) => {
    const sizes = changes.filter((change) => change.commit === commit).map(sizeOf);
    return `${commitName(range, commit)} (${firstFew(sizes)})`;
  });
  const measured = new Set(range.speeds.flatMap(({ points }) => points.map(({ commit }) => commit))).size;
  const what = `changed ${whatChanged(range)} by over ${range.thresholdPercent}% in ${range.name}`;
  const text = [
    commits.length > 0
      ? `${plural(commits.length, 'commit')} ${what}: ${firstFew(named)}.`
      : isComplete
        ? `No commit is shown to have ${what}.`
        : `No commit of ${range.name} is confirmed yet.`,
    range.creeps.length > 0 && `It also crept: ${firstFew(range.creeps.map(sizeOf))}.`,
    `${measured} of ${plural(range.commits.length, 'commit')} were measured${range.skipped.length > 0 ? `, and ${range.skipped.length} skipped` : ''}.`,
  ];
  return { text: text.filter(Boolean).join(' '), tone: 'plain' };
}
