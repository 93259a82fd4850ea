import { defineSuite } from '../../src/index.js';
import { deal } from '../../src/workloads/klondike/notation/deal.js';
import { type Answer, type Counters, DEFAULT_MAX_NODES } from '../../src/workloads/klondike/rules/answer.js';
import type { Position } from '../../src/workloads/klondike/rules/position.js';
import { nativePeer } from '../native-peer.js';
import { workloadFiles } from '../workload-files.js';
import { EASY_LOSSES, KNOWN_DEALS, verdictOfDeal } from './deals.js';
import { digest } from './digest.js';
import { ENDGAMES, positionOfEndgame } from './endgames.js';

const lonelybot = nativePeer('STAGEBENCH_LONELYBOT');

interface Solver {
  solve(position: Position, maxNodes: number, counters: Counters): Answer;
}

const forBatches = ({ solve }: Solver) => ({
  solve: (positions: Position[], counters: Counters) =>
    positions.map((position) => solve(position, DEFAULT_MAX_NODES, counters)),
});

const dealCase = (name: string, numbers: number[]) => ({
  name,
  input: () => numbers.map((number) => deal(number)),
  expected: numbers.map(verdictOfDeal),
});

const dealRange = (first: number, last: number) =>
  dealCase(
    `deals-${first}-${last}`,
    KNOWN_DEALS.filter((number) => number >= first && number <= last),
  );

// These two would take the first stage nine tenths of its time.
const endgames = ENDGAMES.filter(({ number }) => number !== 19 && number !== 22);

/** From easy to hard. */
const CASES = [
  {
    name: 'endgames',
    defaultStages: ['card-objects', 'make-undo', 'packed-state'],
    maxBudget: 10,
    input: () => endgames.map(positionOfEndgame),
    expected: endgames.map(({ verdict }) => verdict),
  },
  {
    ...dealCase('easy-losses', EASY_LOSSES),
    defaultStages: ['packed-state', 'safe-moves', 'reachable-stock', 'suit-symmetry'],
    maxBudget: 14,
  },
  // The first of the blocks 1-20, 21-40, … in which suit-symmetry decides each deal within a million nodes.
  { ...dealRange(181, 200), maxBudget: 22 },
  // Each of these two ranges was picked because one step gains much on it, so a default run leaves them out.
  { ...dealRange(23, 32), defaultStages: [] },
  { ...dealRange(1, 14), defaultStages: [] },
  // A few hard deals take most of a solver's time, so only a sample this large says how we stand to the peer.
  dealRange(1, 300),
];

/** The cases grow harder, so a stage runs on all of them up to some last one. */
function after(lastCase: string, reason: string) {
  const indexOf = (caseName: string) => CASES.findIndex(({ name }) => name === caseName);
  return (caseName: string) => indexOf(caseName) > indexOf(lastCase) && reason;
}

const copesUpTo = (lastCase: string) => after(lastCase, 'these deals are too hard for it');
const takesLong = after('deals-1-14', 'a call takes over 3 s');

async function lacksKernel(): Promise<string | undefined> {
  return (await import('../../src/workloads/klondike/solver/kernel/kernel.js')).whyNoKernel();
}

const kernelFiles = (names: string) => names.split(' ').map((name) => `solver/kernel/assembly/${name}.ts`);
const SEARCH_KERNEL = kernelFiles('index search lasting-moves move-masks board talon table layout card-sets');

export default defineSuite<Position[], Answer[]>({
  name: 'klondike',
  description: 'Decide whether positions of Klondike can be won, with every card known, and find the moves.',
  digest,
  cases: CASES,
  stages: [
    {
      name: 'card-objects',
      idea: 'Cards and piles are objects, and each move copies them.',
      load: () => import('../../src/workloads/klondike/stages/01-card-objects.js').then(forBatches),
      skip: copesUpTo('endgames'),
    },
    {
      name: 'make-undo',
      idea: 'One board of flat arrays, which a move changes and an undo restores.',
      load: () => import('../../src/workloads/klondike/stages/02-make-undo.js').then(forBatches),
      skip: copesUpTo('endgames'),
    },
    {
      name: 'packed-state',
      idea: 'A position is two bits per card, and the transposition table is one typed array.',
      load: () => import('../../src/workloads/klondike/stages/03-packed-state.js').then(forBatches),
      skip: copesUpTo('easy-losses'),
    },
    {
      name: 'safe-moves',
      idea: 'A card that no other needs goes up at once, and runs split only to free a card.',
      load: () => import('../../src/workloads/klondike/stages/04-safe-moves.js').then(forBatches),
      skip: copesUpTo('easy-losses'),
    },
    {
      name: 'reachable-stock',
      idea: 'A table says which stock cards draws can reach, and each is played directly.',
      load: () => import('../../src/workloads/klondike/stages/05-reachable-stock.js').then(forBatches),
      skip: copesUpTo('easy-losses'),
    },
    {
      name: 'suit-symmetry',
      idea: 'Forget which of two twins a card lies on, and list moves with bit masks.',
      load: () => import('../../src/workloads/klondike/stages/06-suit-symmetry.js').then(forBatches),
      skip: copesUpTo('deals-1-14'),
      slow: after('deals-23-32', 'it would add a second per round'),
    },
    {
      name: 'lasting-moves',
      idea: 'Search only the moves that cannot be taken back, the most promising first.',
      load: () => import('../../src/workloads/klondike/stages/07-lasting-moves.js').then(forBatches),
      skip: copesUpTo('deals-1-14'),
      slow: after('deals-23-32', 'it would add a second per round'),
    },
    {
      name: 'relaxed-stock',
      idea: 'Prove losses in an easier game, in which the order of the stock does not matter.',
      load: () => import('../../src/workloads/klondike/stages/08-relaxed-stock.js').then(forBatches),
      slow: takesLong,
    },
    {
      name: 'restarts',
      idea: 'Start again now and then in another order, and keep all that is proven.',
      load: () => import('../../src/workloads/klondike/stages/09-restarts.js').then(forBatches),
      sources: workloadFiles('klondike', ['stages/09-restarts.js', 'solver/find-win.js']),
      slow: takesLong,
    },
    {
      name: 'wasm-search',
      idea: 'The same search in WebAssembly, where a set of cards is one 64-bit word.',
      load: () => import('../../src/workloads/klondike/stages/10-wasm-search.js').then(forBatches),
      sources: workloadFiles('klondike', ['stages/10-wasm-search.js', ...SEARCH_KERNEL]),
      skip: lacksKernel,
      slow: takesLong,
    },
    {
      name: 'wasm-moves',
      idea: "Shorten the win and spell it out in WebAssembly too. This is the library's solve().",
      load: () => import('../../src/workloads/klondike/stages/11-wasm-moves.js').then(forBatches),
      sources: workloadFiles('klondike', [
        'stages/11-wasm-moves.js',
        ...kernelFiles('spell-win expand-moves detours replay'),
        ...SEARCH_KERNEL,
      ]),
      skip: lacksKernel,
      slow: (caseName) => !!lonelybot.skip() && takesLong(caseName),
    },
    {
      name: 'lonelybot',
      idea: 'The solver in Rust, on one thread. It gives only verdicts.',
      ...lonelybot,
      digest: (verdicts) => verdicts,
      skip: (caseName) => (caseName === 'endgames' ? 'it takes only whole deals' : lonelybot.skip()),
    },
  ],
});
