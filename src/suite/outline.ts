import type { Workplace } from '../snapshot/paths.js';
import { isChecked } from './defaults.js';
import type { Stage, Suite } from './types.js';

/** What a stage's time covers. */
type Timing = 'in-process' | 'whole-process' | 'self-timed';

/** A stage without its code. */
export interface StageOutline {
  name: string;
  idea?: string;
  peer: boolean;
  parallel: boolean;
  timing: Timing;
  source: string;
  checked: boolean;
}

/** A case without its input and its answer. */
export interface CaseOutline {
  name: string;
  size?: number;
  maxBudget?: number;
  slow?: string;
  defaultStages?: readonly string[];
  hasExpected: boolean;
  cached: boolean;
  /** The case has a `setup` or a `teardown`, which need a process of their own. */
  hasSetup: boolean;
}

/** A suite as plain data. The main process works from this, and never runs a suite's code. */
export interface SuiteOutline {
  file: string;
  /** The suite's processes need the TypeScript loader, which plain JavaScript should not pay for. */
  hasTypeScript: boolean;
  /** The suite is one group of a file that was written for another tool. */
  isAdapted: boolean;
  /** False if the adapted file does not present the group's benchmarks as ways to do one job. */
  areRivals?: boolean;
  /** Why the adapted file may hold more benchmarks than were found. */
  stop?: string;
  /** Absent if the suite's processes run in the current folder. */
  workplace?: Workplace;
  name: string;
  description?: string;
  clock?: 'cpu' | 'wall';
  cases: CaseOutline[];
  stages: StageOutline[];
}

function timingOf(stage: Stage<unknown, unknown>): Timing {
  if (!('command' in stage && stage.command)) return 'in-process';
  return stage.selfTimed ? 'self-timed' : 'whole-process';
}

/** The part of an outline that the process which imports the suite reports. */
export type BareOutline = Omit<SuiteOutline, 'hasTypeScript' | 'isAdapted'>;

export function outlineOf(
  suite: Suite,
  file: string,
  sourceOf: (stage: Stage<unknown, unknown>) => string,
): BareOutline {
  const stageNames = suite.stages.map((stage) => stage.name);
  return {
    file,
    name: suite.name,
    description: suite.description,
    clock: suite.clock,
    cases: suite.cases.map(
      ({ name, size, maxBudget, slow, defaultStages, expected, cached, setup, teardown }) => ({
        name,
        size,
        maxBudget,
        slow: slow || undefined,
        defaultStages:
          typeof defaultStages === 'function'
            ? stageNames.filter((stage) => defaultStages(stage))
            : defaultStages,
        hasExpected: expected !== undefined,
        cached: cached === true,
        hasSetup: !!(setup || teardown),
      }),
    ),
    stages: suite.stages.map((stage) => ({
      name: stage.name,
      idea: stage.idea,
      peer: stage.peer === true,
      parallel: stage.parallel === true,
      timing: timingOf(stage),
      source: sourceOf(stage),
      checked: isChecked(suite, stage),
    })),
  };
}
