// Writes the GitHub workflow that gates a project's pull requests.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, parse, relative, resolve, sep } from 'node:path';
import { stringify } from 'yaml';
import { readJsonFile } from '../json-file.js';
import { isInside } from '../path-inside.js';
import { commandOf, installCommandOf, type PackageManager } from '../snapshot/build/package-manager.js';
import { packageIn } from '../snapshot/build/packages.js';
import { type BuildStep, goalFor, planBuild } from '../snapshot/build/plan.js';
import { git, isIgnored } from '../snapshot/git/repository.js';
import { foldersUpTo, isFile, packageFoldersAround } from '../snapshot/repository-paths.js';
import { shellWord } from '../support/shell-word.js';
import { readTextFile } from '../text-file.js';

const WORKFLOW_FILE = join('.github', 'workflows', 'benchmarks.yml');

/** The pnpm that writes each version of the lockfile. */
const PNPM_BY_LOCKFILE: Record<string, string> = { 5: '7', 6: '8' };
const USUAL_PNPM = '10';
const USUAL_NODE = 24;
/** The files that setup-node reads a version from, each with a pattern that matches if it names a version of Node. */
const NODE_VERSION_FILES = { '.nvmrc': /\S/, '.node-version': /\S/, '.tool-versions': /^node(js)? /m };
/** A version on which stagebench does not run. */
const OLD_NODE = /(^|node(js)? +)v?(1?\d(\.|\s*$)|20\.(\d|1[0-8])(\.|\s*$))|lts\/[a-h]/im;

/** actions/checkout fetches only the merge commit's files from Git LFS, so this step fetches the base's. */
const FETCH_LFS = {
  name: "Fetch the base's large files",
  env: { GH_TOKEN: '@{{ github.token }}'.replace('@', '$') },
  run: `git -c credential.helper='!gh auth git-credential' lfs fetch origin "$(git rev-parse HEAD^1)"`,
};

const INSTALL_VALGRIND = { run: 'sudo apt-get update && sudo apt-get install --yes valgrind' };

const REPORT_STEPS =
  String.raw`      # A fork's token cannot comment. Its pull request still has the verdict and the job summary.
      - name: Comment
        if: @{{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        continue-on-error: true
        env:
          GH_TOKEN: @{{ github.token }}
          NUMBER: @{{ github.event.pull_request.number }}
        run: |
          issues="repos/$GITHUB_REPOSITORY/issues"
          body="$RUNNER_TEMP/comment.md"
          printf '<!-- stagebench -->\n\n' > "$body"
          cat "$RUNNER_TEMP/stagebench/report.md" >> "$body" ||
            echo "The benchmarks did not finish: $GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID" >> "$body"
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- stagebench -->"))) | .id'
          ids=$(gh api --paginate "$issues/$NUMBER/comments" --jq "$ours")
          if [ -n "$ids" ]; then
            gh api --silent --method PATCH "$issues/comments/$(tail -n 1 <<< "$ids")" --field "body=@$body"
          else
            gh api --silent --method POST "$issues/$NUMBER/comments" --field "body=@$body"
          fi
      - uses: actions/upload-artifact@v7
        if: @{{ !cancelled() }}
        with:
          name: stagebench
          path: @{{ runner.temp }}/stagebench
          overwrite: true
`.replaceAll('@{{', '${{');

const HEAD = `name: Benchmarks
on: pull_request
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: benchmarks-\${{ github.ref }}
  cancel-in-progress: true
jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
`;

/** A workflow that is yet to be written. */
interface Workflow {
  file: string;
  text: string;
  /** What the user must still do before it can run. */
  advice?: string;
}

/** A step as the workflow's file has it. */
type Step = Record<string, unknown>;

function checkoutSteps(root: string): Step[] {
  const hasLfs = git(root, [
    'grep',
    '--quiet',
    '--untracked',
    'filter=lfs',
    '--',
    ':(glob)**/.gitattributes',
  ]).isOk;
  const settings = {
    // A pull request is checked out as a merge, whose first parent is the base. Submodules get the same depth, but the
    // base may point to a submodule's commit any distance back, so they need the whole history.
    'fetch-depth': isFile(join(root, '.gitmodules')) ? 0 : 2,
    submodules: 'recursive',
    lfs: hasLfs || undefined,
    'persist-credentials': false,
  };
  return [{ uses: 'actions/checkout@v7', with: settings }, ...(hasLfs ? [FETCH_LFS] : [])];
}

/** What the nearest package.json asks for in `devEngines`, as a range. */
function devEngineOf(root: string, here: string, kind: string, name: string): string | undefined {
  return packageFoldersAround(root, here)
    .flatMap((folder) => Object(readJsonFile(join(folder, 'package.json'))).devEngines?.[kind] ?? [])
    .find((engine) => engine?.name === name)?.version;
}

function nodeStep(root: string, here: string): Step {
  const file = foldersUpTo(root, here)
    .flatMap((folder) =>
      Object.entries(NODE_VERSION_FILES).map(([name, mark]) => ({ path: join(folder, name), mark })),
    )
    .find(({ path, mark }) => isFile(path) && mark.test(readTextFile(path)))?.path;
  const version =
    file && !OLD_NODE.test(readTextFile(file))
      ? { 'node-version-file': relative(root, file).replaceAll(sep, '/') }
      : { 'node-version': devEngineOf(root, here, 'runtime', 'node') ?? USUAL_NODE };
  // setup-node's cache turns itself on for npm, and fails without a lockfile at the root.
  return { uses: 'actions/setup-node@v7', with: { ...version, 'package-manager-cache': false } };
}

