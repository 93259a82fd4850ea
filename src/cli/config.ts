import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { CONFIG_FILE } from '../config-file.js';
import { configKeyOf } from './options.js';

/** Fills in from stagebench.json the flags that the command line leaves out, and adds its `suites` to the arguments. */
export async function applyConfig(command: Command, suiteArguments?: string[]): Promise<void> {
  const options = command.options.filter((option) => configKeyOf.has(option));
  // The config's reader loads several libraries, so it is imported only where there is a config to apply.
  if (options.length === 0 || !existsSync(CONFIG_FILE)) return;
  const config = (await import('../api/config.js')).readConfig();
  for (const option of options) {
    const name = option.attributeName();
    const value = config[configKeyOf.get(option) as keyof typeof config];
    if (value !== undefined && command.getOptionValueSource(name) !== 'cli')
      command.setOptionValueWithSource(name, value, 'config');
  }
  // The config's suites apply where there is no argument, or only exclusions such as `!slow.js`.
  if (suiteArguments?.every((argument) => argument.startsWith('!')))
    suiteArguments.unshift(...(config.suites ?? []));
}
