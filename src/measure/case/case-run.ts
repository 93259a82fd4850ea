import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../group-by.js';
import type { RawResult } from '../../record/schema.js';
import { withWarnings } from '../../record/warnings.js';
import type { CaseOutline, SuiteOutline } from '../../suite/outline.js';
import { type CaseAddress, type CaseInspection, Failure, type InputFacts } from '../agent/protocol.js';
import { attempt, type StageRun, type StageSpec } from '../engine/stage-run.js';
import { type HostedCase, launchOf } from '../hosts/process-host.js';
import { outsideBrowser } from '../hosts/runtime/runtime.js';
import { type RunContext, recall } from '../run-context.js';
import { preparationLimit } from '../settings.js';
import { answerWarnings } from './differing-answers.js';

/** Some stages, on one case of a suite. */
export interface CaseRun extends HostedCase {
  suite: SuiteOutline;
  stageRuns: StageRun[];
}

const NO_INPUT: InputFacts = {
  hash: '',
  bytes: 0,
  source: 'made',
  variants: 1,
  hasText: false,
  mayHideState: false,
  dependsOnSeed: false,
};

function commandOf({ owner, settings, commands }: RunContext, spec: StageSpec): Promise<string[]> {
  const { stageFile, stage } = spec;
  const key = JSON.stringify([stageFile, stage.name]);
  const command =
    commands.get(key) ??
    owner.withWorker(launchOf(spec), (worker) => {
      const scratchFolder = mkdtempSync(join(owner.folder, 'command-'));
      const request = { stageFile, stage: stage.name, scratchFolder };
      return worker.request('buildCommand', request, preparationLimit('command()', settings));
    });
  commands.set(key, command);
  return command;
}

function inspectionFor(
  { context, address }: CaseRun,
  stageRuns: readonly StageRun[],
): Promise<CaseInspection> {
  const [{ stageFile, caseSource }] = stageRuns;
  const stages = stageRuns.map((stageRun) => stageRun.stage.name);
  const question = {
    ...address,
    ...caseSource,
    stageFile,
    stages,
    includeSlow: context.settings.includeSlow,
  };
  const launch = launchOf(stageRuns[0]);
  return recall(context, [question, launch.commandLine], () =>
    context.owner.withWorker(launch, (worker) =>
      worker.request('inspectCase', question, preparationLimit('making the input', context.settings)),
    ),
  );
}

/**
 * Inspects the case at the ref. Where the ref's suite has the same case, each side runs only its own code. Otherwise
 * the ref runs the working tree's case, and the processes of both sides import both suites.
 */
async function inspectionAtRef(caseRun: CaseRun, stageRuns: readonly StageRun[], own?: CaseInspection) {
  const [{ stageFile, runtime }] = stageRuns;
  const takeFrom = (some: readonly StageRun[], caseSource: StageRun['caseSource']) => {
    for (const stageRun of some) stageRun.caseSource = caseSource;
  };
  if (own?.checkHash) {
    takeFrom(stageRuns, { suiteFile: stageFile });
    const alone = await inspectionFor(caseRun, stageRuns).catch((thrown) => {
      if (!(thrown instanceof Failure)) throw thrown;
    });
    if (alone?.checkHash === own.checkHash && isDeepStrictEqual(alone.input, own.input)) return alone;
  }
  const caseFolder = caseRun.suite.workplace?.cwd;
  const others = caseRun.stageRuns.filter((each) => !each.isAtRef && each.runtime === runtime);
  takeFrom(stageRuns, { caseFolder });
  takeFrom(others, { caseFolder, balancingFile: stageFile });
  return inspectionFor(caseRun, stageRuns);
}

/** Applies an inspection to the stages of one environment. A stage may skip a case on one runtime alone. */
function accept(caseRun: CaseRun, stageRuns: readonly StageRun[], inspection: CaseInspection): void {
  const { context } = caseRun;
  const { input, inputMs, skipReasons } = inspection;
  if (caseRun.input === NO_INPUT) caseRun.input = input;
  else if (input.hash !== caseRun.input.hash && stageRuns[0].runtime !== context.runtimes[0]) {
    throw new Failure(
      'bad-suite',
      "the case's input() gives another value here than on the first runtime. " +
        'Engines round Math.sin, Math.pow and the like differently: round what they return',
    );
  }
  caseRun.inputMs = Math.max(caseRun.inputMs, inputMs);
  stageRuns.forEach((stageRun, index) => {
    stageRun.skipReason = skipReasons[index] ?? undefined;
  });
}

