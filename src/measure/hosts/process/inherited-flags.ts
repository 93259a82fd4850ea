// The flags that stagebench was started with. Those that choose which code loads must reach the stages, or another
// build would be timed than the user runs. All others may change timings, and are dropped.

/** A flag, with its value if it has one. */
interface Flag {
  name: string;
  value?: string;
}

const CHOOSES_CODE =
  /^--(?:no-)?(?:conditions|preserve-symlinks|addons|global-search-paths|require-module|strip-types|experimental-(?:[a-z]+-modules?|[a-z]+-types?|import-[a-z-]+|network-imports|specifier-resolution|package-map))$/;

/** Flags that say what the main process runs, or that set variables which the stages inherit anyway. */
const NOT_FOR_STAGES = /^(?:-e|-p|-pe|--(?:eval|print|input-type|env-file.*|test.*|watch.*))$/;

/** Yarn's Plug'n'Play loader, which a runtime gets on its command line. */
const YARN_LOADER = /\.pnp\.[\w.]+$/;

/** Splits options into words at spaces, except in double quotes, where a backslash escapes the next character. */
function wordsOf(options = ''): string[] {
  const QUOTED = /"((?:\\.|[^"\\])*)"/g;
  return (options.match(/(?:"(?:\\.|[^"\\])*"|\S)+/g) ?? []).map((word) =>
    word.replace(QUOTED, (_, text: string) => text.replace(/\\(.)/g, '$1')),
  );
}

function flagsIn(words: readonly string[]): Flag[] {
  return words.flatMap((word, at) => {
    if (!word.startsWith('-')) return [];
    const next = words[at + 1]?.startsWith('-') ? undefined : words[at + 1];
    const [, name, value = next] = /^([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    return [{ name: name === '-C' ? '--conditions' : name.replaceAll('_', '-'), value }];
  });
}

function textsOf(flags: readonly Flag[]): string[] {
  const textOf = ({ name, value }: Flag) =>
    value === undefined ? name : `${name}${name.startsWith('--') ? '=' : ' '}${value}`;
  return [...new Set(flags.map(textOf))];
}

/** The flags that a runtime's processes get, and those that they do not. Bun and Deno get only conditions. */
export function inheritedFlags(
  runtimeName: string,
  { env, execArgv }: Pick<NodeJS.Process, 'env' | 'execArgv'> = process,
): { kept: string[]; dropped: string[] } {
  const own = { bun: env.BUN_OPTIONS, deno: env.DENO_V8_FLAGS?.replaceAll(',', ' ') }[runtimeName];
  const flags = [wordsOf(env.NODE_OPTIONS), execArgv, wordsOf(own)]
    .flatMap(flagsIn)
    .filter(({ name, value = '' }) => !NOT_FOR_STAGES.test(name) && !YARN_LOADER.test(value));
  const isKept = ({ name }: Flag) =>
    runtimeName === 'node' ? CHOOSES_CODE.test(name) : name === '--conditions';
  return { kept: textsOf(flags.filter(isKept)), dropped: textsOf(flags.filter((flag) => !isKept(flag))) };
}

/** The value of NODE_OPTIONS for a stage. Through it, the flags also reach any Node that the stage starts. */
export function keptNodeOptions(): string | undefined {
  const quoted = (flag: string) => (/[\s"]/.test(flag) ? `"${flag.replace(/["\\]/g, '\\$&')}"` : flag);
  return inheritedFlags('node').kept.map(quoted).join(' ') || undefined;
}
