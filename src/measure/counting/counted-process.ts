import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../../statistics/averages.js';
import type { CallPlan } from '../agent/protocol.js';
import type { CaseRun } from '../case/case-run.js';
import type { StageRun } from '../engine/stage-run.js';
import { HostedProcess } from '../hosts/process-host.js';
import { preparationLimit } from '../settings.js';
import { Callgrind } from './valgrind.js';
import type { CallCost } from './windows.js';

/** Counted code runs about 70 times as slowly, and a window is several calls. */
const TIME_LIMIT_FACTOR = 200;

/** A stage's process under valgrind. Its methods are called in the order written. */
export class CountedProcess {
  private readonly callgrind: Callgrind;
  private readonly process: HostedProcess;
  private readonly limit;

  constructor(caseRun: CaseRun, stageRun: StageRun, seed: number) {
    const { context, address } = caseRun;
    const settings = {
      ...context.settings,
      timeoutSeconds: TIME_LIMIT_FACTOR * context.settings.timeoutSeconds,
    };
    this.limit = preparationLimit('counting', settings);
    this.callgrind = new Callgrind(context.owner.folder);
    const commandLine = this.callgrind.commandLine(stageRun.runtime.commandLine, seed);
    this.process = new HostedProcess(
      { ...caseRun, context: { ...context, settings }, address: { ...address, isCounted: true } },
      { ...stageRun, runtime: { ...stageRun.runtime, commandLine }, warnings: [] },
    );
  }

  async warmUp(plan: CallPlan): Promise<void> {
    const { process, callgrind, limit } = this;
    await process.open();
    await process.callFirst();
    await process.agent.request('warmUpForCounting', plan, limit);
    const file = join(callgrind.folder, 'counting');
    await Promise.all([
      process.agent.request('awaitCounting', { file }, limit),
      callgrind.startCounting(Number(process.agent.pid)).then(() => writeFileSync(file, '')),
    ]);
  }

  async count(plan: CallPlan): Promise<CallCost> {
    const { shares } = await this.process.agent.request('countWindow', plan, this.limit);
    const [, empty, ...counts] = this.callgrind.takeCounts(shares.length);
    const own = sum(counts.map((count, index) => shares[index + 2] * Math.max(0, count - empty)));
    return { instructions: own / plan.calls, withHarness: sum(counts) / plan.calls };
  }

  close(): Promise<unknown> {
    return this.process.close();
  }

  end(): Promise<void> {
    return this.process.end();
  }
}
