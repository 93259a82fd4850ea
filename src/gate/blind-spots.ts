// A blind spot is a stage whose timing could not show a change, because the code that ran came from outside the stage's
// checkout or was not built from that checkout's source. Such a stage gets no ratio. The audits list the files that
// each stage has used.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { FileUse } from '../measure/agent/protocol.js';
import type { StageRun } from '../measure/engine/stage-run.js';
import { pathInside } from '../path-inside.js';
import type { Warning } from '../record/warnings.js';
import { LOCKFILES } from '../snapshot/build/package-manager.js';
import { packageIn } from '../snapshot/build/packages.js';
import type { Checkout } from '../snapshot/checkout.js';
import {
  haveSameContent,
  isCodeFile,
  isFile,
  isInstalledFile,
  isSupportFile,
  packageFoldersAround,
} from '../snapshot/repository-paths.js';

export const DOCUMENT =
  /\.(mdx?|markdown|rst|adoc)$|^(\.github|\.changeset)[\\/]|^docs?[\\/](?!.*\.[cm]?[jt]sx?$)|^(readme|licen[cs]e|changelog)(\.txt)?$/i;
/** Within a package: code that no bundle is made from. */
const NOT_SHIPPED = /\.(test|spec|config)\.\w+$|^(\.|(docs?|examples?|scripts)[\\/])/;
/** Within a package: where builds and bundlers write. */
const BUILT = /^(dist|build|out|bundles?)[\\/]|\.(min|bundle)\.\w+$/;
/** A range that installs a copy of one of the repository's own folders. */
const LOCAL_FOLDER = /^(workspace|file|portal):(?!.*\.(tgz|tar\.gz)$)/;
/** The shortest source that counts as copied into a bundle. Shorter code can appear in two files by chance. */
const LEAST_COPIED_CHARACTERS = 60;

const textOf = (file: string) => (isFile(file) ? readFileSync(file, 'utf8') : '');
const withoutLayout = (text: string) => text.replace(/^\s*(import\b|\/\/).*$|\bexport\b|[\s;]/gm, '');

/** The files that lie in `folder`, by their paths relative to that folder. */
function pathsIn(folder: string, files: readonly string[]): string[] {
  return files.flatMap((file) => pathInside(folder, file) ?? []);
}

/** What one comparison of two checkouts can and cannot show. */
export class BlindSpots {
  /** The paths that differ between the two versions, without the documents. */
  readonly changed: string[];
  private readonly root: string;
  private readonly ref: Checkout;
  private readonly own: Checkout;

  constructor(root: string, ref: Checkout, own: Checkout) {
    this.root = root;
    this.ref = ref;
    this.own = own;
    this.changed = own.version.tree.changesFrom(ref.version.tree).filter((path) => !DOCUMENT.test(path));
  }

  checkoutOf({ isAtRef }: StageRun): Checkout {
    return isAtRef ? this.ref : this.own;
  }

  /** The warnings of the stages of one case, on both sides. */
  warningsOf(stageRuns: readonly StageRun[]): Map<StageRun, Warning[]> {
    const ownUses = stageRuns.flatMap(({ isAtRef, files }) => (!isAtRef && files) || []);
    const warningsOf = (stageRun: StageRun) => {
      if (this.changed.length === 0) return [];
      const { files, isAtRef, stageFile } = stageRun;
      const isJudged = files && !isAtRef;
      const warning =
        this.foreignCode(stageRun) ??
        (isJudged
          ? (this.publishedCopy(files, ownUses, stageFile) ?? this.staleBundle(files, ownUses))
          : undefined);
      return warning ? [warning] : [];
    };
    return new Map(stageRuns.map((stageRun) => [stageRun, warningsOf(stageRun)]));
  }

  private differs(path: string): boolean {
    return !haveSameContent(join(this.ref.folder, path), join(this.own.folder, path));
  }

  /** The folder of the package that a relative path lies in, in the checkout under test. */
  private packageOf(path: string): string {
    const { folder } = this.own;
    return packageFoldersAround(folder, dirname(join(folder, path)))[0] ?? folder;
  }

  private withinPackage(path: string): string {
    return relative(this.packageOf(path), join(this.own.folder, path));
  }

  /** The project's code among some files: neither installed, nor a benchmark or a helper of one. */
  private projectCodeIn(files: readonly string[]): string[] {
    return pathsIn(this.own.folder, files).filter(
      (path) => !isInstalledFile(path) && !isSupportFile(this.withinPackage(path)),
    );
  }

