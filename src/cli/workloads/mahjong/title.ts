// Tells a title from a malformed hand. Mistaking a title for a hand only makes the user add a `#`, but the opposite
// mistake loses a hand. So a title must have a heading word, and nothing that might be a tile.
import { MOST_CHARACTERS } from '../../../workloads/mahjong/notation/tile-text.js';

const HEADING_WORD =
  /\b(?:(?:hand|tile|title|list|report|example|sample|test|problem|puzzle|game)s?|export(?:ed)?|practice|mah[- ]?jongg?|riichi)\b|手牌|麻[雀将將]/gi;
const DATE_OR_TIME = /\b(?:\d{1,4}([-./])\d\d?\1\d{1,4}|\d\d?(?::\d\d){1,2}|(?:19|20)\d\d)\b/g;
/** As in "Hands of 3 May". Any more digits might be ranks. */
const SMALL_NUMBER = /\b\d\d?\b/;
/** Scripts without letter case are left out, since they write tiles as words: 一萬, イーピン. */
const ONLY_WORDS = /^[\p{LC}\p{M}\p{P}\s=|]*$/u;
const WORD = /[\p{L}'’]+/gu;

const TILE_NAME =
  /^(?:(?:man|pin|sou?)(?:zu)?|wan|tong|tiao|(?:bam|bamboo|crak|character|circle|dot|wind|dragon|honou?r)s?|east|south|west|north|white|green|red|ton|nan|shaa?|pei|haku|hatsu|chun)$/i;
/** Suits, winds and dragons, as one notation or another abbreviates them. */
const TILE_LETTERS = /^[mpszhewnfcbdrg]+$/i;
/** Tells words such as "new" and "here" from tiles, although both consist of `TILE_LETTERS`. */
const isSpeltAsWord = (word: string): boolean => /^.+e|^e./i.test(word) && !/(.)\1|^[A-Z]+$/.test(word);

const mightBeTiles = (word: string): boolean =>
  TILE_NAME.test(word) || (TILE_LETTERS.test(word) && !isSpeltAsWord(word));

export function isTitle(line: string): boolean {
  if (line.length > MOST_CHARACTERS) return false;
  const withoutHeading = line.replace(HEADING_WORD, ' ');
  if (withoutHeading === line) return false;
  const rest = withoutHeading.replace(DATE_OR_TIME, ' ').replace(SMALL_NUMBER, ' ');
  return ONLY_WORDS.test(rest) && !rest.match(WORD)?.some(mightBeTiles);
}
