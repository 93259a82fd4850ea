import { measureJob } from '../../actions/measure-job.js';
import type { GateRequest } from '../../gate/gate.js';
import type { ShardChoice } from '../../measure/shard.js';
import type { RunRecord } from '../../record/schema.js';
import { EXIT } from '../exit-codes.js';
import { withProcessOwner } from '../interrupt.js';
import { type SuiteOptions, settingsOf } from '../options.js';
import { Screen } from '../screen.js';
import { conclude } from './conclude.js';

/** The flags of `run` and `compare`. */
interface RunOptions extends SuiteOptions {
  out: string;
  shard?: ShardChoice;
  profile?: boolean;
}

/** The command `run`, or with `gate` the command `compare`. After Ctrl-C, finished cases are still reported. */
export function run(suites: string[], options: RunOptions, gate?: GateRequest): Promise<number> {
  const screen = new Screen(options.json);
  const { shard, out, profile } = options;
  const request = { suites, filters: options, settings: settingsOf(options), shard, out, gate, profile };
  let unshown: RunRecord | undefined;
  const showLastSuite = () => {
    screen.clearProgress();
    if (unshown) screen.suite(unshown, unshown.suites[unshown.suites.length - 1]);
    unshown = undefined;
  };
  return withProcessOwner(async (owner) => {
    const { record, output, hasMalformedCase } = await measureJob(owner, request, {
      onProgress: screen.progress,
      onStatus: (text) => screen.status(text),
      onCase: (soFar, isSuiteDone) => {
        unshown = soFar;
        if (isSuiteDone) showLastSuite();
      },
    }).finally(showLastSuite);
    const exitCode = await conclude([record], output, screen, options);
    owner.signal.throwIfAborted();
    return hasMalformedCase ? EXIT.badUsage : exitCode;
  });
}
