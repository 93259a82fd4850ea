// The report in Markdown, for report.md, a pull request's comment and a job's summary. It opens with the same
// summary as the page, and folds each suite away. It links only to the web, since a comment has no files beside it.
import type { RunRecord, SuiteEntry } from '../../record/schema.js';
import { firstFew, shortened } from '../format.js';
import { stageLabel } from '../view/case-view.js';
import { findingsOf } from '../view/conclusions/findings.js';
import { outcomeOf } from '../view/conclusions/outcome.js';
import { clockLines, environmentLines, headlines } from '../view/conclusions/summary.js';
import { type Ladder, laddersOf } from '../view/ladder.js';
import { type Concern, concernsOf } from '../view/notes/concerns.js';
import { type Line, type Table, withoutEmptyColumns } from '../view/table.js';
import { explainedProfiles, explanationTables } from '../view/tables/explanation-tables.js';
import { historyTables, shiftLines } from '../view/tables/history-tables.js';
import { metricTables } from '../view/tables/metric-tables.js';
import { PROFILE_LEAD, profileCommands, rangeTables } from '../view/tables/range-tables.js';
import { tablesAcrossCases, tablesOfCases } from '../view/tables/suite-tables.js';
import { CHAINED_NOTE } from '../view/wording/figures.js';
import { withMark } from '../view/wording/marks.js';
import { type Block, within } from './fit.js';
import { mermaidChart } from './mermaid.js';
import { escapeMarkdown, fenced, foldAround, folded, list, markdownGrid, paragraphs } from './syntax.js';

/** A comment on GitHub holds 65,536 characters. This leaves room for a few words around the report. */
const COMMENT_BYTES = 64_000;
const LONGEST_LINE = 1000;
const MOST_CONCERNS = 12;

const RANK = { verdict: 6, summary: 5, failure: 4, finding: 3, table: 2, chart: 1, detail: 0 };

function hasFailure({ rows }: Table): boolean {
  return rows.some(({ status }) => status === 'failed');
}

function tableBlock(table: Table): Block {
  const texts = (isWanted: (note: Line) => boolean) => table.notes.filter(isWanted).map(({ text }) => text);
  // The notes name the stages that were skipped.
  const rows = table.rows.filter(({ status }) => status !== 'skipped');
  const text = paragraphs(
    `### ${escapeMarkdown(table.title)}`,
    escapeMarkdown(table.subtitle),
    rows.length > 0 ? markdownGrid({ ...table, rows }) : '',
    list(texts(({ tone }) => tone !== 'quiet')),
    folded('More notes', list(texts(({ tone }) => tone === 'quiet'))),
  );
  return { text, rank: hasFailure(table) ? RANK.failure : RANK.table };
}

function outcomeTable(record: RunRecord, ladders: readonly Ladder[]): string {
  const outcomes = ladders.map((ladder) => ({ name: ladder.name, ...outcomeOf(record, ladder) }));
  const titles = [
    'suite',
    ...(record.gate ? ['result', 'changes'] : ['fastest stage', 'by how much']),
    'doubts',
  ];
  const grid = withoutEmptyColumns({
    columns: titles.map((title) => ({ title, isNumeric: false })),
    rows: outcomes.map(({ name, lead, place, claims, flags }) => ({
      cells: [
        name,
        `${lead.text} ${place}`,
        claims.map(({ text, mark }) => withMark(text, mark)).join('; '),
        flags.map(({ text }) => text).join(', '),
      ],
      tone: 'plain' as const,
    })),
  });
  const note = outcomes.some(({ isChained }) => isChained) ? CHAINED_NOTE : '';
  return outcomes.length > 0 ? paragraphs(markdownGrid(grid), note) : '';
}

function concernList(concerns: readonly Concern[]): string {
  const lines = concerns.map(({ text, places }) => {
    const named = places.map((own) => {
      const labels = firstFew(own.map(({ label }) => label));
      return labels ? `${own[0].ladder.name}: ${labels}` : own[0].ladder.name;
    });
    return shortened(`${text} (${named.join('; ')})`, LONGEST_LINE);
  });
  const more = lines.length - MOST_CONCERNS;
  return list(more > 1 ? [...lines.slice(0, MOST_CONCERNS), `and ${more} more`] : lines);
}

/** A table with a failure stands outside the suite's fold, where it cannot be missed. */
function suiteBlocks(record: RunRecord, suite: SuiteEntry): Block[] {
  const ladders = laddersOf(record, suite);
  const { before, after } = metricTables(record, ladders);
  const tables = [...before, ...tablesAcrossCases(record, suite), ...tablesOfCases(record, suite), ...after];
  const findings = ladders.flatMap((ladder) =>
    findingsOf(record, ladder).map((text) => (ladder.runtime ? `${ladder.runtime}: ${text}` : text)),
  );
  const ideas = suite.stages.flatMap((stage) => (stage.idea ? `${stageLabel(stage)}: ${stage.idea}` : []));
  const fold = foldAround(
    [suite.name, suite.description].filter(Boolean).join(': '),
    record.suites.length === 1,
  );
  const inFold = [
    { text: list(findings), rank: RANK.finding },
    ...ladders.map((ladder) => ({ text: mermaidChart(record, ladder), rank: RANK.chart })),
    ...tables.filter((table) => !hasFailure(table)).map(tableBlock),
    { text: folded('The ideas', list(ideas)), rank: RANK.detail },
    ...suite.stages.map(({ name, diff }) => ({
      text: folded(`The edit of ${name}`, diff ? fenced('diff', diff) : ''),
      rank: RANK.detail,
    })),
  ];
  const explanations = explainedProfiles(record)
    .filter((profile) => profile.suite === suite.name)
    .flatMap((profile) => explanationTables(profile))
    .map((table) => ({ ...tableBlock(table), rank: RANK.finding }));
  return [
    ...tables.filter(hasFailure).map(tableBlock),
    ...explanations,
    ...inFold.map((block) => ({ ...block, fold })),
  ];
}

/** The last run's report, with the history of all the runs. */
export function markdownReport(runs: readonly RunRecord[], mostBytes = COMMENT_BYTES): string {
  const record = runs[runs.length - 1];
  const ladders = record.suites.flatMap((suite) => laddersOf(record, suite));
  const [verdict, ...remarks] = headlines(record).map(({ text }) => shortened(text, LONGEST_LINE));
  const measured = `Measured on ${record.startedAt.slice(0, 10)} with stagebench ${record.stagebench}.`;
  const concerns = concernList(concernsOf(record, ladders));
  const commands = profileCommands(record).join('\n');
  const historyFold = foldAround('History of earlier runs');
  return within(mostBytes, [
    { text: `## stagebench\n\n**${escapeMarkdown(verdict)}**`, rank: RANK.verdict },
    { text: list([...remarks, ...shiftLines(runs).map(({ text }) => text)]), rank: RANK.summary },
    ...rangeTables(record).map((table) => ({ ...tableBlock(table), rank: RANK.summary })),
    { text: commands && paragraphs(PROFILE_LEAD, fenced('sh', commands)), rank: RANK.finding },
    { text: outcomeTable(record, ladders), rank: RANK.summary },
    { text: concerns && paragraphs('What is wrong or in doubt:', concerns), rank: RANK.summary },
    ...record.suites.flatMap((suite) => suiteBlocks(record, suite)),
    ...historyTables(runs).map((table) => ({ ...tableBlock(table), fold: historyFold })),
    {
      text: folded('Environment', list([measured, ...environmentLines(record), ...clockLines(record)])),
      rank: RANK.finding,
    },
  ]);
}
