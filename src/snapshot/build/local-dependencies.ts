// Supplies the `file:` dependencies that no checkout has: those outside the repository, and tarballs that git ignores.
import { cpSync, existsSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { isInside } from '../../path-inside.js';
import { placeIn } from '../paths.js';
import { isFile } from '../repository-paths.js';

/** A local dependency's path. Manifests are searched as text, since one among a project's fixtures may be invalid. */
const LOCAL_PATH = /:\s*"(?:(?:file|link|portal):([^"]+)|(\.\.?\/[^"]+\.(?:tgz|tar\.gz)))"/g;
const IGNORED = ['**/node_modules/**', '**/.git/**'];

/** Copies or links the checkout's missing local dependencies into the mirror. Returns the paths of the originals. */
export function supplyLocalDependencies(root: string, mirror: string): string[] {
  const checkout = placeIn(mirror, root);
  const named = globSync('**/package.json', { cwd: checkout, ignore: IGNORED }).flatMap((manifest) =>
    [...readFileSync(join(checkout, manifest), 'utf8').matchAll(LOCAL_PATH)].map(([, path, tarball]) =>
      resolve(root, dirname(manifest), path ?? tarball),
    ),
  );
  const supplied: string[] = [];
  for (const path of named.sort()) {
    const place = placeIn(mirror, path);
    // A folder of the working tree holds code under test, so it is never linked.
    if (existsSync(place) || !existsSync(path) || (isInside(root, path) && !isFile(path))) continue;
    mkdirSync(dirname(place), { recursive: true });
    if (isFile(path)) cpSync(path, place, { dereference: true });
    else symlinkSync(path, place, 'junction');
    supplied.push(path);
  }
  return supplied;
}

/** A string that changes when any of these files or folders does. */
export function stampOf(paths: readonly string[]): string {
  const stamps = paths.map((path) => {
    const files = isFile(path) ? [path] : globSync('**', { cwd: path, ignore: IGNORED, absolute: true });
    return [files.length, files.reduce((latest, file) => Math.max(latest, statSync(file).ctimeMs), 0)];
  });
  return stamps.join(' ');
}
