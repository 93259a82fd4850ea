// This folder is all that we ask of git. Nothing here writes to the user's files, index, refs or hooks.
import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../../usage-error.js';

/** Unsets the variables with which git would work on the user's repository from any folder. A git hook sets them. */
export const WITHOUT_REPOSITORY = {
  GIT_DIR: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
};

/** The variables and the standard input of one git command. */
interface GitOptions {
  env?: NodeJS.ProcessEnv;
  input?: string;
}

export function git(folder: string, args: readonly string[], { env, input }: GitOptions = {}) {
  const { status, stdout, stderr, error } = spawnSync('git', args, {
    cwd: folder,
    env: { ...process.env, ...WITHOUT_REPOSITORY, ...env },
    input,
    maxBuffer: 2 ** 28,
    encoding: 'utf8',
  });
  if (error) throw new UsageError(`Cannot run git (${error.message}). Install it, and put it on the PATH.`);
  return { isOk: status === 0, output: stdout.replace(/\n$/, ''), complaint: stderr.trim() };
}

/** The items of a list that git has printed with `-z`. */
export function itemsOf(output: string): string[] {
  return output.split('\0').filter(Boolean);
}

/** The path of a file or folder in `.git`, such as `index`. Worktrees share some of these with each other. */
export function gitPathOf(root: string, name: string): string {
  return resolve(root, git(root, ['rev-parse', '--git-path', name]).output);
}

/** From each submodule's path to its name. `source` is the flag by which `git config` finds a `.gitmodules`. */
export function submodulesIn(root: string, source: string): Map<string, string> {
  return new Map(
    itemsOf(git(root, ['config', '-z', source, '--list']).output).flatMap((entry) => {
      const [, name, path] = /^submodule\.(.+)\.path\n(.*)$/s.exec(entry) ?? [];
      return name ? [[path, name] as const] : [];
    }),
  );
}

export function repositoryRoot(folder: string): string {
  const { isOk, output, complaint } = git(folder, ['rev-parse', '--show-toplevel']);
  if (isOk) return realpathSync(output);
  throw new UsageError(
    `This command must run inside a git repository that holds the suites. Git says: ${complaint}`,
  );
}

export function resolveCommit(root: string, ref: string): string {
  const resolved = (name: string) =>
    git(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]);
  const { isOk, output } = resolved(ref);
  if (isOk) return output;

  const name = JSON.stringify(ref);
  if (resolved(`origin/${ref}`).isOk)
    throw new UsageError(`Git knows no ref ${name}. Did you mean "origin/${ref}"?`);
  if (git(root, ['rev-parse', '--is-shallow-repository']).output === 'true') {
    throw new UsageError(
      `This is a shallow clone, and it lacks ${name}. Run "git fetch --unshallow", and fetch the branch if it is another; ` +
        'on GitHub, give actions/checkout "fetch-depth: 0".',
    );
  }
  throw new UsageError(
    `Git knows no ref ${name}. See "git branch --all" and "git tag", or run "git fetch" first.`,
  );
}

export function isIgnored(root: string, path: string): boolean {
  return git(root, ['check-ignore', '--quiet', '--', path]).isOk;
}
