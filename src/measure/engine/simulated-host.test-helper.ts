// A host whose clock, cores and processes exist only as numbers, so that a case is measured in no real time.

import { analyse } from '../../analysis/analyse.js';
import { environmentOf, measurementsOf } from '../../record/record.test-helper.js';
import { seededRandom } from '../../seeded-random.js';
import { Failure } from '../agent/protocol.js';
import { Pace } from '../agent/timing/pace.js';
import { budgetOf } from './budget.js';
import { measureCase } from './measure-case.js';

const START_MS = 60;

/** A clock that jumps to the next event whenever all who use it are waiting. */
class VirtualClock {
  nowMs = 0;
  events = [];

  sleep(ms) {
    return new Promise((wake) => this.events.push({ atMs: this.nowMs + ms, wake }));
  }

  async run(work) {
    let isOver = false;
    const result = work.finally(() => {
      isOver = true;
    });
    result.catch(() => {});
    for (;;) {
      await new Promise(setImmediate);
      if (isOver) return result;
      const { atMs, wake } = this.events.sort((a, b) => a.atMs - b.atMs).shift();
      this.nowMs = atMs;
      wake();
    }
  }
}

/**
 * A stage's model has `callMs`, its warm time, and may have:
 * - `compiling(ranMs, process)`: the factor on that time after so much work, as before the compiler is done;
 * - `collection: { everyMs, ms }`: a pause after each stretch of work, at the same place in every process;
 * - `slowStartMs`: the time that each turn loses while the CPU learns the code again, mostly in its first 8 ms;
 * - `betweenProcesses`, `betweenTurns`: standard deviations of the time's logarithm;
 * - `threads`: the number of threads that share its work; `sleepMs`: a wait in each call; `writes`; `memoryMb`;
 * - `fails(twins)`: the status with which a turn fails, if any, given the stage's other live processes.
 */
function simulatedHost(models, { seed, cores, memoryMb, speedAt }) {
  const clock = new VirtualClock();
  const random = seededRandom(seed);
  const noise = (deviation = 0) =>
    Math.exp(deviation * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random()));
  const processes = [];
  const working = new Set();

  function start({ stage: { name } }, core) {
    const model = models[name];
    const {
      compiling,
      collection,
      slowStartMs = 0,
      threads = 1,
      sleepMs = 0,
      memoryMb: peakMemoryMb = 50,
    } = model;
    const index = processes.filter(({ stage }) => stage === name).length;
    const process = { stage: name, core, turns: [], readings: 0, isEnded: false };
    processes.push(process);
    const ownMs = model.callMs * noise(model.betweenProcesses);
    const sharedBy = core === undefined ? Math.min(threads, cores) : 1;
    const pace = new Pace();
    let ranMs = 0;

    /** Makes calls for about so long, from `fromMs` into a turn. */
    function calls(fromMs, ms, factor) {
      let [count, wallMs] = [0, 0];
      const batch = Math.max(1, Math.floor(2 / (ownMs + sleepMs)));
      const lostBy = (atMs) => slowStartMs * (1 - Math.exp(-atMs / 5));
      const goesOn = pace.countDown(ms);
      let beforeMs = 0;
      do {
        beforeMs = wallMs;
        const workMs = (batch * ownMs * factor * (compiling?.(ranMs, index) ?? 1)) / sharedBy;
        const pauses =
          collection &&
          Math.floor((ranMs + workMs) / collection.everyMs) - Math.floor(ranMs / collection.everyMs);
        const atMs = fromMs + wallMs;
        wallMs +=
          workMs +
          (pauses ? pauses * collection.ms : 0) +
          lostBy(atMs + workMs) -
          lostBy(atMs) +
          batch * sleepMs;
        ranMs += workMs;
        count += batch;
      } while (goesOn(wallMs - beforeMs, batch));
      return { count, wallMs };
    }

    async function takeTurn({ leadInMs, timedMs }) {
      const factor = noise(model.betweenTurns) * speedAt(clock.nowMs);
      const leadIn = leadInMs > 0 ? calls(0, leadInMs, factor) : { count: 0, wallMs: 0 };
      const { count, wallMs } = calls(leadIn.wallMs, timedMs, factor);
      const turn = { core, others: [] };
      process.turns.push(turn);
      for (const other of working) {
        other.others.push(core);
        turn.others.push(other.core);
      }
      working.add(turn);
      await clock.sleep(leadIn.wallMs + wallMs);
      working.delete(turn);
      const twins = processes.filter((each) => each.stage === name && each !== process && !each.isEnded);
      const status = model.fails?.(twins.length);
      if (status) throw new Failure(status, 'the file is in use');
      const sleptMs = count * sleepMs;
      const times = {
        wallMs,
        cpuMs: wallMs - sleptMs,
        queuedMs: 0,
        sleptMs,
        helperMs: (threads - 1) * wallMs,
      };
      return {
        ...times,
        calls: count,
        leadInCalls: leadIn.count,
        callsPerBatch: Math.ceil(0.25 / ownMs),
        hasWritten: !!model.writes,
      };
    }

    return {
      isPinned: core !== undefined,
      open: () => clock.sleep(START_MS),
      async callFirst() {
        const firstCallMs = ownMs * (compiling?.(0, index) ?? 1);
        ranMs += firstCallMs;
        await clock.sleep(firstCallMs);
        return { setupMs: 0, firstCallMs, peakMemoryMb };
      },
      takeTurn,
      async read() {
        process.readings++;
        return { allocatedBytes: 100, gcShare: 0 };
      },
      close: async () => ({ peakMemoryMb }),
      async end() {
        process.isEnded = true;
      },
    };
  }

  const host = { random, cores: [...Array(cores).keys()], memoryMb, nowMs: () => clock.nowMs, start };
  return { host, clock, processes };
}

