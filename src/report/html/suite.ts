// A suite's section: its answer in sentences, a row per stage, and each case's table folded away.
import { isFailed } from '../../record/lookup.js';
import type { MetricName, RunRecord, SuiteEntry } from '../../record/schema.js';
import { distributionCharts, scalingCharts } from '../charts/catalogue.js';
import { printable } from '../format.js';
import { type CaseView, isSkipped } from '../view/case-view.js';
import { findingsOf } from '../view/conclusions/findings.js';
import { describeWinner, gateAnswer } from '../view/conclusions/outcome.js';
import { type Ladder, laddersOf, scalingsOfLadder } from '../view/ladder.js';
import { effortNote, untimedNote } from '../view/notes/suite-notes.js';
import type { Line } from '../view/table.js';
import { aroundTime, metricTable } from '../view/tables/metric-tables.js';
import { runtimeTables } from '../view/tables/runtime-table.js';
import { scalingTable } from '../view/tables/scaling-table.js';
import { tableOfView } from '../view/tables/suite-tables.js';
import { anchorOf, nameAnchor } from './anchors.js';
import { timeBars } from './bars.js';
import { fold, html, type Markup, toned, words } from './markup.js';
import { picture, type RenderSvg } from './pictures.js';
import { explanationFolds } from './profiles.js';
import { stageRows } from './stage-rows.js';
import { tableBody } from './table.js';

function caseSummary(record: RunRecord, view: CaseView): Line {
  const failed = view.rows.filter(({ result }) => isFailed(result)).length;
  if (failed > 0) return { text: `${failed} failed`, tone: 'bad' };
  if (view.rows.every(isSkipped)) return { text: 'skipped', tone: 'quiet' };
  if (!record.gate) return { text: describeWinner(view), tone: 'quiet' };
  const { text, tone } = gateAnswer(view.comparisons).lead;
  return { text: text.toLowerCase(), tone: tone === 'plain' ? 'quiet' : tone };
}

function caseFold(record: RunRecord, ladder: Ladder, view: CaseView): Markup {
  const table = tableOfView(record, view);
  const { name } = view.testCase;
  const id = anchorOf(ladder, { caseName: name });
  const summary = html`Case <b>${printable(name)}</b>: ${toned(caseSummary(record, view))}`;
  const content = html`${tableBody(table, !record.gate && timeBars(view))}<p class="small"><a href="#${id}">Link to this case</a></p>`;
  // In a comparison of commits, a case with a failure starts open: its table is short, and is the verdict's evidence.
  return fold(summary, content, {
    id,
    isOpen: !!record.gate && table.rows.some(({ status }) => status === 'failed'),
  });
}

function scalingParts(record: RunRecord, ladder: Ladder, renderSvg: RenderSvg): Markup[] {
  const charts = scalingCharts(record, ladder);
  return scalingsOfLadder(record, ladder).map((scaling, index) => {
    const table = scalingTable(ladder.name, scaling);
    return html`${picture(charts[index], `${table.title}: each stage's time against size`, renderSvg)}${fold(printable(table.title), tableBody(table))}`;
  });
}

function metricPart(name: MetricName, record: RunRecord, ladder: Ladder, renderSvg: RenderSvg): Markup[] {
  const table = metricTable(name, record, ladder);
  const pictures = distributionCharts(name, ladder).map((chart) =>
    picture(chart, `${ladder.name}: the time within which each share of calls ends`, renderSvg),
  );
  return table.rows.length > 0
    ? [fold(printable(table.title), tableBody(table, pictures), { isOpen: true })]
    : [];
}

function ladderPart(record: RunRecord, ladder: Ladder, renderSvg: RenderSvg): Markup {
  const heading =
    ladder.runtime !== undefined && html`<h3 id="${anchorOf(ladder)}">${printable(ladder.name)}</h3>`;
  const [answer, ...others] = findingsOf(record, ladder);
  const findings =
    answer !== undefined && html`<p class="findings"><b>${words(answer)}</b> ${words(others.join(' '))}</p>`;
  const untimed = untimedNote(ladder).map((note) => html`<p class="small">${toned(note)}</p>`);
  const { before, after } = aroundTime(record, (name) => metricPart(name, record, ladder, renderSvg));
  return html`${heading}${before}${findings}${stageRows(record, ladder)}${untimed}${after}${scalingParts(record, ladder, renderSvg)}
${ladder.cases.map((view) => caseFold(record, ladder, view))}`;
}

export function suiteSection(record: RunRecord, suite: SuiteEntry, renderSvg: RenderSvg): Markup {
  const ladders = laddersOf(record, suite);
  const id = nameAnchor(suite.name);
  const byRuntime = suite.cases
    .flatMap((testCase) => runtimeTables(record, suite, testCase))
    .map((table) => fold(printable(table.title), tableBody(table)));
  const about = [suite.description ?? '', ...effortNote(ladders).map(({ text }) => text)].join(' ');
  return html`<section id="${id}"><h2><a href="#${id}">${printable(suite.name)}</a></h2><p class="quiet">${words(about)}</p>
${ladders.map((ladder) => ladderPart(record, ladder, renderSvg))}${explanationFolds(record, suite.name)}${byRuntime}</section>`;
}
