import { isAbsolute, relative, sep } from 'node:path';

/** The path relative to the folder, or undefined for a path outside the folder. */
export function pathInside(folder: string, path: string): string | undefined {
  const inside = relative(folder, path);
  return inside.split(sep)[0] === '..' || isAbsolute(inside) ? undefined : inside;
}

export function isInside(folder: string, path: string): boolean {
  return pathInside(folder, path) !== undefined;
}
