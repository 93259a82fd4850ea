import { environmentOf } from './lookup.js';
import type { Environment, RawRun } from './schema.js';

/** The part of a record that names its runtimes. */
export type Run = Pick<RawRun, 'environments'>;

export function runtimeLabel({ runtime }: Environment): string {
  return runtime.label ?? `${runtime.name} ${runtime.version}`;
}

export function runtimeOf(run: Run, row: { environment: string }): string {
  return runtimeLabel(environmentOf(run, row));
}

/** The runtimes that took turns in this run, in the order given. None if there was just one. */
export function comparedRuntimes({ environments }: Run): string[] {
  // Only labels count, since shards may have run on different versions of Node that nobody asked to compare.
  const labels = [...new Set(environments.flatMap(({ runtime }) => runtime.label ?? []))];
  return labels.length > 1 ? labels : [];
}

/** A name, with the row's runtime where there are several. */
export function withRuntime(name: string, run: Run, row: { environment: string }): string {
  return comparedRuntimes(run).length > 0 ? `${name} on ${runtimeOf(run, row)}` : name;
}
