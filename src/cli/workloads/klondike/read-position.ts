import { printable } from '../../../report/format.js';
import { UsageError } from '../../../usage-error.js';
import {
  deal,
  KlondikeError,
  type Position,
  parsePosition,
  type Rules,
} from '../../../workloads/klondike/index.js';
import { DECK_DIGITS, fromDealText } from '../../../workloads/klondike/notation/deal-text.js';
import { RULE_FIELDS } from '../../../workloads/klondike/notation/parse.js';
import { isObject } from '../../../workloads/klondike/rules/fields.js';

/** The flags that all of Klondike's commands take: the rules, and the limit of a search. */
export interface SearchOptions extends Partial<Rules> {
  maxNodes: number;
  json?: boolean;
}

/** The rules that flags have set. The other rules keep the values in the position's file. */
export function chosenRules({ draw, redeals, foundationToColumn }: SearchOptions): Partial<Rules> {
  return {
    ...(draw !== undefined && { draw }),
    ...(redeals !== undefined && { redeals }),
    ...(foundationToColumn === false && { foundationToColumn }),
  };
}

/**
 * The position inside an entry of a collection, which also has a name and a verdict. A rule beside the position is
 * refused, since it would be ignored.
 */
function unwrapped(content: unknown): unknown {
  if (!isObject(content) || !('position' in content)) return content;
  const rule = RULE_FIELDS.find((field) => field in content);
  if (rule) throw new KlondikeError(`the rule "${rule}" stands beside "position"; move it inside`);
  return content.position;
}

async function readFile(file: string, rules: Partial<Rules>): Promise<Position> {
  const { readJsonFile } = await import('../../../json-file.js');
  const text = (await import('../../../text-file.js')).readTextFile(file);
  const fields = fromDealText(text) ?? unwrapped(readJsonFile(file, text));
  return parsePosition(isObject(fields) ? { ...fields, ...rules } : fields);
}

function readDigits(digits: string, rules: Partial<Rules>): Position {
  const fields = fromDealText(digits);
  return fields ? parsePosition({ ...fields, ...rules }) : deal(Number(digits), rules);
}

/** An argument of digits is always a deal, by its number or card by card. A file named 7 is given as `./7`. */
export async function readPosition(
  source: string,
  options: SearchOptions,
): Promise<{ title: string; position: Position }> {
  const rules = chosenRules(options);
  const isDeal = /^\d+$/.test(source);
  const title = isDeal
    ? `Deal ${source.length < DECK_DIGITS ? source : 'from MinimalKlondike'}`
    : printable(source);
  try {
    return { title, position: isDeal ? readDigits(source, rules) : await readFile(source, rules) };
  } catch (thrown) {
    if (!(thrown instanceof KlondikeError)) throw thrown;
    throw new UsageError(printable(`Cannot use ${source}: ${thrown.message}.`));
  }
}
