import { closeCase, hasBadSuite, openCase, rawResultsOf } from '../measure/case/case-run.js';
import { checkCase } from '../measure/case/check-case.js';
import { stageSpecsOf } from '../measure/case/stage-specs.js';
import { describeEnvironments } from '../measure/environment.js';
import type { ProcessOwner } from '../measure/hosts/process/process-owner.js';
import { loadSuites } from '../measure/load-suites.js';
import { createRunContext } from '../measure/run-context.js';
import { withoutSecrets } from '../record/privacy.js';
import type { Environment, RawResult } from '../record/schema.js';
import type { CaseOutline } from '../suite/outline.js';
import type { SuitesRequest } from './request.js';

/** The callbacks that report a check's progress. */
interface CheckObserver {
  onStart(suite: string, testCase: CaseOutline): void;
  onResults(testCase: CaseOutline, results: readonly RawResult[], environments: Environment[]): void;
}

/** What `check` found. Its results have no times. */
interface CheckedJob {
  environments: Environment[];
  results: RawResult[];
  hasMalformedCase: boolean;
}

/** Checks every stage on every case, also where a default run would not time it. */
export async function checkJob(
  owner: ProcessOwner,
  request: SuitesRequest,
  observer: CheckObserver,
): Promise<CheckedJob> {
  const context = await createRunContext(owner, request.settings);
  const suites = await loadSuites(context, request.suites, request.filters);
  const job: CheckedJob = {
    environments: withoutSecrets(describeEnvironments(context)),
    results: [],
    hasMalformedCase: false,
  };
  for (const suite of suites) {
    for (const testCase of suite.cases) {
      observer.onStart(suite.name, testCase);
      const specs = stageSpecsOf(context.runtimes, suite);
      const caseRun = await openCase(context, suite, { ...testCase, defaultStages: undefined }, specs);
      await checkCase(caseRun);
      await closeCase(caseRun);
      const results = withoutSecrets(rawResultsOf(caseRun), owner.variables);
      job.hasMalformedCase ||= hasBadSuite(caseRun);
      job.results.push(...results);
      observer.onResults(testCase, results, job.environments);
    }
  }
  return job;
}
