// A mark is a short string that identifies a process. A lock or a temporary folder carries its owner's mark, so that a
// later run can tell whether the owner was killed.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';

const PID_NAMESPACE = '/proc/self/ns/pid';

/** A hash of the host name and PID namespace, since a process id holds only on one machine and in one container. */
const PLACE = createHash('sha256')
  .update(hostname() + (existsSync(PID_NAMESPACE) ? readlinkSync(PID_NAMESPACE) : ''))
  .digest('hex')
  .slice(0, 6);

export const OWN_MARK = `${PLACE}.${process.pid}`;

/** The id of the process that left a mark. Undefined for an invalid mark, or one from another machine or container. */
export function processIdOf(mark: string): number | undefined {
  const [, place, pid] = /^(\w+)\.([1-9]\d*)$/.exec(mark) ?? [];
  return place === PLACE ? Number(pid) : undefined;
}

/** A zombie counts as dead. Linux lists an ended process as a zombie until its parent reaps it. */
export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return !existsSync(PID_NAMESPACE) || !/\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code === 'EPERM';
  }
}
