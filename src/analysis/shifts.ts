// The lasting shifts in a history of stored runs. Those runs are not paired, so a shift is a lead and no verdict.
import { isOk } from '../record/lookup.js';
import { median } from '../statistics/averages.js';
import { type Moment, type Series, stagesOf } from './history.js';

/** A shift is lasting if it separates this many runs before it from this many after it, or as many as there are. */
const LASTING_RUNS = 3;
/** Unpaired runs on a quiet machine differ by up to about this factor. */
const LEAST_GAP = 1.1;

/** A jump of one stage's time between two runs. */
export interface Shift {
  series: Series;
  stage: string;
  before: Moment;
  after: Moment;
  /** The median time of the runs before, over that of the runs after. */
  speedup: number;
  /** The time of the run after. */
  ms: number;
}

/** The largest first. */
export function shiftsOf(all: readonly Series[]): Shift[] {
  const shifts = all.flatMap((series) =>
    stagesOf(series).flatMap((stage) => {
      const points = series.moments.flatMap((moment) =>
        moment.results
          .filter(isOk)
          .filter((result) => result.stage === stage && result.warm && result.comparable)
          .map(({ solveMs }) => ({ moment, ms: solveMs.estimate })),
      );
      const times = points.map(({ ms }) => ms);
      return points.slice(1).flatMap(({ moment: after, ms }, last) => {
        const earlier = times.slice(Math.max(0, last + 1 - LASTING_RUNS), last + 1);
        const later = times.slice(last + 1, last + 1 + LASTING_RUNS);
        const gap = Math.max(
          Math.min(...later) / Math.max(...earlier),
          Math.min(...earlier) / Math.max(...later),
        );
        const speedup = median(earlier) / median(later);
        return gap >= LEAST_GAP ? { series, stage, before: points[last].moment, after, speedup, ms } : [];
      });
    }),
  );
  return shifts.sort((a, b) => Math.abs(Math.log(b.speedup)) - Math.abs(Math.log(a.speedup)));
}
