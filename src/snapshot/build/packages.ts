// Reads a repository's packages, and the workspaces that join them.
import { existsSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { parseDocument } from 'yaml';
import { readJsonFile } from '../../json-file.js';
import { readTextFile } from '../../text-file.js';
import { packageFoldersAround } from '../repository-paths.js';

/** A folder with a package.json, and the fields of that file that a build needs. */
export interface Package {
  folder: string;
  name?: string;
  /** Of every kind, from name to range. */
  dependencies: Record<string, string>;
  hasBuild: boolean;
}

/** What is installed in one go: a package alone, or the root of a workspace with its members. */
export interface Project {
  root: Package;
  members: Package[];
}

function manifestIn(folder: string) {
  return Object(readJsonFile(join(folder, 'package.json')));
}

export function packageIn(folder: string): Package {
  const { name, scripts, dependencies, devDependencies, optionalDependencies, peerDependencies } =
    manifestIn(folder);
  return {
    folder,
    name,
    dependencies: { ...peerDependencies, ...optionalDependencies, ...devDependencies, ...dependencies },
    hasBuild: !!scripts?.build,
  };
}

function membersOf(folder: string): Package[] {
  const pnpmFile = join(folder, 'pnpm-workspace.yaml');
  const declared = existsSync(pnpmFile)
    ? parseDocument(readTextFile(pnpmFile)).toJS()
    : manifestIn(folder).workspaces;
  const patterns: unknown = declared?.packages ?? declared;
  if (!Array.isArray(patterns)) return [];
  const manifests = globSync(
    patterns.map((pattern) => posix.join(String(pattern).replace(/^!\.\//, '!'), 'package.json')),
    { cwd: folder, ignore: '**/node_modules/**', expandDirectories: false },
  );
  return manifests
    .map((file) => resolve(folder, dirname(file)))
    .filter((member) => member !== folder)
    .sort()
    .map(packageIn);
}

/** The projects that a folder lies in, the nearest first. A member of a workspace is no project of its own. */
export function projectsAround(root: string, folder: string): Project[] {
  const all = packageFoldersAround(root, folder).map((each) => ({
    root: packageIn(each),
    members: membersOf(each),
  }));
  const members = all.flatMap((project) => project.members.map((member) => member.folder));
  return all.filter((project) => !members.includes(project.root.folder));
}

export function packagesOf({ root, members }: Project): Package[] {
  return [root, ...members];
}

/** The members with these names and all that they depend on, each after its own dependencies. */
export function membersNeededFor(names: readonly string[], { members }: Project): Package[] {
  const seen = new Set<Package>();
  const visit = (name: string): Package[] => {
    const member = members.find((each) => each.name === name);
    if (!member || seen.has(member)) return [];
    seen.add(member);
    return [...Object.keys(member.dependencies).flatMap(visit), member];
  };
  return names.flatMap(visit);
}

/** What the packages around a folder declare, from name to range. The folder is relative to the root. */
export function dependenciesAround(root: string, folder: string): Map<string, string> {
  const outermostFirst = packageFoldersAround(root, join(root, folder)).reverse();
  return new Map(outermostFirst.flatMap((each) => Object.entries(packageIn(each).dependencies)));
}

/** The range names a path or a member of the workspace, and no published version. */
export function isLocalRange(range: string): boolean {
  return /^(file|link|portal|workspace):/.test(range);
}
