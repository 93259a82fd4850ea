// Encodes a digest as a string, so that the other stages' processes can use it as their reference.
import { keysOf } from './difference.js';

/** Only suites without `expected` pay for this import. */
const importCodec = () => import('devalue');

/** Encodes an array's other properties, such as the `index` of a match, which the codec would drop. */
function withFields(value: unknown): unknown {
  const keys = Array.isArray(value) ? keysOf(value) : [];
  return (
    keys.length > 0 && [[...(value as unknown[])], keys.map((key) => [key, Reflect.get(Object(value), key)])]
  );
}

export async function encode(value: unknown): Promise<string> {
  return (await importCodec()).stringify(structuredClone(value), { WithFields: withFields });
}

export async function decode(text: string): Promise<unknown> {
  return (await importCodec()).parse(text, {
    WithFields: ([items, fields]) => Object.assign(items, Object.fromEntries(fields)),
  });
}
