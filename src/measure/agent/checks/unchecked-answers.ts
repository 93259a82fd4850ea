import { findDifference } from './difference.js';

/** Enough to tell a random answer, even of one bit, from a constant one. */
const WATCHED_CALLS = 24;
const LONGEST_ENCODING = 1 << 20;

/** Stands in for the check where there is none. It can watch whether a stage keeps returning one value. */
export class UncheckedAnswers {
  private readonly isWatching: boolean;
  private watchedCalls = 0;
  /** A copy of the first answer, for as long as the later ones equal it. */
  private constantAnswer: unknown;

  constructor(isWatching: boolean) {
    this.isWatching = isWatching;
  }

  async checkFirst(answer: unknown): Promise<undefined> {
    if (this.isWatching) this.keep(() => structuredClone(answer));
    this.checkAll([answer]);
  }

  checkAll(answers: readonly unknown[]): void {
    const { constantAnswer } = this;
    if (constantAnswer === undefined || this.watchedCalls >= WATCHED_CALLS) return;
    const watched = answers.slice(0, WATCHED_CALLS - this.watchedCalls);
    this.watchedCalls += watched.length;
    const isSame = (answer: unknown) => findDifference(answer, constantAnswer) === undefined;
    this.keep(() => (watched.every(isSame) ? constantAnswer : undefined));
  }

  /** The one value that the stage returned, for the main process to set beside the other stages'. */
  async encodedAnswer(): Promise<string | undefined> {
    if (this.constantAnswer === undefined) return undefined;
    const { stringify } = await import('devalue');
    this.keep(() => stringify(this.constantAnswer));
    const encoded = this.constantAnswer as string | undefined;
    return encoded && encoded.length <= LONGEST_ENCODING ? encoded : undefined;
  }

  /** Keeps what `read` returns. An unchecked answer may be anything, so a failure to copy or compare it is ignored. */
  private keep(read: () => unknown): void {
    try {
      this.constantAnswer = read();
    } catch {
      this.constantAnswer = undefined;
    }
  }
}
