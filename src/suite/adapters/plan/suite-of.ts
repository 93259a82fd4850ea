// Makes a stagebench suite from a planned suite, and from the benchmark at which the file is held.
import { UsageError } from '../../../usage-error.js';
import type { Stage, Suite } from '../../types.js';
import { type AdaptedModule, AS_IN_TOOL } from '../adapted-module.js';
import type { Benchmark } from '../benchmark.js';
import { script } from '../script/script.js';
import type { Channel } from '../script/surroundings.js';
import { benchmarksOf, type Place, type PlannedSuite } from './plan.js';

/** Loads a benchmark with its set-up and teardown muted, so that their output is not counted as the stage's. */
async function moduleOf(benchmark: Benchmark): Promise<AdaptedModule> {
  const module = await script.quietly(() => benchmark.load());
  return {
    [AS_IN_TOOL]: {},
    ...module,
    setup: () => script.quietly(() => module.setup?.()),
    async teardown() {
      await script.quietly(() => module.teardown?.());
      await script.finish();
    },
  };
}

export function suiteOf({ name, cases, stages }: PlannedSuite, benchmark?: Benchmark): Suite {
  return {
    name,
    check: false,
    cases: cases.map((testCase) => ({ ...testCase, input: () => undefined, freshInput: false })),
    stages: stages.map(
      ({ name, places }): Stage<unknown, unknown> => ({
        name,
        skip: (caseName) => !new Map(places).has(caseName) && 'the file does not give it these parameters',
        load: () => moduleOf(benchmark as Benchmark),
      }),
    ),
  };
}

/** Runs the file, by `main`, up to a benchmark. */
export async function benchmarkAt(
  place: Place,
  main: () => Promise<unknown>,
  channel: Channel,
  shown: (name: string) => string,
): Promise<Benchmark> {
  script.wanted = place.run;
  const run = await script.start(main, channel);
  const found = run && benchmarksOf(run, shown).get(place.key);
  if (found) return found.benchmark;
  if (script.failure) throw script.failure.thrown;
  throw new UsageError(
    'the file does not define this benchmark each time that it runs. Give it a fixed name',
  );
}
