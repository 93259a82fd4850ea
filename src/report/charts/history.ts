// Charts over time: the stored runs of one case, or the commits of a range.
import type { Scale } from 'chart.js';
import { type Series, stagesOf } from '../../analysis/history.js';
import { shiftsOf } from '../../analysis/shifts.js';
import type { CommitChange, Range } from '../../record/schema.js';
import { plural, shortened } from '../format.js';
import { commitOf, dateOf, describeShift, MOST_SHOWN_SHIFTS } from '../view/tables/history-tables.js';
import { commitName, seriesName, sizeOf, subjectOf, whatChanged } from '../view/tables/range-tables.js';
import { type Drawing, SMALL_PRINT } from './frame.js';
import { drawLines } from './lines.js';
import { chartFont } from './text.js';

/** In pixels: the width of a label on the horizontal axis, and the width that is not part of the plot. */
const PIXELS = { perLabel: 110, besidePlot: 120 };
const MOST = { lines: 8, rings: 10 };

/**
 * An axis with one position per label, which shows as many labels as fit. The `marked` positions are labelled first, so
 * that a jump never stands above a neighbour's label.
 */
function placesAxis(labels: readonly string[][], marked: readonly number[], width: number) {
  const room = (PIXELS.perLabel * labels.length) / (width - PIXELS.besidePlot);
  const shown: number[] = [];
  for (const place of [...marked, 0, labels.length - 1, ...labels.keys()])
    if (shown.every((other) => Math.abs(other - place) >= room)) shown.push(place);
  return {
    // The axis is linear, since a category axis puts a point with error bars at its index in the data, whatever its x.
    type: 'linear',
    min: -0.5,
    max: labels.length - 0.5,
    afterBuildTicks(scale: Scale) {
      scale.ticks = shown.toSorted((a, b) => a - b).map((value) => ({ value }));
    },
    grid: { display: false },
    ticks: {
      color: SMALL_PRINT.colour,
      font: chartFont(SMALL_PRINT),
      maxRotation: 0,
      autoSkip: false,
      callback: (place: number) => labels[place],
    },
  };
}

export function drawHistory(name: string, series: Series, width: number): Drawing {
  const { moments } = series;
  const entries = moments.flatMap(({ stages }) => stages);
  const lines = stagesOf(series)
    .flatMap((stage) => entries.findLast((entry) => entry.name === stage) ?? [])
    .map((stage) => ({
      stage,
      points: moments.map(({ results }, x) => ({
        x,
        result: results.find((row) => row.stage === stage.name),
      })),
    }));
  const rings = shiftsOf([series])
    .slice(0, MOST_SHOWN_SHIFTS)
    .map((shift) => ({
      label: `${shortened(shift.stage, 20)} ${describeShift(shift)}`,
      x: moments.indexOf(shift.after),
      ms: shift.ms,
    }));
  const labels = moments.map((moment) => [...dateOf(moment).split(' '), commitOf(moment)]);
  const xAxis = placesAxis(
    labels,
    rings.map(({ x }) => x),
    width,
  );
  const title = `${name}: history of ${plural(moments.length, 'run')}`;
  return drawLines(
    { title, subtitle: `${shortened(series.machine, 110)}. Dates are in UTC.`, lines, xAxis, rings },
    width,
  );
}

/** The speed at each measured commit. Where there are too many series, those that changed are preferred. */
export function drawRange(range: Range, changes: readonly CommitChange[], width: number): Drawing {
  const placeOf = (commit: string) => range.commits.findIndex((each) => each.commit === commit);
  const moved = [...changes, ...range.creeps].map(seriesName);
  const shown = range.speeds
    .toSorted((a, b) => Number(moved.includes(seriesName(b))) - Number(moved.includes(seriesName(a))))
    .slice(0, MOST.lines);
  const lines = shown.map((series) => ({
    stage: { name: seriesName(series), peer: false, parallel: false, timing: 'in-process' as const },
    points: series.points.map(({ commit, speed }) => ({ x: placeOf(commit), value: speed })),
  }));
  const rings = changes
    .flatMap((change) => {
      const { commit } = change;
      const point = shown
        .find((series) => seriesName(series) === seriesName(change))
        ?.points.find((each) => each.commit === commit);
      const subject = shortened(subjectOf(range, commit), Math.min(40, width / 20));
      return point
        ? {
            label: `${commitName(range, commit)} ${subject}: ${sizeOf(change)}`,
            x: placeOf(commit),
            ms: point.speed,
          }
        : [];
    })
    .slice(0, MOST.rings);
  const labels = range.commits.map(({ commit, tag }) => [shortened(tag ?? commit.slice(0, 7), 14)]);
  const count = new Set(changes.map(({ commit }) => commit)).size;
  return drawLines(
    {
      title: `${shortened(range.name, 60)}: ${count > 0 ? plural(count, 'commit') : 'no commit'} changed ${whatChanged(range)}`,
      subtitle: 'Each commit that was measured. Higher is better, and a ring marks a confirmed change.',
      lines,
      xAxis: placesAxis(
        labels,
        rings.map(({ x }) => x),
        width,
      ),
      yAxis: {
        title: "the first commit's figure over each one's",
        formatTick: (speed) => `${speed.toPrecision(3)}×`,
      },
      rings,
    },
    width,
  );
}
