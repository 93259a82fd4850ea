// Compiles each `assembly/index.ts` under src to a `kernel-bytes.ts` beside its folder. Then it compiles the TypeScript,
// bundles the agents and the workloads' commands, and writes the config's JSON Schema.
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundleAgents } from './bundle-agent.js';
import { bundleWorkloads } from './bundle-workloads.js';
import { writeConfigSchema } from './config-schema.js';

// `--debug` only keeps the names of functions, which a profile needs.
const ASC_FLAGS = [
  '-O3',
  '--noAssert',
  '--runtime',
  'stub',
  '--use',
  'abort=',
  '--enable',
  'simd',
  '--debug',
];

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** @param {string} path */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * A module holds the bytes, so that any bundler takes them along, and no call has to wait for a file.
 *
 * @param {Uint8Array} bytes
 */
const moduleWith = (bytes) => `// The build writes this file from assembly/.
export function kernelBytes(): Uint8Array<ArrayBuffer> {
  const text = atob('${Buffer.from(bytes).toString('base64')}');
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}
`;

/** @param {string} folder */
async function buildKernel(folder) {
  const kernel = join(dirname(folder), 'kernel-bytes.ts');
  const sources = readdirSync(folder).map((name) => join(folder, name));
  if ([...sources, 'scripts/build.js'].some((source) => changedAt(source) >= changedAt(kernel))) {
    const { main } = await import('assemblyscript/asc');
    const config = join(folder, 'asconfig.json');
    const args = [join(folder, 'index.ts'), '--outFile', 'kernel.wasm', ...ASC_FLAGS];
    const { error, stderr } = await main(existsSync(config) ? [...args, '--config', config] : args, {
      writeFile: (_, bytes) => writeFileSync(kernel, moduleWith(/** @type {Uint8Array} */ (bytes))),
    });
    if (error) {
      console.error(`Cannot compile ${folder}:\n${stderr.toString()}`);
      process.exit(1);
    }
  }
  mkdirSync(join('dist', folder), { recursive: true });
  // Reports show a kernel's source, and the package holds only dist. In a clone, the map leads them to the original.
  for (const source of sources.filter((path) => path.endsWith('.ts'))) {
    const copy = join('dist', source);
    copyFileSync(source, copy);
    writeFileSync(
      `${copy}.map`,
      JSON.stringify({ version: 3, sources: [relative(dirname(copy), source)], mappings: '' }),
    );
  }
}

for (const path of readdirSync('src', { recursive: true, encoding: 'utf8' })) {
  if (basename(path) === 'index.ts' && basename(dirname(path)) === 'assembly') {
    await buildKernel(join('src', dirname(path)));
  }
}

const tsc = join('node_modules', 'typescript', 'bin', 'tsc');
if (spawnSync(process.execPath, [tsc], { stdio: 'inherit' }).status !== 0) process.exit(1);
await Promise.all([bundleAgents(), bundleWorkloads(), writeConfigSchema()]);
