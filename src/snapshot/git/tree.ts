// A tree is one version of a repository's files, as git stores it. The working files become a tree too, so that they
// are written out exactly as a commit's are: through the same filters, such as Git LFS, and without what git ignores.
import fs from 'node:fs';
import { basename, dirname, join, normalize, resolve } from 'node:path';
import { pathInside } from '../../path-inside.js';
import { UsageError } from '../../usage-error.js';
import { isFile } from '../repository-paths.js';
import { IN_LFS, isPointer, WITHOUT_SKIPPING } from './large-files.js';
import { git, gitPathOf, itemsOf, submodulesIn } from './repository.js';

const TREE_ENTRY = /^(\d+) \w+ (\w+)\t(.*)$/s;
const MODES = { link: '120000', submodule: '160000' };
/** Settings that would make git leave files out, refuse them, or write beside the user's index. */
const TURNED_OFF = [
  'core.sparseCheckout',
  'index.sparse',
  'core.splitIndex',
  'core.fsmonitor',
  'core.safecrlf',
];

/** Git on the user's repository, with an index, new objects and hooks of its own in a scratch folder. */
class PrivateGit {
  readonly repository: string;
  readonly index: string;
  private readonly folder: string;

  constructor(repository: string, scratchFolder: string) {
    this.repository = repository;
    this.folder = fs.mkdtempSync(join(scratchFolder, 'git-'));
    this.index = join(this.folder, 'index');
    fs.mkdirSync(join(this.folder, 'objects/info'), { recursive: true });
    fs.writeFileSync(join(this.folder, 'objects/info/alternates'), `${gitPathOf(repository, 'objects')}\n`);
  }

  /** Lets git read the objects of another repository too. */
  readObjectsFrom(gitFolder: string): this {
    fs.appendFileSync(join(this.folder, 'objects/info/alternates'), `${join(gitFolder, 'objects')}\n`);
    return this;
  }

  /** `paths` go to standard input. */
  run(args: readonly string[], paths?: readonly string[]): string {
    const settings = [
      ...TURNED_OFF.map((key) => `${key}=false`),
      `core.hooksPath=${join(this.folder, 'hooks')}`,
    ];
    const { isOk, output, complaint } = git(
      this.repository,
      [...settings.flatMap((each) => ['-c', each]), ...args],
      {
        env: { GIT_INDEX_FILE: this.index, GIT_OBJECT_DIRECTORY: join(this.folder, 'objects') },
        input: paths?.map((path) => `${path}\0`).join(''),
      },
    );
    if (isOk) return output;
    throw new UsageError(
      `Cannot take a snapshot of ${this.repository}. If a commit is missing, run "git fetch" there, with --unshallow in a shallow clone. ` +
        `If a large file is, run "git lfs fetch origin REF". Git says: ${complaint}`,
    );
  }
}

/**
 * The git folder of a commit's submodule that has since been moved or removed. Git keeps the folder under the
 * submodule's name. A submodule that the user has merely not checked out is left out of every version.
 */
function formerSubmodule(repository: string, commit: string, path: string): string | undefined {
  const listing = ['-c', 'core.fsmonitor=false', 'ls-files', '-z', '--stage', '--', `:(literal)${path}`];
  const isSubmodule = (entry: string) => entry.startsWith(MODES.submodule) && entry.endsWith(`\t${path}`);
  if (itemsOf(git(repository, listing).output).some(isSubmodule)) return undefined;
  const name = submodulesIn(repository, `--blob=${commit}:.gitmodules`).get(path);
  const folder = name && gitPathOf(repository, `modules/${name}`);
  return folder && fs.existsSync(join(folder, 'objects')) ? folder : undefined;
}

/** One version of a repository's files, with those of its submodules. */
export class Tree {
  /** The mode and the id of each file's content, by its relative path. */
  readonly files = new Map<string, string>();
  /** The relative paths of the submodules whose files the user's clone lacks. */
  readonly absentSubmodules: string[] = [];
  /** The Git LFS files whose content, and not only a pointer, is in the user's folder. */
  private readonly pulled: string[];
  private readonly git: PrivateGit;
  private readonly id: string;
  private readonly submodules = new Map<string, Tree>();

  /**
   * `treeOf` gives the tree of the submodule at a relative path, if it can be had. `nested` names repositories inside
   * this one that are no submodules.
   */
  private constructor(
    privateGit: PrivateGit,
    id: string,
    treeOf: (path: string, commit: string) => Tree | undefined,
    nested: readonly string[] = [],
  ) {
    this.git = privateGit;
    this.id = id;
    const commits = new Map(nested.map((path) => [path, '']));
    for (const entry of itemsOf(privateGit.run(['ls-tree', '-r', '-z', '--full-tree', id]))) {
      const [, mode, object, path] = TREE_ENTRY.exec(entry) ?? [];
      if (mode === MODES.submodule) commits.set(path, object);
      else this.files.set(normalize(path), `${mode} ${object}`);
    }
    this.pulled = this.pulledFiles();
    for (const [path, commit] of commits) {
      const tree = treeOf(path, commit);
      this.absentSubmodules.push(...(tree?.absentSubmodules ?? ['']).map((inner) => join(path, inner)));
      if (!tree) continue;
      this.submodules.set(path, tree);
      for (const [file, content] of tree.files) this.files.set(join(path, file), content);
    }
  }

