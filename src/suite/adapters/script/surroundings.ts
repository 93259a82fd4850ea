// What the collectors need of their runtime. In a browser, surroundings.page.ts stands in for this module, by the
// `browser` field of package.json.
import { setTimeout as wait } from 'node:timers/promises';

export { setImmediate as nextTurn } from 'node:timers/promises';
export { format, inspect, isDeepStrictEqual } from 'node:util';
export { Confinement } from './confinement.js';
export { halt, refusalToHalt } from './halt.js';

/** The worker's connection, which would keep the event loop from ever running empty. */
export interface Channel {
  ref(): unknown;
  unref(): unknown;
}

/** The wait does not keep the process alive. */
export const sleep = (ms: number) => wait(ms, undefined, { ref: false });

/**
 * Waits until the event loop is empty, `ms` have passed since the last restart, or `over` settles. Returns whether `ms`
 * ran out.
 */
export async function idle(
  channel: Channel,
  ms: number,
  over: Promise<unknown>,
  takeRestart: (restart: () => void) => void,
): Promise<boolean> {
  let hasTimedOut = false;
  let end = () => {};
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });
  const timer = setTimeout(() => {
    hasTimedOut = true;
    end();
  }, ms).unref();
  takeRestart(() => timer.refresh());
  // The channel must be held again before the process decides to end.
  const onEmpty = () => {
    channel.ref();
    end();
  };
  process.once('beforeExit', onEmpty);
  channel.unref();
  await Promise.race([ended, over]);
  process.off('beforeExit', onEmpty);
  channel.ref();
  takeRestart(() => {});
  clearTimeout(timer);
  return hasTimedOut;
}
