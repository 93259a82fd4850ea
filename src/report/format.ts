// Numbers and names as text, for every output.
import { groupBy } from '../group-by.js';
import type { Interval } from '../record/schema.js';

const TIME_UNITS: [name: string, ms: number][] = [
  ['s', 1000],
  ['ms', 1],
  ['µs', 1e-3],
  ['ns', 1e-6],
];
/** Where `high / estimate` exceeds this, both bounds are written, since a single ± would hide the asymmetry. */
export const WIDE_INTERVAL = 1.25;
const MOST_NAMED = 5;
const LONGEST_LABEL = 40;
/**
 * A space at which a line may break: not the one in "8.90 ms", "6.10× slower", "--budget 40", "⚠ prints" or "±5% ⚠".
 */
const BETWEEN_WORDS =
  /(?!(?<=\d) (?:[mµn]?s|min|[kMG]?B)\b|(?<=×) (?:faster|slower)|(?<=--\w+) \d|(?<=⚠)| ⚠$) /;

export function formatCount(count: number): string {
  const whole = Math.round(count);
  // Small counts avoid `toLocaleString`, since loading a locale takes longer than a short command's work.
  return Math.abs(whole) < 1000 ? String(whole) : whole.toLocaleString('en-US');
}

export function formatSize(size: number): string {
  return size.toLocaleString('en-US', { maximumSignificantDigits: 15 });
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a, b and c". */
export function listOf(names: readonly string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join('');
}

export function firstFew(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return more > 1 ? `${names.slice(0, MOST_NAMED).join(', ')} and ${more} more` : names.join(', ');
}

function threeDigits(value: number): string {
  const rounded = Number(value.toPrecision(3));
  return rounded >= 1000 ? formatCount(rounded) : rounded.toPrecision(3);
}

function unitFor(ms: number): [name: string, ms: number] {
  const rounded = Number(ms.toPrecision(3));
  return TIME_UNITS.find(([, size]) => rounded >= size) ?? TIME_UNITS[TIME_UNITS.length - 1];
}

export function formatTime(ms: number): string {
  const [unit, unitMs] = unitFor(ms);
  return `${threeDigits(ms / unitMs)} ${unit}`;
}

/** A ratio as a factor of at least 1, whichever way it points. */
export function formatFactor(ratio: number): string {
  return `${threeDigits(Math.max(ratio, 1 / ratio))}×`;
}

/** "22.0× faster" or "6.10× slower". A factor that rounds to 1 has no direction. */
export function formatSpeedup(speedup: number): string {
  const factor = formatFactor(speedup);
  return factor === formatFactor(1) ? factor : `${factor} ${speedup > 1 ? 'faster' : 'slower'}`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, Number(bytes.toPrecision(3)))) / 3));
  return power === 0 ? `${Math.round(bytes)} B` : `${threeDigits(bytes / 1000 ** power)} ${' kMG'[power]}B`;
}

export function formatShare(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function formatPercent(factor: number): string {
  const percent = 100 * (factor - 1);
  return `${percent < 9.95 ? percent.toFixed(1) : formatCount(percent)}%`;
}

export function formatTimeInterval({ estimate, low, high }: Interval): string {
  const time = formatTime(estimate);
  if (low === null || high === null) return time;
  const [, unitMs] = unitFor(estimate);
  return high / estimate > WIDE_INTERVAL
    ? `${time} (${threeDigits(low / unitMs)}–${threeDigits(high / unitMs)})`
    : `${time} ±${formatPercent(high / estimate)}`;
}

/** A speed-up's interval: "±5.0%", or where it is wide and excludes 1, the least and greatest factor. */
export function formatSpeedupBounds({ estimate, low, high }: Interval): string {
  if (low === null || high === null) return '';
  if (high / estimate <= WIDE_INTERVAL || (low < 1 && high > 1)) return `±${formatPercent(high / estimate)}`;
  return (estimate > 1 ? [low, high] : [1 / high, 1 / low]).map(threeDigits).join('–');
}

export function formatSpeedupInterval(speedup: Interval): string {
  const bounds = formatSpeedupBounds(speedup);
  return `${formatSpeedup(speedup.estimate)} ${/^\d/.test(bounds) ? `(${bounds})` : bounds}`.trim();
}

/** A speed-up as a change in time: 2 gives "−50%". A change that rounds to 0 has no minus sign. */
export function formatChange(speedup: number): string {
  const size = formatPercent(speedup <= 1 ? 1 / speedup : 2 - 1 / speedup);
  return `${speedup <= 1 || size === formatPercent(1) ? '+' : '−'}${size}`;
}

export function formatChangeInterval({ estimate, low, high }: Interval): string {
  return (
    formatChange(estimate) +
    (low === null || high === null ? '' : ` (${formatChange(high)} to ${formatChange(low)})`)
  );
}

export function formatDuration(seconds: number): string {
  const whole = Math.max(1, Math.round(seconds));
  return whole < 100 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

/** A user's string on one line, without control characters that a terminal would obey. */
export function printable(text: string): string {
  return text
    .replace(/[\t\n\r\u2028\u2029]\s*/g, ' ')
    .replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, '\ufffd');
}

/** A text's words, where a figure counts as one, since no line may break inside it. */
export function unbreakableWords(text: string): string[] {
  return text.split(BETWEEN_WORDS);
}

/** Cuts out the middle, since names more often differ at their ends. */
export function shortened(text: string, most = LONGEST_LABEL): string {
  const characters = [...printable(text)];
  if (characters.length <= most) return characters.join('');
  const tail = Math.floor((most - 1) / 2);
  return `${characters.slice(0, most - 1 - tail).join('')}…${characters.slice(-tail).join('')}`;
}

/** Shortens a name to its start, and the part where it first differs from its `twins`, which would shorten alike. */
function shortenedApart(name: string, twins: readonly string[], most: number): string {
  const characters = [...printable(name)];
  const split = characters.findIndex((character, index) =>
    twins.some((twin) => [...printable(twin)][index] !== character),
  );
  const head = Math.floor(most / 3);
  const from = split - Math.floor(head / 2);
  if (from <= head) return shortened(name, most);
  const rest = characters.slice(from, from + most - head - 2).join('');
  return `${characters.slice(0, head).join('')}…${rest}…`;
}

/** Returns a function that shortens each of these names, so that different names get different labels. */
export function shortenerOf(names: readonly string[], most = LONGEST_LABEL): (name: string) => string {
  const labels = new Map<string, string>();
  for (const twins of groupBy([...new Set(names)], (name) => shortened(name, most))) {
    const apart = twins.map((name) =>
      twins.length > 1 ? shortenedApart(name, twins, most) : shortened(name, most),
    );
    const needsNumbers = new Set(apart).size < apart.length;
    for (const [index, name] of twins.entries())
      labels.set(name, needsNumbers ? `${apart[index]} (${index + 1})` : apart[index]);
  }
  return (name) => labels.get(name) ?? shortened(name, most);
}
