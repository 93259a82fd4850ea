// Checks that a value is a suite. The check reads no file, so a browser's page can run it too.
import * as v from 'valibot';
import { firstRepeated, quoteAll, UsageError } from '../usage-error.js';
import { withCases } from './defaults.js';
import type { Suite, SuiteDefinition } from './types.js';

/** The most `variants` of a case. Every process makes and checks each variant before it is timed. */
const MOST_VARIANTS = 1000;

const text = v.string('must be a string');
const name = v.pipe(text, v.regex(/\S/, 'must not be blank'));
const flag = v.optional(v.boolean('must be true or false'));
const callback = v.optional(v.function('must be a function'));

/** Unknown fields are refused: a mistyped `expected` would otherwise switch the check off in silence. */
export function fields<Entries extends v.ObjectEntries>(entries: Entries) {
  return v.strictObject(entries, (issue) => {
    if (issue.expected === 'never') return `is no known field; choose from ${quoteAll(Object.keys(entries))}`;
    return issue.expected === 'Object' ? 'must be an object' : 'is missing';
  });
}

function listOf<Item extends v.GenericSchema>(item: Item) {
  return v.pipe(v.array(item, 'must be a list'), v.minLength(1, 'must not be empty'));
}

const caseSchema = fields({
  name,
  input: v.function('must be a function that returns the input, such as () => [1, 2, 3]'),
  setup: callback,
  teardown: callback,
  expected: v.optional(v.unknown()),
  variants: v.optional(
    v.custom(
      (count) => Number.isInteger(count) && Number(count) >= 1 && Number(count) <= MOST_VARIANTS,
      `must be a whole number from 1 to ${MOST_VARIANTS}`,
    ),
  ),
  freshInput: flag,
  cached: flag,
  slow: v.nullish(v.union([text, v.literal(false)], "must be a reason, such as 'it takes a minute'")),
  defaultStages: v.optional(v.union([v.array(name), v.function()], "must be a list of stages' names")),
  size: v.optional(v.pipe(v.number('must be a number'), v.finite('must be finite'))),
  maxBudget: v.optional(
    v.pipe(
      v.number('must be a number of seconds'),
      v.finite('must be finite'),
      v.gtValue(0, 'must be above 0'),
    ),
  ),
});

const commandLineSchema = v.tupleWithRest([name], text);

const stageSchema = v.pipe(
  fields({
    name,
    idea: v.optional(text),
    sources: v.optional(listOf(name)),
    solve: callback,
    load: v.optional(v.function("must be a function, such as () => import('./stage.js')")),
    command: v.optional(
      v.custom(
        (command) => typeof command === 'function' || v.is(commandLineSchema, command),
        "must be a list of a program and its arguments, such as ['./solver', '--fast']",
      ),
    ),
    selfTimed: flag,
    peer: flag,
    parallel: flag,
    skip: callback,
    slow: callback,
    digest: callback,
    check: flag,
    setup: callback,
    teardown: callback,
    beforeEach: callback,
    afterEach: callback,
  }),
  v.check(
    ({ solve, load, command }) => [solve, load, command].filter(Boolean).length === 1,
    'needs exactly one of "solve", "load" and "command"',
  ),
  v.check(({ selfTimed, command }) => !selfTimed || !!command, 'is "selfTimed", which only a command can be'),
);

const suiteSchema = fields({
  name,
  description: v.optional(text),
  cases: v.optional(listOf(caseSchema)),
  stages: listOf(stageSchema),
  digest: callback,
  equals: callback,
  clock: v.optional(v.picklist(['cpu', 'wall'], 'must be "cpu" or "wall"')),
  check: flag,
});

/** Says where a value stands in the suite's file, from the keys and names that lead to the value. */
type PlaceOf = (words: readonly string[]) => string;

function describeIssue(issue: v.BaseIssue<unknown>, placeOf: PlaceOf): string {
  const steps = (issue.path ?? []).map(({ key, value }) => {
    if (typeof key !== 'number') return { shown: `.${String(key)}`, word: String(key) };
    if (!v.is(v.object({ name }), value)) return { shown: `[${key}]`, word: '' };
    return { shown: `[${JSON.stringify(value.name)}]`, word: `'${value.name}'` };
  });
  const path = steps.map(({ shown }) => shown).join('');
  const words = steps.map(({ word }) => word);
  // The search skips a missing field's name, which it would find further down, in another case or stage.
  const place = placeOf(issue.input === undefined ? words.slice(0, -1) : words);
  return `${path.slice(1) || 'the default export'} ${issue.message}${place}`;
}

export function checkShape(value: unknown, placeOf: PlaceOf = () => ''): Suite {
  const { issues } = v.safeParse(suiteSchema, value);
  if (issues) throw new UsageError(issues.map((issue) => describeIssue(issue, placeOf)).join('\n  '));

  const suite = withCases(value as SuiteDefinition);
  for (const list of ['cases', 'stages'] as const) {
    const names = suite[list].map((item) => item.name);
    const repeated = firstRepeated(names);
    if (repeated !== undefined) {
      throw new UsageError(
        `two ${list} share the name ${JSON.stringify(repeated)}; its ${list} are ${quoteAll(names)}`,
      );
    }
  }
  const stageNames = suite.stages.map((stage) => stage.name);
  for (const { name, defaultStages = [] } of suite.cases) {
    if (typeof defaultStages === 'function') continue;
    const unknown = defaultStages.filter((stage) => !stageNames.includes(stage));
    if (unknown.length > 0) {
      throw new UsageError(
        `the defaultStages of ${JSON.stringify(name)} name ${quoteAll(unknown)}; its stages are ${quoteAll(stageNames)}`,
      );
    }
  }
  return suite;
}
