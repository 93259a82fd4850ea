import type { SuiteOutline } from '../../suite/outline.js';
import type { StageSpec } from '../engine/stage-run.js';
import type { Runtime } from '../hosts/runtime/runtime.js';

/** An environment's id. The working tree's environments come first, one per runtime, and then the ref's. */
export function environmentId(runtimes: readonly Runtime[], runtime: Runtime, isAtRef: boolean): string {
  return `e${1 + runtimes.indexOf(runtime) + (isAtRef ? runtimes.length : 0)}`;
}

/** The version of a suite among those of another commit. */
export function namesakeOf(suite: SuiteOutline, others?: readonly SuiteOutline[]): SuiteOutline | undefined {
  return others?.find(({ name, isAdapted }) => name === suite.name && isAdapted === suite.isAdapted);
}

/**
 * A suite's stages on each runtime, after their namesakes in the baseline's suite. Stages are checked in this order, so
 * without `expected` the answer at the ref is the reference, and a change of answer is caught.
 */
export function stageSpecsOf(
  runtimes: readonly Runtime[],
  suite: SuiteOutline,
  baseline?: SuiteOutline,
): StageSpec[] {
  const sides = baseline ? [baseline, suite] : [suite];
  return sides.flatMap((side) =>
    runtimes.flatMap((runtime) =>
      suite.stages
        .flatMap(({ name }) => side.stages.filter((stage) => stage.name === name))
        .map((stage) => ({
          stage,
          runtime,
          environment: environmentId(runtimes, runtime, side === baseline),
          stageFile: side.file,
          isAtRef: side === baseline,
          workplace: side.workplace,
          hasTypeScript: side.hasTypeScript || suite.hasTypeScript,
        })),
    ),
  );
}
