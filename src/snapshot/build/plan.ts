// This folder builds a tree as its own project does: it finds the package manager and the workspace, and runs
// their commands. The plan says which commands, and where.
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { groupBy } from '../../group-by.js';
import { packageFoldersAround } from '../repository-paths.js';
import { commandOf, installCommandOf, type PackageManager, packageManagerOf } from './package-manager.js';
import {
  membersNeededFor,
  type Package,
  type Project,
  packageIn,
  packagesOf,
  projectsAround,
} from './packages.js';

/** A shell command, and the folder that it runs in. */
export interface BuildStep {
  command: string;
  folder: string;
  /** Absent from a command that the user gave. */
  manager?: PackageManager;
  isInstall?: boolean;
}

/** What a build is for. Folders are relative to the repository's root. */
export interface BuildGoal {
  currentFolder: string;
  suiteFolders: string[];
  /** The dependencies of the suites' packages in the working tree. At a ref, such a package may not exist yet. */
  wanted: string[];
}

export function goalFor(root: string, currentFolder: string, suiteFolders: readonly string[]): BuildGoal {
  const packages = suiteFolders
    .flatMap((folder) => packageFoldersAround(root, folder).slice(0, 1))
    .map(packageIn);
  const members = suiteFolders
    .flatMap((folder) => projectsAround(root, folder))
    .flatMap(({ members }) => members);
  const isMember = (name: string) => members.some((member) => member.name === name);
  return {
    currentFolder: relative(root, currentFolder),
    suiteFolders: [...new Set(suiteFolders.map((folder) => relative(root, folder)))],
    wanted: [...new Set(packages.flatMap(({ dependencies }) => Object.keys(dependencies).filter(isMember)))],
  };
}

/**
 * The packages whose `build` scripts run, in order. From a workspace's root, the root's script builds everything. From
 * a member, only that member and the members that it needs are built, unless they have no scripts and so rely on the
 * root's.
 */
function packagesToBuild(
  project: Project,
  used: readonly Package[],
  isFromRoot: boolean,
  goal: BuildGoal,
): Package[] {
  const { root, members } = project;
  if (isFromRoot && root.hasBuild) return [root];
  const names = used.flatMap(({ dependencies }) => Object.keys(dependencies));
  const needed = membersNeededFor([...names, ...goal.wanted], project);
  const own = used.filter((each) => each.hasBuild && each !== root && !needed.includes(each));
  const siblings = needed.filter(({ hasBuild }) => hasBuild);
  if (siblings.length > 0 || (needed.length === 0 && own.length > 0)) return [...siblings, ...own];
  if (root.hasBuild) return [root, ...own];
  // A suite may reach a member that it does not declare.
  const all = needed.length > 0 ? [] : members.flatMap(({ name }) => name ?? []);
  return [...membersNeededFor(all, project).filter(({ hasBuild }) => hasBuild), ...own];
}

/** The steps that build `tree`, which is a version of the working tree at `workingTree`. */
export async function planBuild(tree: string, goal: BuildGoal, workingTree: string): Promise<BuildStep[]> {
  const folders = [goal.currentFolder, ...goal.suiteFolders];
  const usedFolders = folders.map((folder) => packageFoldersAround(tree, join(tree, folder))[0]);
  const currentPackage = packageFoldersAround(workingTree, join(workingTree, goal.currentFolder))[0];
  const projects = groupBy(
    folders.flatMap((folder) => projectsAround(tree, join(tree, folder)).reverse()),
    ({ root }) => root.folder,
  ).map(([project]) => project);

  const steps: BuildStep[] = [];
  for (const project of projects) {
    const { folder } = project.root;
    const counterpart = join(workingTree, relative(tree, folder));
    const packages = packagesOf(project);
    const needsInstall = packages.length > 1 || Object.keys(project.root.dependencies).length > 0;
    const isCurrent = packages.some((each) => each.folder === usedFolders[0]);
    // A project that is not installed in the working tree, such as an old bench folder, is skipped here too.
    const isInstalled = ['node_modules', '.pnp.cjs'].some((name) => existsSync(join(counterpart, name)));
    if (needsInstall && !isCurrent && !isInstalled) continue;

    const manager = await packageManagerOf(folder, counterpart);
    if (needsInstall || manager.lockfile)
      steps.push({ command: installCommandOf(manager), folder, manager, isInstall: true });
    const used = packages.filter((each) => usedFolders.includes(each.folder));
    const isFromRoot = !isCurrent || currentPackage === counterpart;
    for (const each of packagesToBuild(project, used, isFromRoot, goal))
      steps.push({ command: commandOf(manager, 'run', 'build'), folder: each.folder, manager });
  }
  return steps;
}
