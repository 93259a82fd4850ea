// The picture of a whole ladder: each stage's idea, and what it has gained in all.
import { formatFactor, formatSpeedup, shortened } from '../format.js';
import { answerOn, leadingCase } from '../view/conclusions/outcome.js';
import { type GainRow, gainsOf } from '../view/gains.js';
import { type Ladder, rowsOf } from '../view/ladder.js';
import { CHAINED_NOTE } from '../view/wording/figures.js';
import { withMark, withUnchecked } from '../view/wording/marks.js';
import { type Bar, drawBars, pale } from './bars.js';
import { COLOURS, type Drawing } from './frame.js';

function barOf({ stage, bar, total, change, mark, time, failure }: GainRow): Bar {
  return {
    name: stage.name,
    note: stage.peer ? 'peer' : '',
    caption: stage.idea,
    value: bar?.speed,
    colour: stage.peer ? COLOURS.orange : COLOURS.blue,
    paleUpTo: bar?.isChained ? bar.carried : undefined,
    tip: { text: total, tone: 'plain' },
    figure: {
      ...change,
      text: withMark(change.text, mark),
      tone: change.tone === 'plain' && mark ? 'doubt' : change.tone,
    },
    remarks: [
      { text: time, tone: 'quiet' },
      { text: failure, tone: 'bad' },
    ],
  };
}

function pointOf(ladder: Ladder): string {
  const view = leadingCase(ladder);
  if (!view) return 'no stage has a time';
  const { lead, place, claims, isTie, isChained } = answerOn(ladder, view);
  // A tie's last claim describes the tie. A claim before it is the ladder's gain, which the title then prefers.
  if (isTie && claims.length === 1) return `${lead.text.toLowerCase()} ${place}`;
  const [{ text, mark }] = claims;
  return withMark(
    `${isTie ? '' : `${lead.text} is `}${text}${isChained ? ', chained across cases' : ` ${place}`}`,
    mark,
  );
}

export function drawGains(name: string, ladder: Ladder): Drawing {
  const { first = '', rows, notes } = gainsOf(ladder);
  const isChained = rows.some(({ bar }) => bar?.isChained);
  const subtitle = [
    ladder.suite.description,
    "Each bar is a stage's total gain. At the right are its own step and its time.",
    // The legend explains what is chained.
    ...notes.filter((note) => note !== CHAINED_NOTE),
  ];
  return drawBars({
    title: `${name}: ${pointOf(ladder)}`,
    subtitle: withUnchecked(
      subtitle.filter(Boolean).join(' '),
      rowsOf(ladder).map(({ result }) => result),
    ),
    bars: rows.map(barOf),
    axis: {
      title: `speed against ${shortened(first, 24)}, log scale`,
      formatTick: (speed) => (speed < 1 ? formatSpeedup : formatFactor)(speed),
    },
    legend: [
      ...(isChained
        ? [
            { text: "measured on the row's case", colour: COLOURS.blue },
            { text: '≈ chained: multiplied in from other cases, not measured', colour: pale(COLOURS.blue) },
          ]
        : []),
      ...(rows.some(({ stage, bar }) => stage.peer && bar)
        ? [{ text: "a peer: someone else's solver", colour: COLOURS.orange }]
        : []),
    ],
  });
}
