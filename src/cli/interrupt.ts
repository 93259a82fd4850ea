import { ProcessOwner } from '../measure/hosts/process/process-owner.js';
import { Interrupted } from './exit-codes.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs an action with a process owner. Ctrl-C ends the owner's processes, and a wait for one throws `Interrupted`. */
export async function withProcessOwner<T>(use: (owner: ProcessOwner) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const interrupt = (signal: NodeJS.Signals) => controller.abort(new Interrupted(signal));
  const owner = new ProcessOwner(controller.signal);
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await use(owner);
  } finally {
    await owner.close();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
