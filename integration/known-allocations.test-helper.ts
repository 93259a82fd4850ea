import { expect } from 'vitest';
import { suiteProject } from '../src/cli/project.test-helper.js';

/** An array of n small integers takes 48 + 8n bytes in V8. Each stage is its source and its true bytes per call. */
const array = (length) => `keep.last = ONES.slice(0, ${length});`;
const KNOWN = {
  nothing: ['for (let i = 0; i < 300; i++) keep.sum = (keep.sum + i * n) | 0;', 0],
  'nothing, slowly': [
    'let x = 0; for (let i = 0; i < 3e6; i++) x = ((x ^ i) + n) | 0; keep.sum = x & 1023;',
    0,
  ],
  small: [array(7), 104],
  'part of a page': [array(12_500), 100_048],
  'that leave much of each page empty': [`for (let i = 0; i < 100; i++) { ${array(11_250)} }`, 9_004_800],
  'over several collections': [`for (let i = 0; i < 12500; i++) { ${array(94)} }`, 10_000_000],
  buffers: ['for (let i = 0; i < 100; i++) keep.last = new Uint8Array(1e5);', 10_000_000],
};

/** The input is large, and the answer is a number that the harness must box. Neither is the stage's doing. */
export async function expectKnownAllocations(flags = []) {
  const user = suiteProject({
    head: 'const keep = { sum: 0, last: [] }, ONES = Array.from({ length: 12500 }, () => 1);',
    cases: `{ name: 'one', input: () => ({ n: 3, ballast: new Array(200).fill(0) }), expected: 1.5, maxBudget: 0.1 }`,
    stages: Object.entries(KNOWN)
      .map(([name, [body]]) => `{ name: '${name}', solve({ n }) { ${body} return n / 2; } }`)
      .join(),
  });
  const { stages } = await user.json(['run', ...flags]);
  for (const [name, [, bytes]] of Object.entries(KNOWN)) {
    expect(Math.abs(stages[name].allocatedBytes - bytes), name).toBeLessThan(bytes === 0 ? 16 : 0.03 * bytes);
    expect(stages[name].warningCodes, name).not.toContain('memory-grows');
  }
  expect(stages['over several collections'].gcShare).toBeGreaterThan(stages['nothing, slowly'].gcShare);
}
