// The notes below the table of one case.
import { pairedTimes } from '../../../analysis/compare.js';
import type { Comparison } from '../../../record/schema.js';
import { formatCount, formatTime, plural } from '../../format.js';
import { type CaseView, isTimed, type StageRow } from '../case-view.js';
import { markedStanding } from '../conclusions/findings.js';
import type { Line } from '../table.js';
import { describeSplit } from '../wording/figures.js';
import {
  budgetNotes,
  byStage,
  checkNote,
  methodNotes,
  noteOn,
  precisionNotes,
  resultNotes,
  underRowName,
} from './notes.js';

function stepNote({ stage, step }: StageRow, before?: StageRow): Line[] {
  if (!step) return [];
  const parts = [
    before?.stage.name !== step.baseline &&
      `compared with ${step.baseline}, the last stage before it to have a time`,
    step.split && describeSplit(step.split),
    step.breakEvenCalls !== undefined &&
      `its extra set-up pays off after ${plural(step.breakEvenCalls, 'call')}`,
  ].filter(Boolean);
  return parts.length > 0 ? [{ text: `${stage.name}: ${parts.join('; ')}`, tone: 'quiet' }] : [];
}

/** Warns of the steps between a command and a function, whose times do not cover the same things. */
export function mixedTimingNotes(views: readonly CaseView[], name = byStage): Line[] {
  const mixed = views.flatMap(({ rows }) => {
    const isWholeProcess = (stage: string) =>
      rows.some((row) => row.stage.name === stage && row.stage.timing === 'whole-process');
    return rows.flatMap(({ step }) =>
      step && isWholeProcess(step.baseline) !== isWholeProcess(step.stage) ? step : [],
    );
  });
  const remark =
    'this sets a whole process, with its start, against a call within one; "selfTimed" compares like with like';
  return noteOn(mixed, name, remark, 'doubt');
}

function peerNotes({ againstPeer, stage }: StageRow): Line[] {
  const clockOf = ({ clock }: Comparison) => (clock === 'cpu' ? 'CPU' : 'wall');
  return againstPeer.map((row) => ({
    text: `${row.stage} is ${markedStanding(row, stage)}, in ${clockOf(row)} time`,
    tone: 'plain',
  }));
}

/** A stated ratio may differ from the quotient of two times in the table by this share before it needs a note. */
const ROUNDING = 0.01;

/** Gives the paired times behind each change whose ratio the table's own times do not reproduce. */
function quotientNotes({ step, againstPeer }: StageRow): Line[] {
  return [...(step ? [step] : []), ...againstPeer].flatMap(
    ({ sides: [baseline, result], speedup, clock }) => {
      const quotient = baseline.solveMs.estimate / result.solveMs.estimate;
      if (Math.abs(quotient / speedup.estimate - 1) < ROUNDING) return [];
      const [before, after] = pairedTimes(result, baseline).map(formatTime);
      const where = `${clock === 'cpu' ? 'CPU' : 'wall'} time, in the rounds that both ran`;
      return {
        text: `${result.stage} against ${baseline.stage} is ${after} against ${before}: ${where}`,
        tone: 'quiet',
      };
    },
  );
}

function counterNote(row: StageRow): Line[] {
  const others = isTimed(row) ? Object.entries(row.result.counters).filter(([name]) => name !== 'nodes') : [];
  if (others.length === 0) return [];
  const counted = others.map(([name, count]) => `${name} ${formatCount(count)}`).join(', ');
  return [{ text: `${row.stage.name}: ${counted}`, tone: 'quiet' }];
}

export function caseNotes(view: CaseView): Line[] {
  const { rows, testCase, precisionPercent } = view;
  const results = rows.map((row) => row.result);
  const { failures, skips, coldCalls, warnings } = resultNotes(results);
  const judged = rows.flatMap(({ step, againstPeer }) => step ?? againstPeer).map(underRowName);
  return [
    ...failures,
    ...rows.flatMap(peerNotes),
    ...rows.flatMap((row, index) => stepNote(row, rows[index - 1])),
    ...rows.flatMap(counterNote),
    ...skips,
    ...coldCalls,
    ...warnings,
    ...methodNotes([testCase]),
    ...mixedTimingNotes([view]),
    ...rows.flatMap(quotientNotes),
    ...checkNote(testCase.hasExpected, results),
    ...budgetNotes(results, judged),
    ...precisionNotes(precisionPercent, judged),
  ];
}
