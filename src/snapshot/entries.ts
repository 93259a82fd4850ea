// Lists what a snapshot of some projects holds: every file as it is on disk, whether git tracks it, ignores it or is
// not in use. Only what a tool has installed or cached is shared by a link, since such folders are large and can be
// made again.
import fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isInside } from '../path-inside.js';
import { pathsUpFrom } from './paths.js';
import { isCommonFolder, isInstalled, isMadeByTool } from './project.js';

/** One path of a snapshot, named by the absolute path of its original. */
export type Entry = { path: string } & (
  | { kind: 'folder' }
  /** `stamp` changes whenever the original does. */
  | { kind: 'file'; stamp: string }
  /** A shared link leads to the original of `target`, and any other to the snapshot's copy of `target`. */
  | { kind: 'link'; target: string; isShared: boolean }
);

/** What runtimes and compilers look for in the folders around a project. */
const LOOKED_UP = ['node_modules', 'package.json', 'tsconfig.json'];
/** In the `.git` file of a worktree or a submodule, the path of the real git folder. */
const GIT_FOLDER = /(?<=^gitdir: ).+/;
/** In the map of Yarn's Plug'n'Play, a folder of archives outside the project, by its relative path. */
const YARN_CACHE = /(?<="packageLocation": ")\.\.\/[^"]*(?=\/[^/"]+\.zip\/)/;

/** A string that changes when a file is written, replaced or given another mode. */
export function stampOf({ ino, size, mtimeMs, ctimeMs }: fs.Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

function isReadable(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/** The real folder that a file points to, if the file has this name. */
function folderNamedIn(file: string, name: string, pattern: RegExp): string | undefined {
  const named = basename(file) === name && pattern.exec(fs.readFileSync(file, 'utf8'))?.[0];
  const folder = named && resolve(dirname(file), named);
  return folder && fs.existsSync(folder) ? fs.realpathSync(folder) : undefined;
}

/** The entries of one snapshot, while they are gathered. All paths are real, so no entry lies behind a link. */
class Listing {
  readonly entries = new Map<string, Entry>();
  private readonly visited = new Set<string>();
  private readonly projects: readonly string[];

  constructor(projects: readonly string[], leftOut: string) {
    this.projects = projects;
    this.visited.add(leftOut);
    for (const project of projects) this.include(project);
  }

  private include(path: string): void {
    for (const folder of pathsUpFrom(dirname(path)).reverse()) {
      if (this.entries.has(folder)) continue;
      this.entries.set(folder, { path: folder, kind: 'folder' });
      for (const name of LOOKED_UP) this.visit(join(folder, name));
    }
    this.visit(path);
  }

  private visit(path: string): void {
    if (this.visited.has(path)) return;
    this.visited.add(path);
    const stats = fs.lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return;
    if (stats.isSymbolicLink()) this.link(path, resolve(dirname(path), fs.readlinkSync(path)));
    else if (!isReadable(path)) return;
    else if (stats.isFile()) this.file(path, stats);
    else if (stats.isDirectory() && !this.isShared(path)) this.folder(path);
    else this.entries.set(path, { path, kind: 'link', target: path, isShared: true });
  }

  private file(path: string, stats: fs.Stats): void {
    const yarnCache = folderNamedIn(path, '.pnp.cjs', YARN_CACHE);
    if (yarnCache) this.include(yarnCache);
    const gitFolder = folderNamedIn(path, '.git', GIT_FOLDER);
    if (!gitFolder) return void this.entries.set(path, { path, kind: 'file', stamp: stampOf(stats) });
    // A worktree's git folder is `worktrees/NAME` in the repository's git folder, and needs the whole of the latter.
    if (fs.existsSync(join(gitFolder, 'commondir'))) this.include(join(gitFolder, '../..'));
    this.link(path, gitFolder);
  }

  private folder(path: string): void {
    this.entries.set(path, { path, kind: 'folder' });
    const takesFolders = !isCommonFolder(path);
    for (const child of fs.readdirSync(path, { withFileTypes: true }))
      if (takesFolders || child.isFile()) this.visit(join(path, child.name));
  }

  /** What a link leads to is copied too, or a write through the link would reach the original. */
  private link(path: string, named: string): void {
    const exists = fs.existsSync(named);
    const target = exists ? fs.realpathSync(named) : named;
    const isLinkedPackage =
      (isInstalled(path) || basename(path) === 'node_modules') &&
      !this.projects.some((project) => isInside(project, target));
    const isShared =
      exists &&
      (isLinkedPackage || isCommonFolder(target) || pathsUpFrom(target).some((each) => this.isShared(each)));
    this.entries.set(path, { path, kind: 'link', target, isShared });
    if (exists && !isShared) this.include(target);
  }

  private isShared(folder: string): boolean {
    return isMadeByTool(folder) && !this.projects.some((project) => isInside(folder, project));
  }
}

/** The entries for some real folders, each folder before what it holds. The folder `leftOut` is not entered. */
export function entriesOf(projects: readonly string[], leftOut: string): Entry[] {
  return [...new Listing(projects, leftOut).entries.values()];
}
