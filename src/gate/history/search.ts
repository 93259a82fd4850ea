// Finds the commits of a range that changed a speed. The search samples the range, samples again inside each gap whose
// ends differ, and confirms a single commit on new rounds. A series is one metric of one stage on one case. A place is
// a commit's index in the range: the search knows no more of a commit, so tests can simulate a history.
import { confirmationOf, isSuspectedRatio, type Standing, suspicionOf } from '../../analysis/gate/change.js';
import { groupBy } from '../../group-by.js';
import { geometricInterval } from '../../statistics/intervals.js';

/**
 * The commits that are measured together. With nine, two levels of samples cover 65 commits, and a round takes about
 * 3 s.
 */
const SAMPLES = 9;
/** The rounds after which an undecided comparison is judged as it stands. */
const MOST_ROUNDS = { sampling: 10, confirming: 24 };

/** The rounds of one series. */
export interface Readings {
  /** The places that have a figure, in order. */
  places: number[];
  /** The figure at the later place over that at the earlier, in each round. */
  ratios(earlier: number, later: number): number[];
}

/**
 * Measures some places in the same rounds, and gives further rounds to the places that `openPlaces` names. Without
 * `series`, every series is measured.
 */
export type Measure = (
  places: readonly number[],
  series: readonly string[] | undefined,
  openPlaces: (readings: Readings) => number[],
) => Promise<Map<string, Readings>>;

/** A confirmed change of one series between two places. */
export interface Found extends Gap {
  ratios: number[];
}

/** The stretch of one series between two sampled places. */
interface Gap {
  series: string;
  from: number;
  to: number;
}

function neighbours(places: readonly number[]): [number, number][] {
  return places.slice(1).map((place, before) => [places[before], place]);
}

function spread(places: readonly number[]): number[] {
  const count = Math.min(SAMPLES, places.length);
  return Array.from(
    { length: count },
    (_, index) => places[Math.round((index * (places.length - 1)) / Math.max(1, count - 1))],
  );
}

/** One search of a range. Its findings so far can be read at any time. */
export class Search {
  readonly changes: Found[] = [];
  readonly creeps: Found[] = [];
  /** Each measured figure as a multiple of its series' first, by series and then by place. */
  readonly levels = new Map<string, Map<number, number>>();
  private readonly unusable = new Set<string>();
  private readonly measure: Measure;
  private readonly percent: number;

  constructor(measure: Measure, thresholdPercent: number) {
    this.measure = measure;
    this.percent = thresholdPercent;
  }

  async run(commits: number): Promise<void> {
    await this.sample([...Array(commits).keys()]);
    const stretches = [...this.levels].flatMap(([series, levels]) => this.driftingStretches(series, levels));
    for (const gaps of groupBy(stretches, ({ from, to }) => `${from} ${to}`))
      this.creeps.push(...(await this.confirm(gaps)));
  }

  private measureUntil(
    places: number[],
    series: string[] | undefined,
    judge: typeof suspicionOf,
    mostRounds: number,
  ) {
    const isOpen = (ratios: number[]) =>
      ratios.length > 0 && ratios.length < mostRounds && judge(ratios, this.percent).isOpen;
    return this.measure(places, series, (readings) =>
      neighbours(readings.places)
        .filter((pair) => isOpen(readings.ratios(...pair)))
        .flat(),
    );
  }

  /** The places of a gap, with its ends, that are not known to be unusable. */
  private placesIn({ series, from, to }: Gap): number[] {
    const all = Array.from({ length: to - from + 1 }, (_, index) => from + index);
    return all.filter((place) => !this.unusable.has(`${series} ${place}`));
  }

  private async sample(candidates: number[], only?: string[]): Promise<void> {
    const sampled = spread(candidates);
    const measured = await this.measureUntil(sampled, only, suspicionOf, MOST_ROUNDS.sampling);
    const gaps = [...measured].flatMap(([series, readings]) => this.gapsOf(series, sampled, readings));
    for (const same of groupBy(gaps, (gap) => String(this.placesIn(gap)))) {
      const places = this.placesIn(same[0]);
      const isNarrowed = places.every((place) => sampled.includes(place));
      if (!isNarrowed)
        await this.sample(
          places,
          same.map(({ series }) => series),
        );
      else if (places.length === 2) for (const change of await this.confirm(same)) this.note(change);
    }
  }

  /** Records a change. The confirmation has more rounds than the sampling, so it sets the height of the step. */
  private note(change: Found): void {
    const levels = this.levels.get(change.series);
    levels?.set(change.to, Number(levels.get(change.from)) * geometricInterval(change.ratios).estimate);
    this.changes.push(change);
  }

  /** Notes a series' levels. Returns the gaps that moved, and the unsearched ends beside unusable samples. */
  private gapsOf(series: string, sampled: readonly number[], { places, ratios }: Readings): Gap[] {
    for (const place of sampled) if (!places.includes(place)) this.unusable.add(`${series} ${place}`);
    if (places.length === 0) return [];
    const levels = this.levels.get(series) ?? new Map([[places[0], 1]]);
    this.levels.set(series, levels);
    const anchor = places.find((place) => levels.has(place)) ?? places[0];
    for (const place of places.filter((each) => !levels.has(each))) {
      const paired = ratios(anchor, place);
      if (paired.length > 0)
        levels.set(place, (levels.get(anchor) ?? 1) * geometricInterval(paired).estimate);
    }
    const moved = neighbours(places).filter((pair) => this.standingOf(ratios(...pair), suspicionOf).isChange);
    const [first, last] = [places[0], places[places.length - 1]];
    const ends = [
      [sampled.findLast((place) => place < first) ?? first, first],
      [last, sampled.find((place) => place > last) ?? last],
    ];
    return [...moved, ...ends]
      .map(([from, to]) => ({ series, from, to }))
      .filter((gap) => this.placesIn(gap).length > 1);
  }

  private standingOf(ratios: number[], judge: typeof suspicionOf): Standing {
    return ratios.length > 0 ? judge(ratios, this.percent) : { isChange: false, isOpen: false };
  }

  /** Measures the ends of some gaps on new rounds, and returns the confirmed changes. All gaps share their ends. */
  private async confirm(gaps: readonly Gap[]): Promise<Found[]> {
    const [{ from, to }] = gaps;
    const names = gaps.map(({ series }) => series);
    const measured = await this.measureUntil([from, to], names, confirmationOf, MOST_ROUNDS.confirming);
    return [...measured]
      .map(([series, readings]) => ({ series, from, to, ratios: readings.ratios(from, to) }))
      .filter(({ ratios }) => this.standingOf(ratios, confirmationOf).isChange);
  }

  /** The stretches of a series that hold no confirmed change, but whose two ends still differ. */
  private driftingStretches(series: string, levels: Map<number, number>): Gap[] {
    const steps = this.changes.filter((change) => change.series === series);
    const places = [...levels.keys()].sort((a, b) => a - b);
    return groupBy(places, (place) => String(steps.filter(({ to }) => to <= place).length))
      .map((stretch) => ({ series, from: stretch[0], to: stretch[stretch.length - 1] }))
      .filter((gap) => this.placesIn(gap).length > 2)
      .filter(({ from, to }) =>
        isSuspectedRatio(Number(levels.get(to)) / Number(levels.get(from)), this.percent),
      );
  }
}
