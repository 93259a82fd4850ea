// The user's repository as a command sees it: its versions, their checkouts, and the suites that the arguments name.
import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import type { RunContext } from '../measure/run-context.js';
import { isInside, pathInside } from '../path-inside.js';
import { goalFor } from '../snapshot/build/plan.js';
import { Cache } from '../snapshot/cache/cache.js';
import { Checkout, type Version } from '../snapshot/checkout.js';
import { ignoredDataOf } from '../snapshot/git/ignored-data.js';
import { repositoryRoot, resolveCommit } from '../snapshot/git/repository.js';
import { Tree } from '../snapshot/git/tree.js';
import { placeIn } from '../snapshot/paths.js';
import { builtInSuites, isExclusion, requireFiles, suiteFilesLeft } from '../suite/find.js';
import { longLabelsOf } from '../suite/labels.js';
import type { SuiteOutline } from '../suite/outline.js';
import { type Filters, select } from '../suite/select.js';
import { quoteAll, UsageError } from '../usage-error.js';
import { explainLack } from './missing-files.js';
import { outlineIn, type Side } from './sides.js';
import { linkHarness, supplySuites } from './supply-suites.js';

export const WORKING_TREE = 'the working tree';
const USUAL_REPORTS = ['results/latest', 'results/history', 'results/profile'];

/** What a command that measures versions is asked to do. */
export interface ProjectRequest {
  suites: readonly string[];
  filters: Filters;
  build?: string;
  out?: string;
}

/** The suite files that the arguments name, or else the error that says why there are none. */
function filesFor(suiteArguments: readonly string[], folder: string): string[] | UsageError {
  try {
    return suiteFilesLeft(suiteArguments, folder);
  } catch (thrown) {
    if (thrown instanceof UsageError) return thrown;
    throw thrown;
  }
}

const namesFiles = (suiteArguments: readonly string[]) => !suiteArguments.every(isExclusion);

export class Project {
  readonly root = repositoryRoot(process.cwd());
  private readonly here = realpathSync(process.cwd());
  private readonly context: RunContext;
  private readonly request: ProjectRequest;
  private readonly cache: Cache;

  constructor(context: RunContext, request: ProjectRequest) {
    this.context = context;
    this.request = request;
    // From a checkout inside the repository, imports and git would find their way up into the working tree.
    if (isInside(this.root, realpathSync(context.owner.folder))) {
      throw new UsageError(
        `The temporary folder is inside the repository ${this.root}. Set TMPDIR to a folder outside it.`,
      );
    }
    this.cache = new Cache(this.root, context.owner.folder);
    for (const list of this.argumentLists.filter(namesFiles)) {
      const files = filesFor(list, this.here);
      if (Array.isArray(files)) for (const file of files) this.pathOf(file);
    }
  }

  /** Whether the user's folder has a file for each argument. */
  get hasSuiteFiles(): boolean {
    return this.argumentLists.every((list) => Array.isArray(filesFor(list, this.here)));
  }

  versionAt(ref: string): Version {
    const commit = resolveCommit(this.root, ref);
    return { name: ref, commit, tree: Tree.ofCommit(this.root, commit, this.context.owner.folder) };
  }

  workingVersion(): Version {
    const tree = Tree.ofWorkingFiles(this.root, this.context.owner.folder, this.isReport);
    return { name: WORKING_TREE, commit: resolveCommit(this.root, 'HEAD'), tree };
  }

  /** Builds versions, and copies into each the user's git-ignored data, except what the last one's build has made. */
  async checkOut(versions: readonly Version[], onStatus: (text: string) => void): Promise<Checkout[]> {
    const { root, here, request, cache } = this;
    const goal = goalFor(root, here, this.suiteFolders());
    const { owner } = this.context;
    const checkouts = await Checkout.allOf(versions, {
      root,
      goal,
      command: request.build,
      owner,
      cache,
      onStatus,
    });
    const data = ignoredDataOf(
      root,
      (path) => this.isReport(join(root, path)) || !!checkouts.at(-1)?.has(path),
    );
    for (const checkout of checkouts) {
      checkout.copyIn(root, data);
      linkHarness(checkout);
    }
    return checkouts;
  }

