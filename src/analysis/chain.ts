import type { Comparison, OkResult, SuiteEntry } from '../record/schema.js';

/** A stage that a series of steps connects with the first stage of its ladder. */
export interface Link<Step extends Comparison = Comparison> {
  stage: string;
  /** The gain over the stage before, on the last case that both ran. */
  step: Step;
  /** The product of the steps so far. */
  overFirst: number;
  /** The part of `overFirst` that comes from other cases: the product before the first step on this link's case. */
  carried: number;
  /** The steps behind `overFirst`. Where their cases differ, the product is chained: no one case has measured it. */
  steps: Step[];
}

/** A ladder's steps, joined from its first stage on. */
export interface Chain<Step extends Comparison = Comparison> {
  first: string;
  links: Link<Step>[];
}

export function isChained({ step, steps }: Link): boolean {
  return steps.some((each) => each.case !== step.case);
}

/** Joins a ladder's steps, even where its stages are too far apart to share one case. None without a step. */
export function chainOf<Step extends Comparison & { sides?: OkResult[] }>(
  { comparisons }: { comparisons: readonly Step[] },
  suite: Pick<SuiteEntry, 'name' | 'stages'>,
): Chain<Step> | undefined {
  const steps = comparisons.filter(
    ({ kind, suite: name, sides = [] }) =>
      kind === 'step' && name === suite.name && sides.every(({ warm }) => warm),
  );
  const [first, ...rest] = suite.stages
    .map((stage) => stage.name)
    .filter((name) => steps.some((step) => step.stage === name || step.baseline === name));

  const links: Link<Step>[] = [];
  for (const stage of rest) {
    const stepFrom = (baseline: string) =>
      steps.findLast((step) => step.stage === stage && step.baseline === baseline);
    const before = links.findLast((link) => stepFrom(link.stage));
    const step = stepFrom(before?.stage ?? first);
    if (!step) continue;
    const soFar = before?.overFirst ?? 1;
    links.push({
      stage,
      step,
      overFirst: soFar * step.speedup.estimate,
      carried: before?.step.case === step.case ? before.carried : soFar,
      steps: [...(before?.steps ?? []), step],
    });
  }
  return links.length > 0 ? { first, links } : undefined;
}