/** Learns what the input is like and who takes part, and builds the commands that need building. */
export async function openCase(
  context: RunContext,
  suite: SuiteOutline,
  { name: caseName, slow, defaultStages }: Pick<CaseOutline, 'name' | 'slow' | 'defaultStages'>,
  specs: readonly StageSpec[],
): Promise<CaseRun> {
  const stageRuns: StageRun[] = specs.map((spec) => ({
    ...spec,
    samples: [],
    warnings: [],
    skipReason: slow && `${slow}; --slow or --case runs it`,
  }));
  const address: CaseAddress = {
    suiteFile: suite.file,
    adaptedSuite: suite.isAdapted ? suite.name : undefined,
    caseName,
    seed: context.settings.seed,
  };
  const caseRun: CaseRun = { context, suite, address, input: NO_INPUT, inputMs: 0, method: {}, stageRuns };

  if (suite.cases.some(({ name, hasSetup }) => name === caseName && hasSetup)) {
    const { hasTypeScript, workplace } = suite;
    const launch = { commandLine: outsideBrowser(context.runtimes[0]).commandLine, hasTypeScript, workplace };
    await attempt(stageRuns, async () => {
      address.encodedContext = await context.caseSetups.setUp(launch, address);
    });
  }
  const ownFirst = stageRuns.toSorted((a, b) => Number(a.isAtRef) - Number(b.isAtRef));
  const inspections = new Map<StageRun['runtime'], CaseInspection>();
  for (const group of groupBy(ownFirst, ({ environment }) => environment)) {
    const [{ isAtRef, runtime }] = group;
    await attempt(group, async () => {
      const inspection = await (isAtRef && !suite.isAdapted
        ? inspectionAtRef(caseRun, group, inspections.get(runtime))
        : inspectionFor(caseRun, group));
      inspections.set(runtime, inspection);
      accept(caseRun, group, inspection);
    });
  }
  for (const stageRun of stageRuns.filter(({ stage }) => defaultStages?.includes(stage.name) === false))
    stageRun.skipReason ??= 'a default run leaves it out here; --case, --stage or --slow runs it';
  for (const stageRun of stageRuns.filter(({ stage }) => stage.timing !== 'in-process')) {
    await attempt([stageRun], async () => {
      stageRun.command = await commandOf(context, stageRun);
    });
  }
  return caseRun;
}

/** Runs the case's `teardown`. If that or anything else in its process has failed, so have the stages. */
export async function closeCase({ context, stageRuns }: CaseRun): Promise<void> {
  const failure = await context.caseSetups.tearDown();
  if (failure) for (const stageRun of stageRuns) stageRun.failure = failure;
}

export function hasBadSuite({ stageRuns, suite }: CaseRun): boolean {
  return stageRuns.some(
    ({ failure, stageFile }) => failure?.status === 'bad-suite' && stageFile === suite.file,
  );
}

/** The results of a case's stages. `lackOf` gives the cause and the remedy where a stage failed for lack of a file. */
export function rawResultsOf(
  { suite, address, input, stageRuns }: CaseRun,
  lackOf?: (stageRun: StageRun) => string | undefined,
): RawResult[] {
  return stageRuns.map((stageRun) => {
    const { stage, environment, skipReason, failure, samples, counters = {} } = stageRun;
    const identity = {
      suite: suite.name,
      case: address.caseName,
      stage: stage.name,
      environment,
      inputHash: input.hash,
      checked: suite.stages.some(({ name, checked }) => name === stage.name && checked),
    };
    if (skipReason !== undefined) return { ...identity, status: 'skipped', message: skipReason };
    if (failure) {
      const lack = lackOf?.(stageRun);
      return {
        ...identity,
        status: failure.status === 'wrong' || failure.status === 'timeout' ? failure.status : 'error',
        message: failure.message,
        ...(lack && { message: `${failure.message}. ${lack}`, lacksFile: true }),
      };
    }
    const warnings = [...stageRun.warnings, ...answerWarnings(stageRun, stageRuns)];
    return {
      ...identity,
      status: 'ok',
      counters,
      ...withWarnings({ warnings: [], warningCodes: [] }, warnings),
      samples,
      windows: stageRun.windows,
    };
  });
}
