import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

/** A process's descendants, from Linux's /proc. Other systems give none, and must rely on the process group. */
export function descendantsOf(pid: number): number[] {
  try {
    return readdirSync(`/proc/${pid}/task`)
      .flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [])
      .map(Number)
      .flatMap((child) => [child, ...descendantsOf(child)]);
  } catch {
    return [];
  }
}

export function kill(target: number): void {
  try {
    process.kill(target, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** Ends a process that leads its own group, and all its descendants, whether or not they stayed in the group. */
export function endProcessTree(pid: number, isLeaderAlive: boolean): void {
  if (process.platform === 'win32') {
    if (isLeaderAlive) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' });
    return;
  }
  // The group is killed last, since the calling process may belong to it.
  if (isLeaderAlive) descendantsOf(pid).forEach(kill);
  kill(-pid);
}
