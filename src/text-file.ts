// Reads UTF-8 and UTF-16 text. The decoder is slow to load, so commands import this module only to read a file.
import { readFileSync, statSync } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { DecodeStream, decodeBuffer } from 'encoding-sniffer';
import { UsageError } from './usage-error.js';

const MOST_MEGABYTES = 100;

/**
 * Text is UTF-8, unless a byte order mark says UTF-16, as PowerShell writes it. A mark has three bytes at most. With a
 * larger `maxBytes`, the library would also look for an HTML `<meta>` tag, and hold back a pipe's first lines.
 */
const ENCODING = { defaultEncoding: 'utf-8', maxBytes: 3 };

function readText(file: string): string {
  const stats = statSync(file);
  if (stats.isDirectory()) throw new Error('it is a folder');
  if (stats.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`it is over the limit of ${MOST_MEGABYTES} MB`);
  return decodeBuffer(readFileSync(file), ENCODING);
}

export function cannotRead(file: string, thrown: unknown): UsageError {
  const { code, message } = thrown as NodeJS.ErrnoException;
  return new UsageError(`Cannot read ${file}: ${code === 'ENOENT' ? 'there is no such file' : message}.`);
}

/** Reads and decodes a whole file, or throws a `UsageError` that says why it cannot. */
export function readTextFile(file: string): string {
  try {
    return readText(file);
  } catch (thrown) {
    throw cannotRead(file, thrown);
  }
}

/** The text of a stream, piece by piece as it comes. If the stream fails, the iteration throws. */
export function streamText(bytes: Readable): AsyncIterable<string> {
  return pipeline(bytes, new DecodeStream(ENCODING), () => {});
}
