import { defineSuite } from '../../src/index.js';
import type { Batch, Verdicts } from '../../src/workloads/mahjong/rules/batch.js';
import { digestVerdicts } from './digest.js';
import { batchCase, dealVaried, onlyOn } from './hands.js';

const [MEDIUM, LARGE] = ['varied', 'many-varied'];

export default defineSuite<Batch, Verdicts>({
  name: 'mahjong',
  description: 'Say whether each hand is mahjong, fishing or neither, and which tiles it waits for.',
  digest: digestVerdicts,
  cases: [
    {
      ...batchCase(MEDIUM, dealVaried, 10_000),
      expected: { mahjong: 2592, fishing: 3646, neither: 3762, waits: 6975 },
      maxBudget: 9,
    },
    // The table entries of 10,000 hands stay in a CPU's cache, which would favour the last stage.
    {
      ...batchCase(LARGE, dealVaried, 100_000),
      expected: { mahjong: 25618, fishing: 36216, neither: 38166, waits: 69352 },
      maxBudget: 5,
    },
  ],
  stages: [
    {
      name: 'combination-objects',
      idea: 'Copy a combination at each branch, insert a group, and classify what results.',
      load: () => import('../../src/workloads/mahjong/stages/mahjong/01-combination-objects.js'),
      slow: onlyOn(MEDIUM),
    },
    {
      name: 'counts',
      idea: 'The hand is 34 counts. Take a group out, search on, and put it back.',
      load: () => import('../../src/workloads/mahjong/stages/mahjong/02-counts.js'),
      slow: onlyOn(MEDIUM),
    },
    {
      name: 'packed-suits',
      idea: 'Judge each suit alone, packed into one integer, with no backtracking.',
      load: () => import('../../src/workloads/mahjong/stages/mahjong/03-packed-suits.js'),
      slow: onlyOn(MEDIUM),
    },
    {
      name: 'suit-tables',
      idea: "Look up each suit's grade and waits, in a table of all its patterns.",
      load: () => import('../../src/workloads/mahjong/stages/mahjong/04-suit-tables.js'),
    },
    {
      name: 'straight-line',
      idea: 'The same look-ups with no loop, and with masks in place of branches.',
      load: () => import('../../src/workloads/mahjong/stages/mahjong/05-straight-line.js'),
      slow: onlyOn(LARGE),
    },
  ],
});
