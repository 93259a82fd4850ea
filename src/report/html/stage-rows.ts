// A ladder as a row per stage, with a bar. Each row unfolds into that stage's detail.
import type { RunRecord, StageEntry } from '../../record/schema.js';
import { printable } from '../format.js';
import { failuresOf, gainsOf } from '../view/gains.js';
import { type Ladder, measuredStages } from '../view/ladder.js';
import type { Line } from '../view/table.js';
import { allocates, allocationRemark } from '../view/wording/allocation.js';
import {
  changeFigure,
  hasRegressedBesideTime,
  labelChange,
  reversed,
  toneOfChange,
  withoutInterval,
} from '../view/wording/figures.js';
import { warningMark } from '../view/wording/marks.js';
import { anchorOf } from './anchors.js';
import { type Bar, barDrawer } from './bars.js';
import { fold, html, joined, type Markup, toned, words } from './markup.js';
import { stageDetail } from './stage.js';

/** What a stage's row shows while it is folded. */
interface RowSummary {
  stage: StageEntry;
  bar?: Bar;
  /** The figure that the bar stands for. */
  figure: Line;
  remarks: Line[];
}

function drawRows(
  record: RunRecord,
  ladder: Ladder,
  rows: readonly RowSummary[],
  titles: string[],
  base?: number,
): Markup {
  const draw = barDrawer(
    rows.map(({ bar }) => bar),
    base,
  );
  const folds = rows.map(({ stage, bar, figure, remarks }) => {
    const said = remarks.filter(({ text }) => text !== '').map(toned);
    const summary = html`<span class="name">${printable(stage.name)}${stage.peer && html` <span class="tag">peer</span>`}</span>
<span class="idea">${printable(stage.idea ?? '')}</span>${draw(bar)}<b class="total">${toned(figure)}</b>
<span class="remarks">${joined(said, ' ')}</span>`;
    return fold(summary, stageDetail(record, ladder, stage), {
      id: anchorOf(ladder, { stage: stage.name }),
      kind: 'stage',
    });
  });
  return html`<div class="ladder"><div class="titles">${titles.map((title) => html`<span>${words(title)}</span>`)}</div>${folds}</div>`;
}

function gainRows(record: RunRecord, ladder: Ladder): Markup {
  const { first, rows, notes } = gainsOf(ladder);
  const summaries = rows.map(
    ({ stage, bar, total, change, mark, time, bytes, failure }): RowSummary => ({
      stage,
      bar: bar && {
        value: bar.speed,
        kind: stage.peer ? 'peer' : 'own',
        paleUpTo: bar.isChained ? bar.carried : undefined,
      },
      figure: { text: total, tone: 'plain' },
      remarks: [
        change,
        { text: mark, tone: 'doubt' },
        { text: time, tone: 'quiet' },
        { text: allocates(bytes), tone: 'quiet' },
        { text: failure, tone: 'bad' },
      ],
    }),
  );
  const titles = [
    'Stage',
    first === undefined ? '' : `Speed against ${first}, log scale`,
    'Its own step, and its time',
  ];
  const isChained = rows.some(({ bar }) => bar?.isChained);
  const legends = [
    ...(isChained ? ['The pale part of a bar is carried over from other cases.'] : []),
    ...notes,
  ];
  const legend = legends.length > 0 && html`<p class="quiet small">${legends.join(' ')}</p>`;
  return html`${drawRows(record, ladder, summaries, titles)}${legend}`;
}

/** The rows of a comparison of commits. Each stage's row shows the case on which the stage did worst. */
function gateRows(record: RunRecord, ladder: Ladder): Markup {
  const summaries = measuredStages(ladder).map((stage): RowSummary => {
    const failure: Line = { text: failuresOf(ladder, stage), tone: 'bad' };
    const own = ladder.comparisons.filter((row) => row.stage === stage.name);
    const [worst] = own.sort(
      (a, b) => Number(b.regression) - Number(a.regression) || a.speedup.estimate - b.speedup.estimate,
    );
    if (!worst) return { stage, figure: { text: 'not compared', tone: 'quiet' }, remarks: [failure] };
    const mark = warningMark(worst.sides);
    const tone = toneOfChange(worst);
    // The bar shows time, so a regression in another metric does not colour it.
    const barTone = hasRegressedBesideTime(worst) ? toneOfChange({ ...worst, regression: false }) : tone;
    return {
      stage,
      bar: { value: reversed(worst).speedup, kind: `in-${barTone}` },
      figure: { text: labelChange(withoutInterval(worst)), tone },
      remarks: [
        { text: changeFigure(worst), tone: 'plain' },
        allocationRemark(worst),
        { text: mark, tone: 'doubt' },
        {
          text: `on ${worst.case}${own.length > 1 ? `, the worst of ${own.length} cases` : ''}`,
          tone: 'quiet',
        },
        failure,
      ],
    };
  });
  return drawRows(record, ladder, summaries, ['Stage', 'Change in time, log scale: right is slower', ''], 1);
}

export function stageRows(record: RunRecord, ladder: Ladder): Markup | false {
  return measuredStages(ladder).length > 0 && (record.gate ? gateRows : gainRows)(record, ladder);
}
