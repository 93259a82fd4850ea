// Holds processes to one core, with Linux's `taskset`.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { usableCores } from '../../../cores.js';
import { groupBy } from '../../../group-by.js';

/** The field of /proc/PID/stat that holds the last core used, counted from the field after the program's name. */
const LAST_CORE_FIELD = 36;

/** The cores that this process may use, as ranges such as `0-3,8`. */
function allowedList(): string {
  return /^Cpus_allowed_list:\s*(\S+)/m.exec(readFileSync('/proc/self/status', 'utf8'))?.[1] ?? '';
}

/** The cores that we may use. The first is the one that the system gave us just now, which is likely to be free. */
function allowedCores(): number[] {
  const stat = readFileSync('/proc/self/stat', 'utf8');
  const current = Number(stat.slice(stat.lastIndexOf(')') + 2).split(' ')[LAST_CORE_FIELD]);
  const all = allowedList()
    .split(',')
    .flatMap((range) => {
      const [first, last = first] = range.split('-').map(Number);
      return Array.from({ length: last - first + 1 }, (_, index) => first + index);
    });
  return all.toSorted((a, b) => Number(b === current) - Number(a === current));
}

export function pinnedTo(core: number, commandLine: readonly string[]): string[] {
  return ['taskset', '-c', String(core), ...commandLine];
}

/** Moves a running process to one core, with all its threads. */
export function pin(pid: number, core: number): void {
  const args = ['--all-tasks', '--pid', '--cpu-list', String(core), String(pid)];
  spawnSync('taskset', args, { stdio: 'ignore' });
}

/** A key that is equal for the logical cores of one physical core. */
function siblingsOf(core: number): string {
  const file = `/sys/devices/system/cpu/cpu${core}/topology/thread_siblings_list`;
  return existsSync(file) ? readFileSync(file, 'utf8') : String(core);
}

/**
 * One core per lane. Two logical cores of one physical core slow each other unevenly, so they make one lane. Where
 * processes cannot be pinned, half the cores are used, since the other half may be such siblings or slower cores.
 */
export function laneCores(isPinning: boolean): number[] {
  if (!isPinning) return [...Array(Math.max(1, usableCores() >> 1)).keys()];
  return groupBy(allowedCores(), siblingsOf)
    .map(([core]) => core)
    .slice(0, usableCores());
}

/** Whether processes can be pinned. The test moves this process to the cores that it already has. */
export function canPin(): boolean {
  if (process.platform !== 'linux') return false;
  try {
    return (
      spawnSync('taskset', ['--pid', '--cpu-list', allowedList(), String(process.pid)], { stdio: 'ignore' })
        .status === 0
    );
  } catch {
    return false;
  }
}
