// Moves the machine code that is compiled from now on by a random distance. A loop's speed can depend on its address,
// and V8 gives a loop the same place within a page in every process, so one side of a comparison would keep its luck in
// all rounds. A random place turns that bias into spread. The processes of a round move by the same distance, so that
// their common code adds no spread: in Firefox, one loop's speed differs by up to 17% between places.
import { seededRandom } from '../../../seeded-random.js';

/** Each pattern takes under a kilobyte of machine code, so together they span several pages. */
const MOST_PATTERNS = 24;
/** Lengths differ, so that the distance is not always a multiple of one size. */
const MOST_CLASSES = 12;

/** The code of a pattern lasts as long as the pattern. */
const padding: RegExp[] = [];

/** Pads with regular expressions, since they are compiled at once, with no flag, and next to the functions. */
export function randomizeCodeLayout(seed = Math.random() * 2 ** 32): void {
  const random = seededRandom(seed);
  const randomBelow = (limit: number) => Math.floor(random() * limit);
  for (let left = randomBelow(MOST_PATTERNS); left > 0; left--) {
    const pattern = new RegExp(`^${left}${'[ac]'.repeat(randomBelow(MOST_CLASSES))}`);
    // V8 interprets a pattern's first use, and compiles it for the second.
    pattern.test('');
    pattern.test('');
    padding.push(pattern);
  }
}
