#!/usr/bin/env node
// The entry point of the command line. all-commands.ts declares all commands. The build also bundles each workload's
// command with its solver into one file, since importing some fifty modules takes longer than solving most puzzles.
import { createRequire } from 'node:module';

// An `import` of node:fs would load its streams and promises too.
const { existsSync }: typeof import('node:fs') = createRequire(import.meta.url)('node:fs');

const [, , command = ''] = process.argv;
const bundle = /^[a-z]+$/.test(command) && new URL(`./bundles/${command}.js`, import.meta.url);
await (bundle && existsSync(bundle) ? import(bundle.href) : import('./all-commands.js'));
