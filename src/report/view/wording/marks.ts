// The marks beside a figure that say why to doubt it. A note elsewhere gives each warning in full.
import { isOk } from '../../../record/lookup.js';
import type { OkResult, RawResult } from '../../../record/schema.js';
import { firstFew } from '../../format.js';

export const WARNING_SIGN = '⚠';
export const UNCHECKED = 'unchecked';

/** Whether a result has a time although its answers were not compared. */
export function isUnchecked(result: RawResult): boolean {
  return isOk(result) && !result.checked;
}

/** Whether a result's answers were compared, and passed. */
export function hasPassedCheck(result: RawResult): boolean {
  return isOk(result) && !isUnchecked(result);
}

export function isWarned(result: RawResult): boolean {
  return isOk(result) && result.warnings.length > 0;
}

/** "⚠ not-warm, prints" for a figure that is made from these results. Empty where none has a warning. */
export function warningMark(results: readonly OkResult[]): string {
  const codes = [...new Set(results.flatMap(({ warningCodes }) => warningCodes))];
  return codes.length > 0 ? `${WARNING_SIGN} ${codes.join(', ')}` : '';
}

/** A text and then its mark, either of which may be empty. */
export function withMark(text: string, mark = ''): string {
  return `${text} ${mark}`.trim();
}

/** A figure followed by ⚠ without the codes, for a table in which each time already has its full mark. */
export function withSign(figure: string, results: readonly OkResult[]): string {
  return withMark(figure, results.some(isWarned) ? WARNING_SIGN : '');
}

/** A chart's subtitle, and then which of its stages are unchecked, since a chart is often shown alone. */
export function withUnchecked(subtitle: string, results: readonly RawResult[]): string {
  const stages = [...new Set(results.filter(isUnchecked).map(({ stage }) => stage))];
  if (stages.length === 0) return subtitle;
  return `${subtitle} ${results.some(hasPassedCheck) ? `Unchecked: ${firstFew(stages)}.` : `The answers are ${UNCHECKED}.`}`;
}
