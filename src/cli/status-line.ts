import { createLogUpdate } from 'log-update';
import { widthOf, wrapLine } from '../report/terminal/wrap.js';

/** Progress on standard error: one line that is redrawn in a terminal, and a plain line now and then elsewhere. */
export class StatusLine {
  // The cursor stays visible: to hide it, log-update installs signal handlers that would race with ours.
  private readonly liveLine =
    process.stderr.isTTY && process.env.TERM !== 'dumb'
      ? createLogUpdate(process.stderr, { showCursor: true })
      : undefined;
  private readonly secondsBetweenPlainLines: number;
  private lastPlainLineAt = 0;

  constructor(secondsBetweenPlainLines = 10) {
    this.secondsBetweenPlainLines = secondsBetweenPlainLines;
  }

  /** A milestone is printed even where no plain line is due. */
  show(text: string, isMilestone = false): void {
    const now = performance.now() / 1000;
    const fitted = wrapLine(text, widthOf(process.stderr));
    if (this.liveLine) this.liveLine(fitted);
    else if (isMilestone || now - this.lastPlainLineAt > this.secondsBetweenPlainLines) {
      process.stderr.write(`${fitted}\n`);
      this.lastPlainLineAt = now;
    }
  }

  get isLive(): boolean {
    return !!this.liveLine && process.stdout.isTTY;
  }

  /** Replaces the live line, without wrapping: the text must fit the terminal already. */
  redraw(text: string): void {
    this.liveLine?.(text);
  }

  clear(): void {
    this.liveLine?.clear();
    this.liveLine?.done();
  }
}
