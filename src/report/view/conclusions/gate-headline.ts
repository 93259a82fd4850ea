// The verdict of a comparison of commits, in words.

import {
  hasChangedAnswer,
  isNotRuledOut,
  isPastThreshold,
  isUnjudged,
} from '../../../analysis/gate/decision.js';
import { failuresIn, statusOf, undecidedIn } from '../../../analysis/status.js';
import { describeUnmatched } from '../../../gate/match.js';
import { groupBy } from '../../../group-by.js';
import { isOk, ownResults, sidesOf } from '../../../record/lookup.js';
import { withRuntime } from '../../../record/runtimes.js';
import type { Comparison, Gate, RunRecord } from '../../../record/schema.js';
import { firstFew, formatChange, formatChangeInterval, plural } from '../../format.js';
import type { Line, Subject } from '../table.js';
import { allocatesMore, bytesAcross } from '../wording/allocation.js';
import { hasFigure } from '../wording/figures.js';
import { warningMark } from '../wording/marks.js';
import { describeRegression } from '../wording/metrics.js';
import { describeLimits, metricRemarks } from './metric-claims.js';

const FAILURES = { wrong: 'wrong answer', error: 'error', timeout: 'time-out' } as const;

const STATUS_WORDS = { passed: 'Passed', failed: 'Failed', incomplete: 'Incomplete', undecided: 'Undecided' };

function refName({ environments }: RunRecord, name: string, isBaseline: boolean): string {
  const commit =
    environments.find(({ baseline = false }) => baseline === isBaseline)?.commit?.slice(0, 10) ?? '';
  return name.startsWith(commit) ? commit : `${name} (${commit})`;
}

function nameOf(record: RunRecord, row: Subject & { suite: string }): string {
  return withRuntime(`${row.stage} on ${row.suite} / ${row.case}`, record, row);
}

/** The largest change comes first. */
function nameChanges(
  record: RunRecord,
  rows: readonly Comparison[],
  describe = (row: Comparison) => formatChange(row.speedup.estimate),
): string {
  const size = ({ speedup }: Comparison) => Math.abs(Math.log(speedup.estimate));
  return firstFew(
    rows.toSorted((a, b) => size(b) - size(a)).map((row) => `${nameOf(record, row)} (${describe(row)})`),
  );
}

/**
 * A sentence that counts what was not compared: stages with a time on some case but none at the ref, and the stages and
 * suites that only the ref has.
 */
function uncomparedStages(record: RunRecord, { unmatched }: Gate): string {
  const keyOf = (row: { suite: string; stage?: string }) => JSON.stringify([row.suite, row.stage]);
  const compared = new Set(record.comparisons.map((row) => [keyOf(row), row.case, row.environment].join()));
  const alone = ownResults(record).filter(
    (row) => isOk(row) && !compared.has([keyOf(row), row.case, row.environment].join()),
  );
  const atRef = unmatched.filter(({ only }) => only === 'ref');
  const stages = groupBy([...alone, ...atRef.filter(({ stage }) => stage !== undefined)], keyOf).length;
  const suites = atRef.filter(({ stage }) => stage === undefined).length;
  const counts = [stages > 0 && plural(stages, 'stage'), suites > 0 && plural(suites, 'suite')].filter(
    Boolean,
  );
  return counts.length > 0
    ? `${counts.join(' and ')} ${stages + suites === 1 ? 'was' : 'were'} not compared.`
    : '';
}

function knowsAllocation(record: RunRecord, row: Comparison): boolean {
  return bytesAcross(sidesOf(record, row)) !== '';
}

/** A sentence on the comparisons that escape the allocation threshold, as on Bun or Deno, or for a command. */
function unheldAllocation(record: RunRecord, gate: Gate): string {
  const unknown = record.comparisons.filter((row) => !knowsAllocation(record, row));
  return gate.allocationThresholdPercent !== undefined && unknown.length > 0
    ? `Allocation is not known in ${plural(unknown.length, 'comparison')}, where only time was judged.`
    : '';
}

function verdictOf(record: RunRecord, gate: Gate, against: string): string {
  const regressions = record.comparisons.filter(({ regression }) => regression);
  const failed = groupBy(failuresIn(record), ({ status }) => status).map((rows) =>
    plural(rows.length, FAILURES[rows[0].status as keyof typeof FAILURES]),
  );
  const measured = gate.to === undefined ? '' : ` at ${refName(record, gate.to, false)}`;
  const limits = describeLimits(record, gate.thresholdPercent);
  if (regressions.length > 0) {
    const also = failed.length > 0 ? ` Also ${failed.join(', ')}.` : '';
    return `${plural(regressions.length, 'regression')} ${limits}${measured} against ${against}: ${nameChanges(record, regressions, describeRegression)}.${also}`;
  }
  if (failed.length > 0) return `${failed.join(', ')}${measured || ' in the working tree'}.`;
  if (statusOf(record) === 'undecided')
    return `a regression ${limits}${measured} against ${against} is not ruled out.`;
  const isOpen = record.comparisons.some(
    (row) => isPastThreshold(row.speedup, gate) || Object.keys(row.findings).length > 0,
  );
  return (
    `no ${isOpen ? 'confirmed ' : ''}regression ${limits}${measured} against ${against} ` +
    `in ${plural(record.comparisons.length, 'comparison')}.`
  );
}

