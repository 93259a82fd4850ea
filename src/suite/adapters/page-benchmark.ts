/** What a page needs to run a file that was written for another tool. The main process reads this from the plan. */
export interface PageBenchmark {
  /** The planned suite and the place of the stage in it, which only the adapters read. */
  found: unknown;
  cleansUp: boolean;
  vitest?: { setupFiles: string[]; define: Record<string, unknown>; provide: object };
}
