// Everything that is made from a record for people or other tools. view/ decides what is said, and
// terminal/, markdown/, html/, charts/ and exports/ each draw it. This file writes a run's report files.
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { historyOf } from '../analysis/history.js';
import { RECORD_FILE } from '../record/limits.js';
import { readRecord } from '../record/read.js';
import type { RunRecord } from '../record/schema.js';
import { writeWhole } from '../record/write-file.js';
import { UsageError } from '../usage-error.js';
import { type Chart, chartsOf, HISTORY_FILE, historyCharts, rangeCharts } from './charts/catalogue.js';
import { plural } from './format.js';
import { htmlReport } from './html/page.js';
import { markdownReport } from './markdown/markdown.js';

export const MARKDOWN_FILE = 'report.md';
export const HTML_FILE = 'report.html';
export const CHART_FOLDER = 'charts';

function allCharts(record: RunRecord): Chart[] {
  return [...record.suites.flatMap((suite) => chartsOf(record, suite)), ...rangeCharts(record)];
}

function chartFilesOf(recordFile: string): string[] {
  try {
    return allCharts(readRecord(recordFile)).flatMap(({ fileStem }) => [
      `${fileStem}.png`,
      `${fileStem}.svg`,
    ]);
  } catch (thrown) {
    if (thrown instanceof UsageError) return [];
    throw thrown;
  }
}

/** The files that an earlier run rendered into a folder. Only these may be removed or replaced. */
export function earlierReportFiles(folder: string): string[] {
  const [recordFile, chartFolder] = [join(folder, RECORD_FILE), join(folder, CHART_FOLDER)];
  const reports = [MARKDOWN_FILE, HTML_FILE].map((name) => join(folder, name)).filter(existsSync);
  const histories = existsSync(chartFolder)
    ? readdirSync(chartFolder).filter((name) => HISTORY_FILE.test(name))
    : [];
  return [...reports, ...[...chartFilesOf(recordFile), ...histories].map((name) => join(chartFolder, name))];
}

export function removeFiles(files: readonly string[]): void {
  for (const file of files) rmSync(file, { force: true });
}

/** Renders the last run, with the history of all the runs. Returns the reports' names and the count of charts. */
export async function writeReports(folder: string, runs: readonly RunRecord[]): Promise<string[]> {
  writeWhole(join(folder, MARKDOWN_FILE), markdownReport(runs));

  const { renderPng, renderSvg } = await import('./charts/render.js');
  writeWhole(join(folder, HTML_FILE), htmlReport(runs, renderSvg));
  const charts = [...allCharts(runs[runs.length - 1]), ...historyOf(runs).flatMap(historyCharts)];
  mkdirSync(join(folder, CHART_FOLDER), { recursive: true });
  for (const chart of charts) {
    const stem = join(folder, CHART_FOLDER, chart.fileStem);
    writeWhole(`${stem}.png`, renderPng(chart.draw()));
    writeWhole(`${stem}.svg`, renderSvg(chart.draw()));
    // A canvas gives its memory back only when the event loop turns.
    await setImmediate();
  }
  return [MARKDOWN_FILE, HTML_FILE, plural(charts.length, 'chart')];
}
