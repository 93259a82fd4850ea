// Finds the browser that a `--runtime` names. None is ever downloaded.
import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';
import { UsageError } from '../../../usage-error.js';

/** A browser on this computer. */
export interface BrowserProgram {
  /** Such as `chrome`, which is of the family `chromium`. */
  name: string;
  family: 'chromium' | 'firefox';
  path: string;
  /** The flags that the user gave. */
  flags: string[];
}

/**
 * Where each browser is installed: its names on the PATH, and its path below the program folders of macOS and Windows.
 */
const PLACES = {
  chromium: {
    commands: ['chromium', 'chromium-browser'],
    darwin: 'Chromium.app/Contents/MacOS/Chromium',
    win32: 'Chromium/Application/chrome.exe',
  },
  chrome: {
    commands: ['google-chrome', 'google-chrome-stable', 'chrome', '/opt/google/chrome/chrome'],
    darwin: 'Google Chrome.app/Contents/MacOS/Google Chrome',
    win32: 'Google/Chrome/Application/chrome.exe',
  },
  firefox: {
    commands: ['firefox', 'firefox-esr', '/opt/firefox/firefox'],
    darwin: 'Firefox.app/Contents/MacOS/firefox',
    win32: 'Mozilla Firefox/firefox.exe',
  },
};
const CHOICES: Record<string, (keyof typeof PLACES)[]> = {
  chromium: ['chromium', 'chrome'],
  chrome: ['chrome', 'chromium'],
  firefox: ['firefox'],
};
const HOW_TO_GET = {
  chromium: 'from https://www.google.com/chrome, or on Debian with: sudo apt-get install chromium',
  firefox: 'from https://www.firefox.com, or on Debian with: sudo apt-get install firefox-esr',
};
const BROWSER_NAME = /firefox|chromium|chrome|edge|brave/i;

function onPath(command: string, { PATH = '' }: NodeJS.ProcessEnv, platform: string): string[] {
  if (/[\\/]/.test(command)) return [resolve(command)];
  const file = platform === 'win32' && !command.endsWith('.exe') ? `${command}.exe` : command;
  return PATH.split(delimiter).flatMap((folder) => (folder ? resolve(folder, file) : []));
}

function usualPaths(name: keyof typeof PLACES, variables: NodeJS.ProcessEnv, platform: string): string[] {
  const { commands, darwin, win32 } = PLACES[name];
  const { LOCALAPPDATA, PROGRAMFILES, 'PROGRAMFILES(X86)': older, HOME = homedir() } = variables;
  const installed = {
    darwin: ['/Applications', join(HOME, 'Applications')].map((folder) => join(folder, darwin)),
    win32: [PROGRAMFILES, older, LOCALAPPDATA].flatMap((folder) => (folder ? join(folder, win32) : [])),
  }[platform];
  return [...commands.flatMap((command) => onPath(command, variables, platform)), ...(installed ?? [])];
}

/** The browser that a command line names. Undefined if the program's name is not a browser's. */
export function findBrowser(
  [program, ...flags]: readonly string[],
  variables = process.env,
  platform: string = process.platform,
): BrowserProgram | undefined {
  const nameOf = (path: string) => BROWSER_NAME.exec(basename(path))?.[0].toLowerCase();
  if (!nameOf(program)) return undefined;
  const family = nameOf(program) === 'firefox' ? 'firefox' : 'chromium';
  const paths =
    CHOICES[program.toLowerCase()]?.flatMap((name) => usualPaths(name, variables, platform)) ??
    onPath(program, variables, platform);
  const path = paths.find((each) => statSync(each, { throwIfNoEntry: false })?.isFile());
  if (path) return { name: nameOf(path) as string, family, path, flags };
  throw new UsageError(
    `Cannot find the browser ${JSON.stringify(program)}. Give --runtime the path of its program, or install it ${HOW_TO_GET[family]}`,
  );
}
