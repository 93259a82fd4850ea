// The cells that both forms of a suite's table share.
import { isSkipped, isTimed, type StageRow } from '../view/case-view.js';
import { type Line, plain } from '../view/table.js';
import { type Change, describeChange, timeEstimate, toneOfChange } from '../view/wording/figures.js';
import { isWarned, WARNING_SIGN, withSign } from '../view/wording/marks.js';

/** A time with its marks and without its interval, or the reason why there is none. */
export function briefTime(row: StageRow): Line {
  if (!isTimed(row))
    return isSkipped(row) ? { text: '–', tone: 'quiet' } : { text: row.result.status, tone: 'bad' };
  const text = timeEstimate(row.stage, row.result);
  return isWarned(row.result) ? { text: `${WARNING_SIGN} ${text}`, tone: 'doubt' } : plain(text);
}

/** A change as a cell. The warning sign is left out where the row's time already shows one. */
export function changeCell({ result }: StageRow, change?: Change): Line {
  if (!change) return plain();
  const text = withSign(describeChange(change), isWarned(result) ? [] : change.sides);
  return { text, tone: toneOfChange(change) };
}
