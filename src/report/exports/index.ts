// The formats of `report --format`, which other tools read. Each file writes one.
import type { RunRecord } from '../../record/schema.js';
import { bencher } from './bencher.js';
import { csv } from './csv.js';
import { githubActionBenchmark } from './github-action-benchmark.js';
import { goBenchmarks } from './go.js';

/** By format, the function that exports one run. */
export const EXPORTERS = { csv, 'github-action-benchmark': githubActionBenchmark, bencher, go: goBenchmarks };

/** A value of `--format`. */
export type ExportFormat = keyof typeof EXPORTERS;

/**
 * An export of runs, oldest first, in pieces, so that one run at a time is loaded. A format that has one value per
 * name exports only the last run.
 */
export function* exportRuns<Run>(
  format: ExportFormat,
  runs: readonly Run[],
  load: (run: Run) => RunRecord,
): Generator<string> {
  const hasAllRuns = format === 'csv' || format === 'go';
  const environments = format === 'go' ? runs.flatMap((run) => load(run).environments) : [];
  let isFirst = true;
  for (const run of hasAllRuns ? runs : runs.slice(-1)) {
    const text = EXPORTERS[format](load(run), environments);
    if (text === '') continue;
    if (isFirst) yield text;
    // CSV has one header for all runs, and a blank line separates Go's blocks.
    else yield format === 'csv' ? text.slice(text.indexOf('\n') + 1) : `\n${text}`;
    isFirst = false;
  }
}
