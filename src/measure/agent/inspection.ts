// Questions about a suite that need its code, but time nothing.
import { isChecked } from '../../suite/defaults.js';
import type { Case, Stage, Suite } from '../../suite/types.js';
import { blame } from './blame.js';
import { fingerprint } from './inputs/fingerprint.js';
import { inspectInput } from './inputs/inspect-input.js';
import { platform } from './platform.js';
import { type CaseInspection, type CaseQuestion, Failure } from './protocol.js';

/** The suite that has the case, and the one that has the stage. They differ where a ref runs the working tree's case. */
export interface Suites {
  suite: Suite;
  stageSuite: Suite;
}

export function named<Item extends { name: string }>(items: readonly Item[], name: string): Item {
  const item = items.find((candidate) => candidate.name === name);
  if (item) return item;
  throw new Failure('bad-suite', `the suite has no ${JSON.stringify(name)} when it is loaded again`);
}

async function skipReason(
  stage: Stage<unknown, unknown>,
  testCase: Case<unknown>,
  input: unknown,
  includeSlow: boolean,
): Promise<string | null> {
  const ask = async (hook: 'skip' | 'slow') => {
    const reason = await blame('bad-suite', `${hook}() of ${JSON.stringify(stage.name)}`, () =>
      stage[hook]?.(testCase.name, input),
    );
    return reason && (typeof reason === 'string' ? reason : 'no reason given');
  };
  const skip = await ask('skip');
  if (skip) return skip;
  const slow = !includeSlow && (await ask('slow'));
  return slow ? `${slow}; --slow runs it` : null;
}

function checkHashOf(
  suite: Suite,
  { expected }: Case<unknown>,
  stageNames: readonly string[],
): string | null {
  const stages = suite.stages.filter(({ name }) => stageNames.includes(name));
  const hasCode = !!suite.digest || !!suite.equals || stages.some(({ digest }) => digest);
  if (typeof expected === 'function' || (expected === undefined && hasCode)) return null;
  return fingerprint([expected, stages.some((stage) => !isChecked(suite, stage))]).hash;
}

export async function inspectCase(
  { suite, stageSuite }: Suites,
  request: CaseQuestion,
): Promise<CaseInspection> {
  const testCase = named(suite.cases, request.caseName);
  const start = platform.wallNowMs();
  const { value, facts } = await inspectInput(testCase, request.seed);
  const inputMs = platform.wallNowMs() - start;
  const skipReasons: (string | null)[] = [];
  for (const name of request.stages) {
    skipReasons.push(await skipReason(named(stageSuite.stages, name), testCase, value, request.includeSlow));
  }
  return { input: facts, inputMs, checkHash: checkHashOf(suite, testCase, request.stages), skipReasons };
}
