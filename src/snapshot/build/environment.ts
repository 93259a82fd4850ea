// The environment variables of a build. They are all part of the build's cache key, so those that no build can need are
// dropped.
import { statSync } from 'node:fs';
import { delimiter } from 'node:path';
import { withoutPlugAndPlay } from '../../support/plug-and-play.js';
import { WITHOUT_REPOSITORY } from '../git/repository.js';

/** Set by the package manager that started stagebench. Some lead to the user's tree, where a build must not go. */
const OF_CALLER =
  /^(npm_(config_(local_prefix|workspace)|package_|lifecycle_|command$)|(INIT_CWD|PROJECT_CWD|PNPM_SCRIPT_SRC_DIR|NODE_PATH|BERRY_BIN_FOLDER)$)/i;
/** These differ from one shell, terminal or step of a job to the next. */
const OF_SHELL =
  /^(_|(OLD)?PWD|SHLVL|COLUMNS|LINES|COLOR|WINDOWID|STY|TMUX.*|.*TERM_SESSION_ID|WT_SESSION|KITTY_.*|VSCODE_.*|ATUIN_.*|STARSHIP_.*|GPG_TTY|XDG_SESSION_ID|SSH_(CLIENT|CONNECTION|TTY)|GITHUB_(ACTION|ENV|OUTPUT|PATH|STATE|STEP_SUMMARY))$/;
/**
 * `npx` and `npm run` pass all their settings and flags on as variables. The build's npm would take these for flags of
 * its own, and refuse some. That npm reads the configuration files again, so only the variables that say where packages
 * come from are kept.
 */
const PASSED_ON_BY_NPM =
  /^npm_config_(?!.*(registry|proxy|cache$|offline|config$|cafile|ssl|nodedir|store_dir|notifier|_auth))/;

export function buildEnvironment(): NodeJS.ProcessEnv {
  const isDropped = (name: string) =>
    OF_CALLER.test(name) ||
    OF_SHELL.test(name) ||
    (!!process.env.npm_execpath && PASSED_ON_BY_NPM.test(name));
  const folders = (process.env.PATH ?? '').split(delimiter);
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isDropped(name))),
    ...WITHOUT_REPOSITORY,
    // Yarn puts a new temporary folder first on the PATH for each command. The folder moves to the end and is not
    // dropped, since it may hold the only `yarn`.
    ...(folders[0] === process.env.BERRY_BIN_FOLDER && {
      PATH: [...folders.slice(1), folders[0]].join(delimiter),
    }),
    NODE_OPTIONS: withoutPlugAndPlay(process.env.NODE_OPTIONS),
    // One process may load the suites of two versions, and two Plug'n'Play projects cannot share a package.
    YARN_NODE_LINKER: 'node-modules',
    // In CI, Yarn would refuse a project without a lockfile. A project with a lockfile gets `--immutable` anyway.
    YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
    // pnpm would take a shared install for that of another project, and install again.
    pnpm_config_verify_deps_before_run: 'false',
  };
}

/**
 * The part of a cache key that covers a build's environment. The modification time of a folder on the PATH changes when
 * a program in that folder is replaced.
 */
export function environmentKey(): unknown {
  const { PATH = '', SSH_AUTH_SOCK: _, ...variables } = buildEnvironment();
  const programs = PATH.split(delimiter)
    .filter((folder) => folder !== '' && folder !== process.env.BERRY_BIN_FOLDER)
    .map((folder) => [folder, statSync(folder, { throwIfNoEntry: false })?.mtimeMs]);
  return [process.version, process.arch, programs, Object.entries(variables).sort()];
}
