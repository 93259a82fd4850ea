// Brings a record from an earlier release up to date. Migration only adds fields, and this file is the one place that
// knows what older records lack. The schema is checked afterwards, so no field's type can be assumed here.

type Fields = Record<string, unknown>;

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Gives an object the fields that it lacks. Anything else is left for the schema to refuse. */
function fill(value: unknown, defaults: Fields): void {
  if (!isFields(value)) return;
  for (const [name, fallback] of Object.entries(defaults)) if (!(name in value)) value[name] = fallback;
}

function objectsIn(list: unknown): Fields[] {
  return Array.isArray(list) ? list.filter(isFields) : [];
}

function migrateResult(result: Fields): void {
  // The first release checked every answer.
  fill(result, { checked: true });
  if (result.status !== 'ok') return;
  // The first release worded its warnings, and gave them no codes.
  const warningCodes = Array.isArray(result.warnings) ? result.warnings.map(() => 'warning') : [];
  fill(result, { warningCodes, allocatedBytes: null, gcShare: null, unusedSamples: [] });
  fill(result, { retainedBytes: null, p99Ms: null, percentilesMs: null, maxMs: null });
  fill(result, { instructions: null, intervals: {} });
  // A record without turns cannot be analysed again, so its stored verdicts and warnings stand.
  fill(result, { warm: true, comparable: true, contends: true });
  for (const sample of [result.samples, result.earlierSamples].flatMap(objectsIn))
    fill(sample, { sleptShare: null, helperShare: null, turnsMs: [], timedFrom: 0, warm: true });
}

/** Changes a parsed record in place. A current one stays as it is. */
export function migrate(record: Fields): void {
  fill(record, { metrics: ['time'] });
  for (const { settings } of objectsIn(record.environments)) fill(settings, { droppedFlags: [] });
  for (const testCase of objectsIn(record.suites).flatMap(({ cases }) => objectsIn(cases)))
    fill(testCase, { method: [] });
  for (const result of objectsIn(record.results)) migrateResult(result);
  for (const comparison of objectsIn(record.comparisons)) {
    const { regression, allocationFinding: allocation } = comparison;
    fill(comparison, { allocationRatio: null, regressedIn: regression ? ['time'] : [] });
    fill(comparison, { ratios: {}, verdicts: {}, findings: allocation ? { allocation } : {} });
  }
  for (const profile of objectsIn(record.profiles)) if ('flame' in profile) fill(profile, { lines: [] });
  fill(record.gate, { lentSuites: [] });
}
