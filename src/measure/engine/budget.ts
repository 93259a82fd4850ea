// The time that a case gets, and how it is divided into rounds. Nothing here sees which stage is ahead: stopping on a
// result causes false alarms, unless the test allows for it as the gate's does.
import { MOST_ROUNDS } from '../../record/limits.js';
import { FEWEST_ROUNDS } from '../../statistics/intervals.js';

/**
 * The rounds for a reliable interval. With fewer it is much wider, and too often narrow by luck: Student's t is 4.3 for
 * 3 rounds, and 2.4 for 8.
 */
export const RELIABLE_ROUNDS = 8;

/**
 * A default budget is 2 s and `stageMs` per stage. It grows to hold `wanted` rounds as far as they fit in `mostMs`,
 * and always to hold `least`.
 */
const DEFAULTS = {
  rank: { stageMs: 1500, wanted: 12, least: FEWEST_ROUNDS, mostMs: 30_000 },
  // The stages that screening leaves open go into overtime.
  screen: { stageMs: 500, wanted: FEWEST_ROUNDS, least: FEWEST_ROUNDS, mostMs: 0 },
};
/** Why a case is measured: to `rank` its stages, or to `screen` them for the gate or for a count. */
export type Purpose = keyof typeof DEFAULTS;

/**
 * A period of a gate's overtime. It lasts `ms`, or as long as the budget if that is longer, and until the case has
 * `leastRounds` for each period so far. Twelve rounds confirm a slowdown of twice their own spread, among ten
 * comparisons.
 */
const OVERTIME = { ms: 60_000, leastRounds: 12 };

/** The budget of a case where a precision is asked for, and no budget is given. */
const PRECISION_BUDGET_MS = 120_000;
/**
 * A round lasts until this share of it is timed turns. Whether processes or turns vary more, the interval is then
 * at most 1.6 times as wide as with the best share.
 */
const TIMED_SHARE = 0.6;
/**
 * The time in turns that a process may take to get warm. `pastFixedBudget` applies once the user's budget is spent, and
 * holds twice the fewest turns. `most` is ten times what the slowest built-in stage needs.
 */
const WARM_UP_MS = { pastFixedBudget: 400, most: 10_000 };

/** The limits on the time of one case. */
export interface Budget {
  /** The budget where rounds are short. */
  baseMs: number;
  /** How far the budget grows to hold `wantedRounds`. */
  mostMs: number;
  wantedRounds: number;
  /** The rounds that are held whatever they cost. */
  leastRounds: number;
  /** The user has set the budget, so a round ends with the budget even if a stage is not warm. */
  isFixed: boolean;
}

/** What the user and the suite say about the time of a case. */
interface BudgetRequest {
  budgetSeconds?: number;
  precisionPercent?: number;
  /** The case's own limit on a default budget. */
  maxBudgetSeconds?: number;
  /** The number of stages. A stage that is compared across commits counts once, although it has two processes. */
  stages: number;
}

export function budgetOf(purpose: Purpose, request: BudgetRequest): Budget {
  const { stageMs, wanted: wantedRounds, least: leastRounds, mostMs } = DEFAULTS[purpose];
  const { budgetSeconds, precisionPercent, maxBudgetSeconds } = request;
  const usualMs = 2000 + stageMs * request.stages;
  const between = (baseMs: number, limitMs: number): Budget => ({
    baseMs,
    mostMs: Math.max(baseMs, limitMs),
    wantedRounds,
    leastRounds,
    isFixed: false,
  });
  if (budgetSeconds !== undefined) {
    const exact = between(1000 * budgetSeconds, 0);
    // The gate clears no stage without an interval.
    return purpose === 'screen' ? exact : { ...exact, leastRounds: 1, isFixed: true };
  }
  if (precisionPercent !== undefined) return between(PRECISION_BUDGET_MS, 0);
  if (maxBudgetSeconds === undefined) return between(usualMs, mostMs);
  return between(Math.min(usualMs, 1000 * maxBudgetSeconds), 1000 * maxBudgetSeconds);
}

