// Reads stagebench.json, which holds the options that a project would otherwise pass to every command.
import { existsSync } from 'node:fs';
import type * as v from 'valibot';
import { CONFIG_FILE } from '../config-file.js';
import { readJsonFile } from '../json-file.js';
import { UsageError } from '../usage-error.js';
import { checked, SCHEMAS } from './options.js';

/** The validated options of a stagebench.json, by their names in the API. */
export type Config = Partial<v.InferOutput<typeof SCHEMAS.config>>;

/** The config of the current folder, which is empty if there is no file. */
export function readConfig(): Config {
  if (!existsSync(CONFIG_FILE)) return {};
  const saved = readJsonFile(CONFIG_FILE);
  // Valibot would accept an array as an object.
  if (Array.isArray(saved))
    throw new UsageError(`${CONFIG_FILE} must be an object. Put the list under "suites".`);
  return checked(CONFIG_FILE, SCHEMAS.config, saved, ': ');
}

/** An API function's validated options. The config supplies any option that the caller leaves out. */
export function configured<Schema extends v.GenericSchema & { entries: object }>(
  schema: Schema,
  options: unknown,
) {
  checked('options', schema, options);
  const given = Object.entries(options as object).filter(([, value]) => value !== undefined);
  const saved = Object.entries(readConfig()).filter(([key]) => key in schema.entries);
  return checked('options', schema, Object.fromEntries([...saved, ...given]));
}
