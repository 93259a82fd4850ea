// Bars are plain HTML, so they follow the page's width and colours where a picture would only shrink.
import { isFailed, isOk } from '../../record/lookup.js';
import type { Interval } from '../../record/schema.js';
import { reachOf } from '../charts/frame.js';
import { printable } from '../format.js';
import { type CaseView, isSkipped, stageLabel } from '../view/case-view.js';
import { timeCell } from '../view/wording/figures.js';
import { isWarned } from '../view/wording/marks.js';
import { html, type Markup, toned } from './markup.js';

/** A value to draw, and how. */
export interface Bar {
  value: Interval;
  /** The CSS class that colours the bar. */
  kind: string;
  /** The bar is pale up to this value. */
  paleUpTo?: number;
}

/** The narrowest range around a base, so that a tiny change never looks large. */
const LEAST_REACH = 1.25;

/**
 * Returns a function that draws any of these bars, all on one log scale. Bars start at `base`, or by default at half
 * the least value, so that every bar has a length.
 */
export function barDrawer(all: readonly (Bar | undefined)[], base?: number): (bar?: Bar) => Markup {
  const values = all.flatMap((bar) => bar?.value ?? []);
  const start = base ?? Math.min(...values.map(({ estimate }) => estimate)) / 2;
  const shown = [...values.flatMap(reachOf), ...(base ? [base / LEAST_REACH, base * LEAST_REACH] : [start])];
  const [least, most] = [base ? Math.min(...shown) : start, Math.max(...shown)];
  const place = (value: number) => Math.max(0, (100 * Math.log(value / least)) / Math.log(most / least));
  const stretch = (kind: string, ...ends: number[]) => {
    const [from, to] = [Math.min(...ends), Math.max(...ends)].map(place);
    return html`<i class="${kind}" style="left:${from.toFixed(1)}%;width:${(to - from).toFixed(1)}%"></i>`;
  };
  return (bar) => {
    if (!bar) return html`<span class="track"></span>`;
    const { value, kind, paleUpTo } = bar;
    const paleEnd = paleUpTo && Math.min(paleUpTo, value.estimate);
    return html`<span class="track">${[
      base !== undefined && stretch('base', base),
      paleEnd !== undefined && stretch(`bar pale ${kind}`, start, paleEnd),
      stretch(`bar ${kind}`, paleEnd ?? start, value.estimate),
      value.low !== null && stretch('whisker', ...reachOf(value)),
    ]}</span>`;
  };
}

/** The time of each stage on one case. */
export function timeBars(view: CaseView): Markup | false {
  const rows = view.rows.filter((row) => !isSkipped(row));
  const bars = rows.map(({ stage, result }) =>
    isOk(result) ? { value: result.solveMs, kind: stage.peer ? 'peer' : 'own' } : undefined,
  );
  if (!bars.some(Boolean)) return false;
  const draw = barDrawer(bars);
  const drawn = rows.map(({ stage, result }, index) => {
    const text = isOk(result) ? timeCell(stage, result) : result.status;
    const doubt = isWarned(result) ? 'doubt' : 'plain';
    return html`<div class="time-row"><span>${printable(stageLabel(stage))}</span>${draw(bars[index])}${toned({ text, tone: isFailed(result) ? 'bad' : doubt })}</div>`;
  });
  return html`<figure>${drawn}<figcaption>Time per call on a log scale: shorter is faster.</figcaption></figure>`;
}
