import { fileURLToPath } from 'node:url';

const FOLDERS = ['../../', '../../../suite/'].map((path) => fileURLToPath(new URL(path, import.meta.url)));
const ADAPTERS = fileURLToPath(new URL('../../../suite/adapters/', import.meta.url));

/** The path of a script. A stack or a profile names a script by its path or by its URL. */
export function pathOfScript(name: string): string {
  return name.startsWith('file:') ? fileURLToPath(name) : name;
}

/** Whether a file is an adapter's, whose function stands between the harness and each call of an adapted stage. */
export function isAdapterFile(file: string): boolean {
  return file.startsWith(ADAPTERS);
}

export function isHarnessFile(file: string): boolean {
  return FOLDERS.some((folder) => file.startsWith(folder));
}

/** Whether a file is a module of stagebench, solvers included. In our repository, these lie in the user's folder. */
export function isHarnessPackageFile(file: string): boolean {
  return file.startsWith(fileURLToPath(new URL('../../../', import.meta.url)));
}

/** A script that is neither Node's nor the harness's. */
export function isUsersScript(name: string): boolean {
  return !name.startsWith('node:') && !isHarnessFile(pathOfScript(name));
}
