// The `pack` command, which counts or prints the solutions of a puzzle. pack.ts runs it.
import { type Command, Option } from 'commander';
import { MEMORY_MB } from '../../../workloads/packing/solver/memory-limits.js';
import { shard, wholeNumber } from '../../options.js';
import { finish } from '../../program.js';

const MOST_THREADS = 256;

const HELP = `
Built-in puzzles:
  meteor, soma, kanoodle, tetrahexes-4x7, hexiamonds-6x6, pentominoes-8x8-hole
  pentominoes-WxH or -WxHxD, such as pentominoes-10x6 or pentominoes-2x3x10
  calendar, for today or for --date

A drawing, in which "." is a gap and a letter is a piece in place:
  grid: square
  board
    ####
    ####
    .LLL
    ...L
  piece L, 3 copies
    ###
    #..`;

export function addCommand(program: Command): void {
  program
    .command('pack')
    .description('solve a packing puzzle')
    .argument('<puzzle>', "a built-in puzzle's name, or a file: JSON or a drawing")
    .option('--count', 'print only the number of solutions')
    .option('--distinct', 'take solutions as one if a symmetry of the board turns them into each other')
    .option('--limit <n>', 'stop at so many solutions', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .addOption(
      new Option('--format <name>', 'contest: the count, the least solution and the greatest')
        .choices(['text', 'json', 'svg', 'contest'])
        .default('text'),
    )
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .option('--date <date>', 'the day that the calendar puzzle leaves open, such as 2026-05-01 or may-1')
    .option('--shard <i/n>', 'only the Ith of N shares of the solutions', shard)
    .option(
      '--threads <n>',
      'threads for a long search (default: one per core)',
      wholeNumber(1, MOST_THREADS),
    )
    .option(
      '--memory <mb>',
      "megabytes for each thread's frontier graph, past which a search takes over",
      wholeNumber(MEMORY_MB.least, MEMORY_MB.most),
      MEMORY_MB.usual,
    )
    .addHelpText('after', HELP)
    .action(async (puzzle, options) => {
      finish(await (await import('./pack.js')).pack(puzzle, options));
    });
}