/**
 * Measures and analyses a ladder of modelled stages. `speedAt` is a factor on all times, as a shared machine drifts.
 */
export async function simulate(
  models,
  {
    seed = 1,
    cores = 2,
    memoryMb = 8000,
    speedAt = () => 1,
    purpose = 'rank',
    metrics = [],
    roundMemoryMb,
    isOpen,
    isUndecided,
    ignoresTime,
    ...request
  } = {},
) {
  const { host, clock, processes } = simulatedHost(models, { seed, cores, memoryMb, speedAt });
  const stageRuns = Object.keys(models).map((name) => ({
    stage: { name, timing: 'in-process', parallel: false, peer: false },
    runtime: { runtime: { label: 'node' } },
    environment: 'e1',
    samples: [],
    warnings: [],
  }));
  const { precisionPercent: percent } = request;
  const environment = environmentOf({ settings: { ...environmentOf().settings, precisionPercent: percent } });
  const record = () => {
    const all = stageRuns.map(({ stage, failure, samples }) => [stage.name, failure?.status ?? samples]);
    return analyse(measurementsOf({ one: Object.fromEntries(all) }, { environment }));
  };
  const effort = await clock.run(
    measureCase(host, {
      stageRuns,
      budget: () => budgetOf(purpose, { ...request, stages: stageRuns.length }),
      spentMs: 0,
      roundMemoryMb,
      changesMethod: () => false,
      usesWallClock: false,
      metrics,
      precision: percent && { percent, comparisons: () => record().comparisons },
      openStages: isOpen && (() => stageRuns.filter(isOpen)),
      undecidedStages: isUndecided && (() => stageRuns.filter(isUndecided)),
      ignoresTime,
      onProgress() {},
    }),
  );
  const { results, comparisons } = record();
  const byStage = (rows) => Object.fromEntries(rows.map((row) => [row.stage, row]));
  return {
    ...effort,
    processes,
    clockMs: clock.nowMs,
    results: byStage(results),
    steps: byStage(comparisons.filter(({ kind }) => kind === 'step')),
    warnings: stageRuns.flatMap(({ warnings }) => warnings.map(({ code }) => code)),
  };
}
