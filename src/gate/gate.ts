// The gate is all that `compare` adds to a run. It makes a checkout of each side, matches their suites, and ensures
// that a run passes only if the change was really compared. `analysis/gate` decides what is a regression.
import { relative, sep } from 'node:path';
import type { StageRun } from '../measure/engine/stage-run.js';
import type { Baseline } from '../measure/measure-suites.js';
import type { RunContext } from '../measure/run-context.js';
import { pathInside } from '../path-inside.js';
import type { Gate, LentSuite } from '../record/schema.js';
import { isInstalledFile } from '../snapshot/repository-paths.js';
import type { SuiteOutline } from '../suite/outline.js';
import { namesMatching } from '../suite/select.js';
import { UsageError } from '../usage-error.js';
import { BlindSpots } from './blind-spots.js';
import { describeUnmatched, matchSuites } from './match.js';
import { explainLack } from './missing-files.js';
import { Project, type ProjectRequest, WORKING_TREE } from './project.js';
import { type RefSide, refSide, type Side, suitePathOf } from './sides.js';

/** What `compare` is given beyond the flags of `run`. */
export interface GateRequest {
  ref: string;
  /** A ref to measure in place of the working tree. */
  to?: string;
  threshold: number;
  allocationThreshold?: number;
  build?: string;
}

/** All that a comparison of commits is asked to do. */
type CompareRequest = GateRequest & ProjectRequest;

/** The two sides of a comparison, ready to be measured. */
interface Sides {
  suites: readonly SuiteOutline[];
  baseline: Baseline;
}

/** The ref's suites and stages that the request selects, so that what a filter leaves out is not called missing. */
function chosenAtRef({ filters, suites }: CompareRequest, own: Side, ref: Side): SuiteOutline[] {
  const isNarrowed = suites.length > 0 || !!filters.suite || !!filters.case || !!filters.stage;
  const stages = [...own.suites, ...ref.suites].flatMap((suite) => suite.stages);
  const named = filters.stage && namesMatching(filters.stage, stages);
  return ref.suites
    .filter((suite) => !isNarrowed || own.suites.some(({ name }) => name === suite.name))
    .map((suite) => ({ ...suite, stages: suite.stages.filter(({ name }) => named?.includes(name) ?? true) }));
}

/** The suites that a commit lacks, and that were copied into its checkout. */
function lentSuitesOf(side: Side): LentSuite[] {
  const { name: ref, copied } = side.checkout;
  return side.suites
    .filter((suite) => ref !== WORKING_TREE && copied.has(suitePathOf(side, suite)))
    .map(({ name }) => ({ suite: name, ref, stagesWithoutOwnCode: [] }));
}

function gateOf(context: RunContext, request: CompareRequest, own: Side, ref: RefSide): Gate {
  const { unmatched, pairs } = matchSuites(own.suites, ref.suites);
  for (const entry of unmatched) {
    const suite = own.suites.find(({ name }) => name === entry.suite);
    entry.reason = suite && ref.problems.get(suitePathOf(own, suite));
  }
  const gate: Gate = {
    ref: request.ref,
    to: request.to,
    thresholdPercent: request.threshold,
    allocationThresholdPercent: request.allocationThreshold,
    ignoresTime: context.settings.metrics?.includes('time') === false || undefined,
    plannedComparisons: pairs * context.runtimes.length,
    unmatched,
    lentSuites: [ref, own].flatMap(lentSuitesOf),
  };
  if (pairs > 0) return gate;
  const remedy =
    'Choose a ref that has these stages; if they come from a build, give its command with --build.';
  throw new UsageError(
    ['Nothing to compare: no stage exists on both sides.', ...describeUnmatched(gate), remedy].join('\n'),
  );
}

