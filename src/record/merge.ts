// Joins the shards of a run into one record.
import { createHash } from 'node:crypto';
import { groupBy } from '../group-by.js';
import type { RunRecord, Shard } from './schema.js';

type ShardRecord = RunRecord & { shard: Shard };

/** The few fields that are needed to sort stored records, and to group them into runs. */
export interface RecordHead {
  startedAt: string;
  /** The same for the shards of one run, and for copies of one record. */
  runKey: string;
  shard?: Pick<Shard, 'index' | 'count'>;
}

/** A run that is stored as one record or as several shards. */
export interface StoredRun<Head extends RecordHead> extends Pick<RunRecord, 'startedAt' | 'merged'> {
  /** The records to merge. Of a shard that is there twice, only the later copy is among them. */
  parts: Head[];
}

function byStart(a: { startedAt: string }, b: { startedAt: string }): number {
  return Date.parse(a.startedAt) - Date.parse(b.startedAt);
}

export function headOf(record: RunRecord): RecordHead {
  const { startedAt, shard, gate, environments, metrics } = record;
  // Shards belong together if they split the same cases in the same way, at the same commits.
  const sides = environments.map(({ commit, dirty, seed }) => [commit, dirty, seed]);
  const identity = shard
    ? [shard.count, shard.allCases, gate?.thresholdPercent, gate?.allocationThresholdPercent, metrics, sides]
    : record;
  return {
    startedAt,
    runKey: createHash('sha256').update(JSON.stringify(identity)).digest('base64'),
    shard: shard && { index: shard.index, count: shard.count },
  };
}

/** Whole runs, oldest first. */
export function runsAmong<Head extends RecordHead>(heads: readonly Head[]): StoredRun<Head>[] {
  return groupBy(heads.toSorted(byStart), ({ runKey }) => runKey).map((group) => {
    const [{ startedAt, shard }] = group;
    if (!shard) return { startedAt, parts: group.slice(0, 1) };
    const indexes = Array.from({ length: shard.count }, (_, index) => index + 1);
    const copiesOf = (index: number) => group.filter((head) => head.shard?.index === index);
    return {
      startedAt,
      merged: {
        count: shard.count,
        missing: indexes.filter((index) => copiesOf(index).length === 0),
        doubled: indexes.filter((index) => copiesOf(index).length > 1),
      },
      parts: indexes.flatMap((index) => copiesOf(index).slice(-1)),
    };
  });
}

/** Prefixes a shard's environment ids, as in `s1-e1`, since each shard ran on its own machine. */
function withOwnIds(record: ShardRecord): ShardRecord {
  const own = (id: string) => `s${record.shard.index}-${id}`;
  return {
    ...record,
    environments: record.environments.map((environment) => ({ ...environment, id: own(environment.id) })),
    results: record.results.map((result) => ({ ...result, environment: own(result.environment) })),
    profiles: record.profiles?.map((profile) => ({ ...profile, environment: own(profile.environment) })),
    comparisons: record.comparisons.map((comparison) => ({
      ...comparison,
      environment: own(comparison.environment),
      baselineEnvironment: own(comparison.baselineEnvironment),
    })),
  };
}

/** The record of a whole run, given the records of its parts. */
export function mergeParts({ startedAt, merged }: StoredRun<RecordHead>, records: RunRecord[]): RunRecord {
  if (!merged) return records[0];
  const parts = (records as ShardRecord[]).map(withOwnIds);
  const { allCases } = parts[0].shard;

  const places = new Map(allCases.map((row, place) => [JSON.stringify([row.suite, row.case]), place]));
  const placeOf = (row: { suite: string; case: string }) =>
    places.get(JSON.stringify([row.suite, row.case])) ?? 0;
  const inOrder = <Row extends { suite: string; case: string }>(rows: Row[]) =>
    rows.sort((a, b) => placeOf(a) - placeOf(b));
  const cases = parts.flatMap(({ suites }) =>
    suites.flatMap((entry) =>
      entry.cases.map((testCase) => ({ suite: entry.name, case: testCase.name, entry, testCase })),
    ),
  );

  return {
    ...parts[0],
    startedAt,
    complete: merged.missing.length === 0 && parts.every(({ complete }) => complete),
    shard: undefined,
    merged,
    environments: parts.flatMap(({ environments }) => environments),
    suites: groupBy(inOrder(cases), ({ suite }) => suite).map((rows) => ({
      ...rows[0].entry,
      stages: groupBy(
        rows.flatMap(({ entry }) => entry.stages),
        ({ name }) => name,
      ).map(([stage]) => stage),
      cases: rows.map(({ testCase }) => testCase),
    })),
    results: inOrder(parts.flatMap(({ results }) => results)),
    comparisons: inOrder(parts.flatMap(({ comparisons }) => comparisons)),
    profiles: parts.some(({ profiles }) => profiles)
      ? inOrder(parts.flatMap(({ profiles = [] }) => profiles))
      : undefined,
  };
}
