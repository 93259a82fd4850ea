import { isAtRef } from '../../record/lookup.js';
import { runtimeOf } from '../../record/runtimes.js';
import type { FlameBox, Profile, RunRecord, StageEntry } from '../../record/schema.js';
import { formatShare, printable } from '../format.js';
import type { Ladder } from '../view/ladder.js';
import type { Table } from '../view/table.js';
import { explainedProfiles, explanationTables } from '../view/tables/explanation-tables.js';
import { lineTables, placeOf, profileTable } from '../view/tables/profile-tables.js';
import { explanationAnchor } from './anchors.js';
import { fold, html, type Markup } from './markup.js';
import { tableBody } from './table.js';

const ROW_REM = 1.4;

/** A box that gained or lost this part of the whole time has the full colour. */
const FULL_COLOUR_GAIN = 0.2;
const MOST_ROWS = 12;

function gainColour(selfGain: number): string {
  const strength = Math.round(100 * Math.min(1, Math.abs(selfGain) / FULL_COLOUR_GAIN));
  return `;background:color-mix(in srgb,${selfGain > 0 ? '#ff8066' : '#66b3ff'} ${strength}%,#e3e6ea)`;
}

function flameBox(box: FlameBox): Markup {
  const { name, depth, start, share, selfGain } = box;
  const gain =
    selfGain === undefined
      ? ''
      : ` (own time ${selfGain < 0 ? '−' : '+'}${formatShare(Math.abs(selfGain))} of the whole)`;
  const place = `left:${formatShare(start)};width:${formatShare(share)};top:${(depth * ROW_REM).toFixed(1)}rem${selfGain === undefined ? '' : gainColour(selfGain)}`;
  const words = printable(`${name}, ${formatShare(share)}${gain} ${placeOf(box)}`).trim();
  return html`<span class="${box.file === '' && 'built-in'}" style="${place}" title="${words}" tabindex="0">${printable(name)}</span>`;
}

function flameGraph({ flame, explanation }: Profile): Markup {
  const colours = explanation && ' Red has gained time of its own since the ref, and blue has lost some.';
  const rows = 1 + Math.max(0, ...flame.map(({ depth }) => depth));
  return html`<figure><div class="flame" style="height:${(rows * ROW_REM).toFixed(1)}rem">${flame.map(flameBox)}</div>
<figcaption>Flame graph: width is time, each function stands above those that it calls, and recursion is folded. Select a box for its figures.${colours ?? ''}</figcaption></figure>`;
}

function titled(table: Table): Markup {
  return html`<h4>${printable(table.title)}</h4>${tableBody(table)}`;
}

export function profileFolds(record: RunRecord, { suite, runtime }: Ladder, stage: StageEntry): Markup[] {
  return (record.profiles ?? [])
    .filter((profile) => profile.suite === suite.name && profile.stage === stage.name)
    .filter((profile) => runtime === undefined || runtimeOf(record, profile) === runtime)
    .map((profile) => {
      const name = printable(`${profile.case}${isAtRef(record, profile) ? ', at the ref' : ''}`);
      if ('message' in profile)
        return html`<p class="doubt">No profile on ${name}: ${printable(profile.message)}</p>`;
      const functions = tableBody(
        profileTable(profile, stage.parallel),
        !profile.explanation && flameGraph(profile),
      );
      return fold(`Profile on ${name}`, html`${functions}${lineTables(profile).map(titled)}`);
    });
}

/** A fold for each stage of a suite that changed between commits, which says why. A regression's fold starts open. */
export function explanationFolds(record: RunRecord, suite: string): Markup[] {
  return explainedProfiles(record)
    .filter((profile) => profile.suite === suite)
    .map((profile) => {
      const isOpen = record.comparisons.some(
        (row) => row.regression && row.suite === suite && row.stage === profile.stage,
      );
      const content = html`${explanationTables(profile, MOST_ROWS).map(titled)}${flameGraph(profile)}`;
      return fold(printable(`Why ${profile.stage} changed on ${profile.case}`), content, {
        isOpen,
        id: explanationAnchor(profile),
      });
    });
}
