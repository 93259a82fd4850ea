import { QUICKLY, suiteProject } from '../src/cli/project.test-helper.js';

const HEAVY =
  'const heavy = (x, steps = 3e5) => { for (let i = 0; i < steps; i++) x = (Math.imul(x, 31) + i) | 0; return x; };';

/** The reasons to withhold a ratio that counts decide. */
export const FAULTS = ['deferred-work', 'remembers-answer', 'input-not-fresh', 'hook-garbage'];

/** Runs a suite whose stages are given as `{ name: solve }`. `faults` has each stage's failure or fault, if any. */
export async function run({ solvers, head = '', flags = [], ...parts }) {
  const stages = Object.entries(solvers).map(([name, solve]) => `{ name: '${name}', solve: ${solve} }`);
  const outcome = await suiteProject({ ...parts, head: `${HEAVY}\n${head}`, stages }).json([
    ...QUICKLY,
    ...flags,
  ]);
  const faults = Object.values(outcome.stages).flatMap(({ stage, status, warningCodes }) => {
    const fault = status === 'ok' ? warningCodes.filter((code) => FAULTS.includes(code)).join() : status;
    return fault ? [[stage, fault]] : [];
  });
  // Whether an input is shared depends on how long a call takes.
  const method = outcome.record.suites[0].cases[0].method.filter((code) => code !== 'shared-input');
  return { ...outcome, faults: Object.fromEntries(faults), method };
}
