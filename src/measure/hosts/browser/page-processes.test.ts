import { expect, it } from 'vitest';
import { withThreadTimes } from './page-processes.js';

const NONE = { ranMs: 0, queuedMs: 0, workersMs: 0, othersMs: 0 };
/** Half of a turn of 40 ms is timed calls. */
const corrected = (spent, isAsync = false) =>
  withThreadTimes({ wallMs: 20, cpuMs: 20 }, { elapsedMs: 40, isAsync }, NONE, { ...NONE, ...spent });

it("takes the timed calls' share of the waits for a core out of their time", () => {
  expect(corrected({ ranMs: 30, queuedMs: 10 })).toMatchObject({ cpuMs: 15, queuedMs: 5, sleptMs: 0 });
});

it("takes what the browser's own threads had of the core out of the wall time", () => {
  expect(corrected({ ranMs: 30, queuedMs: 10, othersMs: 6 })).toMatchObject({
    wallMs: 17,
    queuedMs: 2,
    cpuMs: 15,
  });
});

it('leaves out a wait for a core that came before the turn began', () => {
  expect(corrected({ ranMs: 41, queuedMs: 10 })).toMatchObject({ cpuMs: 20, queuedMs: 0 });
});

it("counts a wait for the collector's threads, and not a pause of the virtual machine", () => {
  expect(corrected({ ranMs: 30, othersMs: 4 })).toMatchObject({ cpuMs: 17, sleptMs: 0 });
});

it('shows the sleep and the workers of an asynchronous stage', () => {
  expect(corrected({ ranMs: 4, workersMs: 30 }, true)).toMatchObject({ sleptMs: 18, helperMs: 15 });
});
