import { constants } from 'node:os';

export const EXIT = { ok: 0, failed: 1, badUsage: 2 } as const;

/** Thrown when a signal, such as Ctrl-C, ends a command. */
export class Interrupted extends Error {
  /** What a shell reports for a program that this signal ended. */
  readonly exitCode: number;

  constructor(signal: NodeJS.Signals) {
    super(`Interrupted by ${signal}.`);
    this.exitCode = 128 + constants.signals[signal];
  }
}
