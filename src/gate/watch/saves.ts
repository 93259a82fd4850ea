// Notices when the user has saved a change to the working tree.
import { type FSWatcher, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Version } from '../../snapshot/checkout.js';
import { isCodeFile } from '../../snapshot/repository-paths.js';
import { isSystemError } from '../../system-error.js';
import { UsageError } from '../../usage-error.js';
import { DOCUMENT } from '../blind-spots.js';
import type { Project } from '../project.js';

/** The pause that ends a save. An editor writes in several steps, and a formatter may run after it. */
const QUIET_MS = 40;
const DATA_FILE = /\.(json|csv|tsv|xml|ya?ml|toml)$/i;

/** The versions of the working tree, one for each save. */
export class Saves {
  /** The newest version. */
  latest: Version;
  private readonly project: Project;
  private readonly onSave: () => void;
  private readonly committed: ReadonlyMap<string, string>;
  private readonly watchers = new Map<string, FSWatcher>();
  private timer?: NodeJS.Timeout;

  constructor(project: Project, onSave: () => void) {
    this.project = project;
    this.onSave = onSave;
    this.committed = project.versionAt('HEAD').tree.files;
    this.latest = project.workingVersion();
    this.watchFolders(this.latest);
    // A save between the snapshot and the start of the watching would go unseen.
    this.lookSoon();
  }

  /**
   * The changed paths that could affect a stage: code, data and committed files, but no documents. This leaves out an
   * editor's backups and logs.
   */
  changesBetween(earlier: Version, later: Version): string[] {
    return later.tree
      .changesFrom(earlier.tree)
      .filter(
        (path) =>
          !DOCUMENT.test(path) && (isCodeFile(path) || DATA_FILE.test(path) || this.committed.has(path)),
      );
  }

  close(): void {
    clearTimeout(this.timer);
    for (const watcher of this.watchers.values()) watcher.close();
  }

  /** Watches each folder of the tree by itself, since a recursive watcher would walk through node_modules. */
  private watchFolders({ tree }: Version): void {
    const folders = new Set(['.', ...[...tree.files.keys()].map(dirname)]);
    for (const folder of folders) folders.add(dirname(folder));
    // A folder that was removed and made again needs a new watcher.
    const earlier = [...this.watchers.values()];
    this.watchers.clear();
    for (const folder of folders) {
      try {
        this.watchers.set(
          folder,
          watch(join(this.project.root, folder), () => this.lookSoon()).on('error', () => this.lookSoon()),
        );
      } catch (thrown) {
        if (!isSystemError(thrown) || thrown.code !== 'ENOENT') throw thrown;
      }
    }
    for (const watcher of earlier) watcher.close();
  }

  private lookSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.look(), QUIET_MS);
  }

  private look(): void {
    let version: Version;
    try {
      version = this.project.workingVersion();
    } catch (thrown) {
      // A file was removed while git read it. The removal triggers another look.
      if (thrown instanceof UsageError) return;
      throw thrown;
    }
    this.watchFolders(version);
    if (this.changesBetween(this.latest, version).length === 0) return;
    this.latest = version;
    this.onSave();
  }
}
