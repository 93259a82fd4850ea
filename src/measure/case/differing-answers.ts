// Compares the answers of adapted stages, which are not checked. Two stages that each keep returning one value do the
// same work only if the values agree.
import '../agent/node/platform.js';
import { parse } from 'devalue';
import type { Warning } from '../../record/warnings.js';
import { findDifference } from '../agent/checks/difference.js';
import type { StageRun } from '../engine/stage-run.js';

export function constantAnswerOf({ encodedAnswers = [] }: StageRun): string | undefined {
  return new Set(encodedAnswers).size === 1 ? encodedAnswers[0] : undefined;
}

function differenceBetween(one: StageRun, other: StageRun): string | undefined {
  const [own, theirs] = [one, other].map(constantAnswerOf);
  return own && theirs && own !== theirs ? findDifference(parse(own), parse(theirs)) : undefined;
}

/**
 * Warns of a differing answer: in a gate against the same stage at the ref, and otherwise against the commonest answer.
 */
export function answerWarnings(stageRun: StageRun, all: readonly StageRun[]): Warning[] {
  if (stageRun.isAtRef) return [];
  const known = all.filter((other) => constantAnswerOf(other) && other.runtime === stageRun.runtime);
  if (stageRun.workplace) {
    const atRef = known.find(({ isAtRef, stage }) => isAtRef && stage.name === stageRun.stage.name);
    const difference = atRef && differenceBetween(stageRun, atRef);
    return difference ? [{ code: 'answer-changed', detail: `(${difference})` }] : [];
  }
  const votesFor = (one: StageRun) =>
    known.filter((other) => constantAnswerOf(other) === constantAnswerOf(one)).length;
  const [standard] = known.toSorted((a, b) => votesFor(b) - votesFor(a));
  const difference = standard && differenceBetween(stageRun, standard);
  return difference
    ? [{ code: 'answers-differ', detail: `${JSON.stringify(standard.stage.name)} (${difference})` }]
    : [];
}
