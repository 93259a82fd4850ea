import type { Case, Suite } from './types.js';

/**
 * A suite that others can add stages to, or remove stages from. A list of `defaultStages` would leave out every new
 * stage, and name the removed ones. So each list becomes a predicate that leaves out only the stages that the list did.
 */
export function extendable<Input, Answer>(suite: Suite<Input, Answer>): Suite<Input, Answer> {
  const isKnown = (name: string) => suite.stages.some((stage) => stage.name === name);
  const open = ({ defaultStages: list, ...testCase }: Case<Input>): Case<Input> => ({
    ...testCase,
    defaultStages: Array.isArray(list) ? (name) => list.includes(name) || !isKnown(name) : list,
  });
  return { ...suite, cases: suite.cases.map(open) };
}
