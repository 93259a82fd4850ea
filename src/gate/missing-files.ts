// Tells a broken stage from one that fails only in a checkout, because the checkout lacks a submodule or a file that
// git ignores.
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { isInside } from '../path-inside.js';
import type { Checkout } from '../snapshot/checkout.js';
import { isIgnored } from '../snapshot/git/repository.js';
import { foldersUpTo } from '../snapshot/repository-paths.js';

/** The error for a missing file, as Node, Bun and Deno word it, and as stagebench does for a command. */
const MISSING =
  /(?:Cannot find (module|package)|Module not found|ENOENT[^'"\n]*?) ['"](?:file:\/\/)?([^'"\n]+)['"]|(\S+) ENOENT(?!:)/;
/** The file whose import or `require` failed. */
const IMPORTER = /(?:imported from|from|Require stack:\s+-) '?([^'\n]+?)'?(?: \(at |$)/m;
const ENDINGS = ['', '.js', '.json', '.node'];

/** The paths in the user's folder where the file that an error reports as missing could be. */
function placesOf(message: string, root: string): string[] {
  const [, kind, quoted, program] = MISSING.exec(message) ?? [];
  const name = quoted ?? program;
  if (!name) return [];
  const importer = kind && IMPORTER.exec(message)?.[1];
  const folder = importer ? dirname(resolve(importer)) : process.cwd();
  if (kind && !/^(\.|\/|[A-Za-z]:)/.test(name))
    return foldersUpTo(root, folder).map((each) => join(each, 'node_modules', name));
  return ENDINGS.map((ending) => resolve(folder, name + ending));
}

/**
 * The cause and the remedy, if an error in `checkout` comes from a missing submodule or a file that git ignores.
 * `later` is the side under test, where `checkout` is the ref. An ignored file then counts only if `later` or the
 * user's folder has it: otherwise the change has fixed a wrong path.
 */
export function explainLack(
  message: string,
  root: string,
  checkout: Checkout,
  later?: Checkout,
): string | undefined {
  const paths = placesOf(message, root)
    .filter((file) => isInside(root, file))
    .map((file) => relative(root, file));
  const submodule = checkout.version.tree.absentSubmodules.find((folder) =>
    paths.some((path) => isInside(join(root, folder), join(root, path))),
  );
  if (submodule)
    return `Your clone lacks the files of ${submodule}, a submodule of ${checkout.name}. Run "git submodule update --init --recursive" with that version checked out.`;
  const atHome = paths.find((path) => existsSync(join(root, path)) || later?.has(path));
  const isPackage = paths[0]?.includes('node_modules');
  if (isPackage)
    return atHome && !later
      ? `The install of ${checkout.name} does not bring ${atHome}, which only your folder has. List it in package.json, and update the lockfile.`
      : undefined;
  const path = atHome ?? (later ? undefined : paths[0]);
  if (!path) return undefined;
  // Git answers no question about a path behind a symbolic link, so the folders around the path are checked too.
  const around = foldersUpTo(root, join(root, path)).slice(0, -1);
  if (!around.some((each) => isIgnored(root, relative(root, each)))) return undefined;
  return `Git ignores ${path}, and the build of ${checkout.name} does not make it. Commit it, or give the command that makes it with --build.`;
}
