// The program in every page that runs a suite's code. It does nothing until it is asked.

import { outlineOf } from '../../../suite/outline.js';
import { checkShape } from '../../../suite/shape.js';
import { blame } from '../blame.js';
import { inspectCase, named } from '../inspection.js';
import { loadSolver } from '../load-solver.js';
import { repeatGains } from '../new-seeds.js';
import { platform } from '../platform.js';
import { type CaseQuestion, Failure, type Reference, type StageAddress, type TurnPlan } from '../protocol.js';
import type { Solver } from '../solver.js';
import { StageSession } from '../stage-session.js';
import { randomizeCodeLayout } from '../timing/code-layout.js';
import { skipReasonIn } from './needs-node.js';
import { noteProxies } from './platform.js';
import { type InPage, NEEDS_NODE, type PageNotes } from './protocol.js';
import { exportOf, forInspection, suitesFor } from './suites.js';

const PRINTERS = ['log', 'info', 'debug', 'warn', 'error', 'table', 'dir', 'trace'] as const;

// Taken before any stage loads, since a stage may replace them.
const { parse, stringify } = JSON;
const socket = new WebSocket(`ws://${location.host}/`);
let session: StageSession | undefined;
let load: () => Promise<Solver>;
let hasPrinted = false;

for (const name of PRINTERS)
  console[name] = () => {
    hasPrinted = true;
  };

// A dialog would block every page of the tab.
for (const name of ['alert', 'confirm', 'prompt', 'print'] as const)
  window[name] = () => {
    throw new Error(`${name}() waits for a person, and a headless browser has none`);
  };

const opened = () => session as StageSession;

/** The requests of agent/node/requests.ts that a page can answer. */
const handlers = {
  async outline({ suiteFile }: { suiteFile: string }) {
    const suite = checkShape(await exportOf(suiteFile));
    const outline = outlineOf(suite, suiteFile, (stage) => String(Object(stage).solve ?? ''));
    return { outlines: [outline], isAdapted: false };
  },
  async inspectCase(request: CaseQuestion & InPage) {
    noteProxies();
    return inspectCase(forInspection(await suitesFor(request)), request);
  },
  async open(address: StageAddress & InPage) {
    randomizeCodeLayout(address.layoutSeed);
    const suites = await suitesFor(address);
    const stage = named(suites.stageSuite.stages, address.stage);
    load = () => loadSolver(stage, { load: (action) => blame('error', 'load()', action) });
    // The wait for a timer cannot be told from its callback here, so a stage that leaves one gets no ratio.
    const method = { ...address.method, drainMs: address.method?.drainMs && 0 };
    session = await StageSession.open(suites, { ...address, method });
  },
  setUp: async () => ({ ...(await opened().setUp(load)), importMs: 0 }),
  firstCall: () => opened().firstCall(),
  checkFirstAnswer: ({ references }: { references?: (Reference | null)[] }) =>
    opened().checkFirstAnswer(references),
  turn: (plan: TurnPlan) => opened().turn(plan),
  close: () => opened().close(),
  repeatGains: () => repeatGains(opened().subject),
  checkSingleCalls: (request: { calls: number; ms: number }) => opened().checkSingleCalls(request),
};

function reportFailure(thrown: unknown): void {
  const isUsage = Object(thrown).name === 'UsageError';
  const { status, message } =
    thrown instanceof Failure
      ? thrown
      : isUsage
        ? new Failure('bad-suite', Object(thrown).message)
        : new Failure('error', `uncaught ${platform.describeError(thrown)}`);
  // A stage may catch a stand-in's error, and go on to a wrong answer.
  const caught = status === 'wrong' && Reflect.get(globalThis, Symbol.for(NEEDS_NODE));
  const reason = skipReasonIn(caught ? platform.describeError(caught) : message);
  socket.send(stringify({ failure: reason ? { status: 'skipped', message: reason } : { status, message } }));
}

socket.onmessage = async ({ data }) => {
  const startMs = platform.wallNowMs();
  try {
    const { method, argument } = parse(data);
    const response = (await handlers[method as keyof typeof handlers](argument as never)) ?? null;
    const isAsync = !!session?.subject.loop?.isAsync;
    const notes: PageNotes = { elapsedMs: platform.wallNowMs() - startMs, hasPrinted, isAsync };
    socket.send(stringify({ response, notes }));
  } catch (thrown) {
    reportFailure(thrown);
  }
};
window.onerror = (message, _file, _line, _column, error) => reportFailure(error ?? message);
window.onunhandledrejection = ({ reason }) => reportFailure(reason);
