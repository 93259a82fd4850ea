// Turns an error of the operating system into a message. The cause lies in the user's files or machine, so a stack
// trace would not help.
import { getSystemErrorMap } from 'node:util';
import { UsageError } from './usage-error.js';

/** What a system call does, for the calls whose names do not say it. */
const ACTIONS: Record<string, string> = {
  mkdir: 'make the folder',
  mkdtemp: 'make the folder',
  scandir: 'read the folder',
  stat: 'read',
  lstat: 'read',
  rm: 'remove',
  unlink: 'remove',
  uv_cwd: 'find the current folder',
};

export function isSystemError(thrown: unknown): thrown is NodeJS.ErrnoException & { syscall: string } {
  return thrown instanceof Error && 'syscall' in thrown;
}

/** The system's own words, such as "no such file or directory". */
export function causeOf({ errno = 0, message }: NodeJS.ErrnoException): string {
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** Turns a system error into a `UsageError`, and returns any other error unchanged. */
export function explained(thrown: unknown): unknown {
  if (!isSystemError(thrown)) return thrown;
  const { syscall, path } = thrown;
  const attempt = [ACTIONS[syscall] ?? syscall, ...(path && !syscall.includes(path) ? [path] : [])].join(' ');
  return new UsageError(`Cannot ${attempt}: ${causeOf(thrown)}.`, { cause: thrown });
}
