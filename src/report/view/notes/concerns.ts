// A run's failures and doubts. Each is stated once for all suites, with the places where it applies.

import { hasRegressedIn } from '../../../analysis/gate/decision.js';
import { groupBy } from '../../../group-by.js';
import { isAtRef } from '../../../record/lookup.js';
import type { RunRecord } from '../../../record/schema.js';
import type { ComparisonView } from '../case-view.js';
import type { Ladder } from '../ladder.js';
import type { Line, Subject } from '../table.js';
import { tableOfView } from '../tables/suite-tables.js';
import { allocationRemark } from '../wording/allocation.js';
import { gateVerdict, labelChange } from '../wording/figures.js';
import { warningMark, withMark } from '../wording/marks.js';
import { byStage, noteOn } from './notes.js';
import { suiteNotes } from './suite-notes.js';

/** With more places than this, a concern names each stage once and leaves out the cases. */
const MOST_NAMED_CASES = 6;

/** A ladder, one of its cases, or a stage on one of its cases. */
export interface Place {
  ladder: Ladder;
  caseName?: string;
  stage?: string;
  /** The place's name within the ladder. Empty for the whole ladder. */
  label: string;
}

/** A failure, a warning or another reason for doubt. Its places are grouped by ladder. */
export interface Concern extends Line {
  places: Place[][];
}

/** A note, with the case whose table it stands under. A note on a whole suite has no case. */
interface FoundNote {
  note: Line;
  caseName?: string;
}

function notesOf(record: RunRecord, ladder: Ladder): FoundNote[] {
  if (!record.gate) return suiteNotes(ladder).map((note) => ({ note }));
  const describe = (row: ComparisonView) =>
    [
      hasRegressedIn('time', row) ? labelChange(row) : gateVerdict(row),
      hasRegressedIn('allocation', row) && allocationRemark(row).text,
    ]
      .filter(Boolean)
      .join('; ');
  return ladder.cases.flatMap((view) => {
    const regressions = view.comparisons
      .filter(({ regression }) => regression)
      .flatMap((row) => noteOn([row], byStage, withMark(describe(row), warningMark(row.sides)), 'bad'));
    // The table's own notes on a regression are left out, since `regressions` already reports each one.
    const others = tableOfView(record, view).notes.filter(({ tone, about }) => tone !== 'bad' || about);
    return [...regressions, ...others].map((note) => ({ note, caseName: view.testCase.name }));
  });
}

/** The remarks of one note, each with one place. */
function remarksOf(
  record: RunRecord,
  ladder: Ladder,
  { note, caseName }: FoundNote,
): (Line & { place: Place })[] {
  const { tone, about } = note;
  if (!about) return [{ text: note.text, tone, place: { ladder, caseName, label: caseName ?? '' } }];
  // A failure's remark is the stage's own message, and stays as it is.
  const text = tone === 'bad' ? about.remark : about.remark.replace(/^./, (first) => first.toUpperCase());
  // What is true on both sides of a comparison of commits is said once.
  const hasOwnTwin = ({ stage }: Subject) =>
    about.subjects.some((each) => each.stage === stage && !isAtRef(record, each));
  const subjects = about.subjects.filter((subject) => !isAtRef(record, subject) || !hasOwnTwin(subject));
  return subjects.map((subject) => {
    const place = {
      ladder,
      caseName: subject.case,
      stage: subject.stage,
      label: `${subject.stage} on ${subject.case}`,
    };
    // What goes wrong at the ref does not fail the gate.
    return isAtRef(record, subject)
      ? { text: `At the ref: ${about.remark}`, tone: 'doubt', place }
      : { text, tone, place };
  });
}

function withoutRepeats(places: readonly Place[]): Place[] {
  return groupBy(places, ({ label }) => label).map(([place]) => place);
}

/** Failures and regressions first, then doubts. Within each kind, the concern with the most places comes first. */
export function concernsOf(record: RunRecord, ladders: readonly Ladder[]): Concern[] {
  const remarks = ladders.flatMap((ladder) =>
    notesOf(record, ladder)
      .filter(({ note }) => note.tone === 'bad' || note.tone === 'doubt')
      .flatMap((found) => remarksOf(record, ladder, found)),
  );
  return groupBy(remarks, ({ tone, text }) => `${tone} ${text}`)
    .sort((a, b) => Number(b[0].tone === 'bad') - Number(a[0].tone === 'bad') || b.length - a.length)
    .map((group) => {
      const places = group.map(
        ({ place }): Place =>
          group.length > MOST_NAMED_CASES && place.stage ? { ...place, label: place.stage } : place,
      );
      const [{ text, tone }] = group;
      return { text, tone, places: groupBy(places, ({ ladder }) => ladder.name).map(withoutRepeats) };
    });
}
