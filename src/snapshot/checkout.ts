// A checkout is a built snapshot of one version of a repository: a commit, or the working tree. Every version is
// written out, installed and built in the same way, in a folder of its own, and is kept for later runs.
import fs from 'node:fs';
import { delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import { pathInside } from '../path-inside.js';
import { version } from '../version.js';
import { environmentKey } from './build/environment.js';
import { stampOf, supplyLocalDependencies } from './build/local-dependencies.js';
import { type BuildGoal, type BuildStep, planBuild } from './build/plan.js';
import { type BuildOwner, runBuildStep } from './build/run-step.js';
import { installShared } from './build/shared-install.js';
import { type Cache, type CacheEntry, hashOf } from './cache/cache.js';
import { attachHistory, pinSubmodules, tagsOf } from './git/history.js';
import { ignoredSettingsOf } from './git/ignored-data.js';
import type { Tree } from './git/tree.js';
import { placeIn, type Workplace } from './paths.js';
import { foldersUpTo, haveSameContent, isFile } from './repository-paths.js';

/** A file of this size or more is linked, not copied, since two copies per run would take seconds and gigabytes. */
const LINKED_BYTES = 64e6;

/** A version of the repository, and what messages call it. */
export interface Version {
  name: string;
  /** For the working tree, the commit that it is based on. */
  commit: string;
  tree: Tree;
}

/** What all checkouts of a run share. */
interface BuildContext {
  /** The root of the user's repository. */
  root: string;
  goal: BuildGoal;
  /** The user's `--build`. */
  command?: string;
  owner: BuildOwner;
  cache: Cache;
  onStatus(text: string): void;
}

/** What is noted beside a checkout once its build has ended well. */
interface BuildNote {
  /** When the build began. A file with a later modification time is an output of the build. */
  startedAtMs: number;
  localDependencies: string[];
  stamp: string;
  /** The keys of the installs whose files it shares. */
  installs: string[];
}

async function stepsFor(folder: string, { root, goal, command }: BuildContext): Promise<BuildStep[]> {
  if (command === undefined) return planBuild(folder, goal, root);
  const here = join(folder, goal.currentFolder);
  return command.trim() === '' ? [] : [{ command, folder: fs.existsSync(here) ? here : folder }];
}

/** A version of the repository in a folder of its own, built. */
export class Checkout {
  readonly version: Version;
  /** Stands for the root of the file system, so that a path out of the repository keeps its meaning. */
  readonly mirror: string;
  /** The counterpart of the repository's root. */
  readonly folder: string;
  /** The relative paths of the files that were copied or linked into the checkout for this run alone. */
  readonly copied = new Set<string>();
  private readonly context: BuildContext;
  private readonly entry: CacheEntry<BuildNote>;
  private note?: BuildNote;

  private constructor(source: Version, context: BuildContext, key: string) {
    this.version = source;
    this.context = context;
    this.entry = context.cache.hold(key);
    this.mirror = this.entry.files;
    this.folder = placeIn(this.mirror, context.root);
    context.owner.atClose(() => {
      for (const path of this.copied) fs.rmSync(join(this.folder, path), { force: true, recursive: true });
    });
  }

  /** Takes each version from the cache, or builds it. */
  static async allOf(sources: readonly Version[], context: BuildContext): Promise<Checkout[]> {
    const { root, goal, cache } = context;
    const settings = ignoredSettingsOf(root).map((path) => [path, fs.readFileSync(join(root, path), 'utf8')]);
    const steps = await stepsFor(root, context);
    const recipe = [version(), environmentKey(), settings, root, tagsOf(root), goal, steps];
    const checkouts = sources.map(
      (source) => new Checkout(source, context, hashOf([recipe, source.commit, source.tree.identity])),
    );
    let built = -1;
    for (const [index, checkout] of checkouts.entries()) if (await checkout.open()) built = index;
    // A build that writes into an installed file also changes that file in the checkouts that share the install.
    for (const checkout of checkouts.slice(0, Math.max(0, built))) await checkout.open();
    cache.trim();
    return checkouts;
  }

  get name(): string {
    return this.version.name;
  }

  get commit(): string {
    return this.version.commit;
  }

  /** Where the checkout's processes run. Variables such as `PWD` are redirected from the user's tree to here. */
  get workplace(): Workplace {
    const { root, goal } = this.context;
    const cwd = join(this.folder, goal.currentFolder);
    fs.mkdirSync(cwd, { recursive: true });
    const counterpartOf = (path: string) => {
      const inside =
        isAbsolute(path) && fs.existsSync(path) ? pathInside(root, fs.realpathSync(path)) : undefined;
      return inside !== undefined && fs.existsSync(join(this.folder, inside))
        ? join(this.folder, inside)
        : path;
    };
    const variables = Object.entries(process.env).flatMap(([name, value = '']) => {
      const moved = value.split(delimiter).map(counterpartOf).join(delimiter);
      return moved === value ? [] : [[name, moved]];
    });
    return { cwd, variables: Object.fromEntries(variables), mirror: this.mirror };
  }

  has(path: string): boolean {
    return fs.existsSync(join(this.folder, path));
  }

  /** The build wrote the file at this relative path. */
  isOutput(path: string): boolean {
    const file = join(this.folder, path);
    return (
      isFile(file) && fs.statSync(file).mtimeMs > Number(this.note?.startedAtMs) && !this.copied.has(path)
    );
  }

  /**
   * Copies the files that the checkout lacks from another tree, for this run alone. Folders and large files are linked,
   * and nothing is replaced.
   */
  copyIn(from: string, paths: readonly string[]): void {
    for (const path of paths.filter((each) => fs.existsSync(join(from, each)) && this.isFree(each))) {
      const [source, target] = [join(from, path), join(this.folder, path)];
      this.copied.add(path);
      fs.mkdirSync(dirname(target), { recursive: true });
      if (!isFile(source)) fs.symlinkSync(fs.realpathSync(source), target, 'junction');
      else if (fs.statSync(source).size >= LINKED_BYTES) fs.symlinkSync(source, target);
      else fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE);
    }
  }

  /** Nothing is at the path, and the way to it leads through no file and no link. */
  private isFree(path: string): boolean {
    const [file, ...around] = foldersUpTo(this.folder, join(this.folder, path));
    const statsOf = (each: string) => fs.lstatSync(each, { throwIfNoEntry: false });
    return around.reverse().every((each) => statsOf(each)?.isDirectory() ?? true) && !statsOf(file);
  }

  /** Restores the checkout from the cache, or else builds it. Returns whether it was built. */
  private async open(): Promise<boolean> {
    const kept = this.entry.open();
    const isKept = !!kept && kept.stamp === stampOf(kept.localDependencies);
    try {
      this.note = isKept ? kept : await this.build();
    } catch (thrown) {
      this.entry.remove();
      throw thrown;
    }
    // An install stays in the cache as long as any checkout shares its files, since only the install counts their size.
    for (const key of this.note.installs) this.context.cache.share(key);
    return !isKept;
  }

  private async build(): Promise<BuildNote> {
    const { folder, mirror, name, context } = this;
    const { root, owner, cache, onStatus } = context;
    this.entry.empty();
    this.version.tree.writeTo(folder);
    const startedAtMs = Date.now();
    attachHistory(root, this.version.commit, folder);
    pinSubmodules(folder);
    const localDependencies = supplyLocalDependencies(root, mirror);
    const installs: string[] = [];
    this.copyIn(root, ignoredSettingsOf(root));
    for (const step of await stepsFor(folder, context)) {
      const subject = step.folder === folder ? name : `${name} in ${relative(folder, step.folder)}`;
      const run = (command: string) => {
        onStatus(`Building ${subject}: ${command}`);
        return runBuildStep({ ...step, command }, subject, owner);
      };
      const { isInstall, manager } = step;
      const key = await (isInstall && manager
        ? installShared({ mirror, folder: step.folder, manager, run }, cache)
        : run(step.command));
      if (key) installs.push(key);
    }
    // The cache keeps no copy of the user's tokens.
    for (const path of this.copied)
      if (haveSameContent(join(root, path), join(folder, path))) fs.rmSync(join(folder, path));
    this.copied.clear();
    const note = { startedAtMs, localDependencies, stamp: stampOf(localDependencies), installs };
    this.entry.seal(note);
    return note;
  }
}
