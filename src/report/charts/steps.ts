// Charts of changes: the steps of a ladder, or each stage against the ref.
import { stageNamed } from '../../record/lookup.js';
import type { SuiteEntry } from '../../record/schema.js';
import { formatChange, formatSpeedup } from '../format.js';
import type { ComparisonView } from '../view/case-view.js';
import { gateAnswer } from '../view/conclusions/outcome.js';
import { allocationRemark } from '../view/wording/allocation.js';
import { labelChange, reversed, toneOfChange } from '../view/wording/figures.js';
import { warningMark, withMark, withUnchecked } from '../view/wording/marks.js';
import { type Bar, drawBars } from './bars.js';
import { COLOURS, type Drawing } from './frame.js';

const VERDICT_COLOURS = {
  faster: COLOURS.green,
  slower: COLOURS.vermilion,
  same: COLOURS.grey,
  unclear: COLOURS.grey,
};

function barOf(suite: SuiteEntry, comparison: ComparisonView, place = ''): Bar {
  const isWholeProcess = stageNamed(suite, comparison.stage).timing === 'whole-process';
  return {
    name: comparison.stage,
    note: [place, isWholeProcess && 'whole process'].filter(Boolean).join(', '),
    // A change between commits is shown as a change in time, so a slowdown's bar points right.
    value: (comparison.kind === 'commit' ? reversed(comparison) : comparison).speedup,
    colour: VERDICT_COLOURS[comparison.verdict],
    figure: { text: labelChange(comparison), tone: toneOfChange(comparison) },
    remarks: [allocationRemark(comparison), { text: warningMark(comparison.sides), tone: 'doubt' }],
  };
}

export function drawSteps(name: string, suite: SuiteEntry, steps: readonly ComparisonView[]): Drawing {
  const isAcrossCases = steps.some((step) => step.case !== steps[0].case);
  const [largest] = steps
    .filter(({ verdict }) => verdict === 'faster')
    .sort((a, b) => b.speedup.estimate - a.speedup.estimate);
  const point = largest
    ? withMark(
        `the largest step is ${largest.stage}, ${formatSpeedup(largest.speedup.estimate)}`,
        warningMark(largest.sides),
      )
    : 'no step is shown to gain';
  return drawBars({
    title: `${name}: ${point}`,
    subtitle: withUnchecked(
      'The gain of each step, against the last stage before it to have a time.',
      steps.flatMap(({ sides }) => sides),
    ),
    bars: steps.map((step) => barOf(suite, step, isAcrossCases ? `on ${step.case}` : '')),
    axis: { title: 'against the stage before, log scale', formatTick: formatSpeedup },
    base: 1,
  });
}

export function drawChanges(name: string, suite: SuiteEntry, changes: readonly ComparisonView[]): Drawing {
  const { lead, place } = gateAnswer(changes);
  return drawBars({
    title: `${name}: ${lead.text.toLowerCase()} ${place}`,
    subtitle: withUnchecked(
      "The change in each stage's time, against the same stage at the ref.",
      changes.flatMap(({ sides }) => sides),
    ),
    bars: changes.map((change) => barOf(suite, change)),
    axis: {
      title: 'change in time, log scale (right is slower)',
      formatTick: (ratio) => (ratio === 1 ? '0%' : formatChange(1 / ratio)),
    },
    base: 1,
  });
}
