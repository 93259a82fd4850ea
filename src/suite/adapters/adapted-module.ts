import type { StageModule } from '../types.js';

/**
 * The key of an adapted stage's extra hooks. The package does not export it, since a native suite's stages must do all
 * their work inside the timed call.
 */
export const AS_IN_TOOL: unique symbol = Symbol.for('stagebench.asInTool');

/** The stopwatch of the timed calls, which a benchmark controls through its own `start()` and `end()`. */
export interface RegionStopwatch {
  restart(): void;
  stop(operations?: number): void;
}

/**
 * What an adapted stage loads. `solve` is called as the benchmark's own tool would call it: with no argument unless the
 * module makes an input, and without draining an iterator. `solve` should be the file's own function, bound and not
 * wrapped: the engine would inline the function into a wrapper, and a profile would then lose it.
 */
export interface AdaptedModule extends StageModule<unknown, unknown> {
  [AS_IN_TOOL]?: {
    /** Makes the input of one call, outside the timed region. */
    makeInput?(): unknown;
    /** For a function that marks the part of each call that is timed. Its calls are then timed one by one. */
    takeStopwatch?(stopwatch: RegionStopwatch): void;
    /** Throws if the first answer asks for something that we cannot honour. */
    vetAnswer?(answer: unknown): void;
  };
}