/** Says whether the gate passed, what got slower and faster, and what it leaves open. */
export function gateHeadline(record: RunRecord, gate: Gate): Line {
  const status = statusOf(record);
  const against = refName(record, gate.ref, true);
  if (status === 'nothing-compared')
    return { text: `Nothing was compared: no stage has a time both here and at ${against}.`, tone: 'bad' };

  const blind = undecidedIn(record).map(
    (row) => `${nameOf(record, row)} (${isOk(row) ? warningMark([row]) : 'a file is missing'})`,
  );
  const changedAnswers = ownResults(record)
    .filter(isOk)
    .filter(hasChangedAnswer)
    .map((row) => nameOf(record, row));
  const figured = record.comparisons.filter(
    (row) => !row.regression && hasFigure({ sides: sidesOf(record, row) }),
  );
  const passing = figured.filter(({ undecided }) => !undecided && !gate.ignoresTime);
  const list = (title: string, rows: readonly Comparison[], describe?: (row: Comparison) => string) =>
    rows.length > 0 && `${title}: ${nameChanges(record, rows, describe)}.`;
  const withInterval = ({ speedup }: Comparison) => formatChangeInterval(speedup);
  const undecided = list(
    'Past the threshold, but too noisy to confirm',
    figured.filter((row) => isPastThreshold(row.speedup, gate)),
    withInterval,
  );
  const uncompared = blind.length > 0 ? '' : uncomparedStages(record, gate);
  const text = [
    `${STATUS_WORDS[status]}: ${verdictOf(record, gate, against)}`,
    blind.length > 0 &&
      `Cannot be compared: ${firstFew(blind)}. Each one's note gives the cause and the remedy.`,
    undecided && `${undecided} A larger --budget allows more rounds.`,
    changedAnswers.length > 0 && `The answer changed, so no gain is claimed: ${firstFew(changedAnswers)}.`,
    list(
      'Slower, within the threshold',
      passing.filter(({ verdict, speedup }) => verdict === 'slower' && !isPastThreshold(speedup, gate)),
    ),
    list(
      'Faster',
      passing.filter(({ verdict }) => verdict === 'faster'),
    ),
    list(
      'Allocates more',
      passing.filter((row) => allocatesMore(sidesOf(record, row))),
      (row) => bytesAcross(sidesOf(record, row)),
    ),
    list(
      'Not settled, since the interval reaches past the threshold',
      passing.filter((row) => isNotRuledOut(row, gate)),
      withInterval,
    ),
    ...metricRemarks(record, (row) => nameOf(record, row)),
    record.comparisons.some((row) => isUnjudged(row, gate)) &&
      'Add --metric time, or leave such stages out with --stage.',
    uncompared,
    unheldAllocation(record, gate),
  ];
  const isDoubtful = status !== 'passed' || uncompared || changedAnswers.length > 0;
  const tone = status === 'failed' || status === 'undecided' ? 'bad' : isDoubtful ? 'doubt' : 'good';
  return { text: text.filter(Boolean).join(' '), tone };
}

/** Remarks on the two sides: suites that a ref lacks, a stale build, and whatever only one side has. */
export function gateRemarks(gate: Gate): string[] {
  const lent = groupBy(gate.lentSuites, ({ ref }) => ref).flatMap((suites) => {
    const { ref } = suites[0];
    const isLentOn = (name: string) =>
      gate.lentSuites.some((each) => each.suite === name && each.ref === gate.to);
    const isFromTree = gate.to === undefined || suites.every(({ suite }) => isLentOn(suite));
    const from = isFromTree ? "the working tree's version" : `the version of ${gate.to}`;
    const names = `the ${suites.length === 1 ? 'suite' : 'suites'} ${firstFew(suites.map(({ suite }) => suite))}`;
    const idle = suites.flatMap(({ suite, stagesWithoutOwnCode }) =>
      stagesWithoutOwnCode.map((stage) => `${stage} of ${suite}`),
    );
    return [
      `${ref} lacks ${names}, so ${from} ran against its code.`,
      ...(idle.length > 0
        ? [`No file of ${ref} is loaded by ${firstFew(idle)}, so a change cannot show there.`]
        : []),
    ];
  });
  return [
    ...lent,
    ...(gate.staleBuild
      ? [`The working tree's build seems stale (${gate.staleBuild}), so a copy was built and measured.`]
      : []),
    ...describeUnmatched(gate),
  ];
}
