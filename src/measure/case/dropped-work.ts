// Finds unchecked stages whose work V8 has removed. Nothing reads their results, so V8 may inline calls and drop them,
// or compute one for a whole loop. A control process that inlines nothing cannot do so. The control's time is not a
// true cost, and is not kept.
import { callMsOf } from '../../analysis/rounds/turn.js';
import { Failure } from '../agent/protocol.js';
import { isActive, type StageRun } from '../engine/stage-run.js';
import type { CaseRun } from './case-run.js';
import { inSideProcess } from './side-process.js';

const NO_INLINING = '--no-turbo-inlining';
/**
 * A stage with more loop steps per function call needs no control. Removed work leaves a loop of 1 or 2 steps a call.
 */
const MOST_STEPS_PER_CALL = 8;
/**
 * The slowdown that the control must show. On an AMD EPYC with Node 20, a loop that dropped the objects it built took
 * 13 to 19 times as long, and one that folded Math.exp 35 to 37 times. Of 15 honest loops over tiny functions, most
 * took under 10 times as long, and the worst, which pass floats, up to 13. A returned value can only have been folded.
 */
const LEAST_SLOWDOWN = { dropped: 11, folded: 20 };
const CONTROL = { turns: 4, plan: { leadInMs: 0, timedMs: 30 } };

/** This machine's time for one step of a loop that adds numbers: 1 ns on the EPYC. The best of many short trials. */
function loopStepMs(): number {
  const terms = new Float64Array(20_000).fill(0.5);
  const trials = Array.from({ length: 300 }, () => {
    const startMs = performance.now();
    terms[0] = sumOf(terms);
    return performance.now() - startMs;
  });
  return Math.min(...trials) / terms.length;
}

function sumOf(terms: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < terms.length; index++) sum += terms[index];
  return sum;
}

async function controlMsOf(caseRun: CaseRun, stageRun: StageRun): Promise<number | Failure> {
  const runtime = { ...stageRun.runtime, commandLine: [...stageRun.runtime.commandLine, NO_INLINING] };
  return inSideProcess(caseRun, { ...stageRun, runtime }, async (process) => {
    await process.open();
    await process.callFirst();
    const times: number[] = [];
    while (times.length < CONTROL.turns) times.push(callMsOf(await process.takeTurn(CONTROL.plan)));
    return Math.min(...times);
  });
}

let stepMs: number | undefined;

/** The time that a control must exceed. Undefined for a stage that needs none. */
function suspiciousMsOf({
  stage,
  runtime,
  samples,
  functionCalls,
  encodedAnswers,
}: StageRun): number | undefined {
  if (stage.checked || runtime.runtime.name !== 'node' || !functionCalls) return undefined;
  stepMs ??= loopStepMs();
  const stepsMs = functionCalls * stepMs;
  const callMs = Math.min(...samples.map(({ cpuMs, wallMs }) => cpuMs ?? wallMs));
  if (callMs > MOST_STEPS_PER_CALL * stepsMs) return undefined;
  // Each function call counts as at least one step. Inlining makes wrappers free, and four honest wrappers took 22
  // times as long without it.
  return (
    (encodedAnswers?.some(Boolean) ? LEAST_SLOWDOWN.folded : LEAST_SLOWDOWN.dropped) *
    Math.max(callMs, stepsMs)
  );
}

/** Whether some stage's times must not be shown before the control has run. */
export function needsControl({ stageRuns }: CaseRun): boolean {
  return stageRuns.some((stageRun) => isActive(stageRun) && suspiciousMsOf(stageRun) !== undefined);
}

/** Follows the rounds. Warns each unchecked stage on Node whose work the control shows to be gone. */
export async function findDroppedWork(caseRun: CaseRun): Promise<void> {
  for (const stageRun of caseRun.stageRuns.filter(isActive)) {
    const suspiciousMs = suspiciousMsOf(stageRun);
    if (suspiciousMs === undefined) continue;
    const controlMs = await controlMsOf(caseRun, stageRun);
    if (!(controlMs instanceof Failure) && controlMs > suspiciousMs)
      stageRun.warnings.push({ code: 'optimized-away' });
  }
}
