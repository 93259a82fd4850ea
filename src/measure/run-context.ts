import { type Random, seededRandom } from '../seeded-random.js';
import { CaseSetups } from './case/case-setups.js';
import { requireValgrind } from './counting/valgrind.js';
import { canPin } from './hosts/process/pinning.js';
import type { ProcessOwner } from './hosts/process/process-owner.js';
import { findRuntimes } from './hosts/runtime/find-runtimes.js';
import type { Runtime } from './hosts/runtime/runtime.js';
import { withInheritedFlags } from './hosts/runtime/with-inherited-flags.js';
import type { Settings } from './settings.js';

/** What all cases of a run share. */
export interface RunContext {
  owner: ProcessOwner;
  settings: Settings;
  random: Random;
  canPin: boolean;
  /** The first is the one that the others are compared with. */
  runtimes: readonly Runtime[];
  /** Command lines that stages have built, by suite file and stage. */
  commands: Map<string, Promise<string[]>>;
  caseSetups: CaseSetups;
  /** A cache of inspections and audits, by question. It is present only where every file lies in a snapshot. */
  findings?: Map<string, unknown>;
  /** The labels of the files whose names alone do not tell them apart. */
  longLabels?: readonly string[];
}

export async function createRunContext(owner: ProcessOwner, settings: Settings): Promise<RunContext> {
  if (settings.metrics?.includes('instructions')) requireValgrind();
  return {
    owner,
    settings,
    random: seededRandom(settings.seed),
    canPin: canPin(),
    runtimes: (await findRuntimes(owner, settings.runtimes)).map(withInheritedFlags),
    commands: new Map(),
    caseSetups: new CaseSetups(owner, settings),
  };
}

/** Asks a process only where `findings` lacks the answer to the question. A failure is not kept. */
export async function recall<Answer>(
  { findings }: RunContext,
  question: unknown[],
  ask: () => Promise<Answer>,
): Promise<Answer> {
  const key = JSON.stringify(question);
  const answer = findings?.has(key) ? (findings.get(key) as Answer) : await ask();
  if (!(answer instanceof Error)) findings?.set(key, answer);
  return answer;
}
