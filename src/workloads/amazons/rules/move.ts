import { AmazonsError, quote } from './error.js';

/**
 * A move, packed into 32 bits:
 *
 *      31       24 23       16 15        8 7         0
 *     |  player   |   arrow   |    end    |   start   |
 */
export type Move = number;

export const END_SHIFT = 8;
export const ARROW_SHIFT = 16;
export const PLAYER_SHIFT = 24;
const FIELD_MASK = 0xff;

/** A move that starts and ends on a1, and so is never legal. */
export const NULL_MOVE = 0;

/** No position has more: at most 8 queens reach each of 100 squares, and at most 35 shots leave it. */
export const MOST_MOVES = 28_000;

function field(name: string, value: number): number {
  if (typeof value === 'number' && (value & FIELD_MASK) === value) return value;
  throw new AmazonsError(`a move's ${name} must be a whole number from 0 to 255, but is ${quote(value)}`);
}

/** Throws if a value does not fit its 8 bits. Whether the move makes sense is for `isLegal` to say. */
export function encodeMove(start: number, end: number, arrow: number, player: number): Move {
  const squares =
    field('start', start) | (field('end', end) << END_SHIFT) | (field('arrow', arrow) << ARROW_SHIFT);
  return (squares | (field('player', player) << PLAYER_SHIFT)) >>> 0;
}

export function moveStart(move: Move): number {
  return move & FIELD_MASK;
}

export function moveEnd(move: Move): number {
  return (move >>> END_SHIFT) & FIELD_MASK;
}

export function moveArrow(move: Move): number {
  return (move >>> ARROW_SHIFT) & FIELD_MASK;
}

export function movePlayer(move: Move): number {
  return move >>> PLAYER_SHIFT;
}

/** The readers drop higher bits and fractions, so 2³² + m would pass for m without this. */
export function isThirtyTwoBits(move: Move): boolean {
  return typeof move === 'number' && move >>> 0 === move;
}
