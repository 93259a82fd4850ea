/**
 * Files of a workload, for a stage's `sources`. They are named as the build has them: `.js` for TypeScript, and
 * `.ts` for AssemblyScript. As URLs, they hold in a suite that reuses the stage.
 */
export function workloadFiles(workload: string, files: readonly string[]): string[] {
  return files.map((file) => new URL(`../src/workloads/${workload}/${file}`, import.meta.url).href);
}
