// Hands what a case's `setup` returned to the processes that are measured.
import { parse } from 'devalue';
import type { Suite } from '../../../suite/types.js';

/** Properties that code looks for on any object, as `await` does with `then`. */
const PROBED_KEYS = ['then', 'toJSON', 'constructor'];

/**
 * Stands in for a part of a context that cannot be copied, such as a server for `teardown` to close. Only reading from
 * the stand-in is an error.
 */
function standInFor(kind: string): object {
  const get = (_: object, key: string | symbol) => {
    if (typeof key === 'symbol' || PROBED_KEYS.includes(key)) return undefined;
    throw new Error(
      `the ${kind} that setup() returned stays in its process, so "${key}" cannot be read here. ` +
        'Return what the input needs as plain data, such as a port',
    );
  };
  return new Proxy({}, { get });
}

/** The suite, with the context handed to each call of `input`. `bytesOf` decodes the base64 of a Node buffer. */
export function withContext(
  suite: Suite,
  encodedContext: string,
  bytesOf: (text: string) => Uint8Array,
): Suite {
  const context = parse(encodedContext, { Buffer: ([text]) => bytesOf(text), Local: standInFor });
  const cases = suite.cases.map((each) => ({ ...each, input: (seed: number) => each.input(seed, context) }));
  return { ...suite, cases };
}
