// The modules that a page may load. Each file stays a module of its own, at its own path, since a bundler would turn
// its constants into variables and its imports into getters, which changes the time. Only the specifiers are
// rewritten. Nothing is served unless a served module names it.
import { readFileSync } from 'node:fs';
import { isBuiltin, SourceMap } from 'node:module';
import { dirname, extname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { exportsOf, isAsset, moduleWith, splitQuery } from '../../../../suite/adapters/vitest/assets.js';
import { type Edit, edited, insertion } from '../../../../suite/typescript/edits.js';
import { syntaxErrorAt } from '../../../../suite/typescript/esbuild.js';
import { isMeantAsCommonJs } from '../../../../suite/typescript/project.js';
import { resolveImport, TYPESCRIPT_FILE } from '../../../../suite/typescript/resolve.js';
import type { Content } from '../server.js';
import { commonJsFacade, commonJsLoader, type Dependency, lexed, moduleLoader } from './commonjs.js';
import { type ImportKind, resolveForBrowser } from './resolve.js';
import {
  constantEdits,
  type Import,
  importsIn,
  pathsIn,
  readSource,
  requiresIn,
  type Source,
} from './source.js';
import { needsNode, nodeModule } from './stand-ins.js';

const CODE_DESTINATIONS = ['script', 'worker', 'sharedworker', 'audioworklet', 'paintworklet'];
/** The content types that a browser insists on. It accepts any other file whatever its type. */
const TYPES: Record<string, string> = {
  '.wasm': 'application/wasm',
  '.json': 'application/json',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};
const NO_MAP = '{"mappings":""}';
const quoted = JSON.stringify;

/** What another tool changes in the modules that it runs. */
export interface GraphRules {
  /** The file or the package that a specifier stands for. */
  redirect?(specifier: string, importer: string): string | undefined;
  /** Paths such as `import.meta.main`, each with the code that takes its place. */
  constantsIn?(file: string): [path: string, code: string][];
  /** Names that a file gets without importing them, each with the file that exports it. */
  importsFor?(file: string): [name: string, from: string][];
}

export const urlOf = (file: string) => pathToFileURL(file).pathname;
export const fileOf = ({ pathname }: URL) => fileURLToPath(`file://${pathname}`);

const asNode = (specifier: string) => specifier.replace(/^(?:node:)?/, 'node:');

/** The modules of one kind of page, each made when it is first asked for. */
export class ModuleGraph {
  private readonly resolved = new Map<string, ReturnType<typeof resolveForBrowser>>();
  private readonly rules: GraphRules;
  private readonly allowed: Set<string>;
  private readonly allowedPatterns: RegExp[] = [];
  private readonly sources = new Map<string, Omit<Source, 'program' | 'nodes'>>();
  private readonly texts = new Map<string, Promise<string>>();

  /** A page loads the agent from the `plain` graph before it turns to another, so all allow the same files. */
  constructor(rules: GraphRules = {}, plain?: ModuleGraph) {
    this.allowed = plain?.allowed ?? new Set();
    this.rules = rules;
  }

  /** Lets pages load a file, and returns its URL. */
  allow(file: string): string {
    this.allowed.add(file);
    return urlOf(file);
  }

  sourceMapOf(file: string): SourceMap | undefined {
    const text = this.sources.get(file)?.sourceMap;
    return text ? new SourceMap(JSON.parse(text)) : undefined;
  }

  /** Throws if a module has a syntax error, or imports what is not there. */
  async contentAt(url: URL, destination = ''): Promise<Content | undefined> {
    const key = url.pathname + url.search;
    const type = 'text/javascript; charset=utf-8';
    const known = CODE_DESTINATIONS.includes(destination) && this.texts.get(key);
    if (known) return { type, body: await known };
    const named = fileOf(url);
    if (!this.allowed.has(named) && !this.allowedPatterns.some((each) => each.test(url.pathname)))
      return undefined;
    if (!CODE_DESTINATIONS.includes(destination))
      return { type: TYPES[extname(named)] ?? 'application/octet-stream', body: readFileSync(named) };
    // A worker is named as it will be once compiled.
    const file = resolveImport(named, named) ?? named;
    const isClassicWorker = destination !== 'script' && !this.sourceOf(file).isModule;
    if (isClassicWorker) return { type, body: this.sourceOf(file).code };
    const text = this.textOf(file, url.searchParams);
    this.texts.set(key, text);
    return { type, body: await text };
  }

  private sourceOf(file: string) {
    const { code, isModule, sourceMap } = this.sources.get(file) ?? readSource(file);
    this.sources.set(file, { code, isModule, sourceMap });
    return { code, isModule };
  }

  private async textOf(file: string, query: URLSearchParams): Promise<string> {
    const asset = query.get('asset');
    if (asset === 'url') return `export default ${quoted(urlOf(file))};`;
    if (asset !== null) return moduleWith(exportsOf(file, asset, ''));
    const source = readSource(file);
    this.sources.set(file, { code: source.code, isModule: source.isModule, sourceMap: source.sourceMap });
    if (query.has('required'))
      return source.isModule ? moduleLoader(urlOf(file)) : this.loaderOf(file, source);
    if (source.isModule || this.rules.importsFor?.(file).length) return this.moduleOf(file, source);
    const names = [...query.getAll('name'), ...(await this.commonJsNamesOf(file))];
    return commonJsFacade(`${urlOf(file)}?required`, names, query.has('interop'));
  }

  private async resolve(specifier: string, importer: string, kind: ImportKind) {
    const target = this.rules.redirect?.(specifier, importer) ?? specifier;
    const key = JSON.stringify([target, dirname(importer), kind]);
    if (!this.resolved.has(key)) this.resolved.set(key, resolveForBrowser(target, importer, kind));
    return this.resolved.get(key);
  }

  /** Returns the URL of a module that is no file. */
  private standIn(name: string, text: () => string): string {
    const url = `/?stand-in=${encodeURIComponent(name)}`;
    if (!this.texts.has(url)) this.texts.set(url, Promise.resolve(text()));
    return url;
  }

  private edited(file: string, source: Source, edits: readonly Edit[]): string {
    const constants = new Map([
      ['process.env.NODE_ENV', quoted(process.env.NODE_ENV) ?? 'undefined'],
      ...(this.rules.constantsIn?.(file) ?? []),
    ]);
    const all = [...edits, ...constantEdits(source, constants)];
    const { code, sourceMap } = edited({ code: source.code, sourceMap: source.sourceMap ?? NO_MAP }, all);
    this.sources.set(file, {
      code: source.code,
      isModule: source.isModule,
      sourceMap: source.sourceMap && sourceMap,
    });
    return code;
  }

  /** The URL for an import. Undefined where the import is to fail in the browser, where the module can catch it. */
  private async urlFor({ literal, isStatic, names }: Import, file: string, source: Source) {
    const [specifier, query] = splitQuery(String(literal.value));
    const target = await this.resolve(specifier, file, 'import');
    if (target === null) return this.standIn('empty', () => 'export default {};');
    if (target === undefined && isBuiltin(specifier)) {
      const name = asNode(specifier);
      return isStatic
        ? this.standIn(name, () => nodeModule(name))
        : this.standIn(`no ${name}`, () => `throw ${needsNode(name)};`);
    }
    if (target === undefined && !isStatic) return undefined;
    if (target === undefined) {
      const line = source.code.slice(0, literal.start).split('\n').length;
      const entry = this.sourceMapOf(file)?.findEntry(line - 1, Number.MAX_SAFE_INTEGER);
      const place = `${file}:${entry && 'originalLine' in entry ? entry.originalLine + 1 : line}:1`;
      throw Object.assign(syntaxErrorAt(place, `cannot find ${quoted(specifier)} for a browser`), {
        name: 'Error',
      });
    }
    const url = this.allow(target);
    if (isAsset(target, query)) return `${url}?asset=${encodeURIComponent(query)}`;
    if (!isStatic || this.sourceOf(target).isModule) return url;
    const view = new URLSearchParams(names.map((name) => ['name', name]));
    if (TYPESCRIPT_FILE.test(file) && isMeantAsCommonJs(file)) view.set('interop', '');
    return `${url}?${view}`;
  }

  private async importEdits(file: string, source: Source): Promise<Edit[]> {
    for (const parts of pathsIn(source)) this.allowPaths(parts, file);
    const edits = importsIn(source).map(async (each) => {
      const url = await this.urlFor(each, file, source);
      return url === undefined
        ? []
        : [{ start: each.literal.start, end: each.literal.end, text: quoted(url) }];
    });
    return (await Promise.all(edits)).flat();
  }

  /** Allows the paths that a template can name. An expression stands for any one file name that is not hidden. */
  private allowPaths(parts: readonly string[], file: string): void {
    const ANY = 'any-name-of-a-file';
    const url = new URL(parts.join(ANY), pathToFileURL(file));
    if (url.protocol !== 'file:' || parts[0] === '') return;
    const fixed = url.pathname.split(ANY).map((part) => part.replace(/\W/g, '\\$&'));
    this.allowedPatterns.push(new RegExp(`^${fixed.join('(?!\\.|%2[eE])[^/]*')}$`));
  }

  private async moduleOf(file: string, source: Source): Promise<string> {
    const given = (this.rules.importsFor?.(file) ?? []).map(([name, from]) =>
      insertion(0, `import { ${name} } from ${quoted(this.allow(from))};`),
    );
    return this.edited(file, source, [...given, ...(await this.importEdits(file, source))]);
  }

  private async dependencyOn(specifier: string, file: string): Promise<Dependency> {
    const target = await this.resolve(specifier, file, 'require');
    if (target) return { specifier, url: `${this.allow(target)}?required` };
    if (target === null) return { specifier, code: 'return {};' };
    // A package asks for one of Node's modules in order to see whether it is there.
    if (isBuiltin(specifier) && !file.includes('node_modules'))
      return { specifier, url: this.standIn(asNode(specifier), () => nodeModule(asNode(specifier))) };
    const missing = `new Error(${quoted(`cannot find ${quoted(specifier)} for a browser`)})`;
    return { specifier, code: `throw ${isBuiltin(specifier) ? needsNode(asNode(specifier)) : missing};` };
  }

  private async loaderOf(file: string, source: Source): Promise<string> {
    const dependencies = [...new Set(requiresIn(source))].map((each) => this.dependencyOn(each, file));
    const code = this.edited(file, source, await this.importEdits(file, source));
    return commonJsLoader(code, urlOf(file), await Promise.all(dependencies));
  }

  private async commonJsNamesOf(file: string, seen = new Set<string>()): Promise<string[]> {
    const { code, isModule } = this.sourceOf(file);
    if (seen.has(file) || isModule) return [];
    seen.add(file);
    const { exports, reexports } = lexed(code);
    const passedOn = reexports.map(async (specifier) => {
      const target = await this.resolve(specifier, file, 'require');
      return target ? this.commonJsNamesOf(target, seen) : [];
    });
    return [...exports, ...(await Promise.all(passedOn)).flat()];
  }
}
