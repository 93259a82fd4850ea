// Stands in the place of `Deno.bench`. The `Deno` that it exports is for runtimes that have none.
import { pathToFileURL } from 'node:url';
import { groupBy } from '../../../group-by.js';
import { type AdaptedModule, AS_IN_TOOL, type RegionStopwatch } from '../adapted-module.js';
import { type Callback, unsupported } from '../benchmark.js';
import { runsAfterImport } from '../modules/after-import.js';
import { script } from '../script/script.js';

/** What Deno calls a `BenchDefinition`, without the options for iterations. */
interface Definition {
  name: string;
  fn: Callback;
  group?: string;
  baseline?: boolean;
  ignore?: boolean;
  only?: boolean;
  permissions?: unknown;
}

const definitions: Definition[] = [];

function refuseHiddenContext(): never {
  throw unsupported('start() or end() in a function that names no parameter', 'Write it as (b) => …');
}

/** A function that takes no context cannot mark a part of its call, so its calls are timed in batches. */
function load({ name, fn, permissions = 'inherit' }: Definition): AdaptedModule {
  if (permissions !== 'inherit')
    throw unsupported('the option "permissions"', 'Remove it, since stages run with all permissions');
  const context = {
    name,
    origin: script.file.startsWith('http:') ? script.file : pathToFileURL(script.file).href,
  };
  if (fn.length === 0)
    return {
      solve: fn.bind(undefined, { ...context, start: refuseHiddenContext, end: refuseHiddenContext }),
    };

  let stopwatch: RegionStopwatch;
  const takeStopwatch = (given: RegionStopwatch) => {
    stopwatch = given;
  };
  return {
    solve: fn.bind(undefined, { ...context, start: () => stopwatch.restart(), end: () => stopwatch.stop() }),
    [AS_IN_TOOL]: { takeStopwatch },
  };
}

/** As in Deno's summaries, a group's benchmarks are rivals. So are the ungrouped ones, if one is a baseline. */
function run(): Promise<void> {
  const hasOnly = definitions.some(({ only }) => only);
  const chosen = definitions.filter(({ only, ignore }) => !ignore && (only || !hasOnly));
  return script.run(
    groupBy(chosen, ({ group }) => group ?? '').map((members) => {
      const [{ group }] = members;
      const baseline = members.find((member) => member.baseline);
      return {
        path: group ? [group] : [],
        areRivals: !!(group || baseline),
        benchmarks: members
          .toSorted((a, b) => Number(b === baseline) - Number(a === baseline))
          .map((member) => ({ name: member.name, code: member.fn, load: () => load(member) })),
      };
    }),
  );
}

/** Takes a name, options and a function, of which Deno lets any two be left out. */
export function bench(...parts: unknown[]): void {
  const ofType = (type: string) => parts.find((part) => typeof part === type);
  const options = (ofType('object') ?? {}) as Partial<Definition>;
  const fn = (ofType('function') ?? options.fn) as Callback;
  if (typeof fn !== 'function') throw new TypeError('Missing bench function');
  const name = (ofType('string') as string | undefined) ?? options.name ?? fn.name;
  if (!name) throw new TypeError("The bench name can't be empty");
  script.tool = 'Deno.bench';
  if (definitions.push({ ...options, name, fn }) === 1) runsAfterImport.push(run);
}

export const Deno = new Proxy(
  { bench },
  {
    get(known, name) {
      if (name in known || typeof name === 'symbol') return Reflect.get(known, name);
      throw unsupported(`Deno.${name} on another runtime`, 'Use --runtime deno');
    },
  },
);
