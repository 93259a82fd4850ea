import { renameSync, rmSync, writeFileSync } from 'node:fs';

/** Writes a file atomically: on a full disk, the old content stays. */
export function writeWhole(file: string, content: string | Uint8Array): void {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, content, { flush: true });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
