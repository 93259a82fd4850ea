export const suiteOf = (...loads) =>
  `{ name: 'sample', cases: [{ name: 'one', input: () => 3, expected: 6 }],
     stages: [${loads.map((load, index) => `{ name: 'stage${index}', load: () => ${load} }`)}] }`;

/** Suites as people write them. Each stage doubles its input. */
export const MODULE_STYLES = {
  'TypeScript in a package of ES modules': {
    'package.json': '{ "type": "module" }',
    'bench/a.suite.ts': `const suite: object = ${suiteOf("import('../my src/stage.js')")}; export default suite;`,
    'my src/stage.ts': `import { Factor, type Box, Scaler } from './parts';
      export const solve = (n: Box['n']): number => new Scaler(Factor.Two).scale(n);`,
    'my src/stage.js': 'export const solve = () => "an old build";',
    'my src/parts/index.ts': `export enum Factor { Two = 2 } export interface Box { n: number }
      export class Scaler { constructor(private by: number) {} scale(n: number) { return n * this.by; } }`,
  },
  'TypeScript from JavaScript': {
    'bench/a.suite.mjs': `export default ${suiteOf("import('./stage.mts')", "import('./via.mjs')")};`,
    'bench/via.mjs': `export { solve } from './stage.mts';`,
    'bench/stage.mts': 'export function solve(n: number) { return 2 * n; }',
  },
  'TypeScript with its own __dirname': {
    'package.json': '{ "type": "module" }',
    'bench/a.suite.ts': `import { __dirname } from './paths.js'; const { __filename } = { __filename: 1 };
      export default ${suiteOf('({ solve: (n: number) => n * __dirname * __filename })')};`,
    'bench/paths.ts': 'export const one = 1, __dirname: number = 2;',
  },
  CommonJS: {
    'bench/a.suite.cjs': `module.exports = ${suiteOf("require('./stage.cjs')", "import('./stage.cjs')")};`,
    'bench/stage.cjs': 'module.exports = Object.freeze({ solve: (n) => 2 * n });',
  },
};

/** What Bun or Deno would refuse. */
export const NODE_ONLY_STYLES = {
  'TypeScript in a CommonJS package': {
    'package.json': '{ "type": "commonjs" }',
    'bench/a.suite.ts': `export default ${suiteOf("import('./stage')", "require('./plain')")};`,
    'bench/stage.ts': `import { basename } from 'path'; import factor from './factor.json';
      const { solve: double } = require('./plain');
      export const solve = (n: number) => basename(__dirname) === 'bench' && (double(n) * factor.by) / 2;`,
    'bench/plain.ts': 'export function solve(n: number) { return 2 * n; }',
    'bench/factor.json': '{ "by": 2 }',
  },
  'TypeScript with paths, whose index re-exports types': {
    'tsconfig.json': '{ "compilerOptions": { "module": "preserve", "paths": { "@/*": ["./lib/*"] }, } }',
    'bench/a.suite.ts': `export default ${suiteOf("import('@/index')")};`,
    'lib/index.ts': `export { Box, Twice, Both, solve } from './inner';`,
    'lib/inner.ts': `export { Box } from './types'; export type { Double as Twice } from './types';
      export type Both = 2; export const Both = 2; export const solve = (n: number) => Both * n;`,
    'lib/types.ts': 'export interface Box { n: number } export type Double = 2;',
  },
  'TypeScript whose tsconfig asks for CommonJS': {
    'tsconfig.json': '{ "compilerOptions": { "module": "nodenext" } }',
    'bench/a.suite.ts': `await 0; export default ${suiteOf("import('./index').then(({ solve }) => ({ solve }))")};`,
    'bench/index.ts': `export * from './stage';`,
    'bench/stage.ts': `import times from './built.js'; import { by } from './factor.json';
      export const solve = (n: number) => times(n, by);`,
    'bench/built.js': 'exports.__esModule = true; exports.default = (a, b) => a * b;',
    'bench/factor.json': '{ "by": 2 }',
  },
  'TypeScript that imports __dirname in a CommonJS package, and CommonJS that looks at require.cache': {
    'bench/a.suite.cts': `import { __dirname } from './paths'; const __filename: number = __dirname;
      export default ${suiteOf('({ solve: (n: number) => n * __filename })', "import('./via.mjs')")};`,
    'bench/paths.ts': 'export const __dirname = 2;',
    'bench/via.mjs': `export { solve } from './stage.cjs';`,
    'bench/stage.cjs': `exports.solve = (n) => require.cache[__filename] && require.extensions['.js'] && 2 * n;`,
  },
  'TypeScript with export =': {
    'bench/a.suite.cts': `import stage = require('./stage.cjs'); export = ${suiteOf('stage', "import('./stage.cjs')")};`,
    'bench/stage.cts': 'export function solve(n: number) { return 2 * n; }',
  },
};
