// The program in every process that runs a suite's code. It does nothing until it is asked.

import type { MetricName, Reading } from '../../../record/schema.js';
import { loadSolver } from '../load-solver.js';
import { repeatGains } from '../new-seeds.js';
import type { Solver } from '../solver.js';
import type { Subject } from '../subject.js';
import { loaderFor } from './loading/loader.js';
import './platform.js';
import { connect } from 'node:net';
import { UsageError } from '../../../usage-error.js';
import { onMessage, send } from '../../hosts/process/channel.js';
import { inspectCase, named } from '../inspection.js';
import { Failure } from '../protocol.js';
import { StageSession } from '../stage-session.js';
import { randomizeCodeLayout } from '../timing/code-layout.js';
import { type Stopwatch, timeOf } from '../timing/stopwatch.js';
import { describeError, sourcePlaces } from './describe-error.js';
import { GC_FLAGS } from './gc-flags.js';
import { suiteIn, suitesFor } from './loading/suites.js';
import type { ReplyMessage, RequestMessage, Requests } from './requests.js';

// A suite that reads its own arguments should find none.
const [socketPath, typeScriptCache] = process.argv.splice(2);
// A stage may hand these flags to a worker thread, which refuses V8's.
process.execArgv = process.execArgv.filter((flag) => !GC_FLAGS.includes(flag));
if (typeScriptCache) (await import('../../../suite/typescript/enable.js')).enableTypeScript(typeScriptCache);
sourcePlaces.typeScriptCache = typeScriptCache;
const inherited = { ...process.env };
const socket = connect(socketPath);
const exit = process.exit.bind(process);
const resources = { scratchFolder: typeScriptCache, channel: socket };
let session: StageSession;
let load: () => Promise<Solver>;
let stopwatch: Stopwatch | undefined;
let importMs = 0;

// Few requests need these, and measuring processes should start quickly.
const importCaseSetup = () => import('./loading/case-setup.js');
const importAudit = () => import('./audit/audit.js');
const importCounting = () => import('./counting.js');
const importProfiler = () => import('./profiler.js');

/** The module of each metric that is read after the turns. */
const METERS: Partial<Record<MetricName, () => Promise<{ read(subject: Subject): Promise<Reading> }>>> = {
  p99: () => import('../timing/single-calls.js'),
  retained: () => import('./memory/retained.js'),
  allocation: () => import('./memory/allocation.js'),
};

const handlers: Requests = {
  describeRuntime: async () => (await import('./this-runtime.js')).describeThisRuntime(),
  outline: async (request) => (await import('./loading/outlines.js')).outlinesOf(request, resources),
  setUpCase: async ({ suiteFile, caseName }) =>
    (await importCaseSetup()).setUpCase(named((await suiteIn(suiteFile)).cases, caseName)),
  tearDownCase: async () => (await importCaseSetup()).tearDownCase(),
  inspectCase: async (request) => inspectCase(await suitesFor(request, resources), request),
  buildCommand: async (request) =>
    (await import('./loading/command-solver.js')).buildCommand(await suiteIn(request.stageFile), request),
  async open(address) {
    randomizeCodeLayout(address.layoutSeed);
    const { value: suites, wallMs, queuedMs } = await timeOf(() => suitesFor(address, resources));
    const stage = named(suites.stageSuite.stages, address.stage);
    if (address.adaptedSuite !== undefined || !('load' in stage)) importMs = wallMs - queuedMs;
    if (address.isCounted) stopwatch = (await importCounting()).marker;
    load = () => loadSolver(stage, loaderFor(stage, address));
    session = await StageSession.open(suites, address);
  },
  setUp: async () => ({ ...(await session.setUp(load, stopwatch)), importMs }),
  firstCall: () => session.firstCall(),
  checkFirstAnswer: ({ references }) => session.checkFirstAnswer(references),
  turn: (plan) => session.turn(plan),
  async readMetric(name) {
    session.notePeakMemory();
    return (await METERS[name]?.())?.read(session.subject) ?? {};
  },
  findGrowth: async () => ({
    keptBytesPerCall: await (await import('./memory/growth.js')).keptBytesPerCall(session.subject),
  }),
  close: () => session.close(),

  startCounting: async () => (await importAudit()).startAudit(),
  audit: async () => (await importAudit()).audit(session.subject),
  repeatGains: () => repeatGains(session.subject),
  checkSingleCalls: (request) => session.checkSingleCalls(request),

  warmUpForCounting: async (plan) => (await importCounting()).warmUp(session.subject, plan),
  awaitCounting: async ({ file }) => (await importCounting()).awaitCounting(file),
  countWindow: async (plan) => (await importCounting()).countWindow(session.subject, plan),

  keepStageApart: async () => (await importProfiler()).keepStageApart(),
  startTimeProfile: async () => (await importProfiler()).startTimeProfile(),
  stopTimeProfile: async () => (await importProfiler()).stopTimeProfile(),
  startAllocationProfile: async () => (await importProfiler()).startAllocationProfile(),
  stopAllocationProfile: async () => (await importProfiler()).stopAllocationProfile(),
  measureBuffers: async ({ calls }) => (await importProfiler()).measureBuffers(session.subject, calls),
  async leave() {
    socket.removeAllListeners('close').unref();
  },
};

function asFailure(thrown: unknown): Failure {
  if (thrown instanceof Failure) return thrown;
  if (thrown instanceof UsageError) return new Failure('bad-suite', thrown.message);
  return new Failure('error', `uncaught ${describeError(thrown)}`);
}

function newVariables(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name, value]) => inherited[name] !== value));
}

function reportFailure(thrown: unknown): void {
  const { status, message } = asFailure(thrown);
  send<ReplyMessage>(socket, { failure: { status, message }, variables: newVariables() });
}

onMessage(socket, async (message) => {
  try {
    const { method, argument } = message as RequestMessage;
    const response = await handlers[method](argument as never);
    send<ReplyMessage>(socket, {
      response: response ?? null,
      variables: method === 'turn' ? undefined : newVariables(),
    });
  } catch (thrown) {
    reportFailure(thrown);
  }
});
process.on('uncaughtException', reportFailure).on('unhandledRejection', reportFailure);
// The main process is gone. End the children now, since later nobody could find those that left the process group.
socket.on('error', () => {});
socket.on('close', () =>
  import('../../../support/process-tree.js')
    .then(({ endProcessTree }) => endProcessTree(process.pid, true))
    .finally(() => exit(1)),
);
