// What `watch` says of one attempt while it is measured.
import type { RunRecord } from '../../../record/schema.js';
import { type ComparisonView, isTimed } from '../case-view.js';
import { laddersOf } from '../ladder.js';
import type { Line } from '../table.js';
import { describeChange, timeEstimate, toneOfChange, withoutInterval } from '../wording/figures.js';

/** An attempt's line for one case. */
export interface AttemptLine extends Line {
  key: string;
  /** The line's verdict and warning codes. Empty until there is an interval or a warning. */
  standing: string;
}

function against(change: ComparisonView, hasInterval: boolean): string {
  return `${describeChange(hasInterval ? change : withoutInterval(change))} against ${change.baseline}`;
}

export function attemptLines(record: RunRecord, attempt: string): AttemptLine[] {
  const views = record.suites.flatMap((suite) => laddersOf(record, suite)).flatMap(({ cases }) => cases);
  return views.flatMap(({ ladderName, testCase, rows }) =>
    rows
      .filter(isTimed)
      .filter(({ stage }) => stage.name === attempt)
      .map(({ stage, result, step, overFirst }): AttemptLine => {
        const key = `${ladderName} / ${testCase.name}`;
        const parts = [
          timeEstimate(stage, result),
          step && against(step, true),
          overFirst && overFirst.baseline !== step?.baseline && against(overFirst, false),
          ...result.warnings,
        ];
        return {
          key,
          text: `  ${key}: ${parts.filter(Boolean).join('; ')}`,
          tone: step ? toneOfChange(step) : 'plain',
          standing: [
            step?.speedup.low && step.verdict,
            ...result.warningCodes.filter((code) => code !== 'not-warm'),
          ]
            .filter(Boolean)
            .join(),
        };
      }),
  );
}