/** How far a case has come. */
interface Standing {
  spentMs: number;
  lanes: number;
  /** The rounds that are finished or under way. */
  rounds: number;
  /** `rounds`, less the cold rounds of the stage that has the most of them. */
  warmRounds: number;
  /** The time that a round takes to get warm, as far as that is known. */
  shortestRoundMs: number;
}

/** How long a round may last, counted from its start. */
export interface RoundLimits {
  /** The round ends by this time if it is warm. */
  wantedMs: number;
  /** The round ends by this time even if it is not warm. */
  fixedMs?: number;
}

export function deadlineMs({ baseMs, mostMs, wantedRounds }: Budget, rounds: number): number {
  return rounds < wantedRounds ? mostMs : baseMs;
}

/** The limits of a round that starts now. Undefined if the budget holds no more. */
export function nextRound(budget: Budget, standing: Standing): RoundLimits | undefined {
  const { spentMs, lanes, rounds, warmRounds, shortestRoundMs } = standing;
  const { leastRounds, isFixed, mostMs } = budget;
  const leftMs = deadlineMs(budget, rounds) - spentMs;
  // Lanes that would stand idle beside the last required round hold one too, which costs no time.
  const spareLanes = (lanes - (leastRounds % lanes)) % lanes;
  const isRequired = isFixed
    ? rounds < (leftMs > 0 ? FEWEST_ROUNDS : leastRounds)
    : warmRounds < leastRounds + spareLanes && rounds < 2 * leastRounds;
  if (!isRequired && (leftMs < shortestRoundMs || rounds >= MOST_ROUNDS)) return undefined;
  const shareMs = mostMs / Math.ceil(RELIABLE_ROUNDS / lanes);
  // The last round takes what no other could use.
  const wantedMs = leftMs < shareMs + shortestRoundMs ? leftMs : shareMs;
  return { wantedMs, fixedMs: isFixed ? leftMs : undefined };
}

/** A round past the budget. */
export interface OvertimeRound extends RoundLimits {
  /**
   * The first period is for all open stages, and the second for the undecided stages alone. Ten noisy stages get so
   * few rounds in the first period that one may read past the threshold by chance.
   */
  period: 'open' | 'undecided';
  /** When the period ends, counted from the start of the case. */
  endMs: number;
}

/**
 * The round that starts now, past the budget. Where time is not judged, the round ends as soon as it is warm, since a
 * process gives one reading of any other metric however long it runs.
 */
export function nextOvertimeRound(
  { mostMs }: Budget,
  { spentMs, rounds }: Standing,
  ignoresTime = false,
): OvertimeRound | undefined {
  if (rounds >= MOST_ROUNDS) return undefined;
  const wantedMs = ignoresTime ? 0 : OVERTIME.ms / RELIABLE_ROUNDS;
  for (const [index, period] of (['open', 'undecided'] as const).entries()) {
    const endMs = mostMs + (index + 1) * Math.max(mostMs, OVERTIME.ms);
    if (spentMs < endMs || rounds < (index + 1) * OVERTIME.leastRounds) return { wantedMs, period, endMs };
  }
  return undefined;
}

/** A round between two cycles. Times count from its start. */
interface RoundState {
  /** The start of each cycle, and then the present time. */
  cycleStartsMs: readonly number[];
  timedFrom: number;
  isWarm: boolean;
  processes: number;
}

export function isRoundOver({ wantedMs, fixedMs }: RoundLimits, state: RoundState): boolean {
  const { cycleStartsMs, timedFrom, isWarm, processes } = state;
  const [lastStartMs, nowMs] = cycleStartsMs.slice(-2);
  const cycleMs = nowMs - lastStartMs;
  if (isWarm)
    return nowMs - cycleStartsMs[timedFrom] >= TIMED_SHARE * nowMs || nowMs + cycleMs / 2 >= wantedMs;
  const eachMs = (nowMs - cycleStartsMs[0]) / processes;
  if (fixedMs !== undefined && nowMs >= fixedMs) return eachMs >= WARM_UP_MS.pastFixedBudget;
  return eachMs >= WARM_UP_MS.most && cycleStartsMs.length > RELIABLE_ROUNDS;
}
