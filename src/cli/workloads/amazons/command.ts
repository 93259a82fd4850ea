// The `amazons` command: perft, lists of moves, pictures of a board, and checking a game. Each has its own file.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { wholeNumber } from '../../options.js';
import { finish } from '../../program.js';

const MOST_THREADS = 64;
const GAME = 'moves, such as d1-d7/g7; or a file of them, with - for standard input';

/** Parses any number. The library then checks the depth, since it can say what is wrong with one. */
function number(text: string): number {
  if (/^[-+]?\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number, such as 3.');
}

const notationOption = () =>
  new Option('--notation <name>', 'slash: d1-d7/g7; dash: D1-D7-G7; uci: d1d7,d7g7')
    .choices(['slash', 'dash', 'uci'])
    .default('slash');

export function addCommand(program: Command): void {
  const amazons = program
    .command('amazons')
    .description('count, list, draw and check moves in the Game of the Amazons');
  const subcommand = (name: string, description: string) =>
    amazons
      .command(name)
      .description(description)
      .option('--fen <fen>', 'the position to start from (default: the start of a 10×10 game)');

  subcommand('perft', 'count the sequences of exactly DEPTH turns')
    .argument('<depth>', 'the number of turns', number)
    .option('--divide', 'split the count by first move')
    .addOption(notationOption())
    .option('--threads <count>', 'share the first moves out among threads', wholeNumber(1, MOST_THREADS), 1)
    .action(async (depth, options) => {
      finish(await (await import('./perft.js')).perft(depth, options));
    });

  subcommand('moves', 'list the legal moves, after those of a game if one is given')
    .argument('[game...]', GAME)
    .addOption(notationOption())
    .option('--json', 'print a JSON array, with the packed integer of each move')
    .action(async (game, options) => {
      finish(await (await import('./moves.js')).moves(game, options));
    });

  subcommand('board', 'draw the board, after the moves of a game if one is given')
    .argument('[game...]', GAME)
    .addOption(
      new Option('--format <name>', 'how to draw it').choices(['text', 'svg', 'fen']).default('text'),
    )
    .action(async (game, options) => {
      finish(await (await import('./board.js')).board(game, options));
    });

  subcommand('check', "check a game's moves, and say which one is illegal and why")
    .argument('<game...>', GAME)
    .action(async (game, options) => {
      finish(await (await import('./check.js')).check(game, options));
    });
}
