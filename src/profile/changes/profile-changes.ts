// Explains a comparison of commits. Each stage that changed is profiled on both sides, in turns, and the two profiles
// are matched through the edits to the source.
import { hasAllocationChanged } from '../../analysis/allocation.js';
import { groupBy } from '../../group-by.js';
import { closeCase, openCase } from '../../measure/case/case-run.js';
import { namesakeOf, stageSpecsOf } from '../../measure/case/stage-specs.js';
import type { Baseline } from '../../measure/measure-suites.js';
import type { RunContext } from '../../measure/run-context.js';
import { sidesOf } from '../../record/lookup.js';
import type { Comparison, NoProfile, Profile, RunRecord } from '../../record/schema.js';
import type { SuiteOutline } from '../../suite/outline.js';
import { noProfileOf, runtimeToProfile } from '../profile-run.js';
import { profileStages } from '../profile-stages.js';
import { SourceFiles } from '../source-files.js';
import { explained } from './explain.js';

const BUDGET_EACH_MS = 3000;

/** For each changed stage, the comparison whose time or allocation changed most. A regression goes first. */
function changesIn(record: RunRecord, isWanted: (comparison: Comparison) => boolean): Comparison[] {
  const sizeOf = (row: Comparison) => {
    const sides = sidesOf(record, row);
    const [before, after] = sides.map(({ allocatedBytes }) => Math.max(1, allocatedBytes ?? 1));
    const ratios = [row.speedup.estimate, hasAllocationChanged(sides) ? after / before : 1];
    return Math.max(...ratios.map((ratio) => Math.abs(Math.log(ratio))));
  };
  const changed = record.comparisons
    .filter(isWanted)
    .filter(
      (row) =>
        row.regression ||
        ['faster', 'slower'].includes(row.verdict) ||
        hasAllocationChanged(sidesOf(record, row)),
    )
    .sort((a, b) => Number(b.regression) - Number(a.regression) || sizeOf(b) - sizeOf(a));
  return groupBy(changed, ({ stage }) => stage).map(([largest]) => largest);
}

export async function* profileChanges(
  context: RunContext,
  suites: readonly SuiteOutline[],
  baseline: Baseline,
  record: RunRecord,
  onStatus: (text: string) => void,
): AsyncGenerator<Profile | NoProfile> {
  const runtime = runtimeToProfile(context);
  for (const suite of suites) {
    const namesake = namesakeOf(suite, baseline.suites);
    const specs = stageSpecsOf(context.runtimes, suite, namesake).filter(
      (spec) => spec.runtime === runtime && spec.stage.timing === 'in-process',
    );
    const pairOf = (row: Comparison) =>
      specs.filter(
        ({ stage, environment }) =>
          stage.name === row.stage && [row.environment, row.baselineEnvironment].includes(environment),
      );
    for (const row of changesIn(record, (each) => each.suite === suite.name && pairOf(each).length === 2)) {
      onStatus(`Profiling ${suite.name} / ${row.case} / ${row.stage} on both sides`);
      const caseRun = await openCase(context, suite, { name: row.case }, pairOf(row));
      const profiles = await profileStages(caseRun, BUDGET_EACH_MS, ({ isAtRef }) => {
        const { folder, pageOf } = baseline.sources[isAtRef ? 'atRef' : 'own'];
        return new SourceFiles(folder, baseline.root, pageOf);
      });
      await closeCase(caseRun);
      const [before, after] = caseRun.stageRuns.map((stageRun) => profiles.get(stageRun));
      if (before && after) yield* [before.profile, explained(before, after)];
      else yield* caseRun.stageRuns.map((each) => profiles.get(each)?.profile ?? noProfileOf(caseRun, each));
    }
  }
}
