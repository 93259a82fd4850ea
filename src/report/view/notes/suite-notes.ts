// The notes below a suite's one table: what a reader must not miss, said once for all cases.

import { groupBy } from '../../../group-by.js';
import { isFailed } from '../../../record/lookup.js';
import { firstFew, listOf } from '../../format.js';
import { type CaseView, describeEffort, hasTime, isSkipped, isTimed } from '../case-view.js';
import { type Ladder, rowsOf } from '../ladder.js';
import type { Line } from '../table.js';
import { hasPassedCheck, isUnchecked } from '../wording/marks.js';
import { mixedTimingNotes } from './case-notes.js';
import {
  budgetNotes,
  checkNote,
  methodNotes,
  type NameRows,
  precisionNotes,
  resultNotes,
  underRowName,
} from './notes.js';

/** Names stages, adding the cases where a note applies to only some of a stage's cases: "a and b (on small), c". */
function byStageAndCase({ cases }: Ladder): NameRows {
  const casesOf = (stage: string) =>
    cases.filter(({ rows }) => rows.some((row) => row.stage.name === stage && !isSkipped(row))).length;
  return (rows) => {
    const stages = groupBy(rows, ({ stage }) => stage).map((own) => {
      const [{ stage }] = own;
      const names = [...new Set(own.map((row) => row.case))];
      return { stage, place: names.length < casesOf(stage) ? names.join(', ') : '' };
    });
    const placed = groupBy(
      stages.filter(({ place }) => place),
      ({ place }) => place,
    ).map((group) => `${listOf(group.map(({ stage }) => stage))} (on ${group[0].place})`);
    return [...placed, ...stages.filter(({ place }) => !place).map(({ stage }) => stage)].join(', ');
  };
}

/** Names the baseline of each step that passes over a stage without a time. */
function baselineNotes({ suite, comparisons }: Ladder, name: NameRows): Line[] {
  const stages = suite.stages.filter(({ peer }) => !peer).map((stage) => stage.name);
  const longSteps = comparisons.filter(
    ({ kind, stage, baseline }) => kind === 'step' && stages[stages.indexOf(stage) - 1] !== baseline,
  );
  return groupBy(longSteps, ({ baseline }) => baseline).map((steps) => ({
    text: `${name(steps)}: compared with ${steps[0].baseline}, the last stage before it to have a time`,
    tone: 'plain',
  }));
}

export function untimedNote({ suite, cases }: Ladder): Line[] {
  const rows = cases.flatMap((view) => view.rows);
  if (rows.every(isSkipped))
    return resultNotes(rows.map(({ result }) => result)).skips.map(({ text }) => ({ text, tone: 'doubt' }));
  const names = suite.stages
    .filter((stage) => !stage.peer && rows.every((row) => row.stage !== stage || isSkipped(row)))
    .map(({ name }) => name);
  return names.length > 0
    ? [{ text: `Skipped, so without a time: ${names.join(', ')}.`, tone: 'plain' }]
    : [];
}

function checkNotes({ cases }: Ladder): Line[] {
  const answered = ({ rows }: CaseView) => rows.filter(({ result }) => hasPassedCheck(result)).length;
  const unknown = cases.filter((view) => !view.testCase.hasExpected && answered(view) > 0);
  return groupBy(unknown, (view) => String(answered(view) > 1)).flatMap((views) => {
    const names = firstFew(views.map(({ testCase }) => testCase.name));
    return checkNote(
      false,
      views[0].rows.map(({ result }) => result),
      views.length > 1 ? `Cases ${names} have` : `Case ${names} has`,
    );
  });
}

/** Each timed peer's idea, since a peer may do less work than our stages, or be written in another language. */
function peerIdeas({ suite, cases }: Ladder): Line[] {
  const timed = cases.flatMap(({ rows }) => rows.filter(isTimed));
  return suite.stages
    .filter((stage) => stage.peer && stage.idea && timed.some((row) => row.stage === stage))
    .map(({ name, idea }) => ({ text: `${name}: ${idea}`, tone: 'plain' }));
}

export function suiteNotes(ladder: Ladder): Line[] {
  const rows = rowsOf(ladder);
  const results = rows.map(({ result }) => result);
  const name = byStageAndCase(ladder);
  const { failures, warnings } = resultNotes(results, name);
  const judged = rows
    .flatMap(({ step, overFirstRuntime, againstPeer }) =>
      [step ?? [], overFirstRuntime ?? [], againstPeer].flat(),
    )
    .map(underRowName);
  return [
    ...peerIdeas(ladder),
    ...failures,
    ...warnings,
    ...methodNotes(ladder.cases.map(({ testCase }) => testCase)),
    ...mixedTimingNotes(ladder.cases, name),
    ...checkNotes(ladder),
    ...budgetNotes(results, judged, name),
    ...precisionNotes(ladder.cases[0]?.precisionPercent, judged, name),
    ...baselineNotes(ladder, name),
    ...untimedNote(ladder),
  ];
}

/** Whether the answers are known to be right, and how long the suite took. None where nothing has a time. */
export function effortNote(ladders: readonly Ladder[]): Line[] {
  const views = ladders.flatMap(({ cases }) => cases);
  const timed = views.filter(hasTime);
  if (timed.length === 0) return [];
  const isRight =
    timed.every(({ testCase }) => testCase.hasExpected) &&
    !views.some(({ rows }) => rows.some(({ result }) => isFailed(result) || isUnchecked(result)));
  const effort = `${describeEffort(views)}.`;
  return [{ text: isRight ? `All answers are right. ${effort}` : effort, tone: 'plain' }];
}
