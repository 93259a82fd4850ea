// The parts of the docs that are written from the reference run, so that no figure is typed.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pairedTimes, speedupOf } from '../../src/analysis/compare.js';
import { errorRateOf } from '../../src/analysis/verdict.js';
import { isOk } from '../../src/record/lookup.js';
import type { RunRecord, SuiteEntry } from '../../src/record/schema.js';
import { formatSpeedupInterval, formatTime } from '../../src/report/format.js';
import { markdownGrid } from '../../src/report/markdown/syntax.js';
import { type ComparisonView, caseView, type StageRow } from '../../src/report/view/case-view.js';
import { strongestPeer } from '../../src/report/view/conclusions/findings.js';
import { describeChange, timeFigure, withoutInterval } from '../../src/report/view/wording/figures.js';

export const ROOT = fileURLToPath(
  new URL(import.meta.url.includes('/dist/') ? '../../../' : '../../', import.meta.url),
);
export const REFERENCE = join(ROOT, 'results', 'reference');
const BLOCK = /(<!-- (ladder|headlines|source)(?::(\S+))? -->)[\s\S]*?(<!-- \/\2 -->)/g;
/** One stage's gain, within a sentence. */
const GAIN = /(<!--gain:([\w-]+):([\w-]+)-->).*?(<!--\/gain-->)/g;

const GAINS_NOTE =
  "A figure after a stage's name is its gain over the stage before, in the rounds that both ran, so it is not quite the ratio of two times in a table.";

/**
 * Two ways to use our solvers in which a peer is ahead. No report has these rows, since a report compares a peer only
 * with our best stage, once warm.
 */
const LOSSES = [
  { suite: 'meteor-count', stage: 'countSolutions', peer: 'benchmarks-game-cpp6', isCold: true },
  { suite: 'shanten', stage: 'word-reads', peer: 'nyanten', isCold: false },
];

export function manualPages(): string[] {
  const pages = readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.md'),
  );
  return [join(ROOT, 'README.md'), ...pages.map((name) => join(ROOT, 'docs', name))];
}

function grid(titles: string[], textColumns: number, rows: string[][]): string {
  return markdownGrid({
    columns: titles.map((title, index) => ({ title, isNumeric: index >= textColumns })),
    rows: rows.map((cells) => ({ cells, tone: 'plain' })),
  });
}

function timedRowsOf(record: RunRecord, suite: SuiteEntry): StageRow[] {
  return suite.cases
    .flatMap((testCase) => caseView(record, suite, testCase).rows)
    .filter(({ result }) => isOk(result));
}

function suiteNamed(record: RunRecord, name: string): SuiteEntry {
  const suite = record.suites.find((each) => each.name === name);
  if (!suite) throw new Error(`The reference run has no suite "${name}".`);
  return suite;
}

/** The row that stands for a stage: the last case on which it was compared with the stage before. */
function ladderRowOf(timed: readonly StageRow[], stageName: string): StageRow | undefined {
  const own = timed.filter(({ stage }) => stage.name === stageName);
  return own.findLast((row) => row.step) ?? own.at(-1);
}

function gainOf(record: RunRecord, suiteName: string, stageName: string): string {
  const step = ladderRowOf(timedRowsOf(record, suiteNamed(record, suiteName)), stageName)?.step;
  return step ? describeChange(withoutInterval(step)) : 'not measured';
}

function ladderTable(record: RunRecord, suite: SuiteEntry): string {
  const timed = timedRowsOf(record, suite);
  const rows = suite.stages
    .filter(({ peer }) => !peer)
    .map((stage) => {
      const { result, step } = ladderRowOf(timed, stage.name) ?? {};
      if (!result || !isOk(result)) return [stage.name, 'skipped', '', '', '', ''];
      const gain = step ? describeChange(step) : '';
      const times = [formatTime(result.setupMs ?? 0), formatTime(result.firstCallMs)];
      return [stage.name, result.case, timeFigure(stage, result), gain, ...times];
    });
  return grid(['Stage', 'Case', 'Warm', 'Gain', 'Set-up', 'Cold'], 2, rows);
}

function peerTable(record: RunRecord, suite: SuiteEntry): string {
  const rows = timedRowsOf(record, suite).flatMap(({ stage, againstPeer }) =>
    againstPeer.map((row) => [
      stage.name,
      row.case,
      row.stage,
      ...pairedTimes(row.sides[1], row.sides[0]).map(formatTime),
      describeChange(row),
    ]),
  );
  return rows.length > 0
    ? grid(['Peer', 'Case', 'Our stage', "Peer's time", 'Our time', 'Our speed-up'], 3, rows)
    : '';
}

function source({ environments: [{ runtime, machine }] }: RunRecord, root: string): string {
  return `From [the reference run](${root}results/reference/report.md): Node ${runtime.version} on ${machine.cpu}, ${machine.cores} cores; 95% intervals.`;
}

/** The strongest peer, and then every other case where a peer is ahead of our best stage on one thread. */
function standingsOf(record: RunRecord, suite: SuiteEntry): ComparisonView[] {
  const rows = timedRowsOf(record, suite);
  const strongest = strongestPeer(rows);
  const losses = rows
    .flatMap(({ againstPeer }) => againstPeer.slice(-1))
    .filter((row) => row !== strongest && row.speedup.estimate < 1);
  return strongest ? [strongest, ...losses] : [];
}

function lossRow(record: RunRecord, { suite, stage, peer, isCold }: (typeof LOSSES)[number]): string[][] {
  const [warm, theirs] = [stage, peer].map((name) =>
    record.results.filter(isOk).findLast((result) => result.suite === suite && result.stage === name),
  );
  if (!warm || !theirs || warm.case !== theirs.case) return [];
  const samples = warm.samples.map((sample) => ({
    ...sample,
    wallMs: Number(sample.setupMs) + sample.firstCallMs,
  }));
  const speedup = speedupOf(isCold ? { ...warm, samples } : warm, theirs, errorRateOf(record));
  return [[suite, warm.case, isCold ? `${stage}, first use` : stage, peer, formatSpeedupInterval(speedup)]];
}

function headlines(record: RunRecord): string {
  const rows = record.suites.flatMap((suite) => [
    ...standingsOf(record, suite).map((row) => [
      row.suite,
      row.case,
      row.stage,
      row.baseline,
      describeChange(row),
    ]),
    ...LOSSES.filter((loss) => loss.suite === suite.name).flatMap((loss) => lossRow(record, loss)),
  ]);
  return grid(['Suite', 'Case', 'Our stage', 'Strongest peer', 'Our speed-up'], 4, rows);
}

/** A page with its marked blocks written afresh. */
export function withFigures(page: string, record: RunRecord): string {
  const withGains = page.replace(
    GAIN,
    (_, opening, suite, stage, closing) => opening + gainOf(record, suite, stage) + closing,
  );
  return withGains.replace(BLOCK, (_, opening, kind, name, closing) => {
    const suite = kind === 'ladder' && suiteNamed(record, name);
    const parts = suite
      ? [ladderTable(record, suite), peerTable(record, suite)]
      : kind === 'source'
        ? [`${source(record, '../../')} ${GAINS_NOTE}`]
        : [headlines(record), source(record, '')];
    return [opening, ...parts, closing].filter(Boolean).join('\n\n');
  });
}
