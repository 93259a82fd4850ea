// The top of the page: the verdict, what is wrong, each suite's result, and then what is in doubt.
import type { RunRecord } from '../../record/schema.js';
import { plural, printable } from '../format.js';
import { describeDoubts, type Outcome, outcomeOf } from '../view/conclusions/outcome.js';
import { headlines } from '../view/conclusions/summary.js';
import { type Ladder, laddersOf } from '../view/ladder.js';
import { type Concern, concernsOf, type Place } from '../view/notes/concerns.js';
import type { Line } from '../view/table.js';
import { explainedProfiles } from '../view/tables/explanation-tables.js';
import { CHAINED_NOTE } from '../view/wording/figures.js';
import { anchorOf, explanationAnchor, PARTS } from './anchors.js';
import { fold, html, joined, type Markup, toned, words } from './markup.js';
import { lineList } from './table.js';

/** How many items of each list are shown unfolded. More would push the results off the first screen. */
const MOST_UNFOLDED = { failures: 3, doubts: 10, places: 30 };

function link(place: Place, text: string): Markup {
  return html`<a href="#${anchorOf(place.ladder, place)}">${words(text)}</a>`;
}

function placeList(places: readonly Place[]): Markup {
  const [{ ladder, label }] = places;
  if (label === '') return link(places[0], ladder.name);
  return html`${printable(ladder.name)}: ${joined(
    places.map((place) => link(place, place.label)),
    ', ',
  )}`;
}

function concernItem({ text, tone, places }: Concern): Markup {
  const links = html`<span class="places">${joined(places.map(placeList), '; ')}</span>`;
  const count = places.flat().length;
  return html`<li>${toned({ text, tone })}${count > MOST_UNFOLDED.places ? fold(plural(count, 'place'), links) : links}</li>`;
}

function concernList(concerns: readonly Concern[], most: number): Markup | false {
  const list = (some: readonly Concern[]) => html`<ul class="concerns">${some.map(concernItem)}</ul>`;
  const rest = concerns.slice(most);
  return (
    concerns.length > 0 &&
    html`${list(concerns.slice(0, most))}${rest.length > 0 && fold(`${rest.length} more`, list(rest))}`
  );
}

function outcomeItem(ladder: Ladder, { lead, place, claims, flags }: Outcome): Markup {
  return html`<li><a class="name" href="#${anchorOf(ladder)}">${printable(ladder.name)}</a>
<span class="flags">${joined(flags.map(toned), ' ')}</span>
<span class="lead"><b>${toned(lead)}</b>${place !== '' && html` <span class="quiet">${words(place)}</span>`}</span>
<span class="claims">${claims.map(({ text, mark }) => html`<span>${words(text)}${!!mark && html` <small>${toned({ text: mark, tone: 'doubt' })}</small>`}</span>`)}</span></li>`;
}

/** For each regression that was profiled, a link to the lines behind it. */
function explanationLinks(record: RunRecord): Markup | false {
  const links = explainedProfiles(record)
    .filter(({ suite, stage }) =>
      record.comparisons.some((row) => row.regression && row.suite === suite && row.stage === stage),
    )
    .map(
      (profile) =>
        html`<a href="#${explanationAnchor(profile)}">${words(`${profile.stage} of ${profile.suite}`)}</a>`,
    );
  return links.length > 0 && html`<p>The lines behind it, before and after: ${joined(links, ', ')}</p>`;
}

/** `shifts` are the lines on changes in the history of stored runs. */
export function opening(record: RunRecord, shifts: readonly Line[]): Markup {
  const ladders = record.suites.flatMap((suite) => laddersOf(record, suite));
  const [verdict, ...remarks] = headlines(record);
  const concerns = concernsOf(record, ladders);
  const [failures, doubts] = ['bad', 'doubt'].map((tone) =>
    concerns.filter((concern) => concern.tone === tone),
  );
  const outcomes = ladders.map((ladder) => outcomeOf(record, ladder));
  const titles = ['Suite', ...(record.gate ? ['Result', 'Changes'] : ['Fastest stage', 'By how much'])];

  return html`<header id="${PARTS.summary}"><h1 class="verdict">${toned(verdict)}</h1>${lineList([...remarks, ...shifts])}
${concernList(failures, MOST_UNFOLDED.failures)}${explanationLinks(record)}
${doubts.length > 0 && html`<p><a class="doubt" href="#${PARTS.doubts}">${words(describeDoubts(ladders))}</a></p>`}
${
  ladders.length > 0 &&
  html`<ul class="outcomes"><li class="titles" aria-hidden="true">${titles.map((title) => html`<span>${title}</span>`)}</li>
${ladders.map((ladder, index) => outcomeItem(ladder, outcomes[index]))}</ul>`
}
${outcomes.some(({ isChained }) => isChained) && html`<p class="quiet small">${CHAINED_NOTE}</p>`}
${doubts.length > 0 && html`<section id="${PARTS.doubts}"><h2>What is in doubt</h2>${concernList(doubts, MOST_UNFOLDED.doubts)}</section>`}</header>`;
}
