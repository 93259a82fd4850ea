import { type AdaptedModule, AS_IN_TOOL } from '../../suite/adapters/adapted-module.js';
import type { Hooks, Stage, StageModule } from '../../suite/types.js';
import { blame } from './blame.js';
import { Failure } from './protocol.js';
import type { Solver } from './solver.js';

type Module = StageModule<unknown, unknown>;
type Loaded = Partial<Module> & { default?: Module };

/** How a runtime gets a stage's code. */
export interface Loader {
  /** Calls the stage's `load`, and says where that fails. */
  load(load: () => unknown): Promise<unknown>;
  /** Where the stage is a command: the module that runs it. */
  command?(): Promise<Module & Solver>;
}

async function stageModule(stage: Stage<unknown, unknown>, loader: Loader): Promise<Module> {
  if (!('load' in stage && stage.load)) return { solve: (stage as Module).solve };

  const loaded = (await loader.load(stage.load)) as Loaded;
  // Node does not find every export of a CommonJS module by name.
  const module = typeof loaded?.solve === 'function' ? (loaded as Module) : loaded?.default;
  if (typeof module?.solve === 'function') return module;
  const exported = Object.keys(loaded ?? {}).join(', ') || 'nothing';
  throw new Failure('error', `the loaded module exports no function "solve"; it exports ${exported}`);
}

/** One hook that calls each owner's hook of this name in turn. Undefined if no owner has one. */
function joined(name: keyof Hooks<unknown>, owners: readonly Hooks<unknown>[]) {
  const present = owners.filter((owner) => owner[name]);
  if (present.length === 0) return undefined;
  return async (...args: [input?: unknown]) => {
    for (const owner of present)
      await blame('error', `${name}()`, () => owner[name]?.(...(args as [unknown])));
  };
}

/** Loads a stage and sets it up. Its own hooks go around those of its module. */
export async function loadSolver(stage: Stage<unknown, unknown>, loader: Loader): Promise<Solver> {
  await joined('setup', [stage])?.();
  const module: Module & Solver = await (loader.command?.() ?? stageModule(stage, loader));
  await joined('setup', [module])?.();
  const asInTool = (module as AdaptedModule)[AS_IN_TOOL];
  return {
    solve: module.solve,
    wire: loader.command && module.wire,
    ...asInTool,
    isAdapted: !!asInTool,
    beforeEach: joined('beforeEach', [stage, module]),
    afterEach: joined('afterEach', [module, stage]),
    teardown: joined('teardown', [module, stage]),
  };
}