  static ofCommit(repository: string, commit: string, scratchFolder: string): Tree {
    return new Tree(new PrivateGit(repository, scratchFolder), commit, (path, id) => {
      if (fs.existsSync(join(repository, path, '.git')))
        return Tree.ofCommit(join(repository, path), id, scratchFolder);
      const former = formerSubmodule(repository, commit, path);
      if (!former) return undefined;
      return new Tree(new PrivateGit(repository, scratchFolder).readObjectsFrom(former), id, () => undefined);
    });
  }

  /** The files on disk, tracked or not. `isLeftOut` is asked about each untracked file, by its absolute path. */
  static ofWorkingFiles(
    repository: string,
    scratchFolder: string,
    isLeftOut: (file: string) => boolean,
  ): Tree {
    const own = new PrivateGit(repository, scratchFolder);
    // With a copy of the user's index that keeps its timestamp, git reads only the files that have changed.
    const userIndex = gitPathOf(repository, 'index');
    if (fs.existsSync(userIndex))
      fs.cpSync(userIndex, own.index, { preserveTimestamps: true, dereference: true });
    const update = (flag: string, paths: readonly string[]) =>
      paths.length > 0 && own.run(['update-index', flag, '-z', '--stdin'], paths);

    // The files that are marked assume-unchanged or skip-worktree, whose edits git would overlook.
    const overlooked = itemsOf(own.run(['ls-files', '-z', '-v']))
      .filter((entry) => /^[a-zS]/.test(entry))
      .map((entry) => entry.slice(2))
      .filter((path) => fs.existsSync(join(repository, path)));
    for (const flag of ['--no-assume-unchanged', '--no-skip-worktree']) update(flag, overlooked);
    own.run(['add', '--update']);

    const untracked = itemsOf(
      own.run(['ls-files', '-z', '--others', '--exclude-standard', '--exclude=node_modules']),
    ).filter((path) => !isLeftOut(join(repository, path)));
    const isRepository = (path: string) => path.endsWith('/');
    update(
      '--add',
      untracked.filter((path) => !isRepository(path)),
    );
    const treeOf = (path: string) =>
      fs.existsSync(join(repository, path, '.git'))
        ? Tree.ofWorkingFiles(join(repository, path), scratchFolder, isLeftOut)
        : undefined;
    return new Tree(own, own.run(['write-tree']), treeOf, untracked.filter(isRepository));
  }

  /** A value that differs between two trees unless they are written out alike. */
  get identity(): unknown {
    return [this.id, this.pulled, [...this.submodules].map(([path, tree]) => [path, tree.identity])];
  }

  /** The paths that differ from another tree, or that only one of the two has. */
  changesFrom(other: Tree): string[] {
    const paths = new Set([...this.files.keys(), ...other.files.keys()]);
    return [...paths].filter((path) => this.files.get(path) !== other.files.get(path));
  }

  writeTo(folder: string): void {
    this.checkOut(folder);
    // An absolute link into the user's files would lead every version to the same code.
    for (const [path, content] of this.files) {
      const link = join(folder, path);
      if (!content.startsWith(MODES.link) || !fs.lstatSync(link).isSymbolicLink()) continue;
      const inside = pathInside(this.git.repository, resolve(dirname(link), fs.readlinkSync(link)));
      if (inside === undefined) continue;
      fs.rmSync(link);
      fs.symlinkSync(join(folder, inside), link);
    }
  }

  private pulledFiles(): string[] {
    if (![...this.files.keys()].some((path) => basename(path) === '.gitattributes')) return [];
    const isPulled = (file: string) => isFile(file) && !isPointer(file);
    return itemsOf(this.git.run(['ls-files', '-z', '--cached', '--others', '--exclude-standard', IN_LFS]))
      .filter((path) => this.files.has(normalize(path)) && isPulled(join(this.git.repository, path)))
      .sort();
  }

  private checkOut(folder: string): void {
    fs.mkdirSync(folder, { recursive: true });
    fs.rmSync(this.git.index, { force: true });
    for (const args of [
      ['read-tree', this.id],
      ['checkout-index', '--all'],
    ])
      this.git.run([`--work-tree=${folder}`, ...args]);
    const skipped = this.pulled.filter((path) => isPointer(join(folder, path)));
    if (skipped.length > 0)
      this.git.run(
        [...WITHOUT_SKIPPING, `--work-tree=${folder}`, 'checkout-index', '--force', '-z', '--stdin'],
        skipped,
      );
    for (const [path, tree] of this.submodules) tree.checkOut(join(folder, path));
  }
}
