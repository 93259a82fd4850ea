import { readdirSync } from 'node:fs';
import type { Command } from 'commander';

const FOLDER = new URL('./workloads/', import.meta.url);

/**
 * Adds each workload's command. Every start of all-commands.ts loads each `workloads/NAME/command.js`, so such a file
 * only declares its command, and imports the solver on demand.
 */
export async function addWorkloadCommands(program: Command): Promise<void> {
  const modules: { addCommand(program: Command): void }[] = await Promise.all(
    readdirSync(FOLDER)
      .sort()
      .map((name) => import(new URL(`${name}/command.js`, FOLDER).href)),
  );
  for (const { addCommand } of modules) addCommand(program);
}
