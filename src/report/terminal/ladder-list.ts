// A suite as a list, case after case, so that each step stands below the time that it is measured against.

import { isSkipped, isTimed, type StageRow, stageLabel } from '../view/case-view.js';
import { type Ladder, rowsOf } from '../view/ladder.js';
import { type Column, type Line, plain } from '../view/table.js';
import { bytesFigure } from '../view/wording/allocation.js';
import { type Change, isShownToDiffer, toneOfChange } from '../view/wording/figures.js';
import { briefTime, changeCell } from './cells.js';
import { GAP, naturalWidth, type TextGrid } from './columns.js';

const BAR = { shortest: 4, longest: 16, gain: '█', loss: '░' };
/** A full bar stands for at least this factor, so that a small step never looks large. */
const LEAST_FULL_BAR = 4;

/** A column, and how a row fills it. */
interface Field extends Column {
  cell(row: StageRow): Line;
}

const STAGE: Field = { title: 'stage', isNumeric: false, cell: (row) => plain(stageLabel(row.stage)) };
const CASE: Field = { title: 'case', isNumeric: false, cell: (row) => plain(row.result.case) };
const TIME: Field = { title: 'time', isNumeric: true, cell: briefTime };
const BYTES: Field = {
  title: 'bytes',
  isNumeric: true,
  cell: (row) => plain(isTimed(row) ? bytesFigure(row.result) : ''),
};

/** Bars on a log scale, for the steps that are shown to differ. */
function barField(rows: readonly StageRow[], length: number): Field {
  const size = (step?: Change) =>
    step && isShownToDiffer(step) ? Math.abs(Math.log(step.speedup.estimate)) : 0;
  const full = Math.max(Math.log(LEAST_FULL_BAR), ...rows.map(({ step }) => size(step)));
  const cell = ({ step }: StageRow): Line => {
    if (!step || !isShownToDiffer(step)) return plain();
    const block = step.verdict === 'faster' ? BAR.gain : BAR.loss;
    const text = block.repeat(Math.max(1, Math.round((length * size(step)) / full)));
    return { text, tone: toneOfChange(step) };
  };
  return { title: '', isNumeric: false, cell };
}

function gridOf(fields: readonly Field[], rows: readonly StageRow[]): TextGrid {
  return { columns: [...fields], rows: rows.map((row) => fields.map(({ cell }) => cell(row))) };
}

/** The columns: the time, each kind of change that some row has, and bytes if they fit. Bars take the rest. */
function fieldsOf(
  names: Field[],
  titles: { step: string; runtime: string },
  rows: readonly StageRow[],
  width: number,
): Field[] {
  const changeField = (title: string, changeOf: (row: StageRow) => Change | undefined): Field[] =>
    rows.some(changeOf) ? [{ title, isNumeric: false, cell: (row) => changeCell(row, changeOf(row)) }] : [];
  const step = changeField(titles.step, (row) => row.step);
  const runtime = changeField(titles.runtime, (row) => row.overFirstRuntime);
  const withBytes = [...names, TIME, BYTES, ...step];
  const showsBytes =
    rows.some((row) => BYTES.cell(row).text) &&
    naturalWidth(gridOf([...withBytes, ...runtime], rows)) <= width;
  const left = showsBytes ? withBytes : [...names, TIME, ...step];
  const room = width - naturalWidth(gridOf([...left, ...runtime], rows)) - GAP;
  const bars = step.length > 0 && room >= BAR.shortest ? [barField(rows, Math.min(BAR.longest, room))] : [];
  return [...left, ...bars, ...runtime];
}

/** The rows that are not skipped. Where a column of cases does not fit, each case gets a heading. */
export function ladderList(ladder: Ladder, width: number, firstRuntime?: string): TextGrid {
  const rows = rowsOf(ladder).filter((row) => !isSkipped(row));
  const titles = { step: 'against the stage before', runtime: `against ${firstRuntime}` };
  const wide = gridOf(fieldsOf([STAGE, CASE], titles, rows, width), rows);
  if (naturalWidth(wide) <= width) return wide;

  const narrow = gridOf(
    fieldsOf([STAGE], { step: 'vs before', runtime: `vs ${firstRuntime}` }, rows, width),
    rows,
  );
  const headings = rows.map(({ result }, index) =>
    result.case === rows[index - 1]?.result.case ? undefined : `on ${result.case}:`,
  );
  return { ...narrow, headings };
}
