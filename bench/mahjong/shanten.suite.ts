import { defineSuite } from '../../src/index.js';
import type { Batch } from '../../src/workloads/mahjong/rules/batch.js';
import { nativePeer } from '../native-peer.js';
import { workloadFiles } from '../workload-files.js';
import { digestShantens } from './digest.js';
import { batchCase, dealMixed, dealRandom, onlyOn } from './hands.js';

const [SMALL, MEDIUM, LARGE] = ['few-mixed', 'random', 'many-random'];

function lacksMajiangCore(): string | undefined {
  try {
    import.meta.resolve('@kobalab/majiang-core');
    return undefined;
  } catch {
    return 'the npm package @kobalab/majiang-core is not installed';
  }
}

export default defineSuite<Batch, Int8Array>({
  name: 'shanten',
  description: 'Count the exchanges that leave each hand one tile from a win, with no fifth copy.',
  digest: digestShantens,
  // Brute force gives the first answer, and nyanten the others.
  cases: [
    {
      ...batchCase(SMALL, dealMixed, 12),
      expected: { sum: 20, sha256: '54dab3e7b773a73eb13cfcf13a22f629d20651ae2fd549b1ade3f76673bc1ae5' },
      maxBudget: 6,
    },
    {
      ...batchCase(MEDIUM, dealRandom, 10_000),
      expected: { sum: 35_555, sha256: 'eee53fd06c5847e84d08af9d4b78c7e52a1f43bc1f49e2273dcb24b9ad77d7f1' },
      maxBudget: 9,
    },
    // A CPU can learn the branches of 40,000 hands, which would favour some of the fastest stages.
    {
      ...batchCase(LARGE, dealRandom, 100_000),
      expected: { sum: 354_916, sha256: '1bd97f65d20a7ac53abd92a5a51ece81eb5d7ea88416338a18470c17b20e0be9' },
      maxBudget: 9,
    },
  ],
  stages: [
    {
      name: 'tile-objects',
      idea: 'Search for the win that keeps most tiles, and copy lists of tile objects at each branch.',
      load: () => import('../../src/workloads/mahjong/stages/shanten/01-tile-objects.js'),
      slow: onlyOn(SMALL),
    },
    {
      name: 'counts',
      idea: 'The same search on 34 counts, changed in place.',
      load: () => import('../../src/workloads/mahjong/stages/shanten/02-counts.js'),
      slow: onlyOn(SMALL),
    },
    {
      name: 'packed-suits',
      idea: 'Search each suit alone, packed into one integer, and merge the four results.',
      load: () => import('../../src/workloads/mahjong/stages/shanten/03-packed-suits.js'),
      slow: onlyOn(SMALL, MEDIUM),
    },
    {
      name: 'suit-tables',
      idea: "Look up each suit's result, in a table of all its patterns.",
      load: () => import('../../src/workloads/mahjong/stages/shanten/04-suit-tables.js'),
      slow: onlyOn(MEDIUM),
    },
    {
      name: 'merged-tables',
      idea: 'Number the few different results, and look up their merging too.',
      load: () => import('../../src/workloads/mahjong/stages/shanten/05-merged-tables.js'),
      sources: workloadFiles('mahjong', [
        'stages/shanten/05-merged-tables.js',
        'solver/tables/merged-tables.js',
        'solver/tables/look-up.js',
      ]),
      slow: onlyOn(MEDIUM, LARGE),
    },
    {
      name: 'word-reads',
      idea: "Read four counts at once, and find a suit's result in one look-up. This is the library's shanten().",
      load: () => import('../../src/workloads/mahjong/stages/shanten/06-word-reads.js'),
      sources: workloadFiles('mahjong', ['stages/shanten/06-word-reads.js', 'solver/tables/word-look-up.js']),
      slow: onlyOn(LARGE),
    },
    {
      name: 'wasm-batch',
      idea: "One call into WebAssembly for many hands, packed with SIMD. This is the library's shantenBatch().",
      load: () => import('../../src/workloads/mahjong/stages/shanten/07-wasm-batch.js'),
      sources: workloadFiles('mahjong', [
        'stages/shanten/07-wasm-batch.js',
        'solver/kernel/assembly/index.ts',
      ]),
      skip: () => typeof WebAssembly !== 'object' && 'this runtime has no WebAssembly',
      slow: onlyOn(LARGE),
    },
    {
      name: 'majiang-core',
      idea: 'The npm package @kobalab/majiang-core: a search per suit, for the standard form.',
      peer: true,
      load: () => import('./majiang-core.js'),
      slow: onlyOn(MEDIUM),
      skip: (caseName) => (caseName === SMALL ? 'it counts on fifth copies' : lacksMajiangCore()),
    },
    {
      name: 'nyanten',
      idea: "Cryolite's nyanten, in C++: merged tables, for the standard form.",
      ...nativePeer('STAGEBENCH_NYANTEN'),
      slow: onlyOn(LARGE),
    },
  ],
});
