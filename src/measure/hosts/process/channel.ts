// Messages travel as lines of JSON on a socket of their own, so nothing that a stage prints can reach them.
import type { Socket } from 'node:net';

// Taken before any stage loads, since a stage may replace them.
const { parse, stringify } = JSON;

/** A replacer that ignores `toJSON`. Messages are plain data, so only a stage can have added one to a prototype. */
function withoutToJson(this: Record<string, unknown>, key: string): unknown {
  return this[key];
}

export function send<Message>(socket: Socket, message: Message): void {
  socket.write(`${stringify(message, withoutToJson)}\n`);
}

/** A line that is no JSON is handed on as undefined. */
export function onMessage(socket: Socket, handle: (message: unknown) => void): void {
  let unfinishedLine = '';
  socket.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = unfinishedLine + lines[0];
    unfinishedLine = lines.pop() ?? '';
    for (const line of lines) handle(parsed(line));
  });
}

function parsed(line: string): unknown {
  try {
    return parse(line);
  } catch {
    return undefined;
  }
}
