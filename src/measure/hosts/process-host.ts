// The host that runs each stage in a process of this computer, on Node, Bun, Deno or in a browser.

import { totalmem } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import type { Turn } from '../../analysis/rounds/turn.js';
import { COARSE_CLOCK_STEP_MS } from '../../record/limits.js';
import type { MetricName, Reading } from '../../record/schema.js';
import { GC_FLAGS } from '../agent/node/gc-flags.js';
import type { CaseAddress, InputFacts, Method, Reference, TurnPlan } from '../agent/protocol.js';
import { MOST_OVERRUN } from '../agent/timing/pace.js';
import type { ColdStart, Host, StageProcess } from '../engine/host.js';
import type { StageRun, StageSpec } from '../engine/stage-run.js';
import type { RunContext } from '../run-context.js';
import { preparationLimit, timeLimit } from '../settings.js';
import type { AgentHandle } from './agent-handle.js';
import { laneCores } from './process/pinning.js';
import type { Launch } from './process/worker-process.js';

/** Room for messages and the harness's own work beside a call that uses its whole time-out. */
const TIMER_SLACK_MS = 100;

const GC_ARGUMENTS: Record<string, string[]> = { node: GC_FLAGS, deno: [`--v8-flags=${GC_FLAGS}`] };

/** A case whose input is known. */
export interface HostedCase {
  context: RunContext;
  address: CaseAddress;
  input: InputFacts;
  /** An upper bound on the time that making one input takes. */
  inputMs: number;
  method: Method;
  /** The reference for each checked input that has no `expected`. */
  references?: (Reference | null)[];
}

export function launchOf({
  runtime: { commandLine, browser, variables, runtime },
  hasTypeScript,
  workplace,
}: StageSpec): Launch {
  return {
    commandLine: [...commandLine, ...(GC_ARGUMENTS[runtime.name] ?? [])],
    browser,
    variables,
    hasTypeScript,
    workplace,
  };
}

function roughly(bytes: number): string {
  return `${bytes.toLocaleString('en-US', { maximumSignificantDigits: 2 })} bytes`;
}

/** A stage's process. It notes on the stage what the times do not show. */
export class HostedProcess implements StageProcess {
  readonly agent: AgentHandle;
  readonly isPinned: boolean;
  private readonly hosted: HostedCase;
  private readonly stageRun: StageRun;
  /** The time of one call on each variant, with inputs and checks, which a turn may take beside its own length. */
  private variantsMs = 0;

  constructor(hosted: HostedCase, stageRun: StageRun, core?: number) {
    this.hosted = hosted;
    this.stageRun = stageRun;
    this.isPinned = core !== undefined && hosted.context.canPin;
    this.agent = hosted.context.owner.start({
      ...launchOf(stageRun),
      core: this.isPinned ? core : undefined,
    });
  }

  private get settings() {
    return this.hosted.context.settings;
  }

  open(layoutSeed?: number): Promise<void> {
    const { address, input, method } = this.hosted;
    const { stage, stageFile, isAtRef, caseSource, command, samples, isBatchTried } = this.stageRun;
    return this.agent.request(
      'open',
      {
        ...address,
        ...caseSource,
        stageFile,
        isAtRef,
        stage: stage.name,
        command,
        input,
        method,
        isBatchTried,
        layoutSeed,
        verifyInput: samples.length === 0,
      },
      preparationLimit('importing the suite and making the input', this.settings),
    );
  }