/** Throws if whole suites would be missing from the comparison for a reason other than the user's change. */
function refuseMissingSuites(root: string, own: Side, ref: RefSide, { changed }: BlindSpots): void {
  const cutShort = changed.length > 0 && own.suites.find(({ stop }) => stop);
  if (cutShort)
    throw new UsageError(
      `Cannot compare all of ${suitePathOf(own, cutShort)}. ${cutShort.stop}\n` +
        'Let the file reach its end although every result is NaN, and close its timers and servers there.',
    );
  for (const [path, problem] of ref.problems) {
    const isWanted =
      own.suites.some((suite) => suitePathOf(own, suite) === path) && !ref.checkout.copied.has(path);
    const lack = isWanted && explainLack(problem, root, ref.checkout, own.checkout);
    if (lack) throw new UsageError(`${problem}\n${lack}`);
  }
}

/** Where a side's source files are. In a job on GitHub, a file that equals its committed version also has a URL. */
function sourcesOf(
  { folder, commit, version }: Side['checkout'],
  project: Project,
): Baseline['sources']['own'] {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
  const committed =
    server?.startsWith('https://') && repository ? project.versionAt(commit).tree.files : undefined;
  const encoded = (name: string) => encodeURIComponent(name).replace(/['()]/g, escape);
  const pageOf = (path: string) =>
    committed?.has(path) && committed.get(path) === version.tree.files.get(path)
      ? `${server}/${repository}/blob/${commit}/${path.split(sep).map(encoded).join('/')}`
      : undefined;
  return { folder, pageOf };
}

/** Loads the ref's suites, and matches them with those of `own`, the side under test. */
async function sidesOf(
  context: RunContext,
  request: CompareRequest,
  project: Project,
  own: Side,
  atRef: Side['checkout'],
): Promise<Sides> {
  const { root } = project;
  const whole = await refSide(context, atRef, own);
  const ref = { ...whole, suites: chosenAtRef(request, own, whole) };
  const blindSpots = new BlindSpots(root, atRef, own.checkout);
  refuseMissingSuites(root, own, ref, blindSpots);
  const gate = gateOf(context, request, own, ref);

  function noteUnlessOwnCode(suite: string, stageRun: StageRun): void {
    const { folder, copied, name } = blindSpots.checkoutOf(stageRun);
    const isOwn = (file: string) => {
      const path = pathInside(folder, file);
      return path !== undefined && !isInstalledFile(path) && !copied.has(path);
    };
    const idle = gate.lentSuites.find(
      (each) => each.suite === suite && each.ref === name,
    )?.stagesWithoutOwnCode;
    const stage = stageRun.stage.name;
    if (stageRun.files && !stageRun.files.loaded.some(isOwn) && !idle?.includes(stage)) idle?.push(stage);
  }

  const baseline: Baseline = {
    gate,
    suites: ref.suites,
    commit: atRef.commit,
    ownCommit: own.checkout.name === WORKING_TREE ? undefined : own.checkout.commit,
    root,
    sources: { own: sourcesOf(own.checkout, project), atRef: sourcesOf(atRef, project) },
    reviewAudits(suite, stageRuns) {
      for (const [stageRun, warnings] of blindSpots.warningsOf(stageRuns)) {
        stageRun.warnings.push(...warnings);
        noteUnlessOwnCode(suite, stageRun);
      }
    },
    lackOf({ failure, isAtRef, stageFile }) {
      if (failure?.status !== 'error') return undefined;
      if (!isAtRef) return explainLack(failure.message, root, own.checkout);
      // A suite that is newer than the ref may well import stages that the ref lacks.
      const isCopied = atRef.copied.has(relative(atRef.folder, stageFile));
      return isCopied ? undefined : explainLack(failure.message, root, atRef, own.checkout);
    },
  };
  return { suites: own.suites, baseline };
}

/** Checks the request now, and returns the slow part: building the sides, and matching their suites. */
export function prepareSides(
  context: RunContext,
  request: CompareRequest,
): (onStatus: (text: string) => void) => Promise<Sides> {
  const project = new Project(context, request);
  const { ref, to } = request;
  const versions = [
    project.versionAt(ref),
    to === undefined ? project.workingVersion() : project.versionAt(to),
  ];
  return async (onStatus) => {
    const [atRef, own] = await project.checkOut(versions, onStatus);
    return sidesOf(context, request, project, await project.ownSide(own), atRef);
  };
}