/** Quotes any string as one word of a shell command. GitHub would fill in an expression even between quotes. */
function quoted(word: string): string {
  return shellWord(word).replaceAll('${{', "$''{{");
}

function setUpSteps({ name, agent, version, lockfile }: PackageManager, range?: string): Step[] {
  const exact = range ?? /^\d[\d.]*$/.exec(version ?? '')?.[0];
  if (name === 'bun') return [{ uses: 'oven-sh/setup-bun@v2', with: exact && { 'bun-version': exact } }];
  if (name === 'pnpm') {
    const format = /lockfileVersion: '?(\d+)/.exec(lockfile ? readFileSync(lockfile, 'utf8') : '')?.[1] ?? '';
    return [
      { run: `npm install --global ${quoted(`pnpm@${exact ?? PNPM_BY_LOCKFILE[format] ?? USUAL_PNPM}`)}` },
    ];
  }
  // Where package.json names no version, Yarn 1 hands over to the release that .yarnrc.yml names.
  if (agent === 'yarn@berry' && version) return [{ run: 'npm install --global corepack && corepack enable' }];
  if (name === 'npm' && range) return [{ run: `npm install --global ${quoted(`npm@${range}`)}` }];
  return name === 'yarn' ? [{ run: 'npm install --global yarn@1' }] : [];
}

/** Starts the stagebench that the project has installed. `npx` alone would download one that it lacks. */
function stagebenchCommand(manager?: PackageManager): string {
  if (!manager || manager.name === 'npm') return 'npx --no-install stagebench';
  return commandOf(manager, manager.name === 'pnpm' ? 'execute-local' : 'run', 'stagebench');
}

/** A frozen install would fail on a runner where git ignores the lockfile. */
function commandOnRunner({ command, manager }: BuildStep, root: string): string {
  const lacksLockfile = manager?.lockfile && isIgnored(root, manager.lockfile);
  return lacksLockfile ? installCommandOf({ ...manager, lockfile: undefined }) : command;
}

/** Advice if a runner could not install stagebench. A runner has only committed files, which a tarball seldom is. */
function adviceOnInstalling(root: string, here: string): string | undefined {
  const owner = packageFoldersAround(root, here)
    .map(packageIn)
    .find(({ dependencies }) => 'stagebench' in dependencies);
  if (!owner) return 'It runs the stagebench that the project installs: add that as a dev dependency.';
  const path = /^(?:file:|link:|portal:|(?=\.{0,2}\/))(.+)/.exec(owner.dependencies.stagebench)?.[1];
  if (!path) return undefined;
  const target = resolve(owner.folder, path);
  if (isInside(root, target) && !isIgnored(root, target)) return undefined;
  return `A runner will lack ${path}, which stagebench is installed from. Install it from a tarball that you commit.`;
}

/** The workflow for the project in a folder. It goes to the root of the repository, if there is one yet. */
export async function workflowOf(
  folder: string,
  suites: readonly string[],
  metrics: readonly string[] = [],
): Promise<Workflow> {
  const here = realpathSync(folder);
  const root = foldersUpTo(parse(here).root, here).find((each) => existsSync(join(each, '.git'))) ?? here;
  const named = suites.length > 0 ? suites : ['bench'];
  const suiteFolders = named.map((path) => resolve(here, path)).filter((path) => isInside(root, path));
  const plan = await planBuild(root, goalFor(root, here, suiteFolders), root);
  const managers = [
    ...new Map(plan.flatMap(({ manager }) => (manager ? [[manager.name, manager]] : []))).values(),
  ];
  const inFolder = (folder: string) => ({
    'working-directory': relative(root, folder).replaceAll(sep, '/') || undefined,
  });
  const gate = `${stagebenchCommand(plan.find(({ folder }) => folder === here)?.manager ?? plan.at(-1)?.manager)} compare ${['HEAD^1', ...suites.map(quoted), ...metrics.map((name) => `--metric ${name}`)].join(' ')} --profile --out "$RUNNER_TEMP/stagebench"`;
  const steps: Step[] = [
    ...checkoutSteps(root),
    nodeStep(root, here),
    ...managers.flatMap((each) => setUpSteps(each, devEngineOf(root, here, 'packageManager', each.name))),
    // The install brings stagebench, which builds both sides itself.
    ...plan
      .filter(({ isInstall }) => isInstall)
      .map((step) => ({ run: commandOnRunner(step, root), ...inFolder(step.folder) })),
    ...(metrics.includes('instructions') ? [INSTALL_VALGRIND] : []),
    { name: 'Compare with the base, and write the job summary', run: gate, ...inFolder(here) },
  ];
  return {
    file: join(root, WORKFLOW_FILE),
    text: HEAD + stringify(steps, { lineWidth: 0 }).replace(/^(?=.)/gm, '      ') + REPORT_STEPS,
    advice: adviceOnInstalling(root, here),
  };
}
