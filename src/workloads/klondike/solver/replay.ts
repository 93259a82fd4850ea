// Replays steps as `StepPlayer` does, on flat arrays and many times as fast. It can spell the moves out too.
import { CARD_RANGE, type Card, fitsOn, KING, NO_CARD, nameOf, rankOf, suitOf } from '../rules/cards.js';
import { COLUMNS, type Layout, type Move, type Place } from '../rules/position.js';

/** A step is its card, plus GOES_UP if that is where it goes. */
export const GOES_UP = CARD_RANGE;
/** A step that is passed over. */
export const DROPPED = -1;

/** Where a card is, if not in a column. */
const IN_TALON = COLUMNS;
const ON_FOUNDATION = COLUMNS + 1;
const FACE_DOWN = COLUMNS + 2;

// A position is one array, so that one copy restores it. These are the starts of its parts.
/** By card: its place, and the cards under and over it in a column. */
const PLACE = 0;
const UNDER = PLACE + CARD_RANGE;
const OVER = UNDER + CARD_RANGE;
/** The waste from its bottom, then the stock from its top. */
const TALON = OVER + CARD_RANGE;
const TOP = TALON + CARD_RANGE;
const HEIGHT = TOP + COLUMNS;
const TALON_COUNT = HEIGHT + 4;
const WASTE_COUNT = TALON_COUNT + 1;
const REDEALS = WASTE_COUNT + 1;

const start = new Int8Array(REDEALS + 1);
const now = new Int8Array(REDEALS + 1);

/** Where the moves of a replay go, if they are wanted. */
let spelt: Move[] | undefined;

/** Sets the position that the next replays start from. */
export function setStart({ columns, faceDown, foundations, waste, stock, redeals }: Layout): void {
  start.fill(ON_FOUNDATION, PLACE, UNDER);
  columns.forEach((column, index) => {
    start[TOP + index] = column.at(-1) ?? NO_CARD;
    column.forEach((card, at) => {
      start[PLACE + card] = at < faceDown[index] ? FACE_DOWN : index;
      start[UNDER + card] = at > 0 ? column[at - 1] : NO_CARD;
      start[OVER + card] = at + 1 < column.length ? column[at + 1] : NO_CARD;
    });
  });
  const talon = [...waste, ...stock];
  for (const card of talon) start[PLACE + card] = IN_TALON;
  start.set(talon, TALON);
  start.set(foundations, HEIGHT);
  start[TALON_COUNT] = talon.length;
  start[WASTE_COUNT] = waste.length;
  // No card needs more than one redeal.
  start[REDEALS] = Math.min(redeals, talon.length);
}

function spellDraws(moves: Move[], cards: number, draw: number): void {
  for (let left = cards; left > 0; left -= draw) moves.push({ type: 'draw' });
}

function spellMove(moves: Move[], card: Card, to: Exclude<Place, 'waste'>): void {
  const place = now[PLACE + card];
  const from = place < COLUMNS ? place : place === IN_TALON ? 'waste' : 'foundation';
  moves.push({ type: 'move', card: nameOf(card), from, to });
}

function takeFromTalon(card: Card, draw: number): boolean {
  const count = now[TALON_COUNT];
  let depth = 1;
  while (now[TALON + depth - 1] !== card) depth++;
  const ahead = depth - now[WASTE_COUNT];
  const isInThisPass = depth === count || (ahead >= 0 && ahead % draw === 0);
  if (!isInThisPass && (depth % draw !== 0 || now[REDEALS]-- === 0)) return false;
  if (spelt) spellDraws(spelt, isInThisPass ? ahead : count - now[WASTE_COUNT], draw);
  if (spelt && !isInThisPass) {
    spelt.push({ type: 'redeal' });
    spellDraws(spelt, depth, draw);
  }
  for (let at = depth; at < count; at++) now[TALON + at - 1] = now[TALON + at];
  now[TALON_COUNT] = count - 1;
  now[WASTE_COUNT] = depth - 1;
  return true;
}

/** Takes a card from where it is, with all that lie on it. */
function lift(card: Card, layout: Layout): boolean {
  const place = now[PLACE + card];
  if (place < COLUMNS) {
    const under = now[UNDER + card];
    now[TOP + place] = under;
    if (under === NO_CARD) return true;
    now[PLACE + under] = place;
    now[OVER + under] = NO_CARD;
    return true;
  }
  now[OVER + card] = NO_CARD;
  if (place === IN_TALON) return takeFromTalon(card, layout.draw);
  return (
    place === ON_FOUNDATION && layout.foundationToColumn && now[HEIGHT + suitOf(card)]-- === rankOf(card)
  );
}

function moveToColumn(card: Card, layout: Layout): boolean {
  for (let column = 0; column < COLUMNS; column++) {
    const top = now[TOP + column];
    if (top === NO_CARD ? rankOf(card) !== KING : !fitsOn(card, top)) continue;
    if (!lift(card, layout)) return false;
    if (spelt) spellMove(spelt, card, column);
    now[UNDER + card] = top;
    if (top !== NO_CARD) now[OVER + top] = card;
    for (let each = card; each !== NO_CARD; each = now[OVER + each]) {
      now[PLACE + each] = column;
      now[TOP + column] = each;
    }
    return true;
  }
  return false;
}

/** What lies on the card moves over to its twin first, which may turn it face up. */
function moveUp(card: Card, layout: Layout): boolean {
  if (now[HEIGHT + suitOf(card)] !== rankOf(card) - 1) return false;
  const place = now[PLACE + card];
  const isCovered = (place < COLUMNS || place === FACE_DOWN) && now[OVER + card] !== NO_CARD;
  if ((isCovered && !moveToColumn(now[OVER + card], layout)) || !lift(card, layout)) return false;
  if (spelt) spellMove(spelt, card, 'foundation');
  now[PLACE + card] = ON_FOUNDATION;
  now[HEIGHT + suitOf(card)]++;
  return true;
}

/** `layout` must be the one that was set last. */
export function canPlay(steps: readonly number[], layout: Layout, moves?: Move[]): boolean {
  spelt = moves;
  now.set(start);
  for (let at = 0; at < steps.length; at++) {
    const step = steps[at];
    if (step === DROPPED) continue;
    if (!(step >= GOES_UP ? moveUp(step - GOES_UP, layout) : moveToColumn(step, layout))) return false;
  }
  return true;
}
