// Reads lines in constant memory. `node:readline` would hold a line of any length.

/** Yields the lines that each chunk completes. A long line may be truncated, but never below `keptLength`. */
export async function* linesOf(chunks: AsyncIterable<string>, keptLength: number): AsyncGenerator<string[]> {
  let unfinished = '';
  let isAfterReturn = false;
  for await (const text of chunks) {
    // A chunk can end between CR and LF.
    const fresh = isAfterReturn && text.startsWith('\n') ? text.slice(1) : text;
    isAfterReturn = text.endsWith('\r');
    const lines = (unfinished + fresh).split(/\r\n|\r|\n/);
    unfinished = (lines.pop() as string).slice(0, keptLength);
    yield lines;
  }
  if (unfinished !== '') yield [unfinished];
}
