import { plural } from '../../../report/format.js';
import { sum } from '../../../statistics/averages.js';
import { layoutOf } from '../../../workloads/klondike/notation/parse.js';
import type { Answer } from '../../../workloads/klondike/rules/answer.js';
import { finish as finishLayout } from '../../../workloads/klondike/solver/finish.js';
import { describeVerdict, printAnswer, printJson } from './print-answer.js';
import { readPosition, type SearchOptions } from './read-position.js';

/** The answer while cards are face down. Such a game may still be won, so the verdict is not `lost`. */
const NOT_YET: Answer = { verdict: 'unknown', moves: [] };

export async function finish(source: string, options: SearchOptions): Promise<void> {
  const { title, position } = await readPosition(source, options);
  const layout = layoutOf(position);
  const faceDown = sum(layout.faceDown);
  const answer = faceDown > 0 ? NOT_YET : finishLayout(layout, options.maxNodes);
  const conclusion =
    faceDown > 0
      ? `The win is not on the board, with ${plural(faceDown, 'card')} face down. "stagebench klondike solve" decides such a position.`
      : describeVerdict(answer, options);
  if (options.json) await printJson(faceDown > 0 ? { ...answer, faceDown } : answer);
  else await printAnswer(title, layout, answer, conclusion);
}
