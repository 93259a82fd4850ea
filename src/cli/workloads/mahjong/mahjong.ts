import { printable } from '../../../report/format.js';
import { UsageError } from '../../../usage-error.js';
import { parseHand } from '../../../workloads/mahjong/notation/hand.js';
import { type Options, situationOf } from '../../../workloads/mahjong/notation/options.js';
import type { Situation } from '../../../workloads/mahjong/rules/situation.js';
import { HandError } from '../../../workloads/mahjong/rules/tiles.js';
import { analyseIn } from '../../../workloads/mahjong/solver/analyse.js';
import { EXIT } from '../../exit-codes.js';
import { print } from '../../print.js';
import { describe } from './describe.js';
import { argumentSource, fileSource, type HandLine, type HandSource, STANDARD_INPUT } from './sources.js';

/** The flags of the `mahjong` command. */
interface MahjongOptions extends Options {
  file?: string[];
  json?: boolean;
}

const MOST_QUOTED_CHARACTERS = 60;
const MOST_PENDING_CHARACTERS = 1 << 16;

function attempt<Result>(work: () => Result): Result | HandError {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof HandError) return thrown;
    throw thrown;
  }
}

function printError(message: string): void {
  console.error(printable(message));
}

function locate({ label }: HandSource, { number, text }: HandLine): string {
  const isLong = text.length > MOST_QUOTED_CHARACTERS;
  return `${label} ${number}, "${isLong ? `${text.slice(0, MOST_QUOTED_CHARACTERS)}…` : text.trim()}"`;
}

function hintAtTitle({ role, text }: HandLine): string {
  return role === 'firstHand' && /\p{L}{3}/u.test(text) ? ' If this line is a title, start it with #.' : '';
}

/** Prints answers in large pieces, at the reader's pace, and in order with the errors. */
class AnswerPrinter {
  hasFailed = false;
  hasReader = true;
  private pending = '';
  private readonly answer: (text: string) => string;

  constructor(situation: Situation, isJson: boolean) {
    const format = isJson ? JSON.stringify : describe;
    this.answer = (text) => format(analyseIn(text, situation));
  }

  private async flush(): Promise<void> {
    if (this.pending !== '' && this.hasReader) this.hasReader = await print(this.pending);
    this.pending = '';
  }

  private async addPortion(source: HandSource, entries: readonly HandLine[]): Promise<void> {
    for (const entry of entries) {
      if (entry.role === 'title') {
        printError(`${locate(source, entry)}: it holds no tile, and is taken for a title.`);
        continue;
      }
      const answer = attempt(() => this.answer(entry.text));
      if (answer instanceof HandError) {
        await this.flush();
        printError(`${locate(source, entry)}: ${answer.message}.${hintAtTitle(entry)}`);
        this.hasFailed = true;
      } else {
        this.pending += `${answer}\n`;
        if (this.pending.length > MOST_PENDING_CHARACTERS) await this.flush();
      }
      if (!this.hasReader) return;
    }
    await this.flush();
  }

  /** An unreadable file is reported, and the other files are still answered. */
  async add(source: HandSource): Promise<void> {
    try {
      for await (const entries of source.portions) {
        await this.addPortion(source, entries);
        if (!this.hasReader) return;
      }
    } catch (thrown) {
      if (!(thrown instanceof UsageError)) throw thrown;
      printError(thrown.message);
      this.hasFailed = true;
    }
  }
}

/** Suggests quotes where the shell has split one hand, such as `123m 456p 789s 1122z`, into several arguments. */
function hintAtQuotes(hands: readonly string[]): void {
  const isHand = (text: string) => !(attempt(() => parseHand(text)) instanceof HandError);
  const whole = hands.join(' ');
  if (!hands.every(isHand) && isHand(whole)) {
    printError(`Each argument is one hand. If you mean one with spaces in it, put it in quotes: "${whole}".`);
  }
}

export async function mahjong(
  hands: string[],
  { file = [], json = false, ...options }: MahjongOptions,
): Promise<number> {
  const situation = attempt(() => situationOf(options));
  if (situation instanceof HandError) throw new UsageError(printable(`Bad option: ${situation.message}.`));

  const files = hands.length + file.length === 0 ? [STANDARD_INPUT] : file;
  if (files.includes(STANDARD_INPUT) && process.stdin.isTTY) {
    printError('Type one hand per line, such as 123m456p789s1122z. Ctrl-D ends.');
  }
  const answers = new AnswerPrinter(situation, json);
  for (const source of [argumentSource(hands), ...files.map(fileSource)]) {
    if (answers.hasReader) await answers.add(source);
  }
  if (!answers.hasFailed) return EXIT.ok;
  hintAtQuotes(hands);
  return EXIT.badUsage;
}
