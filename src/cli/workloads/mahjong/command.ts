// The `mahjong` command, which analyses hands from the command line, files or standard input. mahjong.ts runs it.
import type { Command } from 'commander';
import { finish } from '../../program.js';

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function addCommand(program: Command): void {
  program
    .command('mahjong')
    .description('analyse Mahjong hands: status, shanten, waits, splits and discards')
    .argument('[hand...]', 'such as 123m456p789s1122z (default: one hand per line of standard input)')
    .option('--file <path>', 'one hand per line; - is standard input (repeatable)', collect)
    .option('--exposed <sets>', 'Chows, Pungs and Kongs outside the hand, such as 123m,5555p', collect)
    .option('--last-discard <tile>', 'the tile taken from another player, such as 3s')
    .option('--seven-pairs', 'seven different pairs win too')
    .option('--thirteen-orphans', 'thirteen orphans win too')
    .option('--json', 'print one line of JSON for each hand')
    .action(async (hands, options) => {
      finish(await (await import('./mahjong.js')).mahjong(hands, options));
    });
}
