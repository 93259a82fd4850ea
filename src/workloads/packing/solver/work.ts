// The solver that the library runs. `work` takes a `PreparedPuzzle`, chooses a `Method` for it, and counts or
// lists its solutions a few milliseconds at a time.
//
//   kernel/           the frontier graph and an exact-cover search, in WebAssembly
//   frontier-graph/   the frontier graph in JavaScript
//   exact-cover/      a search in JavaScript that takes any puzzle
//   threads/          `work` on several threads
//   object-model/     linked cell objects, for the first stages
import { chooseMethod, searchFor } from './choose-method.js';
import { countDistinct } from './distinct.js';
import { abandon, type Method, type Path, type Sliced } from './method.js';
import { type Shard, splitIntoParts } from './parts.js';
import type { PreparedPuzzle } from './prepared-puzzle.js';

/** A task that ends within so many slices would take longer to cut into parts. */
const SHORT_TASK_SLICES = 4;

/** What is wanted of a puzzle, and the limits under which to work it out. */
export interface Task {
  goal: 'count' | 'list';
  /** One solution of each symmetric family. */
  distinct?: boolean;
  /** With a shard, even shard 1 of 1, any but a short task is done in many parts. */
  shard?: Shard;
  /** What a frontier graph may take. */
  memoryMb?: number;
  /** Set once one thread has chosen this method, and found the task long enough to share. */
  longMethod?: Method['name'];
}

/** What a few milliseconds of work have brought. */
export interface Slice {
  /** Paths counted, and for a list those paths. */
  count: bigint;
  paths: Path[];
  partsDone: number;
  /** Known once the preparations are over. */
  outline?: { method: Method['name']; parts: number };
}

export function emptySlice(): Slice {
  return { count: 0n, paths: [], partsDone: 0 };
}

/** Distinct counts of shards add up only if each family is given to one of them, which takes a look at each. */
export function needsCanonicalFilter(prepared: PreparedPuzzle, { goal, distinct, shard }: Task): boolean {
  return Boolean(distinct) && !prepared.arePathsDistinct && (goal === 'list' || (shard?.count ?? 1) > 1);
}

/** The number of solutions that so many paths stand for, before any count of symmetric ones. */
export function solutionsIn(prepared: PreparedPuzzle, task: Task, paths: bigint): bigint {
  const isEachAFamily = task.distinct && (prepared.arePathsDistinct || needsCanonicalFilter(prepared, task));
  return isEachAFamily ? paths : paths * BigInt(prepared.restoring.length);
}

/** The answer to a finished task. */
export function* finalCount(prepared: PreparedPuzzle, task: Task, paths: bigint): Sliced<bigint> {
  const count = solutionsIn(prepared, task, paths);
  const hasFamiliesToCount =
    task.distinct && !prepared.arePathsDistinct && !needsCanonicalFilter(prepared, task);
  return hasFamiliesToCount ? yield* countDistinct(prepared, count) : count;
}

function* preparing<Result>(steps: Sliced<Result>): Generator<Slice, Result, undefined> {
  try {
    for (let step = steps.next(); ; step = steps.next()) {
      if (step.done) return step.value;
      yield emptySlice();
    }
  } finally {
    abandon(steps);
  }
}

function inTurn(): () => number {
  let next = 0;
  return () => next++;
}

/** The slices of the part whose solutions begin with `start`. */
function* slicesOf(prepared: PreparedPuzzle, task: Task, method: Method, start: Path): Generator<Slice> {
  const keepsOnlyCanonical = needsCanonicalFilter(prepared, task);
  const isListing = task.goal === 'list';
  method.begin(start);
  for (let isOver = false; !isOver; ) {
    let paths: Path[] = [];
    isOver = method.advance(isListing || keepsOnlyCanonical ? paths : undefined);
    if (keepsOnlyCanonical) paths = paths.filter((path) => prepared.isCanonical(path));
    const count = isListing || keepsOnlyCanonical || !isOver ? BigInt(paths.length) : method.count();
    yield { count, paths: isListing ? paths : [], partsDone: Number(isOver) };
  }
}

/** All the slices, if they are few. */
function ifShort(slices: Iterable<Slice>): Slice[] | undefined {
  const all: Slice[] = [];
  for (const slice of slices)
    if (all.push(slice) >= SHORT_TASK_SLICES && slice.partsDone === 0) return undefined;
  return all;
}

/** One thread's work on a task. `claimPart` gives the number of a part that no thread has begun. */
export function* work(
  prepared: PreparedPuzzle,
  task: Task,
  claimPart = inTurn(),
): Generator<Slice, void, undefined> {
  const { shard, longMethod, memoryMb } = task;
  const method =
    longMethod === 'search' ? searchFor(prepared) : yield* preparing(chooseMethod(prepared, { memoryMb }));
  try {
    const whole =
      shard?.count === 1 && !longMethod ? ifShort(slicesOf(prepared, task, method, [])) : undefined;
    const parts = shard && !whole ? yield* preparing(splitIntoParts(method, shard)) : [[]];
    const outline = { method: method.name, parts: parts.length };
    yield { ...emptySlice(), outline };

    for (let part = claimPart(); part < parts.length; part = claimPart())
      for (const slice of whole ?? slicesOf(prepared, task, method, parts[part])) yield { ...slice, outline };
  } finally {
    method.release();
  }
}