  /** The side under test, whose suites define the cases. Suites that only the user's folder has are copied in. */
  async ownSide(checkout: Checkout): Promise<Side> {
    const { context, root, request } = this;
    const paths = this.suitePathsIn(checkout);
    const isWorkingTree = checkout.name === WORKING_TREE;
    const lacking = paths.filter((path) => !checkout.has(path));
    if (lacking.length > 0) {
      const files = isWorkingTree ? [] : [...this.workingVersion().tree.files.keys()];
      supplySuites(checkout, { folder: root, files }, lacking);
    }
    context.longLabels = longLabelsOf(paths.map((path) => join(root, path)));
    const shown = (path: string) => relative(this.here, join(root, path));
    const suites: SuiteOutline[] = [];
    for (const path of paths) {
      try {
        suites.push(
          ...(await outlineIn(
            context,
            checkout,
            path,
            shown(path) + (isWorkingTree ? '' : ` at ${checkout.name}`),
          )),
        );
      } catch (thrown) {
        const lack = thrown instanceof UsageError && explainLack(thrown.message, root, checkout);
        throw lack ? new UsageError(`${thrown.message}\n${lack}`) : thrown;
      }
    }
    if (suites.length === 0)
      throw new UsageError(
        `There is no benchmark to run in ${quoteAll(paths.map(shown))}: none is defined, or all are skipped.`,
      );
    return { checkout, suites: select(suites, request.filters, context.settings.includeSlow) };
  }

  /** Whether a file lies in a folder of stagebench's reports, and so belongs to no version of the project. */
  private readonly isReport = (file: string): boolean =>
    [this.request.out ?? [], USUAL_REPORTS]
      .flat()
      .map((folder) => resolve(this.here, folder))
      .some((folder) => isInside(folder, file) && !isInside(folder, this.here));

  /** The path of one of the user's files, relative to the repository's root. */
  private pathOf(file: string): string {
    if (isInside(this.root, file)) return relative(this.root, file);
    throw new UsageError(
      `${file} is outside the repository ${this.root}, so no commit has a version of it. Name a suite inside.`,
    );
  }

  /** A list for each argument, followed by all exclusions. A list of exclusions alone stands for the `bench` folder. */
  private get argumentLists(): string[][] {
    const { suites } = this.request;
    const [wanted, exclusions] = [suites.filter((each) => !isExclusion(each)), suites.filter(isExclusion)];
    return wanted.length > 0 ? wanted.map((argument) => [argument, ...exclusions]) : [exclusions];
  }

  /** The folders whose packages must be built. A suite's file may not exist until the build has run. */
  private suiteFolders(): string[] {
    const folders = this.argumentLists.flatMap((list) => {
      const files = filesFor(list, this.here);
      if (!namesFiles(list)) return join(this.here, 'bench');
      return Array.isArray(files) ? files.map(dirname) : resolve(this.here, list[0]);
    });
    return folders.filter((folder) => isInside(this.root, folder));
  }

  /** The suites that the arguments name in a checkout or in the user's folder. Either may lack some. */
  private suitePathsIn(checkout: Checkout): string[] {
    const { cwd, mirror } = checkout.workplace;
    const builtIn = [...builtInSuites().values()];
    const there = (argument: string): string => {
      if (isExclusion(argument)) return `!${there(argument.slice(1))}`;
      if (!isAbsolute(argument)) return argument;
      return placeIn(mirror, existsSync(argument) ? realpathSync(argument) : argument);
    };
    const files = this.argumentLists.flatMap((list) => {
      const answers = [filesFor(list, this.here), filesFor(list.map(there), cwd)];
      const found = answers.filter((each) => Array.isArray(each)).flat();
      if (!answers.some(Array.isArray)) throw answers[0];
      // The built-in suites stand in only if neither the checkout nor the user's folder has a suite.
      return found.every((file) => builtIn.includes(file))
        ? found
        : found.filter((file) => !builtIn.includes(file));
    });
    const paths = files.map((file) => pathInside(checkout.folder, file) ?? this.pathOf(file));
    return requireFiles([...new Set(paths)], this.request.suites);
  }
}
