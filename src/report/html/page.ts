// report.html: one page that opens with the answer, and has every detail on demand. opening.ts has the summary,
// suite.ts a suite's section, and stage.ts what a stage unfolds into. All their words come from ../view.
import { hash } from 'node:crypto';
import { historyOf } from '../../analysis/history.js';
import type { RunRecord } from '../../record/schema.js';
import { historyCharts, rangeCharts } from '../charts/catalogue.js';
import { firstFew, printable } from '../format.js';
import { outcomeOf } from '../view/conclusions/outcome.js';
import { clockLines, environmentLines, headlines } from '../view/conclusions/summary.js';
import { laddersOf } from '../view/ladder.js';
import { historyTable, shiftLines } from '../view/tables/history-tables.js';
import { PROFILE_LEAD, profileCommands, rangeTables } from '../view/tables/range-tables.js';
import { nameAnchor, PARTS } from './anchors.js';
import { fold, html, Markup } from './markup.js';
import { opening } from './opening.js';
import { picture, type RenderSvg } from './pictures.js';
import { STYLE } from './style.js';
import { suiteSection } from './suite.js';
import { lineList, tableBody } from './table.js';

/**
 * Opens the folds around the URL's anchor. A browser does so when a link is followed, but not always on a reload. Nor
 * may a reload restore the old scroll position, since the other folds have closed.
 */
const UNFOLD = `function unfold() {
  const target = document.getElementById(location.hash.slice(1));
  if (target) history.scrollRestoration = 'manual';
  for (let fold = target; fold; fold = fold.parentElement) if (fold.localName === 'details') fold.open = true;
  target?.scrollIntoView();
}
unfold();
onhashchange = unfold;`;

/** The content security policy: whatever a name holds, no script but `UNFOLD` runs, and nothing is fetched. */
const POLICY = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${hash('sha256', UNFOLD, 'base64')}'`;

/** A tab has room for a few words, so the answer comes first. */
function titleOf(record: RunRecord): string {
  const [verdict] = headlines(record);
  const ladders = record.suites.flatMap((suite) => laddersOf(record, suite));
  const leads = ladders.map((ladder) => `${ladder.name}: ${outcomeOf(record, ladder).lead.text}`);
  const isRanking = !record.gate && verdict.tone !== 'bad' && leads.length > 0;
  return printable(`${isRanking ? firstFew(leads) : verdict.text} | stagebench report`);
}

function historySection(runs: readonly RunRecord[], renderSvg: RenderSvg): Markup | false {
  const folds = historyOf(runs).map((series, _, all) => {
    const table = historyTable(series);
    const pictures = historyCharts(series).map((chart) => picture(chart, table.title, renderSvg));
    return fold(printable(table.title), tableBody(table, pictures), { isOpen: all.length === 1 });
  });
  return folds.length > 0 && html`<section id="${PARTS.history}"><h2>History</h2>${folds}</section>`;
}

function rangeSection(record: RunRecord, renderSvg: RenderSvg): Markup | false {
  const pictures = rangeCharts(record).map((chart) =>
    picture(chart, 'The speed at each measured commit', renderSvg),
  );
  const tables = rangeTables(record).map((table) => html`<h2>${table.title}</h2>${tableBody(table)}`);
  const commands = profileCommands(record).map((command) => html`<code>${printable(command)}</code>`);
  const hint = commands.length > 0 && html`<p>${PROFILE_LEAD}</p><div class="source">${commands}</div>`;
  return !!record.range && html`<section>${pictures}${tables}${hint}</section>`;
}

function environmentSection(record: RunRecord): Markup {
  const lines = [
    `Measured at ${record.startedAt} with stagebench ${record.stagebench}.`,
    ...environmentLines(record),
    ...clockLines(record),
  ];
  return html`<section id="${PARTS.environment}"><h2>Environment</h2>${lineList(lines.map((text) => ({ text, tone: 'plain' })))}</section>`;
}

/** The report as one file, which works offline and with scripts disabled. */
export function htmlReport(runs: readonly RunRecord[], renderSvg: RenderSvg): string {
  const record = runs[runs.length - 1];
  const history = historySection(runs, renderSvg);
  const links = [
    ...record.suites.map(({ name }) => [nameAnchor(name), printable(name)]),
    ...(history ? [[PARTS.history, 'History']] : []),
    [PARTS.environment, 'Environment'],
  ];
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${titleOf(record)}</title><style>${new Markup(STYLE)}</style></head>
<body><nav><div><a href="#${PARTS.summary}">stagebench</a>${links.map(([id, name]) => html`<a href="#${id}">${name}</a>`)}</div></nav>
<main>${opening(record, shiftLines(runs))}${rangeSection(record, renderSvg)}
${record.suites.map((suite) => suiteSection(record, suite, renderSvg))}
${history}${environmentSection(record)}</main><script>${new Markup(UNFOLD)}</script></body></html>
`.text;
}
