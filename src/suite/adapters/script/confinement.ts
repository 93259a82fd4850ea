// Keeps a benchmark file from printing, and from ending the process, while it runs.
import { format, stripVTControlCharacters } from 'node:util';
import { IS_NODE } from '../../is-node.js';
import type { Callback } from '../benchmark.js';

const HEADING = /^\s*#+ +(\S.*?)\s*$/m;
/** Only Node's console prints through `process.stdout`. */
const DIRECT_PRINTERS = IS_NODE ? [] : 'log info debug warn error table dir group timeEnd timeLog'.split(' ');
const ERROR_EVENTS = ['uncaughtException', 'unhandledRejection'];

/** The callbacks for a file that has failed or has called `process.exit`. */
interface Owner {
  onError(thrown: unknown): void;
  onExit(code: unknown): never;
}

/** Replaces a method, and returns a function that restores it. */
function replace(object: object, name: string, replacement: Callback): () => void {
  const original = Reflect.get(object, name);
  Reflect.set(object, name, replacement);
  // The file may have put a function of its own there since.
  return () => Reflect.get(object, name) === replacement && Reflect.set(object, name, original);
}

/** The limits on one benchmark file, which hold while its own code runs. */
export class Confinement {
  private readonly owner: Owner;
  private heading?: string;

  constructor(owner: Owner) {
    this.owner = owner;
  }

  takeHeading(): string | undefined {
    const { heading } = this;
    this.heading = undefined;
    return heading;
  }

  async muted<T>(action: () => T): Promise<Awaited<T>> {
    const write = (text: unknown, ...rest: unknown[]) => {
      this.heading = HEADING.exec(stripVTControlCharacters(String(text)))?.[1] ?? this.heading;
      for (const callback of rest) if (typeof callback === 'function') queueMicrotask(callback as Callback);
      return true;
    };
    const print = (...values: unknown[]) => void write(format(...values));
    const restorers = [
      ...[process.stdout, process.stderr].map((stream) => replace(stream, 'write', write)),
      ...DIRECT_PRINTERS.map((name) => replace(console, name, print)),
    ];
    try {
      return await action();
    } finally {
      for (const restore of restorers) restore();
    }
  }

  async during(action: () => Promise<void>): Promise<void> {
    const restorers = [
      replace(process, 'exit', this.owner.onExit),
      ...ERROR_EVENTS.map((event) => this.takeOver(event)),
    ];
    try {
      await this.muted(action);
    } finally {
      for (const restore of restorers) restore();
    }
  }

  private takeOver(event: string): () => void {
    const emitter: NodeJS.EventEmitter = process;
    const listeners = emitter.listeners(event) as Callback[];
    emitter.removeAllListeners(event).on(event, this.owner.onError);
    return () => {
      emitter.removeAllListeners(event);
      for (const listener of listeners) emitter.on(event, listener);
    };
  }
}
