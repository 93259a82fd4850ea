import { readingsOf } from '../../analysis/metrics.js';
import { timeOn } from '../../analysis/rounds/clock.js';
import { groupBy } from '../../group-by.js';
import { environmentOf, isOk, timingOf } from '../../record/lookup.js';
import { runtimeLabel } from '../../record/runtimes.js';
import type { Environment, OkResult, RunRecord } from '../../record/schema.js';
import { printable } from '../format.js';
import { isUnchecked, UNCHECKED, warningMark, withMark } from '../view/wording/marks.js';
import { exportedMetrics } from './metric-units.js';
import { NS_PER_MS } from './named-times.js';

/**
 * Percent-encodes a name. In Go's format, spaces separate fields, slashes separate the parts of a name, and a final
 * `-N` is a number of cores.
 */
function word(name: string): string {
  return name.replace(/[\s\p{Cc}/=%]|-(?=\d+$)/gu, (character) =>
    [...Buffer.from(character)]
      .map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`)
      .join(''),
  );
}

/** The keys, other than the machine, in which the results of one export may differ. */
function originOf(environment: Environment) {
  const { commit, dirty, baseline } = environment;
  return {
    runtime: runtimeLabel(environment),
    commit: `${commit ?? 'none'}${dirty ? '-dirty' : ''}`,
    side: baseline ? 'ref' : 'working-tree',
  };
}

/**
 * benchstat gives each configuration a table of its own, and compares files only within a table. So a key is
 * written as configuration only where the export itself needs it to keep results apart, and else as a comment.
 */
function header(environment: Environment, all: readonly Environment[]): string[] {
  const { platform, arch, cpu } = environment.machine;
  const origins = all.map(originOf);
  const differ = (values: string[]) => new Set(values).size > 1;
  const isNeeded = {
    runtime: differ(origins.map(({ runtime }) => runtime)),
    side: differ(origins.map(({ side }) => side)),
    commit: groupBy(origins, ({ side }) => side).some((own) => differ(own.map(({ commit }) => commit))),
  };
  const origin = originOf(environment);
  return [
    `goos: ${platform}`,
    `goarch: ${arch}`,
    `cpu: ${cpu}`,
    ...(['runtime', 'commit', 'side'] as const).map(
      (key) => `${isNeeded[key] ? '' : '# '}${key}: ${origin[key]}`,
    ),
  ].map(printable);
}

function sampleLines(run: RunRecord, result: OkResult): string[] {
  const { suite, case: caseName, stage, clock, samples } = result;
  const timing = timingOf(run, result) === 'whole-process' ? '/timing=whole-process' : '';
  // A lower-case letter may not follow "Benchmark".
  const name = `Benchmark${word(suite).replace(/^./u, (first) => first.toUpperCase())}/case=${word(caseName)}/stage=${word(stage)}${timing}`;
  const mark = withMark(isUnchecked(result) ? UNCHECKED : '', warningMark([result]));
  return [
    ...(mark ? [printable(`# ${name}: ${mark}`)] : []),
    ...samples.map(
      (sample) =>
        `${name} ${sample.calls} ${Number((timeOn(clock, sample) * NS_PER_MS).toPrecision(7))} ns/op${sample.allocatedBytes === undefined ? '' : ` ${sample.allocatedBytes} B/op`}`,
    ),
    ...exportedMetrics(run, result)
      .filter((metric) => metric.name !== 'allocation')
      .flatMap((metric) =>
        readingsOf(metric, result).map(
          ({ calls, value }) =>
            `${name} ${calls} ${Number((value * metric.scale).toPrecision(9))} ${metric.go}`,
        ),
      ),
  ];
}

/**
 * Go's benchmark text, for benchstat: one line per process. A ref comes first, so that it is benchstat's base.
 * Where the run is only a piece of the export, `environments` are those of the whole export.
 */
export function goBenchmarks(run: RunRecord, environments = run.environments): string {
  return groupBy(run.results.filter(isOk), ({ environment }) => environment)
    .map((results) => ({ results, environment: environmentOf(run, results[0]) }))
    .sort((a, b) => Number(!a.environment.baseline) - Number(!b.environment.baseline))
    .flatMap(({ results, environment }) => [
      ...header(environment, environments),
      ...results.flatMap((result) => sampleLines(run, result)),
      '',
    ])
    .join('\n');
}
