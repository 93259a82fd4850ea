// The PNG and SVG charts. This file says which charts a run has, and names their files. gains.ts, times.ts and steps.ts
// fill a chart of bars, scaling.ts and history.ts a chart of lines, and metrics.ts both. render.ts draws them.
import type { Series } from '../../analysis/history.js';
import { askedMetrics, METRICS } from '../../analysis/metrics.js';
import { isOk } from '../../record/lookup.js';
import type { MetricName, RunRecord, SuiteEntry } from '../../record/schema.js';
import { fileNamePart } from '../file-name.js';
import { shortened } from '../format.js';
import { type CaseView, hasTime } from '../view/case-view.js';
import { chainAcrossCases, type Ladder, laddersOf, runtimeViews, scalingsOfLadder } from '../view/ladder.js';
import { type Drawing, WIDTH } from './frame.js';
import { drawGains } from './gains.js';
import { drawHistory, drawRange } from './history.js';
import { distributionsOf, drawDistribution, drawMetric, drawMetricChanges, rowsWithBar } from './metrics.js';
import { drawScaling } from './scaling.js';
import { drawChanges, drawSteps } from './steps.js';
import { drawCase, drawCases, drawRuntimes } from './times.js';

const HISTORY_KIND = 'history-[0-9a-f]{8}';
export const HISTORY_FILE = new RegExp(`\\.${HISTORY_KIND}\\.(?:png|svg)$`);
const KINDS = ['ladder', 'steps', 'scaling', 'runtimes', 'changes', 'distribution'] as const;
/** The last part of a chart's name. */
type Kind = (typeof KINDS)[number] | MetricName | `history-${string}`;
const ANY_KIND = [...KINDS, ...METRICS.map(({ name }) => name), HISTORY_KIND].join('|');
/** Any name that a chart's file can have. */
export const CHART_FILE = new RegExp(`(?:^commits|\\.(?:${ANY_KIND}))\\.(?:png|svg)$`);
const MOST_CASES_IN_ONE_CHART = 6;

/** A chart's file name, and a function that draws the chart on demand. */
export interface Chart {
  fileStem: string;
  /** Only a chart of lines can be drawn at another width. */
  draw(width?: number): Drawing;
}

/** `draw` is given the chart's suite and case, to start its title with. */
function chart(names: string[], kind: Kind, draw: (name: string, width: number) => Drawing): Chart {
  return {
    fileStem: [...names.map(fileNamePart), kind].join('.'),
    draw: (width = WIDTH) => draw(names.map((name) => shortened(name, 60)).join(' / '), width),
  };
}

function chartsOfCase(ladder: Ladder, view: CaseView): Chart[] {
  const names = [ladder.name, view.testCase.name];
  const steps = view.rows.flatMap((row) => row.step ?? []);
  return [
    chart(names, 'ladder', (name) => drawCase(name, view)),
    ...(steps.length > 0 ? [chart(names, 'steps', (name) => drawSteps(name, ladder.suite, steps))] : []),
  ];
}

/** In the order of `scalingsOfLadder`. */
export function scalingCharts(record: RunRecord, ladder: Ladder): Chart[] {
  return scalingsOfLadder(record, ladder).map((scaling) => {
    const names = scaling.family === undefined ? [ladder.name] : [ladder.name, scaling.family];
    return chart(names, 'scaling', (name, width) => drawScaling(name, scaling, width));
  });
}

function runtimeCharts(record: RunRecord, suite: SuiteEntry): Chart[] {
  return suite.cases.flatMap((testCase) => {
    const views = runtimeViews(record, suite, testCase);
    return views.some(hasTime)
      ? chart([suite.name, testCase.name], 'runtimes', (name) => drawRuntimes(name, views))
      : [];
  });
}

/** The chart of a whole ladder: its gains if it has a step, or else its times if it has only a few cases. */
function wholeLadderCharts(ladder: Ladder, views: readonly CaseView[]): Chart[] {
  if (ladder.comparisons.some(({ kind }) => kind === 'step'))
    return [chart([ladder.name], 'ladder', (name) => drawGains(name, ladder))];
  const isFew = views.length > 1 && views.length <= MOST_CASES_IN_ONE_CHART;
  return isFew ? [chart([ladder.name], 'ladder', (name) => drawCases(name, views))] : [];
}

function chartsOfLadder(record: RunRecord, ladder: Ladder): Chart[] {
  const { suite, cases } = ladder;
  if (record.gate) {
    return cases
      .filter(({ comparisons }) => comparisons.length > 0)
      .map(({ testCase, comparisons }) =>
        chart([ladder.name, testCase.name], 'changes', (name) => drawChanges(name, suite, comparisons)),
      );
  }
  const views = cases.filter(hasTime);
  const steps = chainAcrossCases(ladder)?.links.map((link) => link.step);
  return [
    ...scalingCharts(record, ladder),
    ...wholeLadderCharts(ladder, views),
    ...(steps ? [chart([ladder.name], 'steps', (name) => drawSteps(name, suite, steps))] : []),
    ...views.flatMap((view) => chartsOfCase(ladder, view)),
  ];
}

/** A chart of percentiles per case. Only the metric `p99` has these, since only its processes time single calls. */
export function distributionCharts(metric: MetricName, ladder: Ladder): Chart[] {
  return ladder.cases
    .filter((view) => metric === 'p99' && distributionsOf(view).length > 0)
    .map((view) =>
      chart([ladder.name, view.testCase.name], 'distribution', (name, width) =>
        drawDistribution(name, view, width),
      ),
    );
}

function metricCharts(record: RunRecord, ladder: Ladder): Chart[] {
  return askedMetrics(record).flatMap(({ name: metric }) => {
    const hasBars = (view: CaseView) =>
      record.gate
        ? view.comparisons.some(({ ratios }) => ratios[metric])
        : rowsWithBar(metric, view).length > 0;
    const draw = record.gate ? drawMetricChanges : drawMetric;
    return [
      ...ladder.cases
        .filter(hasBars)
        .map((view) => chart([ladder.name, view.testCase.name], metric, (name) => draw(name, metric, view))),
      ...distributionCharts(metric, ladder),
    ];
  });
}

/** A suite's charts. There is none for a case in which no stage has a time. */
export function chartsOf(record: RunRecord, suite: SuiteEntry): Chart[] {
  const ladders = laddersOf(record, suite);
  return [
    ...runtimeCharts(record, suite),
    ...ladders.flatMap((ladder) => [...chartsOfLadder(record, ladder), ...metricCharts(record, ladder)]),
  ];
}

/** The chart of a series of stored runs, or none where no stage has a time. */
export function historyCharts(series: Series): Chart[] {
  if (!series.moments.some(({ results }) => results.some(isOk))) return [];
  const hash = fileNamePart(`${series.machine} ${series.inputHash}`).slice(-8);
  return [
    chart([series.suite, series.case], `history-${hash}`, (name, width) => drawHistory(name, series, width)),
  ];
}

/** The one chart of a record of `history`. */
export function rangeCharts({ range, changes = [] }: RunRecord): Chart[] {
  return range ? [{ fileStem: 'commits', draw: (width = WIDTH) => drawRange(range, changes, width) }] : [];
}
