// A ladder as one row per stage, with the stage's total gain. The page, the Markdown and the chart of a whole ladder
// show these rows.
import { type Chain, chainOf, isChained, type Link } from '../../analysis/chain.js';
import { isFailed } from '../../record/lookup.js';
import type { Interval, StageEntry } from '../../record/schema.js';
import { firstFew, formatSpeedup } from '../format.js';
import { type ComparisonView, isTimed, type StageRow } from './case-view.js';
import { describeStanding } from './conclusions/findings.js';
import { type Ladder, measuredStages, rowsOf } from './ladder.js';
import type { Line } from './table.js';
import { bytesAcross } from './wording/allocation.js';
import {
  CHAINED_NOTE,
  chainedFigure,
  describeChange,
  reversed,
  sidesOfTotal,
  timeEstimate,
  toneOfChange,
  withoutInterval,
} from './wording/figures.js';
import { warningMark, withSign } from './wording/marks.js';

/** A speed, as a multiple of the first stage's. */
interface GainBar {
  /** Has no bounds: a chained speed has none, and each row already shows the interval of its own step. */
  speed: Interval;
  isChained: boolean;
  /** The factor of the speed that is carried over from other cases: 1 unless the bar is chained. */
  carried: number;
}

/** One stage of a ladder, or a peer. A string is empty where there is nothing to say. */
export interface GainRow {
  stage: StageEntry;
  /** Absent where no series of steps leads here from the first stage. */
  bar?: GainBar;
  /** The gain over the first stage. A peer has none, since it is only compared with our best. */
  total: string;
  /** The stage's own step, or how a peer stands to our best. */
  change: Line;
  /** The warning mark of `change`. */
  mark: string;
  /** The time, on the case that the change is from: "4.75 ms on full". */
  time: string;
  /** The bytes per call on that case, of the stage before and then of this stage: "8.05 kB → 0 B". */
  bytes: string;
  /** The cases on which the stage failed: "wrong on small". */
  failure: string;
}

/** The rows of a ladder, and the stage that their totals are measured from. */
interface Gains {
  first?: string;
  rows: GainRow[];
  /** Notes on chained figures and mixed clocks. */
  notes: string[];
}

/** The fields of a row that depend on what its stage is compared with. */
interface Standing {
  row?: StageRow;
  comparison?: ComparisonView;
  bar?: GainBar;
  total: string;
}

function exactly(estimate: number): Interval {
  return { estimate, low: null, high: null };
}

function linkStanding(link: Link<ComparisonView>, first: string, own: readonly StageRow[]): Standing {
  const row = own.find(({ step }) => step === link.step);
  // Where the record has the total itself, the product of steps would be a second figure for one change.
  const measured = !isChained(link) && row?.overFirst?.baseline === first ? row.overFirst : undefined;
  const bar = {
    speed: exactly(measured?.speedup.estimate ?? link.overFirst),
    isChained: isChained(link),
    carried: link.carried,
  };
  const product = (bar.isChained ? chainedFigure : formatSpeedup)(link.overFirst);
  return {
    row,
    comparison: link.step,
    bar,
    total: withSign(measured ? describeChange(withoutInterval(measured)) : product, sidesOfTotal(link)),
  };
}

function stageStanding(
  stage: StageEntry,
  own: readonly StageRow[],
  first?: string,
  chain?: Chain<ComparisonView>,
): Standing {
  if (stage.name === first) {
    const row = own.findLast(({ result }) => !chain || result.case === chain.links[0].step.case);
    return { row, bar: { speed: exactly(1), isChained: false, carried: 1 }, total: 'baseline' };
  }
  const link = chain?.links.find((each) => each.stage === stage.name);
  if (chain && link) return linkStanding(link, chain.first, own);
  const row = own.findLast(({ step }) => step) ?? own.at(-1);
  return { row, comparison: row?.step, total: '' };
}

/**
 * A peer stands by the last case that it ran, as in the summary, since cases grow harder. Its bar is chained where its
 * rival's bar is from another case.
 */
function peerStanding(own: readonly StageRow[], ours: ReadonlyMap<string, Standing>): Standing {
  const row = own.findLast(({ againstPeer }) => againstPeer.length > 0) ?? own.at(-1);
  // The last comparison is with our best single-threaded stage.
  const comparison = row?.againstPeer.at(-1);
  const rival = comparison && ours.get(comparison.stage);
  if (!comparison || !rival?.bar) return { row, comparison, total: '' };
  const speed = exactly(rival.bar.speed.estimate / comparison.speedup.estimate);
  const isSameCase = rival.row?.result.case === comparison.case;
  const bar = isSameCase ? { ...rival.bar, speed } : { speed, isChained: true, carried: speed.estimate };
  return { row, comparison, bar, total: '' };
}

function changeOf(ladder: Ladder, comparison?: ComparisonView): Line {
  if (!comparison) return { text: '', tone: 'plain' };
  const rival =
    comparison.kind === 'peer' && ladder.suite.stages.find(({ name }) => name === comparison.stage);
  return rival
    ? { text: describeStanding(withoutInterval(reversed(comparison)), rival), tone: 'plain' }
    : { text: describeChange(comparison), tone: toneOfChange(comparison) };
}

/** "wrong on small, timeout on large". Empty where the stage never failed. */
export function failuresOf(ladder: Ladder, stage: StageEntry): string {
  const failed = rowsOf(ladder).filter((row) => row.stage === stage && isFailed(row.result));
  return firstFew(failed.map(({ result }) => `${result.status} on ${result.case}`));
}

const MIXED_CLOCKS_NOTE = 'A step beside a wall time is in wall time on both sides.';

function notesOn(standings: readonly Standing[]): string[] {
  const mixesClocks = ({ comparison }: Standing) =>
    comparison?.kind === 'step' && comparison.sides.some(({ clock }) => clock !== comparison.clock);
  return [
    ...(standings.some(({ bar, total }) => bar?.isChained && total !== '') ? [CHAINED_NOTE] : []),
    ...(standings.some(mixesClocks) ? [MIXED_CLOCKS_NOTE] : []),
  ];
}

/** Every stage that was not skipped everywhere: the ladder in order, then the peers. */
export function gainsOf(ladder: Ladder): Gains {
  const [all, stages] = [rowsOf(ladder), measuredStages(ladder)];
  const timedRows = (stage: StageEntry) => all.filter((row) => row.stage === stage && isTimed(row));
  const chain = chainOf(ladder, ladder.suite);
  const steps = stages.filter(({ peer }) => !peer);
  const first =
    chain?.first ??
    steps.find((stage) => timedRows(stage).some((row) => isTimed(row) && row.result.contends))?.name;
  const ours = new Map(
    steps.map((stage) => [stage.name, stageStanding(stage, timedRows(stage), first, chain)]),
  );

  const standings = stages.map((stage) => ours.get(stage.name) ?? peerStanding(timedRows(stage), ours));
  const rows = stages.map((stage, index): GainRow => {
    const { row, comparison, bar, total } = standings[index];
    const timed = row && isTimed(row) ? row.result : undefined;
    const mark = comparison ? warningMark(comparison.sides) : warningMark(timed ? [timed] : []);
    return {
      stage,
      bar,
      total,
      change: changeOf(ladder, comparison),
      mark,
      time: timed ? `${timeEstimate(stage, timed)} on ${timed.case}` : '',
      bytes: bytesAcross(comparison?.kind === 'step' ? comparison.sides : timed ? [timed] : []),
      failure: failuresOf(ladder, stage),
    };
  });
  return { first, rows, notes: notesOn(standings) };
}
