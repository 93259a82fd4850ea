// How a whole run went, and where it ran.
import { hasCoarseCpuClock } from '../../../analysis/rounds/clock.js';
import { isAtRef, isFailed, isOk, ownResults } from '../../../record/lookup.js';
import { type Run, runtimeLabel, withRuntime } from '../../../record/runtimes.js';
import type { Environment, RawResult, RunRecord } from '../../../record/schema.js';
import { describeDroppedFlags, droppedFlagsIn } from '../../dropped-flags.js';
import { firstFew, plural } from '../../format.js';
import type { Line } from '../table.js';
import { rangeHeadline } from '../tables/range-tables.js';
import { hasPassedCheck, isUnchecked, isWarned, UNCHECKED, WARNING_SIGN } from '../wording/marks.js';
import { countVerdicts } from './findings.js';
import { gateHeadline, gateRemarks } from './gate-headline.js';

function describeFailures(run: Run, failed: readonly RawResult[]): string {
  return firstFew(
    failed.map(
      (result) => `${withRuntime(`${result.stage} on ${result.case}`, run, result)} (${result.status})`,
    ),
  );
}

/** How the run went, in one line. */
export function verdictLine(run: Run, results: readonly RawResult[]): Line {
  const [passed, failed] = [results.filter(hasPassedCheck), results.filter(isFailed)];
  const unchecked = results.filter(isUnchecked);
  const skipped = results.filter(({ status }) => status === 'skipped').length;
  // Where only some results are unchecked, the line names their stages.
  const which =
    passed.length > 0
      ? firstFew([...new Set(unchecked.map(({ stage }) => stage))])
      : 'no answer was compared';
  const counts = [
    (passed.length > 0 || unchecked.length === 0) && `${plural(passed.length, 'result')} passed the check`,
    unchecked.length > 0 && `${unchecked.length} ${UNCHECKED} (${which})`,
    skipped > 0 && `${skipped} skipped`,
  ];
  const others = `${counts.filter(Boolean).join(', ')}.`;
  if (failed.length === 0) return { text: others, tone: passed.length > 0 ? 'good' : 'doubt' };
  return { text: `${failed.length} failed: ${describeFailures(run, failed)}. ${others}`, tone: 'bad' };
}

function describePinning(environment: Environment, results: readonly RawResult[]): string {
  if (!environment.settings.pinned) return 'not pinned';
  const free = results
    .filter(isOk)
    .filter(
      (result) =>
        result.environment === environment.id && result.samples.some(({ pinned }) => pinned === false),
    )
    .map(({ stage }) => stage);
  return `pinned to one core${free.length > 0 ? `, except ${firstFew([...new Set(free)])}` : ''}`;
}

function describeEnvironment(environment: Environment, results: readonly RawResult[]): string {
  const { engine, machine, load, commit, dirty, seed } = environment;
  return [
    `${runtimeLabel(environment)} (${engine.name} ${engine.version})`,
    `${machine.cpu}, ${plural(machine.cores, 'core')}, ${machine.platform} ${machine.arch}`,
    load !== null && `load ${load.toFixed(1)}`,
    describePinning(environment, results),
    hasCoarseCpuClock(environment) && 'wall time, since there is no fine CPU clock',
    commit && `commit ${commit.slice(0, 10)}${dirty ? ' with changes' : ''}`,
    `seed ${seed}`,
  ]
    .filter(Boolean)
    .join('; ');
}

export function environmentLines({ environments, merged, results }: RunRecord): string[] {
  return environments
    .filter(({ baseline }) => !baseline)
    .map(
      (environment) =>
        `${merged ? `${environment.id.replace(/^s(\d+).*/, 'shard $1')}: ` : ''}${describeEnvironment(environment, results)}`,
    );
}

export function describeShardProblems({ merged }: Pick<RunRecord, 'merged'>): string[] {
  if (!merged) return [];
  return [
    ...merged.missing.map((index) => `Shard ${index}/${merged.count} is missing.`),
    ...merged.doubled.map((index) => `Shard ${index}/${merged.count} is doubled; its later copy counts.`),
  ];
}

function missingProfiles(record: RunRecord): string[] {
  const { gate, profiles } = record;
  if (!profiles && record.comparisons.some(({ regression }) => regression))
    return ['Add --profile to see the lines behind a regression.'];
  if (gate && profiles?.length === 0)
    return ['Nothing was profiled: --profile explains only a stage in Node that is shown to have changed.'];
  return (profiles ?? []).flatMap((row) =>
    'message' in row
      ? `No profile of ${row.stage} on ${row.suite} / ${row.case}${isAtRef(record, row) ? ' at the ref' : ''}: ${row.message}.`
      : [],
  );
}

/** The verdict of a run, and then whatever qualifies it. */
export function headlines(record: RunRecord): Line[] {
  const { gate, shard, merged, complete, results } = record;
  const failedAtRef = results.filter(
    (result) => isAtRef(record, result) && isFailed(result) && !result.lacksFile,
  );
  const remarks = [
    ...describeDroppedFlags(droppedFlagsIn(record.environments)),
    ...describeShardProblems(record),
    ...(complete || merged?.missing.length
      ? []
      : [
          `The run was cut short. ${record.range ? 'The chart shows the steps that are not yet narrowed to a commit' : 'These are the cases that finished'}.`,
        ]),
    ...(shard
      ? [`This is shard ${shard.index}/${shard.count}${results.length === 0 ? ', which has no case' : ''}.`]
      : []),
    ...(failedAtRef.length > 0
      ? [`At the ref, which does not fail the gate: ${describeFailures(record, failedAtRef)}.`]
      : []),
    ...(gate ? gateRemarks(gate) : []),
    ...missingProfiles(record),
  ];
  return [
    ...(gate ? [gateHeadline(record, gate)] : []),
    record.range
      ? rangeHeadline(record.range, record.changes ?? [], complete)
      : verdictLine(record, ownResults(record)),
    ...remarks.map((text): Line => ({ text, tone: 'doubt' })),
  ];
}

function warningsLine({ results }: RunRecord): Line[] {
  const warned = results.filter(isWarned).length;
  const text = `There are warnings on ${plural(warned, 'result')}, marked ${WARNING_SIGN} and given below the tables.`;
  return warned > 0 ? [{ text, tone: 'doubt' }] : [];
}

/** The legend for the times in a suite's table, which has no room for one. */
export function clockLines({ gate, results, comparisons }: RunRecord): string[] {
  const timed = results.filter(isOk);
  if (gate || timed.length === 0) return [];
  const mixesClocks =
    timed.some(({ clock }) => clock === 'cpu') && comparisons.some(({ clock }) => clock === 'wall');
  const bytes = timed.some(({ allocatedBytes }) => allocatedBytes !== null)
    ? ' Bytes are allocated per call.'
    : '';
  return [
    `Times are per warm call, in CPU time unless marked.${bytes} Intervals are 95%.${mixesClocks ? ' A change is in wall time on both sides where either side is.' : ''}`,
  ];
}

/** The summary that ends a run in the terminal. */
export function closingLines(record: RunRecord): Line[] {
  const steps = record.comparisons.filter(({ kind }) => kind === 'step');
  const facts = [
    ...environmentLines(record),
    ...clockLines(record),
    ...(steps.length > 0 ? [`${plural(steps.length, 'step')}: ${countVerdicts(steps)}.`] : []),
  ];
  return [
    ...facts.map((text): Line => ({ text, tone: 'plain' })),
    ...warningsLine(record),
    ...headlines(record),
  ];
}
