// Every warning that a result can carry. The codes are stable, and this file is the one place that words them.

/** Warnings that a time is not the stage's real cost. A stage with one of these is compared with nothing. */
const WITHOUT_RATIO = {
  'remembers-answer': () =>
    'it remembers what its first call worked out, so repeating the input times only a look-up. Derive the input from ' +
    'its seed argument, or build tables in setup(). To time the cache, set "cached: true" on the case or give --cached',
  'input-not-fresh': () =>
    'its first call changes data that later calls share, so they do less. ' +
    "Build the whole input inside the case's input(), or copy the data inside the call",
  'deferred-work': (place) =>
    `it leaves work to ${place}, which runs too late to be timed. Finish or await that work inside the call`,
  'hook-garbage': () =>
    "its hooks make far more garbage than another stage's, which slows its calls. Give all stages the same hooks, " +
    "or make the data in the case's input()",
  'short-batches': () =>
    'its inputs or checks cost so much more than its calls that the clock shows in its time. ' +
    'Give each call more to do, make the digest cheaper, or set "freshInput: false" on the case',
  'timed-singly': () =>
    'each call must be timed by itself, as beside a hook, and the clock shows in so short a time. ' +
    'Give each call more to do',
  'foreign-code': (file) =>
    `it runs ${file} from your own folder, and not from its side's snapshot. An absolute path or a link leads there. ` +
    'Use a relative path, and let the build install its own node_modules',
  'input-carries-code': (file) =>
    `the case's input carries the other side's ${file} to it. ` +
    'Let the input be plain data, and make the objects in the stage or its setup()',
  'published-copy': (name) =>
    `it runs the published ${name} from node_modules, and no stage runs the repository's own. Import that by a relative path`,
  'stale-bundle': (file) =>
    `it runs ${file}, which is the same on both sides although the source has changed. ` +
    'Give the command that makes that file with --build, or import the source',
} satisfies Record<string, (detail?: string) => string>;

/** Warnings that a stage may not be doing its rivals' work. Such a stage is compared with no other stage. */
const WITHOUT_CONTEST = {
  'optimized-away': () =>
    'the engine has dropped its work, or done it once for all calls, so it is compared with no other stage. ' +
    'Return what it computes, and vary its arguments',
  'answers-differ': (difference) =>
    `it returns another value than ${difference}, so it is compared with no other stage. ` +
    'If both are right, write a suite with a digest',
  'answer-changed': (difference) => `it returns another value than at the ref ${difference}`,
} satisfies Record<string, (detail?: string) => string>;

const WORDING = {
  ...WITHOUT_RATIO,
  'memory-grows': (bytes) =>
    `its memory keeps growing, by about ${bytes} per call, so later calls work on a larger heap. ` +
    'Look for a list, a cache or a listener that each call adds to',
  waits: () =>
    'it waits, or works on other threads, which the CPU time that the suite asks for misses; remove its "clock"',
  'not-warm': () =>
    'it was still getting faster when its time ran out, so it gets no verdict; a larger --budget lets it warm up',
  'near-harness-time': () =>
    "its time is near the harness's own few nanoseconds per call; give it a larger input",
  ...WITHOUT_CONTEST,
  prints: () => 'its process prints, and printing in a call is timed too',
  'counters-differ': () => "its counters differ from one process to the next; the first process's are shown",
  'counter-not-integer': (counter) => `its counter "${counter}" is no integer, and was left out`,
  'not-counted': (cause) => `its instructions could not be counted: under valgrind, ${cause}`,
  disturbed: (failure) =>
    `its answer is wrong while other rounds run beside it, but never alone (${failure}). ` +
    'The rounds were held one at a time; give each process its own files',
} satisfies Record<string, (detail?: string) => string>;

/** A reason to doubt a result. */
export interface Warning {
  code: keyof typeof WORDING;
  /** What the warning's sentence names, such as a counter or a file. */
  detail?: string;
}

/** Warnings as the record holds them: sentences, and in the same order their codes. */
interface WordedWarnings {
  warnings: string[];
  warningCodes: string[];
}

export function withholdsRatio(code: string): boolean {
  return Object.hasOwn(WITHOUT_RATIO, code);
}

export function barsContest(code: string): boolean {
  return Object.hasOwn(WITHOUT_CONTEST, code);
}

/** Adds warnings to a result's own, without repeating a sentence. */
export function withWarnings(known: WordedWarnings, more: readonly Warning[]): WordedWarnings {
  const [warnings, warningCodes] = [[...known.warnings], [...known.warningCodes]];
  for (const { code, detail } of more) {
    const sentence = (withholdsRatio(code) ? 'no ratio, since ' : '') + WORDING[code](detail);
    if (warnings.includes(sentence)) continue;
    warnings.push(sentence);
    warningCodes.push(code);
  }
  return { warnings, warningCodes };
}
