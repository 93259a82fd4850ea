// Adapters run files that were written for other tools, unchanged. A collector stands in the place of each tool's
// module, and gathers what the file would have timed. Each group becomes an unchecked suite, each benchmark a stage.
import { placeIn, withOriginalPaths } from '../../snapshot/paths.js';
import { UsageError } from '../../usage-error.js';
import type { Suite } from '../types.js';
import type { Benchmark } from './benchmark.js';
import { runAsMain, substituteTools } from './modules/substitute.js';
import { find, type Place, planOf, type Wanted } from './plan/plan.js';
import { type Plan, readPlan, savePlan } from './plan/saved-plan.js';
import { benchmarkAt, suiteOf } from './plan/suite-of.js';
import { enterCopyOf, snapshotFor } from './script/disposable-copy.js';
import { script } from './script/script.js';
import type { Channel } from './script/surroundings.js';
import { isForVitest } from './vitest/recognize.js';
import type { VitestSettings } from './vitest/settings.js';

/** A benchmark file, and what the process that runs the file provides. */
export interface AdaptedFile {
  file: string;
  /** The run's own folder, which all its processes share. */
  scratchFolder: string;
  channel: Channel;
}

/** A suite, with the source of each stage's function. */
interface AdaptedSuite {
  suite: Suite;
  sources: Map<string, string>;
  areRivals?: boolean;
}

/** What a file turned out to hold. */
interface OutlinedFile {
  /** The file in the disposable copy, where it has been imported. */
  copiedFile: string;
  /** Absent if the file uses no other tool, as when it exports a stagebench suite. */
  suites?: AdaptedSuite[];
  /** Why the file may hold more benchmarks than were found. */
  stop?: string;
  needsBrowser?: boolean;
}

async function runFile(file: string, vitest: VitestSettings | undefined): Promise<unknown> {
  script.file = file;
  if (vitest) return (await import('./vitest/run-file.js')).runVitestFile(file, vitest);
  return runAsMain(file);
}

/** Runs a file to its end, in a disposable copy of its project. `label` begins the names of its suites. */
export async function outlineFile(adapted: AdaptedFile, label: string): Promise<OutlinedFile> {
  const { scratchFolder, channel } = adapted;
  const snapshot = snapshotFor(adapted.file, scratchFolder);
  const copy = enterCopyOf(snapshot);
  const file = placeIn(copy, adapted.file);
  await substituteTools(file);
  const vitest = isForVitest(file)
    ? await (await import('./vitest/settings.js')).settingsFor(file)
    : undefined;
  let isOurs = false;
  await script.start(async () => {
    const exported = Object(await runFile(file, vitest)).default;
    isOurs = !!exported && (!script.tool || 'stages' in Object(exported.default ?? exported));
    if (isOurs) process.exit(0);
  }, channel);
  if (isOurs) return { copiedFile: file };

  const { runs, failure, tool, notes } = script;
  const suites = planOf(runs, label, (name) => withOriginalPaths(name, scratchFolder));
  if (failure && (suites.length === 0 || failure.thrown instanceof UsageError)) throw failure.thrown;
  if (!tool) return { copiedFile: file };
  if (failure) script.noteStop('the file', failure.thrown);
  savePlan(adapted, { suites, snapshot, vitest }, copy);
  const description = withOriginalPaths([`Written for ${tool}.`, ...notes].join(' '), scratchFolder);
  return {
    copiedFile: file,
    needsBrowser: vitest?.needsBrowser,
    stop: script.stop && withOriginalPaths(script.stop, scratchFolder),
    suites: suites.map((planned) => ({
      suite: { ...suiteOf(planned), description },
      areRivals: planned.areRivals,
      sources: new Map(planned.stages.map(({ name, source }) => [name, source])),
    })),
  };
}

async function holdAt(adapted: AdaptedFile, { snapshot }: Plan, place: Place): Promise<Benchmark> {
  const copy = enterCopyOf(snapshot);
  const file = placeIn(copy, adapted.file);
  const { vitest } = readPlan(adapted, copy);
  await substituteTools(file);
  return benchmarkAt(
    place,
    () => runFile(file, vitest),
    adapted.channel,
    (name) => withOriginalPaths(name, adapted.scratchFolder),
  );
}

/** One suite of a file that has been outlined. If a stage is named, the file is run up to that stage. */
export async function openSuite(adapted: AdaptedFile, wanted: Wanted): Promise<Suite> {
  const plan = readPlan(adapted);
  const { planned, place } = find(plan.suites, wanted);
  return suiteOf(planned, place && (await holdAt(adapted, plan, place)));
}
