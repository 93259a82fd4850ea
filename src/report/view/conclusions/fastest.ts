// The words for who won a case. The sentences, the summary and the charts' titles are all built from these.
import { listOf, plural } from '../../format.js';
import { type CaseView, ladderRows, type TimedRow } from '../case-view.js';

const NO_CLEAR_FASTEST = 'No clear fastest';

const NO_CONTEST = 'No contest';

/** The words that replace a winner's name, where these cases have no fastest stage. */
export function noWinnerOn(views: readonly CaseView[]): string {
  const isList = ({ winner, comparisons }: CaseView) =>
    comparisons.length === 0 && winner.contenders.some(({ contends }) => !contends);
  return views.every(isList) ? NO_CONTEST : NO_CLEAR_FASTEST;
}

/** A tie of more stages than this is given as a count, without names. */
const MOST_TIED = 4;

/** The rows of the stages that may be the fastest. */
export function fastestOn(view: CaseView): TimedRow[] {
  return ladderRows(view).filter(({ result }) => view.winner.contenders.includes(result));
}

/** A stage is the fastest of all only where it is shown to beat every peer. */
export function fastestOfWhat(views: readonly CaseView[]): string {
  return views.every(({ winner }) => winner.beatsPeers) ? 'Fastest' : 'Fastest of the ladder';
}

/** Why no stage is called the fastest. */
export function describeTie({ winner: { contenders, doubt } }: CaseView): string {
  const names = (doubt?.results ?? contenders).map(({ stage }) => stage);
  const list = names.length > MOST_TIED ? plural(names.length, 'stage') : listOf(names);
  if (!doubt) return `${list} are not shown to differ`;
  if (doubt.code === 'not-comparable') return `${list} could not be timed truly`;
  if (doubt.code === 'optimized-away') return `the engine has optimized ${list} away`;
  if (doubt.code === 'answers-differ' || doubt.code === 'answer-changed')
    return `${list} ${names.length > 1 ? 'give' : 'gives'} another answer`;
  if (doubt.code === 'not-rivals') return 'the file does not present these benchmarks as rivals';
  return `${list} ${names.length > 1 ? 'were' : 'was'} not warm`;
}
