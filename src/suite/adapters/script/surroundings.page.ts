// Stands in for surroundings.ts in a browser. A page never outlines a file: it only holds one at a run.
import { type Callback, unsupported } from '../benchmark.js';
import { STOP } from './stop.js';

export const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));
export const nextTurn = () => sleep(0);

/** Stand-ins for `node:util`, to name benchmarks after their parameters. They match Node for strings and numbers. */
export const format = (_token: string, value: unknown) => String(value);
export const inspect = (value: unknown) => (typeof value === 'string' ? `'${value}'` : String(value));
export const isDeepStrictEqual = (one: unknown, other: unknown) =>
  JSON.stringify(one) === JSON.stringify(other);

/** How long a page waits for a run before it takes the file to be over. A page cannot see its event loop run empty. */
const QUIET_MS = 1000;

export async function idle(_channel: unknown, ms: number, over: Promise<unknown>): Promise<boolean> {
  await Promise.race([over, sleep(Math.min(ms, QUIET_MS))]);
  return false;
}

/** What the main process has found in the file's source. */
export const fileFacts = { cleansUp: false };

export function refusalToHalt(): Error | undefined {
  const what = 'a blocking run in a file with "finally" or "using" in a browser';
  return fileFacts.cleansUp ? unsupported(what, 'Await run(), or use Node') : undefined;
}

export function halt(): never {
  throw STOP;
}

const PRINTERS = ['log', 'info', 'debug', 'warn', 'error', 'table', 'dir'];

/** Keeps a benchmark file from printing, and takes its uncaught errors, while its own code runs. */
export class Confinement {
  private readonly onError: Callback;

  constructor({ onError }: { onError: Callback }) {
    this.onError = onError;
  }

  takeHeading(): undefined {}

  async muted<T>(action: () => T): Promise<Awaited<T>> {
    const printers = { ...console };
    for (const name of PRINTERS) Reflect.set(console, name, () => {});
    try {
      return await action();
    } finally {
      Object.assign(console, printers);
    }
  }

  async during(action: () => Promise<void>): Promise<void> {
    const { onerror, onunhandledrejection } = window;
    window.onerror = (message, _file, _line, _column, error) => this.onError(error ?? message);
    window.onunhandledrejection = ({ reason }) => this.onError(reason);
    try {
      await this.muted(action);
    } finally {
      Object.assign(window, { onerror, onunhandledrejection });
    }
  }
}
