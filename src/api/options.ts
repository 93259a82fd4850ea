import * as v from 'valibot';
import { DEFAULTS, GREATEST_SEED } from '../actions/request.js';
import { MEASURES, MOST_SHARDS } from '../record/limits.js';
import { fields } from '../suite/shape.js';
import { UsageError } from '../usage-error.js';

const text = v.string('must be a string');
const texts = v.array(text, 'must be a list of strings');
const flag = v.boolean('must be true or false');
const number = v.pipe(v.number('must be a number'), v.finite('must be finite'));
const positive = v.pipe(number, v.gtValue(0, 'must be above 0'));
const percent = v.pipe(number, v.minValue(0, 'must not be negative'));

function whole(least: number, most: number) {
  const message = `must be a whole number from ${least} to ${most}`;
  return v.pipe(number, v.integer(message), v.minValue(least, message), v.maxValue(most, message));
}

const out = v.optional(text);
const runEntries = {
  suites: v.optional(texts, []),
  cases: v.optional(texts),
  stages: v.optional(texts),
  runtimes: v.optional(texts),
  metrics: v.optional(
    v.pipe(
      v.array(v.picklist(MEASURES, `must be one of ${MEASURES.join(', ')}`), 'must be a list'),
      v.minLength(1, 'must not be empty'),
    ),
  ),
  budget: v.optional(positive),
  precision: v.optional(positive),
  timeout: v.optional(positive, DEFAULTS.timeoutSeconds),
  seed: v.optional(whole(0, GREATEST_SEED), DEFAULTS.seed),
  slow: v.optional(flag, false),
  cached: v.optional(flag),
  shard: v.optional(
    v.pipe(
      fields({ index: whole(1, MOST_SHARDS), count: whole(1, MOST_SHARDS) }),
      v.check(({ index, count }) => index <= count, 'must have an index of at most its count'),
    ),
  ),
  profile: v.optional(flag),
  out,
};
const gateEntries = {
  threshold: v.optional(percent, DEFAULTS.thresholdPercent),
  allocationThreshold: v.optional(percent),
  build: v.optional(text),
  to: v.optional(text),
};
const {
  budget: _budget,
  precision: _precision,
  shard: _shard,
  profile: _profile,
  ...versionEntries
} = runEntries;
/** The options that only the API takes, since JSON cannot hold them. */
const programEntries = {
  signal: v.optional(v.instance(AbortSignal, 'must be an AbortSignal')),
  onProgress: v.optional(v.function('must be a function')),
};

export const SCHEMAS = {
  run: fields({ ...runEntries, ...programEntries }),
  compare: fields({ ...runEntries, ...gateEntries, ...programEntries }),
  history: fields({
    ...versionEntries,
    threshold: v.optional(positive, DEFAULTS.thresholdPercent),
    build: gateEntries.build,
    tags: v.optional(flag),
    signal: programEntries.signal,
  }),
  /** The schema of stagebench.json, from which the build makes the JSON Schema. */
  config: fields({ $schema: v.optional(text), ...runEntries, ...gateEntries }),
  report: fields({ out }),
  ref: text,
  records: v.pipe(texts, v.minLength(1, 'must not be empty')),
};

/** The options of `run`, validated and with their defaults. */
export type CheckedRunOptions = v.InferOutput<typeof SCHEMAS.run>;

/** Validates a value, or throws a `UsageError` in which `separator` stands between `name` and the faulty field. */
export function checked<Schema extends v.GenericSchema>(
  name: string,
  schema: Schema,
  value: unknown,
  separator = '.',
) {
  const { success, output, issues } = v.safeParse(schema, value, { abortPipeEarly: true });
  if (success) return output;
  const describe = (issue: v.BaseIssue<unknown>) =>
    `${[name, v.getDotPath(issue)].filter(Boolean).join(separator)} ${issue.message}.`;
  throw new UsageError(issues.map(describe).join('\n'));
}
