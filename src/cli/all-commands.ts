// Declares the commands and their flags. Each file in `commands/` calls an action, and shows the result on a `Screen`.
// That file is imported only when its command runs, so that no command loads another's dependencies.
import { Option } from 'commander';
import { TOOL_NAMES } from '../profile/tools/names.js';
import { applyConfig } from './config.js';
import { seconds, withOptions } from './options.js';
import { createProgram, finish, runProgram } from './program.js';
import { verbosity } from './verbosity.js';
import { addWorkloadCommands } from './workload-commands.js';

const SUITES =
  "a built-in suite's name, a suite file, another benchmark tool's file, a folder or a glob (default: the suites of stagebench.json, or ./bench/*.suite.*, or else the built-in suites)";

const program = createProgram().hook('preAction', async (_, command) => {
  verbosity.isVerbose = command.opts().verbose === true;
  const suites =
    command.processedArgs[command.registeredArguments.findIndex(({ description }) => description === SUITES)];
  await applyConfig(command, suites);
  const hint = suites && (await import('../suite/find.js')).hintAtBenchFiles(suites);
  if (hint) new (await import('./screen.js')).Screen(command.opts().json).line({ text: hint, tone: 'plain' });
});

/** The flags that `run` and `compare` share: what to measure, and how. */
const MEASURING = [
  'suite',
  'case',
  'stage',
  'metric',
  'budget',
  'precision',
  'timeout',
  'slow',
  'cached',
  'seed',
  'runtime',
  'shard',
] as const;

withOptions(program.command('run'), ...MEASURING, 'profile', 'out', 'json', 'verbose')
  .description('check, measure and report')
  .argument('[suite...]', SUITES)
  .action(async (suites, options) => finish(await (await import('./commands/run.js')).run(suites, options)));

withOptions(
  program.command('check'),
  'suite',
  'case',
  'stage',
  'timeout',
  'slow',
  'seed',
  'runtime',
  'json',
  'verbose',
)
  .description('check answers only')
  .argument('[suite...]', SUITES)
  .action(async (suites, options) =>
    finish(await (await import('./commands/check.js')).check(suites, options)),
  );

withOptions(
  program.command('compare'),
  'threshold',
  'allocationThreshold',
  'build',
  'to',
  ...MEASURING,
  'profileChanges',
  'out',
  'json',
  'verbose',
)
  .description('measure the working tree against a git ref, and fail on a regression')
  .argument('<ref>', 'a branch, tag or commit')
  .argument('[suite...]', SUITES)
  .action(async (ref, suites, options) =>
    finish(
      await (await import('./commands/run.js')).run(suites, options, {
        ref,
        threshold: options.threshold,
        allocationThreshold: options.allocationThreshold,
        build: options.build,
        to: options.to,
      }),
    ),
  );

/** The flags that `watch` and `history` share. */
const VERSIONS = [
  'suite',
  'case',
  'stage',
  'build',
  'timeout',
  'slow',
  'cached',
  'seed',
  'runtime',
  'out',
  'json',
  'verbose',
] as const;

withOptions(program.command('watch'), ...VERSIONS)
  .description('measure each saved edit against the one before and the first')
  .argument('[suite...]', SUITES)
  .action(async (suites, options) =>
    finish(await (await import('./commands/watch.js')).watch(suites, options)),
  );

withOptions(program.command('history'), 'leastChange', 'metric', ...VERSIONS)
  .description('measure the commits of a range now, and name those that changed the speed')
  .argument('<range>', 'commits, such as v1.0.0..HEAD or HEAD~50..')
  .argument('[suite...]', SUITES)
  .option('--tags', 'compare only the tagged commits, such as releases')
  .action(async (range, suites, options) =>
    finish(await (await import('./commands/history.js')).history(range, suites, options)),
  );

withOptions(program.command('report'), 'out', 'json', 'verbose')
  .description('render stored runs again, merge shards, draw a history, or export')
  .argument('<record...>', 'run.json files, or folders that hold them')
  .addOption(
    new Option('--format <name>', 'print this export, and write no file')
      .choices(['csv', 'github-action-benchmark', 'bencher', 'go'])
      .conflicts('json'),
  )
  .action(async (records, options) =>
    finish(await (await import('./commands/report.js')).report(records, options)),
  );

withOptions(
  program.command('profile'),
  'suite',
  'case',
  'stage',
  'timeout',
  'seed',
  'runtime',
  'json',
  'verbose',
)
  .description("show where a stage's time goes, or which functions gain and lose between two stages")
  .argument('<suite>', "a built-in suite's name, or a file")
  .option('--budget <seconds>', 'time per stage', seconds, 5)
  .addOption(
    new Option('--tool <name>', 'also write the report of this outside profiler').choices(TOOL_NAMES),
  )
  .option('--out <dir>', 'folder for the profiles', 'results/profile')
  .action(async (suite, options) =>
    finish(await (await import('./commands/profile.js')).profile(suite, options)),
  );

withOptions(program.command('list'), 'suite', 'case', 'stage', 'timeout', 'runtime', 'json', 'verbose')
  .description('list suites, cases and stages')
  .argument('[suite...]', SUITES)
  .action(async (suites, options) =>
    finish(await (await import('./commands/list.js')).list(suites, options)),
  );

withOptions(program.command('init'), 'metric')
  .description("write stagebench.json for the project's benchmarks, or an example suite if it has none")
  .argument('[path...]', "the benchmarks' files, folders or globs (default: those that are found)")
  .option('--ci', 'also write a GitHub workflow that gates pull requests')
  .action(async (paths, options) => finish(await (await import('./commands/init.js')).init(paths, options)));

withOptions(program.command('noise'), 'budget', 'seed', 'json', 'verbose')
  .description('measure identical stages, and say how small a change this machine can detect')
  .action(async (options) => finish(await (await import('./commands/noise.js')).noise(options)));

await addWorkloadCommands(program);
await runProgram(program);
