import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Failure } from '../measure/agent/protocol.js';
import { closeCase, hasBadSuite, openCase } from '../measure/case/case-run.js';
import { stageSpecsOf } from '../measure/case/stage-specs.js';
import { attempt } from '../measure/engine/stage-run.js';
import { droppedFlagsOf } from '../measure/environment.js';
import type { ProcessOwner } from '../measure/hosts/process/process-owner.js';
import { loadSuites } from '../measure/load-suites.js';
import { createRunContext, type RunContext } from '../measure/run-context.js';
import { runtimeToProfile } from '../profile/profile-run.js';
import { profileStages, type StageProfile } from '../profile/profile-stages.js';
import { openTool } from '../profile/tools/index.js';
import type { ToolName } from '../profile/tools/names.js';
import type { Profile } from '../record/schema.js';
import { writeWhole } from '../record/write-file.js';
import { fileNamePart } from '../report/file-name.js';
import type { SuiteOutline } from '../suite/outline.js';
import { namesMatching } from '../suite/select.js';
import { quoteAll, UsageError } from '../usage-error.js';
import type { SuitesRequest } from './request.js';

/** What `profile` is asked to do. */
interface ProfileRequest extends SuitesRequest {
  /** Per stage. */
  budgetMs: number;
  out: string;
  tool?: ToolName;
}

/** The callbacks that report the progress of profiling. */
interface ProfileObserver {
  onStatus(text: string): void;
  /** Called before any outside tool runs, which may take minutes. */
  onProfiles(profiles: readonly { profile: Profile; isParallel: boolean }[]): void;
}

/** What `profile` found, and the files that it wrote. */
interface ProfiledJob {
  profiles: Profile[];
  failures: { stage: string; status: Failure['status']; message: string }[];
  files: string[];
  droppedFlags: string[];
  hasMalformedCase: boolean;
}

function namesOf(items: readonly { name: string }[]): string {
  return quoteAll(items.map(({ name }) => name));
}

/** One suite, narrowed to one case and to one or two stages, in the order that they were asked for. */
async function chooseSuite(context: RunContext, request: ProfileRequest): Promise<SuiteOutline> {
  const suites = await loadSuites(context, request.suites, request.filters);
  const [{ cases, stages }] = suites;
  if (context.runtimes.length > 1) throw new UsageError('A profile takes one --runtime.');
  if (suites.length > 1) throw new UsageError(`A profile takes one --suite. Choose from ${namesOf(suites)}.`);
  if (cases.length > 1) throw new UsageError(`A profile takes one --case. Choose from ${namesOf(cases)}.`);
  if (stages.length > 2)
    throw new UsageError(`A profile takes one --stage, or two. Choose from ${namesOf(stages)}.`);
  const commands = stages.filter(({ timing }) => timing !== 'in-process');
  if (commands.length > 0) {
    throw new UsageError(
      `${namesOf(commands)} is another program, which needs a native profiler such as perf.`,
    );
  }
  const asked = namesMatching(request.filters.stage ?? [], stages);
  return { ...suites[0], stages: stages.toSorted((a, b) => asked.indexOf(a.name) - asked.indexOf(b.name)) };
}

function save(folder: string, { profile }: StageProfile, ending: string, content: string): string {
  const file = join(
    folder,
    `${[profile.suite, profile.case, profile.stage].map(fileNamePart).join('.')}.${ending}`,
  );
  try {
    mkdirSync(folder, { recursive: true });
    writeWhole(file, content);
    return file;
  } catch (thrown) {
    throw new UsageError(`Cannot write ${file}: ${(thrown as Error).message}. Choose another --out.`);
  }
}

export async function profileJob(
  owner: ProcessOwner,
  request: ProfileRequest,
  observer: ProfileObserver,
): Promise<ProfiledJob> {
  const { budgetMs, out, tool } = request;
  const runTool = tool && openTool(tool);
  // A stage that the user names is profiled even if a default run leaves it out as slow.
  const context = await createRunContext(owner, { ...request.settings, includeSlow: true });
  const suite = await chooseSuite(context, request);
  const specs = stageSpecsOf([runtimeToProfile(context)], suite);
  const caseRun = await openCase(context, suite, suite.cases[0], specs);
  const skipped = caseRun.stageRuns.find(({ skipReason }) => skipReason !== undefined);
  if (skipped) throw new UsageError(`${namesOf([skipped.stage])} skips this case: ${skipped.skipReason}.`);

  observer.onStatus(`Profiling ${namesOf(suite.stages)}…`);
  const profiled = [...(await profileStages(caseRun, budgetMs))];
  observer.onProfiles(profiled.map(([{ stage }, { profile }]) => ({ profile, isParallel: stage.parallel })));

  const files = profiled.map(([, each]) => save(out, each, 'cpuprofile', JSON.stringify(each.cpuProfile)));
  for (const [stageRun, each] of profiled) {
    if (!runTool) break;
    observer.onStatus(`Running ${tool} on ${namesOf([stageRun.stage])}…`);
    const spec = specs[caseRun.stageRuns.indexOf(stageRun)];
    await attempt([stageRun], async () => {
      files.push(save(out, each, `${tool}.html`, await runTool({ ...each, context, suite, spec, budgetMs })));
    });
  }
  await closeCase(caseRun);
  return {
    profiles: profiled.map(([, { profile }]) => profile),
    failures: caseRun.stageRuns.flatMap(({ stage, failure }) =>
      failure ? [{ stage: stage.name, status: failure.status, message: failure.message }] : [],
    ),
    files,
    droppedFlags: droppedFlagsOf(context.runtimes[0]),
    hasMalformedCase: hasBadSuite(caseRun),
  };
}
