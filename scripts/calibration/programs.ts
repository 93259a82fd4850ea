// Runs the programs that a calibration watches, and prints its table.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { RunRecord } from '../../src/record/schema.js';

const BUSY_PROGRAM = 'for (const end = Date.now() + 3.6e6; Date.now() < end; ) new Array(1e4).fill(0.5);';

/** Starts a program that keeps one core busy until it is killed, or for an hour. */
export function keepCoreBusy(): ChildProcess {
  return spawn(process.execPath, ['-e', BUSY_PROGRAM], { stdio: 'ignore' });
}

export function besideThisFile(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

/** What a Node program prints, read as JSON. */
export function jsonOf<T>(args: string[]): T {
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8', stdio: 'pipe' }));
}

/** One `stagebench run`, as its user sees it. */
export interface WatchedRun {
  record: RunRecord;
  output: string;
  seconds: number;
}

export function runStagebench(args: string[], variables: Record<string, string> = {}): WatchedRun {
  const out = mkdtempSync(join(tmpdir(), 'calibration-'));
  const command = [besideThisFile('../../src/cli/main.js'), 'run', ...args, '--out', out];
  try {
    const start = performance.now();
    const env = { ...process.env, ...variables };
    const output = execFileSync(process.execPath, command, { encoding: 'utf8', stdio: 'pipe', env });
    const seconds = (performance.now() - start) / 1000;
    return { record: JSON.parse(readFileSync(join(out, 'run.json'), 'utf8')), output, seconds };
  } finally {
    rmSync(out, { recursive: true });
  }
}

/** A Markdown table, which Biome lines up once it stands in a page. */
export function printTable(titles: string[], rows: string[][]): void {
  for (const cells of [titles, titles.map(() => '---'), ...rows]) console.log(`| ${cells.join(' | ')} |`);
}