  private foreignCode({ files, command = [], isAtRef, stageFile }: StageRun): Warning | undefined {
    const { loaded = [], called = [] } = files ?? {};
    const hasNewLockfile = this.changed.some((path) => LOCKFILES.includes(basename(path)));
    const programs = command.filter((word, index) => isFile(word) && (index === 0 || isCodeFile(word)));
    const [fromUser] = [
      ...pathsIn(this.root, [...loaded, ...programs]).filter((path) => !isInstalledFile(path)),
      ...(hasNewLockfile && !isAtRef ? pathsIn(this.root, called) : []),
    ];
    if (fromUser) return { code: 'foreign-code', detail: fromUser };
    const carried = (isAtRef ? this.projectCodeIn(called) : []).find(
      (path) => this.differs(path) && join(this.ref.folder, path) !== stageFile,
    );
    return carried ? { code: 'input-carries-code', detail: carried } : undefined;
  }

  /**
   * Warns of a stage that runs the published version of one of the repository's packages, while no stage runs that
   * package's source. A published version is a fair rival to the project's code, but cannot stand in for it.
   */
  private publishedCopy(
    { called }: FileUse,
    all: readonly FileUse[],
    suiteFile: string,
  ): Warning | undefined {
    const { folder, version } = this.own;
    const codeOf = (files: readonly string[]) =>
      this.projectCodeIn(files.filter((file) => file !== suiteFile));
    const installed = pathsIn(folder, called).filter(isInstalledFile);
    if (installed.length === 0 || codeOf(called).length > 0) return undefined;
    const packages = [...version.tree.files.keys()]
      .filter((path) => basename(path) === 'package.json' && !isInstalledFile(path) && !/fixture/i.test(path))
      .map((path) => packageIn(join(folder, dirname(path))));
    const nameOf = (path: string) =>
      packageFoldersAround(folder, dirname(join(folder, path)))
        .map((each) => packageIn(each).name)
        .find(Boolean);
    const run = all.flatMap((use) => codeOf(use.called)).map(nameOf);
    const name = installed
      .map(nameOf)
      .find(
        (each) =>
          each &&
          !run.includes(each) &&
          packages.some((own) => own.name === each) &&
          !packages.some(({ dependencies }) => LOCAL_FOLDER.test(dependencies[each] ?? '')),
      );
    return name ? { code: 'published-copy', detail: name } : undefined;
  }

  /**
   * Warns of a stage that calls a bundle of the project's code which no build has rewritten, although a source file
   * that no stage loads has changed.
   */
  private staleBundle({ called }: FileUse, all: readonly FileUse[]): Warning | undefined {
    const { folder } = this.own;
    const loaded = pathsIn(
      folder,
      all.flatMap((use) => use.loaded),
    );
    const unseen = this.projectCodeIn(this.changed.map((path) => join(folder, path))).filter(
      (path) => isCodeFile(path) && !loaded.includes(path) && !NOT_SHIPPED.test(this.withinPackage(path)),
    );
    const isUnbuilt = (path: string) =>
      !isInstalledFile(path) && !this.own.isOutput(path) && !this.differs(path);
    const isBuiltByName = (path: string) => BUILT.test(this.withinPackage(path)) && isUnbuilt(path);
    const runsOnlyBundles = all.every((use) => this.projectCodeIn(use.called).every(isBuiltByName));
    const bundle = pathsIn(folder, called)
      .filter((path) => unseen.length > 0 && isUnbuilt(path))
      .find((path) =>
        unseen.some(
          (source) =>
            (runsOnlyBundles && isBuiltByName(path) && this.packageOf(source) === this.packageOf(path)) ||
            this.holdsCopy(path, source),
        ),
      );
    return bundle ? { code: 'stale-bundle', detail: bundle } : undefined;
  }

  /** Whether the file at `path` bundles `source`. esbuild names each source in a comment, and others keep its code. */
  private holdsCopy(path: string, source: string): boolean {
    // Stages in one top-level folder often start as copies of each other, and are no bundles.
    const [place, sourcePlace] = [path, source].map(
      (each) => dirname(this.withinPackage(each)).split(sep)[0],
    );
    if (place === sourcePlace) return false;
    const text = textOf(join(this.own.folder, path));
    if (text.includes(`\n// ${this.withinPackage(source).replaceAll(sep, '/')}\n`)) return true;
    return [this.ref, this.own]
      .map(({ folder }) => withoutLayout(textOf(join(folder, source))))
      .some((code) => code.length >= LEAST_COPIED_CHARACTERS && withoutLayout(text).includes(code));
  }
}
