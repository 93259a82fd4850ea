// Audits the stages of a case before it is measured, each in a process of its own.
import { hasShortBatches } from '../../analysis/warnings.js';
import { groupBy } from '../../group-by.js';
import { sum } from '../../statistics/averages.js';
import { Failure, type Method } from '../agent/protocol.js';
import { isActive, pairOf, type StageRun } from '../engine/stage-run.js';
import { type HostedProcess, processHost } from '../hosts/process-host.js';
import { ownRuntime } from '../hosts/runtime/runtime.js';
import { recall } from '../run-context.js';
import { preparationLimit, timeLimit } from '../settings.js';
import type { CaseRun } from './case-run.js';
import { doGainsDiffer, faultsOf, methodFor } from './method.js';
import { inSideProcess } from './side-process.js';

/** New seeds are not tried on a longer first call. No CPU learns its branches, and the trial would take seconds. */
const LONGEST_LEARNT_CALL_MS = 100;

/** What the audits of a case have found. */
export interface CaseAudit {
  method: Method;
  /** No stage would notice if all calls shared one input. */
  canShareInput: boolean;
  /** The memory of one process per stage. Undefined if some stage has no audit. */
  roundMemoryMb?: number;
}

/**
 * Asks each stage's process, on all lanes at once. Stages may share a port or a file, so one that fails is asked again
 * alone. A stage that fails then too has no answer: if it is at fault, the rounds will say so.
 */
async function askEach<T>(
  caseRun: CaseRun,
  subject: string,
  stageRuns: readonly StageRun[],
  ask: (process: HostedProcess) => Promise<T>,
): Promise<Map<StageRun, T>> {
  const { cores, memoryMb } = processHost(caseRun);
  // A process holds several inputs, at several times their rough size.
  const lanes = cores.slice(0, Math.max(1, Math.floor((memoryMb * 2 ** 20) / (16 * caseRun.input.bytes))));
  const answers = new Map<StageRun, T | Failure>();
  const waiting = [...stageRuns];
  const { context, address, input } = caseRun;
  const askOne = (stageRun: StageRun, core?: number) => {
    const { stageFile, stage, runtime, caseSource } = stageRun;
    const source = caseSource?.suiteFile ?? address.suiteFile;
    const question = [
      subject,
      stageFile,
      stage.name,
      runtime.commandLine,
      source,
      address.adaptedSuite,
      address.caseName,
      input.hash,
    ];
    return recall(context, question, () => inSideProcess(caseRun, stageRun, ask, core));
  };
  await Promise.all(
    lanes.map(async (core) => {
      for (let next = waiting.shift(); next; next = waiting.shift())
        answers.set(next, await askOne(next, core));
    }),
  );
  for (const [stageRun, answer] of Math.min(lanes.length, stageRuns.length) > 1 ? answers : []) {
    if (answer instanceof Failure && answer.status !== 'timeout')
      answers.set(stageRun, await askOne(stageRun));
  }
  return new Map([...answers].filter((entry): entry is [StageRun, T] => !(entry[1] instanceof Failure)));
}

/** The stages that are compared with each other: the two sides of each in a gate, and else all on one runtime. */
function rivalGroups(stageRuns: readonly StageRun[], isGate: boolean): StageRun[][] {
  return groupBy(stageRuns, (stageRun) => (isGate ? pairOf(stageRun) : stageRun.environment));
}

/** Counts cannot see a cache inside V8, or a CPU that has learnt an input. Timing new seeds does. */
async function isLearnt(caseRun: CaseRun, groups: readonly StageRun[][]): Promise<boolean> {
  const limit = preparationLimit('trying new seeds', caseRun.context.settings);
  const gains = await askEach(
    caseRun,
    'gains',
    groups.filter((group) => group.length > 1).flat(),
    async (process) => {
      await process.open();
      const { firstCallMs } = await process.callFirst();
      return firstCallMs > LONGEST_LEARNT_CALL_MS ? [1] : process.agent.request('repeatGains', null, limit);
    },
  );
  return groups.some((group) =>
    doGainsDiffer(group.flatMap((stageRun) => (gains.has(stageRun) ? [gains.get(stageRun) ?? []] : []))),
  );
}

/** Audits a case's stages and chooses its method. Notes on each stage its files, and why its time would mislead. */
export async function auditCase(caseRun: CaseRun, isGate: boolean, isCached: boolean): Promise<CaseAudit> {
  const { settings } = caseRun.context;
  const functions = caseRun.stageRuns.filter((each) => isActive(each) && each.stage.timing === 'in-process');
  const keyOf = ({ stageFile, stage }: StageRun) => JSON.stringify([stageFile, stage.name]);
  // Only Node counts blocks for us, and the counts are those of the code, whatever runs it.
  const onNode = groupBy(functions, keyOf).map(
    (each) =>
      each.find(({ runtime }) => runtime.runtime.name === 'node') ?? { ...each[0], runtime: ownRuntime() },
  );
  // A stage that hangs must not cost its time-out many times over.
  const limit = timeLimit('the audit', settings.timeoutSeconds, 4 * caseRun.inputMs + 1000);
  const found = await askEach(caseRun, 'audit', onNode, async (process) => {
    await process.agent.request('startCounting', null, preparationLimit('the audit', settings));
    await process.open();
    await process.agent.request('setUp', null, limit);
    return process.agent.request('audit', null, limit);
  });
  const audits = new Map([...found].map(([stageRun, audit]) => [keyOf(stageRun), audit]));

  const groups = rivalGroups(functions, isGate);
  const audited = new Map(
    groups.flatMap((group) =>
      group.flatMap((stageRun) => {
        const audit = audits.get(keyOf(stageRun));
        const rivals = group
          .filter((other) => other !== stageRun)
          .flatMap((other) => audits.get(keyOf(other)) ?? []);
        return audit
          ? [[keyOf(stageRun), { audit, rivals, isInGate: isGate && rivals.length > 0 }] as const]
          : [];
      }),
    ),
  );
  const method = methodFor([...audited.values()], isCached);
  const remembers = [...audits.values()].some(({ repeat }) => repeat);
  if (caseRun.input.dependsOnSeed && !isCached && !remembers)
    method.hasNewSeeds = await isLearnt(caseRun, groups);
  for (const stageRun of functions) {
    const stage = audited.get(keyOf(stageRun));
    stageRun.files = stage?.audit.files;
    stageRun.functionCalls = stage?.audit.functionCalls;
    stageRun.isBatchTried = stage?.audit.isBatchTried;
    stageRun.warnings.push(...(stage ? faultsOf(stage, isCached, !!stageRun.runtime.browser) : []));
  }
  const peaksMb = caseRun.stageRuns.filter(isActive).map((each) => audits.get(keyOf(each))?.peakMemoryMb);
  return {
    method,
    roundMemoryMb: peaksMb.every((each) => each !== undefined) ? sum(peaksMb) : undefined,
    canShareInput:
      !method.hasNewSeeds &&
      !method.isCallByCall &&
      functions.every((each) => audits.get(keyOf(each))?.canShareInput),
  };
}

/**
 * Makes all calls share one input where batches are too short and the audit allows it. An input that costs far more
 * than a call leaves few calls per batch, so reading the clock would show. Returns whether the method changed.
 */
export function turnsToSharedInput(
  { method, canShareInput }: CaseAudit,
  stageRuns: readonly StageRun[],
): boolean {
  const isShort = stageRuns.some(({ samples }) => samples.length > 0 && hasShortBatches(samples));
  if (method.sharesInput || !canShareInput || !isShort) return false;
  method.sharesInput = true;
  return true;
}
