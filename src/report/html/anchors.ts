// The page's anchors, built from names: #meteor, #meteor/case/full, #meteor/stage/bitmask, and for a stage on one case
// #meteor/stage/bitmask/full. With several runtimes, a ladder is #meteor@RUNTIME.
import { printable } from '../format.js';
import type { Ladder } from '../view/ladder.js';

/** The anchors of the parts that belong to no suite. No suite's anchor can equal one of these. */
export const PARTS = {
  summary: 'run/summary',
  doubts: 'run/doubts',
  history: 'run/history',
  environment: 'run/environment',
};

export function nameAnchor(name: string): string {
  return encodeURIComponent(printable(name));
}

/** The anchor of a ladder, or of a stage, a case or a stage on a case within the ladder. */
export function anchorOf(
  { suite, runtime }: Ladder,
  { stage, caseName }: { stage?: string; caseName?: string } = {},
): string {
  const ladder = [suite.name, ...(runtime === undefined ? [] : [runtime])].map(nameAnchor).join('@');
  const names = [stage, caseName].filter((name) => name !== undefined);
  if (names.length === 0) return ladder;
  return [ladder, stage === undefined ? 'case' : 'stage', ...names.map(nameAnchor)].join('/');
}

/** The anchor of the lines that explain why a stage changed between commits. */
export function explanationAnchor({ suite, stage }: { suite: string; stage: string }): string {
  return `${nameAnchor(suite)}/why/${nameAnchor(stage)}`;
}

export function sourceAnchor(ladder: Ladder, stage: string): string {
  return `${anchorOf(ladder)}/source/${nameAnchor(stage)}`;
}
