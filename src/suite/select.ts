import { firstRepeated, quoteAll, UsageError } from '../usage-error.js';
import type { CaseOutline, SuiteOutline } from './outline.js';

/** The names given to `--suite`, `--case` and `--stage`. A `*` matches any string, unless a name has it literally. */
export interface Filters {
  suite?: readonly string[];
  case?: readonly string[];
  stage?: readonly string[];
}

function refuseSharedNames(suites: readonly SuiteOutline[]): void {
  const repeated = firstRepeated(suites.map((suite) => suite.name));
  if (repeated === undefined) return;
  const files = suites.filter((suite) => suite.name === repeated).map((suite) => suite.file);
  throw new UsageError(`Two suites share the name ${JSON.stringify(repeated)}: ${files.join(' and ')}.`);
}

function matches(pattern: string, name: string): boolean {
  const [start, ...others] = pattern.split('*');
  const end = others.pop();
  if (end === undefined || !name.startsWith(start)) return false;
  let offset = start.length;
  for (const part of others) {
    const found = name.indexOf(part, offset);
    if (found < 0) return false;
    offset = found + part.length;
  }
  return name.slice(offset).endsWith(end);
}

/** The names that a filter stands for, in its order. */
export function namesMatching(wanted: readonly string[], known: readonly { name: string }[]): string[] {
  const names = known.map((item) => item.name);
  return wanted.flatMap((pattern) =>
    names.includes(pattern) ? pattern : names.filter((name) => matches(pattern, name)),
  );
}

function expand(kind: string, wanted: readonly string[], known: readonly { name: string }[]): string[] {
  const unknown = wanted.filter((pattern) => namesMatching([pattern], known).length === 0);
  if (unknown.length === 0) return namesMatching(wanted, known);
  const names = known.map((item) => item.name);
  throw new UsageError(`No ${kind} is named ${quoteAll(unknown)}. Choose from ${quoteAll(names)}.`);
}

function keep<Item extends { name: string }>(items: Item[], wanted: readonly string[]): Item[] {
  return wanted.length === 0 ? items : items.filter((item) => wanted.includes(item.name));
}

/** A case without its `defaultStages`. `maxBudget` was set for fewer stages, so it grows with their number. */
function forAllStages({ defaultStages, maxBudget, ...testCase }: CaseOutline, stages: number): CaseOutline {
  const growth = Math.max(1, stages / (defaultStages?.length || stages));
  return { ...testCase, maxBudget: maxBudget && Math.round(10 * maxBudget * growth) / 10 };
}

/** Adds what a default run leaves out: slow cases for `--slow` or `--case`, and all stages for these or `--stage`. */
function withAskedWork(
  suite: SuiteOutline,
  filters: Required<Omit<Filters, 'suite'>>,
  includeSlow: boolean,
): SuiteOutline {
  const wantsSlowCases = includeSlow || filters.case.length > 0;
  const wantsAllStages = wantsSlowCases || filters.stage.length > 0;
  const cases = suite.cases.map((testCase) => ({
    ...(wantsAllStages && testCase.defaultStages ? forAllStages(testCase, suite.stages.length) : testCase),
    slow: wantsSlowCases ? undefined : testCase.slow,
  }));
  return { ...suite, cases };
}

/** Keeps the named suites, cases and stages. Every name must match something. */
export function select(
  allSuites: readonly SuiteOutline[],
  filters: Filters,
  includeSlow: boolean,
): SuiteOutline[] {
  refuseSharedNames(allSuites);
  const suites = keep([...allSuites], expand('suite', filters.suite ?? [], allSuites));

  const allCases = suites.flatMap((suite) => suite.cases);
  const cases = expand('case', filters.case ?? [], allCases);
  const withCases = suites
    .map((suite) => ({ ...suite, cases: keep(suite.cases, cases) }))
    .filter((suite) => suite.cases.length > 0);

  const allStages = withCases.flatMap((suite) => suite.stages);
  const kind = withCases.length < suites.length ? 'stage of these cases' : 'stage';
  const stages = expand(kind, filters.stage ?? [], allStages);
  return withCases
    .map((suite) => ({ ...suite, stages: keep(suite.stages, stages) }))
    .filter((suite) => suite.stages.length > 0)
    .map((suite) => withAskedWork(suite, { case: cases, stage: stages }, includeSlow));
}
