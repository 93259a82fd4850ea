// The hands of a case are always the same, so that their answer can be known. The run's seed disguises each one
// by a symmetry of the rules: it swaps suits, mirrors them, and swaps honours.
import { type Random, seededRandom } from '../../src/seeded-random.js';
import { type Batch, batchOf } from '../../src/workloads/mahjong/rules/batch.js';
import {
  COPIES,
  type Hand,
  HONOUR_RANKS,
  HONOURS,
  KINDS,
  MOST_SETS,
  RANKS,
  setsFor,
  startsChow,
  tileAt,
} from '../../src/workloads/mahjong/rules/tiles.js';

/** Fills an empty hand. */
export type Dealer = (hand: Hand, random: Random) => void;

const HANDS_SEED = 34;

const below = (limit: number, random: Random): number => Math.floor(random() * limit);

/** Each copy of the first `kinds` tiles that the hand lacks is as likely as any other. */
function draw(hand: Hand, count: number, kinds: number, random: Random): void {
  for (let drawn = 0; drawn < count; ) {
    const tile = below(kinds, random);
    if (below(COPIES, random) < hand[tile]) continue;
    hand[tile]++;
    drawn++;
  }
}

function discard(hand: Hand, random: Random): void {
  let tile = below(KINDS, random);
  while (hand[tile] === 0) tile = below(KINDS, random);
  hand[tile]--;
}

/** Adds one group that has no fifth copy. Only a set can be a Chow. */
function addGroup(hand: Hand, size: number, kinds: number, random: Random): void {
  for (;;) {
    const tile = below(kinds, random);
    if (size === 3 && random() < 0.7) {
      if (!startsChow(tile) || Math.max(hand[tile], hand[tile + 1], hand[tile + 2]) === COPIES) continue;
      for (let step = 0; step < size; step++) hand[tile + step]++;
      return;
    }
    if (hand[tile] + size > COPIES) continue;
    hand[tile] += size;
    return;
  }
}

/** 13 or 14 tiles from a shuffled wall. */
export const dealRandom: Dealer = (hand, random) => draw(hand, 13 + below(2, random), KINDS, random);

/** Wins of every size in one, two or all suits; most of them a tile short, an exchange away, or both. */
export const dealVaried: Dealer = (hand, random) => {
  const kinds = [RANKS, 2 * RANKS, KINDS, KINDS][below(4, random)];
  const sets = random() < 0.7 ? MOST_SETS : below(MOST_SETS, random);
  for (let set = 0; set < sets; set++) addGroup(hand, 3, kinds, random);
  addGroup(hand, 2, kinds, random);
  while (random() < 0.45) {
    discard(hand, random);
    draw(hand, 1, KINDS, random);
  }
  if (random() < 0.55) discard(hand, random);
};

/** One to three tiles with all four copies, beside sets: here a fifth copy is most often counted on. */
const dealFours: Dealer = (hand, random) => {
  const fours = 1 + below(3, random);
  const rest = 13 + below(2, random) - fours * COPIES;
  for (let four = 0; four < fours; four++) addGroup(hand, COPIES, KINDS, random);
  for (let set = 0; set < setsFor(rest); set++) addGroup(hand, 3, KINDS, random);
  draw(hand, rest % 3, KINDS, random);
};

export const dealMixed: Dealer = (hand, random) => (random() < 0.5 ? dealFours : dealRandom)(hand, random);

function shuffle(items: number[], random: Random): void {
  for (let last = items.length - 1; last > 0; last--) {
    const other = below(last + 1, random);
    const item = items[other];
    items[other] = items[last];
    items[last] = item;
  }
}

function disguise(hand: Hand, into: Hand, random: Random): void {
  const suits = [0, 1, 2];
  const honours = [0, 1, 2, 3, 4, 5, 6];
  shuffle(suits, random);
  shuffle(honours, random);
  for (let suit = 0; suit < HONOURS; suit++) {
    const isMirrored = random() < 0.5;
    for (let rank = 0; rank < RANKS; rank++) {
      into[suit * RANKS + rank] = hand[suits[suit] * RANKS + (isMirrored ? RANKS - 1 - rank : rank)];
    }
  }
  for (let rank = 0; rank < HONOUR_RANKS; rank++)
    into[tileAt(HONOURS, rank)] = hand[tileAt(HONOURS, honours[rank])];
}

function dealBatch(dealer: Dealer, size: number, seed: number): Batch {
  const dealing = seededRandom(HANDS_SEED);
  const disguising = seededRandom(seed);
  const batch = batchOf(new Uint8Array(size * KINDS));
  const dealt = new Uint8Array(KINDS);
  for (const hand of batch.hands) {
    dealer(dealt.fill(0), dealing);
    disguise(dealt, hand, disguising);
  }
  return batch;
}

/** Dealing costs far more than solving, so all calls share one batch. */
export function batchCase(name: string, dealer: Dealer, size: number) {
  return { name, input: (seed: number) => dealBatch(dealer, size, seed), freshInput: false };
}

/** A stage's `slow`, which leaves the stage out of a default run on all other cases. */
export function onlyOn(...caseNames: string[]) {
  return (caseName: string) => !caseNames.includes(caseName) && 'a case of another size measures it';
}
