// Stops a file inside a blocking run, such as `runSync()`. An exception would run the file's `finally` blocks on its
// way up, and these blocks may close or empty what the benchmarks are about to use.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { IS_NODE } from '../../is-node.js';
import { filesReachedFrom } from '../../source-files.js';
import { unsupported } from '../benchmark.js';
import { STOP } from './stop.js';

const CLEAN_UP = /\}\s*finally\s*\{|\.finally\(|\busing\s+[\w$]+\s*=/;

/** Whether the file has clean-up code, such as a `finally` block, that an exception could run. */
export const cleansUp = (file: string) => CLEAN_UP.test(readFileSync(file, 'utf8'));

/** The error for a file with clean-up code on Bun or Deno, which can stop a file only by an exception. */
export function refusalToHalt(file: string): Error | undefined {
  if (IS_NODE) return undefined;
  const { stack = '' } = new Error();
  const callers = [...filesReachedFrom(file)].filter(
    (each) => each === file || stack.includes(basename(each)),
  );
  if (!callers.some(cleansUp)) return undefined;
  return unsupported(
    'a blocking run in a file with "finally" or "using" on Bun or Deno',
    'Await run(), or use Node',
  );
}

/** Drops the call stack. The event loop goes on, and the caller must be listening for uncaught exceptions. */
export function halt(): never {
  if (!IS_NODE) throw STOP;
  const { Session }: typeof import('node:inspector') = createRequire(import.meta.url)('node:inspector');
  // Node's handler of uncaught exceptions leaves the async contexts, such as a timer's, that the stack has entered.
  (process as unknown as { _fatalException(thrown: unknown): void })._fatalException(STOP);
  const session = new Session();
  session.connect();
  setImmediate(() => session.disconnect());
  session.post('Runtime.terminateExecution');
  // V8 acts on the request at the next turn of a loop.
  for (;;);
}
