import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULTS, GREATEST_SEED } from '../actions/request.js';
import type { Settings } from '../measure/settings.js';
import type { ShardChoice } from '../measure/shard.js';
import { MEASURES, MOST_SHARDS } from '../record/limits.js';
import type { Measure } from '../record/schema.js';
import type { Filters } from '../suite/select.js';

/** The flags of the commands that load suites. */
export interface SuiteOptions extends Filters {
  budget?: number;
  precision?: number;
  timeout?: number;
  seed?: number;
  slow?: boolean;
  cached?: boolean;
  runtime?: string[];
  metric?: Measure[];
  json?: boolean;
}

export function seconds(text: string): number {
  const value = Number(text);
  if (Number.isFinite(value) && value > 0) return value;
  throw new InvalidArgumentError('It must be a number of seconds above 0, such as 5 or 0.5.');
}

/** A parser for an argument that is a whole number from `least` to `most`. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

function percent(text: string): number {
  if (/^\d*\.?\d+%?$/.test(text)) return Number.parseFloat(text);
  throw new InvalidArgumentError('It must be a percentage, such as 5 or 2.5.');
}

function percentAboveZero(text: string): number {
  if (percent(text) > 0) return percent(text);
  throw new InvalidArgumentError('It must be a percentage above 0, such as 1 or 0.5.');
}

export function shard(text: string): ShardChoice {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(text.trim()) ?? []).map(Number);
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new InvalidArgumentError(
    `It must be I/N, with I from 1 to N and N at most ${MOST_SHARDS}, such as 1/3.`,
  );
}

function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function metric(text: string, earlier: Measure[] = []): Measure[] {
  const name = MEASURES.find((each) => each === text.toLowerCase());
  if (name) return [...earlier, name];
  throw new InvalidArgumentError(`It must be one of ${MEASURES.join(', ')}. Repeat the flag for several.`);
}

const OPTIONS = {
  suite: () =>
    new Option(
      '--suite <name>',
      'only this suite, of a file that has several; * is any text (repeatable)',
    ).argParser(repeatable),
  case: () => new Option('--case <name>', 'only this case; * is any text (repeatable)').argParser(repeatable),
  stage: () =>
    new Option('--stage <name>', 'only this stage; * is any text (repeatable)').argParser(repeatable),
  budget: () =>
    new Option(
      '--budget <seconds>',
      'time per case, all stages together (default: 5 for two fast stages)',
    ).argParser(seconds),
  precision: () =>
    new Option(
      '--precision <percent>',
      "measure a case until its steps' intervals are this narrow, or its budget (120 s unless given) ends",
    ).argParser(percentAboveZero),
  timeout: () =>
    new Option('--timeout <seconds>', 'limit per call').argParser(seconds).default(DEFAULTS.timeoutSeconds),
  seed: () =>
    new Option('--seed <number>', 'seed of the inputs and the order of turns')
      .argParser(wholeNumber(0, GREATEST_SEED))
      .default(DEFAULTS.seed),
  slow: () => new Option('--slow', 'include the cases and stages that a default run leaves out'),
  cached: () =>
    new Option(
      '--cached',
      'a repeated input is the work that is meant: compare a stage with a cache as it is',
    ),
  runtime: () =>
    new Option(
      '--runtime <command>',
      'measure on this runtime, such as chromium, firefox, bun or "node --jitless" (repeatable; default: this Node)',
    ).argParser(repeatable),
  metric: () =>
    new Option(
      '--metric <name>',
      `measure and compare this: ${MEASURES.join(', ')} (repeatable; default: time)`,
    ).argParser(metric),
  shard: () => new Option('--shard <i/n>', 'only the Ith of N shares of the cases').argParser(shard),
  threshold: () =>
    new Option('--threshold <percent>', 'the rise in time, or in each metric, past which the gate fails')
      .argParser(percent)
      .default(DEFAULTS.thresholdPercent),
  leastChange: () =>
    new Option('--threshold <percent>', 'the smallest change to name')
      .argParser(percentAboveZero)
      .default(DEFAULTS.thresholdPercent),
  allocationThreshold: () =>
    new Option(
      '--allocation-threshold <percent>',
      'also fail where a stage allocates this much more (default: off)',
    ).argParser(percent),
  build: () =>
    new Option(
      '--build <command>',
      "shell command that builds each side (default: the project's own install and build)",
    ),
  to: () => new Option('--to <ref>', 'measure this ref in place of the working tree'),
  profile: () =>
    new Option('--profile', "add each stage's profile to the HTML report, from separate processes"),
  profileChanges: () =>
    new Option('--profile', 'show the lines and functions that gained or lost, for each stage that changed'),
  out: () => new Option('--out <dir>', 'folder for the record, report and charts').default('results/latest'),
  json: () => new Option('--json', 'print JSON, and nothing else, on standard output'),
  verbose: () => new Option('--verbose', 'show every column, skipped row and note'),
};

/**
 * The key in stagebench.json of each flag that has another name there. `suites` there is not `--suite`, but SUITE
 * arguments.
 */
const CONFIG_KEYS: Record<string, string> = {
  case: 'cases',
  stage: 'stages',
  runtime: 'runtimes',
  metric: 'metrics',
};
/** A switch that stagebench.json can turn on has a `--no-` form. */
const SWITCHES = ['slow', 'cached', 'profile'];

/** The key in stagebench.json of each flag that the config can set: the flags that mean the same in every command. */
export const configKeyOf = new WeakMap<Option, string>();

export function withOptions(command: Command, ...names: (keyof typeof OPTIONS)[]): Command {
  for (const option of names.map((name) => OPTIONS[name]())) {
    const name = option.attributeName();
    configKeyOf.set(option, CONFIG_KEYS[name] ?? name);
    command.addOption(option);
    if (SWITCHES.includes(name)) command.addOption(new Option(`--no-${name}`).hideHelp());
  }
  return command;
}

export function settingsOf(options: SuiteOptions): Settings {
  return {
    budgetSeconds: options.budget,
    precisionPercent: options.precision,
    timeoutSeconds: options.timeout ?? DEFAULTS.timeoutSeconds,
    seed: options.seed ?? DEFAULTS.seed,
    includeSlow: options.slow ?? false,
    isCached: options.cached,
    runtimes: options.runtime,
    metrics: options.metric,
  };
}
