import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Snapshot } from '../../../snapshot/snapshot.js';
import type { VitestSettings } from '../vitest/settings.js';
import type { PlannedSuite } from './plan.js';

/** What the outline of a file leaves for the processes that measure it. */
export interface Plan {
  suites: PlannedSuite[];
  snapshot: Snapshot;
  vitest?: VitestSettings;
}

/** The placeholder for the disposable copy's folder in a saved plan, since each process has its own copy. */
const ANY_COPY = '<stagebench:copy>';

/** A benchmark file, and the run's own folder. */
type Planned = { file: string; scratchFolder: string };

const asInJson = (path: string) => JSON.stringify(path).slice(1, -1);

function planFileOf({ file, scratchFolder }: Planned): string {
  return join(scratchFolder, `${createHash('sha256').update(file).digest('hex')}.plan.json`);
}

export function savePlan(planned: Planned, plan: Plan, copy: string): void {
  writeFileSync(planFileOf(planned), JSON.stringify(plan).replaceAll(asInJson(copy), ANY_COPY));
}

export function readPlan(planned: Planned, copy = ANY_COPY): Plan {
  return JSON.parse(readFileSync(planFileOf(planned), 'utf8').replaceAll(ANY_COPY, () => asInJson(copy)));
}
