import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Agent, type Command, detect, LOCKS, resolveCommand } from 'package-manager-detector';
import { readTextFile } from '../../text-file.js';

/** The package managers, in the order of preference for a project whose only sign is several lockfiles. */
const NAMES = ['pnpm', 'npm', 'yarn', 'bun'] as const;

export const LOCKFILES = Object.keys(LOCKS).filter((file) => !file.includes('workspace'));

/** The program that installs a project and runs its scripts. */
export interface PackageManager {
  name: (typeof NAMES)[number];
  agent: Agent;
  /** As package.json names it. */
  version?: string;
  lockfile?: string;
}

/** `installedFolder` is the same project in the working tree, whose node_modules shows what really installs it. */
export async function packageManagerOf(folder: string, installedFolder: string): Promise<PackageManager> {
  const fileOf = (name: string, files: readonly string[]) =>
    files
      .filter((file) => LOCKS[file] === name)
      .map((file) => join(folder, file))
      .find(existsSync);
  const declared = await detect({
    cwd: folder,
    stopDir: folder,
    strategies: ['packageManager-field', 'devEngines-field'],
  });
  const installed = await detect({
    cwd: installedFolder,
    stopDir: installedFolder,
    strategies: ['install-metadata'],
  });
  const withFiles = NAMES.filter((name) => fileOf(name, Object.keys(LOCKS)));
  const name =
    NAMES.find((each) => each === declared?.name) ??
    (withFiles.length > 0 ? withFiles : NAMES).find((each) => each === installed?.name) ??
    withFiles[0] ??
    'npm';
  const lockfile = fileOf(name, LOCKFILES);
  if (declared?.name === name) return { ...declared, name, lockfile };
  const isBerry = name === 'yarn' && !!lockfile && /^__metadata:/m.test(readTextFile(lockfile));
  return { name, agent: isBerry ? 'yarn@berry' : name, lockfile };
}

export function commandOf({ agent }: PackageManager, command: Command, ...args: string[]): string {
  const resolved = resolveCommand(agent, command, args);
  return [resolved?.command, ...(resolved?.args ?? [])].join(' ');
}

/**
 * The command that installs a project, exactly as its lockfile says if there is one. `isRepeat` keeps the installed
 * packages, which `npm ci` would remove.
 */
export function installCommandOf(manager: PackageManager, isRepeat = false): string {
  if (manager.name !== 'npm') return commandOf(manager, manager.lockfile ? 'frozen' : 'install');
  const flags = ['--include=dev', '--no-audit', '--no-fund'];
  if (isRepeat) return commandOf(manager, 'install', '--no-save', ...flags);
  return commandOf(manager, manager.lockfile ? 'frozen' : 'install', ...flags);
}
