import { hasRegressedIn, isNotRuledOut, isPastThreshold } from '../../../analysis/gate/decision.js';
import { isFailed, isOk } from '../../../record/lookup.js';
import type { AnalysedResult, Comparison, Gate, MetricName } from '../../../record/schema.js';
import { formatChange, formatCount, plural } from '../../format.js';
import { type CaseView, type ComparisonView, caseTitle, type StageRow, stageLabel } from '../case-view.js';
import {
  budgetNotes,
  checkNote,
  methodNotes,
  type NameRows,
  precisionNotes,
  resultNotes,
} from '../notes/notes.js';
import { type Line, type Row, type Table, type Tone, withColumns } from '../table.js';
import { bytesChange } from '../wording/allocation.js';
import { changeFigure, gateVerdict, timeCell } from '../wording/figures.js';
import { nounOf } from '../wording/metrics.js';
import { caseSubtitle } from './case-table.js';

/** A slowdown that passes the gate is no alarm. */
const TONES: Record<Comparison['verdict'], Tone> = {
  faster: 'good',
  slower: 'doubt',
  same: 'plain',
  unclear: 'doubt',
};

function rowOf({ stage, result: own }: StageRow, view: CaseView): Row {
  const isSameStage = (row: { stage: string }) => row.stage === stage.name;
  const comparison = view.comparisons.find(isSameStage);
  const time = (result?: AnalysedResult) =>
    result && isOk(result) ? timeCell(stage, result) : (result?.status ?? 'absent');
  const times = [time(view.atRef.find(isSameStage)), time(own)];
  const bytes = comparison ? bytesChange(comparison.sides) : '';
  const row = (verdict: string, tone: Tone, status?: Row['status']): Row => ({
    cells: [stageLabel(stage), ...times, bytes, comparison ? changeFigure(comparison) : '', verdict],
    tone,
    status,
  });
  if (comparison?.regression || comparison?.undecided) return row(gateVerdict(comparison), 'bad', 'failed');
  if (comparison) return row(comparison.verdict, TONES[comparison.verdict]);
  if (isFailed(own)) return row(own.status, 'bad', 'failed');
  return row('not compared', 'quiet', isOk(own) ? undefined : 'skipped');
}

/** How many rounds stand behind a reading past the threshold. */
function confirmationNote(comparison: ComparisonView, gate: Gate): Line[] {
  const { stage, speedup, sides, earlierSpeedup } = comparison;
  if (!isPastThreshold(speedup, gate) || speedup.low === null) return [];
  const rounds = plural(Math.min(...sides.map(({ samples }) => samples.length)), 'round');
  const earlier = earlierSpeedup
    ? `; an earlier measurement read ${formatChange(earlierSpeedup.estimate)}`
    : '';
  return hasRegressedIn('time', comparison)
    ? [{ text: `${stage}: ${rounds} confirm the slowdown${earlier}`, tone: 'bad' }]
    : [
        {
          text: `${stage}: past the threshold, but ${rounds} could not confirm that${earlier}`,
          tone: 'doubt',
        },
      ];
}

function findingNotes({ stage, findings }: Comparison): Line[] {
  return (Object.keys(findings) as MetricName[]).map((name) => ({
    text: `${stage}: past the threshold in ${nounOf(name)}, but the readings differ too much to confirm that`,
    tone: 'doubt',
  }));
}

function counterNotes({ stage, changedCounters = {} }: Comparison): Line[] {
  const shown = (count: number | null) => (count === null ? 'none' : formatCount(count));
  return Object.entries(changedCounters).map(([name, { before, after }]) => {
    const difference =
      before === null || after === null
        ? ''
        : ` (${after > before ? '+' : '−'}${formatCount(Math.abs(after - before))})`;
    return {
      text: `${stage}: ${name} went from ${shown(before)} to ${shown(after)}${difference}`,
      tone: 'plain',
    };
  });
}

/** One case of a comparison of commits. */
export function gateTable(gate: Gate, view: CaseView): Table {
  const { testCase, rows, atRef, comparisons, precisionPercent } = view;
  const results = [...atRef, ...rows.map(({ result }) => result)];
  const isAtRef = (row: { environment: string }) => row.environment === atRef[0]?.environment;
  const name: NameRows = (named) =>
    named.map((row) => `${row.stage}${isAtRef(row) ? ' at the ref' : ''}`).join(', ');
  const { failures, skips, coldCalls, warnings } = resultNotes(results, name);
  // Only what the gate could not rule out is worth a larger budget.
  const unsettled = comparisons.filter((comparison) => isNotRuledOut(comparison, gate));
  const table: Table = {
    title: caseTitle(view),
    subtitle: caseSubtitle(view) + (gate.ignoresTime ? '; the gate does not judge time' : ''),
    columns: [
      { title: 'stage', isNumeric: false },
      ...['at the ref', gate.to === undefined ? 'working tree' : `at ${gate.to}`].map((title) => ({
        title,
        isNumeric: true,
      })),
      { title: 'allocates', isNumeric: true },
      { title: 'change in time', isNumeric: true, role: 'verdict' },
      { title: 'verdict', isNumeric: false, role: 'verdict' },
    ],
    rows: rows.map((row) => rowOf(row, view)),
    notes: [
      ...failures,
      ...comparisons.flatMap((comparison) => confirmationNote(comparison, gate)),
      ...comparisons.flatMap(findingNotes),
      ...comparisons.flatMap(counterNotes),
      ...skips,
      ...coldCalls,
      ...warnings,
      ...methodNotes([testCase]),
      ...checkNote(testCase.hasExpected, results),
      ...budgetNotes([], unsettled),
      ...precisionNotes(precisionPercent, comparisons),
    ],
  };
  return withColumns(
    table,
    ({ title }, index) => title !== 'allocates' || table.rows.some(({ cells }) => cells[index]),
  );
}
