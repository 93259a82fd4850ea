// How many cores this process can keep busy.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

/** The words of a file, or none if the file cannot be read, which means that there is no limit. */
function wordsIn(...path: string[]): string[] {
  try {
    return readFileSync(join(...path), 'utf8').split(/\s+/);
  } catch {
    return [];
  }
}

/** The CPU quota of a control group of version 2 or 1, in cores. Negative or NaN where the group has no quota. */
function quotaOf(folder: string): number {
  const [quota = wordsIn(folder, 'cpu.cfs_quota_us')[0], period = wordsIn(folder, 'cpu.cfs_period_us')[0]] =
    wordsIn(folder, 'cpu.max');
  return Number(quota) / Number(period);
}

/**
 * The smallest CPU quota of this process's Linux control group and its ancestors, in whole cores. A container may see
 * only the upper end of the group's path. `root` stands for `/`, for tests.
 */
export function quotaCores(root = '/'): number {
  const folders = wordsIn(root, 'proc/self/cgroup').flatMap((line) => {
    const [, controllers, path] = /^\d+:([^:]*):(.*)$/.exec(line) ?? [];
    if (controllers !== '' && !controllers?.split(',').includes('cpu')) return [];
    const mount = join(root, 'sys/fs/cgroup', controllers && 'cpu');
    return path.split('/').map((_, depth, names) => join(mount, ...names.slice(0, depth + 1)));
  });
  return Math.max(1, Math.floor(Math.min(...folders.map(quotaOf).filter((cores) => cores > 0))));
}

let quota: number | undefined;

/** `availableParallelism`, capped by a container's CPU quota. Later versions of Node do that, but Node 20 does not. */
export function usableCores(): number {
  quota ??= quotaCores();
  return Math.min(availableParallelism(), quota);
}
