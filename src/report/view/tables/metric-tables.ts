// A table for each metric other than time that a run was asked for. Each has all the cases of one ladder.
import { countOpposesTime } from '../../../analysis/estimates.js';
import { askedMetrics } from '../../../analysis/metrics.js';
import { isOk } from '../../../record/lookup.js';
import type { Gate, MetricName, OkResult, RunRecord } from '../../../record/schema.js';
import { firstFew, formatTime } from '../../format.js';
import { type CaseView, isTimed, stageLabel, type TimedRow } from '../case-view.js';
import type { Ladder } from '../ladder.js';
import { type Column, type Line, type Row, type Table, withoutEmptyColumns } from '../table.js';
import { changeFigure } from '../wording/figures.js';
import { withSign } from '../wording/marks.js';
import {
  METRIC_WORDS,
  metricChange,
  metricFigure,
  metricGateVerdict,
  ratioFigure,
} from '../wording/metrics.js';

/** The items that a report shows before its times and after them, following the order of `--metric`. */
interface AroundTime<Item> {
  before: Item[];
  after: Item[];
}

export function aroundTime<Item>(record: RunRecord, itemsOf: (name: MetricName) => Item[]): AroundTime<Item> {
  const names = askedMetrics(record).map(({ name }) => name);
  const place = record.metrics.includes('time') ? record.metrics.indexOf('time') : names.length;
  return { before: names.slice(0, place).flatMap(itemsOf), after: names.slice(place).flatMap(itemsOf) };
}

const numeric = (title: string): Column => ({ title, isNumeric: true });
const KEYS: Column[] = [
  { title: 'stage', isNumeric: false },
  { title: 'case', isNumeric: false, role: 'key' },
];

function figureOf(name: MetricName, result?: OkResult): string {
  return result?.intervals[name] ? withSign(metricFigure(name, result), [result]) : '–';
}

function besideOf(name: MetricName, results: readonly OkResult[]): string {
  const { beside } = METRIC_WORDS[name];
  return results
    .flatMap((result) => (beside && result[beside.field]) ?? [])
    .map(formatTime)
    .join(' → ');
}

function ladderRow(name: MetricName, { stage, result, step, overFirst, againstPeer: [best] }: TimedRow): Row {
  const change = metricChange(name, step);
  const ours = best?.verdicts[name] && `${best.stage} has ${metricChange(name, best).text}`;
  const total = overFirst?.baseline === step?.baseline ? '' : metricChange(name, overFirst).text;
  return {
    cells: [
      stageLabel(stage),
      result.case,
      figureOf(name, result),
      besideOf(name, [result]),
      total,
      ours ?? change.text,
    ],
    tone: change.tone,
  };
}

function gateRow(name: MetricName, { stage, result }: TimedRow, view: CaseView): Row {
  const comparison = view.comparisons.find((row) => row.stage === stage.name);
  const atRef = view.atRef.filter(isOk).filter((row) => row.stage === stage.name);
  const { text, tone }: Line = comparison
    ? metricGateVerdict(name, comparison)
    : { text: 'not compared', tone: 'quiet' };
  const figures = [figureOf(name, atRef[0]), figureOf(name, result), besideOf(name, [...atRef, result])];
  return {
    cells: [
      stageLabel(stage),
      result.case,
      ...figures,
      comparison ? ratioFigure(name, comparison) : '',
      text,
    ],
    tone,
    status: tone === 'bad' ? 'failed' : undefined,
  };
}

function columnsOf(name: MetricName, gate?: Gate): Column[] {
  const { noun, beside } = METRIC_WORDS[name];
  const second = numeric(beside?.title ?? '');
  if (!gate)
    return [
      ...KEYS,
      numeric(noun),
      second,
      numeric('against the first'),
      { title: 'against the stage before', isNumeric: false, role: 'verdict' },
    ];
  const sides = ['at the ref', gate.to === undefined ? 'working tree' : `at ${gate.to}`].map(numeric);
  return [
    ...KEYS,
    ...sides,
    second,
    { ...numeric('change'), role: 'verdict' },
    { title: 'verdict', isNumeric: false, role: 'verdict' },
  ];
}

function missingNote(name: MetricName, { cases }: Ladder): Line[] {
  const results = cases
    .flatMap(({ rows, atRef }) => [...rows.map(({ result }) => result), ...atRef])
    .filter(isOk);
  const stages = new Set(results.filter(({ intervals }) => !intervals[name]).map(({ stage }) => stage));
  const text = `No figure for ${firstFew([...stages])}: this metric needs ${METRIC_WORDS[name].needs}.`;
  return stages.size > 0 ? [{ text, tone: 'doubt' }] : [];
}

function oppositionNotes({ comparisons }: Ladder): Line[] {
  return comparisons
    .filter((row) => row.kind !== 'first' && countOpposesTime(row))
    .map((row) => ({
      text:
        `${row.stage} on ${row.case}: instructions (${ratioFigure('instructions', row, false)}) and time ` +
        `(${changeFigure(row)}) point in opposite directions. A count misses waits for memory and mispredicted branches, so trust the time.`,
      tone: 'doubt',
    }));
}

const SHARED_IMPORTS: Line = {
  text: "What the suite's file imports at its top is not included. To time a library, import it in its stage's load().",
  tone: 'plain',
};

export function metricTable(name: MetricName, { gate }: RunRecord, ladder: Ladder): Table {
  const { noun, about } = METRIC_WORDS[name];
  const rowOf = (row: TimedRow, view: CaseView) => (gate ? gateRow(name, row, view) : ladderRow(name, row));
  return withoutEmptyColumns({
    title: `${ladder.name}, ${noun}`,
    subtitle: about,
    columns: columnsOf(name, gate),
    rows: ladder.cases.flatMap((view) => view.rows.filter(isTimed).map((row) => rowOf(row, view))),
    notes: [
      ...missingNote(name, ladder),
      ...(name === 'instructions' ? oppositionNotes(ladder) : []),
      ...(name === 'setup' && !gate ? [SHARED_IMPORTS] : []),
    ],
  });
}

export function metricTables(record: RunRecord, ladders: readonly Ladder[]): AroundTime<Table> {
  return aroundTime(record, (name) =>
    ladders.map((ladder) => metricTable(name, record, ladder)).filter(({ rows }) => rows.length > 0),
  );
}
