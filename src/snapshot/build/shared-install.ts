// Shares one install among all versions that have the same lockfile. The shared part is made without the project's own
// install scripts, which may read any of its files. Each version then runs those for itself.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { readJsonFile } from '../../json-file.js';
import { pathInside } from '../../path-inside.js';
import { type Cache, type CacheEntry, hashOf } from '../cache/cache.js';
import { walk } from '../cache/seal.js';
import { isFile } from '../repository-paths.js';
import { environmentKey } from './environment.js';
import { installCommandOf, type PackageManager } from './package-manager.js';
import { packagesOf, projectsAround } from './packages.js';

const INSTALL_SCRIPT = /^((pre|post)?(install|prepare)|prepublish|pnpm:devPreinstall)$/;
/** The fields of package.json that often change, and that no install reads. */
const UNREAD_FIELDS = ['version', 'description', 'scripts', 'exports', 'imports', 'main', 'types', 'files'];
const SETTINGS = ['.npmrc', '.yarnrc*', 'pnpm-workspace.yaml', '.pnpmfile.*', 'bunfig.toml'];
const PATCHES_AND_PLUGINS = ['patches/**', '.yarn/{patches,plugins,releases}/**'];
/** In a manifest or a lockfile: a tarball or a folder that is installed from the disk. */
const LOCAL_PATHS = [
  /["@](?:file|portal):([^"\n]+)"/g,
  /(?<![\w-])(?:file|portal):([^"'\n(),#:]+)/g,
  /"(\.\.?\/[^"]+\.(?:tgz|tar\.gz))"/g,
];
/**
 * State files that are not shared: with them, Yarn 1 and pnpm would skip the project's scripts, or look for the project
 * in another place.
 */
const PLACE_BOUND = /^\.(yarn-integrity|pnpm-workspace-state.*)$/;
/** A package manager's own files. It rewrites them, so each install gets copies and no hard links. */
const MANAGERS_FILE = /node_modules[\\/](\.[^\\/]+|\.pnpm[\\/][^\\/]+|\.bin[\\/][^\\/]+)$/;

/** An install that is to be made in a checkout. */
interface Install {
  /** The checkout's folder that stands for the root of the file system. */
  mirror: string;
  /** The root of the project, within the mirror. */
  folder: string;
  manager: PackageManager;
  run(command: string): Promise<void>;
}

function contentsOf(folder: string, patterns: readonly string[]): string[][] {
  return globSync(patterns, { cwd: folder, dot: true, ignore: ['**/node_modules/**', '**/.git/**'] })
    .sort()
    .map((path) => [path, hashOfFile(join(folder, path))]);
}

function hashOfFile(file: string): string {
  return createHash('sha256').update(fs.readFileSync(file)).digest('hex');
}

function localPathsIn(files: readonly string[]): string[] {
  const paths = files.flatMap((file) => {
    const text = fs.readFileSync(file, 'utf8');
    const named = LOCAL_PATHS.flatMap((pattern) => [...text.matchAll(pattern)]);
    return named.map(([, path]) => resolve(dirname(file), path.trim()));
  });
  return [...new Set(paths)].filter(fs.existsSync).sort();
}

function keyOf(
  { mirror, folder, manager }: Install,
  manifests: readonly string[],
  localPaths: readonly string[],
) {
  const readFields = (file: string) =>
    Object.entries(Object(readJsonFile(file))).filter(([field]) => !UNREAD_FIELDS.includes(field));
  return hashOf([
    [relative(mirror, folder), installCommandOf(manager), environmentKey()],
    manager.lockfile && hashOfFile(manager.lockfile),
    manifests.map((file) => [relative(folder, file), readFields(file)]),
    contentsOf(folder, [...SETTINGS, ...PATCHES_AND_PLUGINS]),
    localPaths.map((path) => (isFile(path) ? hashOfFile(path) : contentsOf(path, ['**']))),
  ]);
}

/** The outermost node_modules folders, by their relative paths. */
function installedFoldersIn(root: string): string[] {
  const folders: string[] = [];
  walk(root, (path, stats) => {
    if (basename(path) === 'node_modules' && stats.isDirectory()) folders.push(path);
    return !['node_modules', '.git'].includes(basename(path));
  });
  return folders;
}

/** Recreates some folders of `from` in `to`, with hard links to the packages' files. */
function linkFolders(from: string, folders: readonly string[], to: string): void {
  function link(path: string, stats: fs.Stats): boolean {
    const [source, target] = [join(from, path), join(to, path)];
    if (stats.isDirectory()) fs.mkdirSync(target);
    else if (stats.isSymbolicLink()) {
      const named = fs.readlinkSync(source);
      const inside = resolve(named) === named ? pathInside(from, named) : undefined;
      fs.symlinkSync(inside === undefined ? named : join(to, inside), target, 'junction');
    } else if (!MANAGERS_FILE.test(path)) fs.linkSync(source, target);
    else if (!PLACE_BOUND.test(basename(path))) fs.copyFileSync(source, target);
    return true;
  }
  for (const folder of folders) {
    fs.mkdirSync(join(to, folder), { recursive: true });
    walk(from, link, folder);
  }
}

/** Runs an action while the manifests have no scripts. */
async function withoutScripts(manifests: readonly string[], action: () => Promise<void>): Promise<void> {
  const originals = manifests.map((file) => fs.readFileSync(file));
  for (const file of manifests)
    fs.writeFileSync(file, JSON.stringify({ ...Object(readJsonFile(file)), scripts: undefined }, null, 2));
  await action();
  for (const [index, file] of manifests.entries()) fs.writeFileSync(file, originals[index]);
}

/** Installs a project's packages. Returns the key of the cache entry that holds them, unless they cannot be shared. */
export async function installShared(install: Install, cache: Cache): Promise<string | undefined> {
  const { mirror, folder, manager, run } = install;
  const command = installCommandOf(manager);
  if (fs.existsSync(join(folder, 'node_modules'))) return void (await run(command));

  const manifests = packagesOf(projectsAround(folder, folder)[0]).map((each) =>
    join(each.folder, 'package.json'),
  );
  const localPaths = localPathsIn([...manifests, ...(manager.lockfile ? [manager.lockfile] : [])]);
  const scripted = manifests.filter((file) => {
    const scripts = Object.keys(Object(Object(readJsonFile(file)).scripts));
    return scripts.some((name) => INSTALL_SCRIPT.test(name)) || isFile(join(dirname(file), 'binding.gyp'));
  });
  const key = keyOf(install, manifests, localPaths);
  const entry: CacheEntry<string[]> = cache.share(key);
  let folders = entry.open();
  const before = installedFoldersIn(mirror);
  if (folders && !folders.some((each) => before.includes(each))) linkFolders(entry.files, folders, mirror);
  else {
    await withoutScripts(scripted, () => run(command));
    folders = installedFoldersIn(mirror).filter((each) => !before.includes(each));
    entry.empty();
    linkFolders(mirror, folders, entry.files);
    entry.seal(folders, true);
  }
  // A folder that is installed from the disk may have scripts too.
  if (scripted.length > 0 || !localPaths.every(isFile)) await run(installCommandOf(manager, true));
  return key;
}