  async callFirst(): Promise<ColdStart> {
    const { hosted, stageRun, agent, settings } = this;
    // What a runtime says as it starts, as Node does for some flags, is not the stage's doing.
    agent.hasPrinted = false;
    const limit = (what: string) => timeLimit(what, settings.timeoutSeconds, TIMER_SLACK_MS + hosted.inputMs);

    const { setupMs, queuedMs, importMs } = await agent.request('setUp', null, limit('set-up'));
    // In a ladder, all stages share the suite's imports. In a gate, each side's are its own.
    const asMetricMs = setupMs - queuedMs + (stageRun.workplace ? importMs : 0);
    const { wallMs, peakMemoryMb, counters, badCounters } = await agent.request(
      'firstCall',
      null,
      limit('a call'),
    );
    const checkLimit = preparationLimit('checking the answer', settings);
    const startMs = performance.now();
    const { references } = await agent.request(
      'checkFirstAnswer',
      { references: hosted.references },
      { ...checkLimit, ms: hosted.input.variants * checkLimit.ms },
    );
    this.variantsMs = performance.now() - startMs + hosted.inputMs;
    hosted.references ??= references;

    stageRun.counters ??= counters;
    if (!isDeepStrictEqual(counters, stageRun.counters)) stageRun.warnings.push({ code: 'counters-differ' });
    for (const counter of badCounters)
      stageRun.warnings.push({ code: 'counter-not-integer', detail: counter });
    const shownMs = settings.metrics?.includes('setup') ? asMetricMs : setupMs;
    return {
      // A page's imports wait for our server.
      setupMs: stageRun.runtime.browser ? null : shownMs,
      firstCallMs: wallMs,
      peakMemoryMb,
    };
  }

  async takeTurn(plan: TurnPlan): Promise<Turn> {
    const slackMs =
      TIMER_SLACK_MS +
      MOST_OVERRUN * (plan.leadInMs + plan.timedMs + (this.hosted.method.drainMs ?? 0)) +
      3 * this.variantsMs;
    const turn = await this.agent.request(
      'turn',
      plan,
      timeLimit('a call', this.settings.timeoutSeconds, slackMs),
    );
    if (this.stageRun.runtime.cpuClockStepMs <= COARSE_CLOCK_STEP_MS) return turn;
    // A coarse clock reads 0 or a whole step for a batch, which would pass for waiting or for other threads.
    return { ...turn, cpuMs: turn.wallMs - turn.queuedMs, sleptMs: 0, helperMs: 0 };
  }

  async read(metric: MetricName): Promise<Reading> {
    const { stageRun, agent, settings } = this;
    if (
      stageRun.stage.timing !== 'in-process' ||
      stageRun.runtime.browser ||
      (metric !== 'p99' && stageRun.runtime.runtime.name !== 'node')
    )
      return {};
    const limit = preparationLimit('a call', settings);
    const withSlack = { ...limit, ms: limit.ms + 3 * this.variantsMs };
    const reading = await agent.request('readMetric', metric, withSlack);
    if (metric === 'allocation' && !stageRun.isGrowthKnown) {
      stageRun.isGrowthKnown = true;
      const { keptBytesPerCall } = await agent.request('findGrowth', null, withSlack);
      if (keptBytesPerCall !== null)
        stageRun.warnings.push({ code: 'memory-grows', detail: roughly(keptBytesPerCall) });
    }
    return reading;
  }

  async close(): Promise<{ peakMemoryMb: number | null }> {
    const response = await this.agent.request('close', null, preparationLimit('teardown()', this.settings));
    const { stageRun } = this;
    if (this.agent.hasPrinted) stageRun.warnings.push({ code: 'prints' });
    stageRun.reusesAnswers ||= response.reusesAnswers;
    stageRun.encodedAnswers = [...(stageRun.encodedAnswers ?? []), response.encodedAnswer];
    return stageRun.runtime.browser ? { peakMemoryMb: null } : response;
  }

  end(): Promise<void> {
    this.agent.end();
    return this.agent.ended;
  }
}

/**
 * The memory that all lanes may take: half, which leaves room for processes that grow after their first call. It is
 * half of the available memory on Linux, which alone counts its file cache as available, and elsewhere of the total.
 */
export function memoryForLanesMb(): number {
  return (process.platform === 'linux' ? process.availableMemory() : totalmem()) / 2 ** 20 / 2;
}

export function processHost(hosted: HostedCase): Host<HostedProcess> {
  const { random, canPin } = hosted.context;
  return {
    random,
    cores: laneCores(canPin),
    memoryMb: memoryForLanesMb(),
    nowMs: () => performance.now(),
    start: (stageRun, core) => new HostedProcess(hosted, stageRun, core),
  };
}
