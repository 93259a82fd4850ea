// Takes out of a record what is private to the machine. Records and reports go into pull-request comments and CI
// artifacts, and an error's message or a command's arguments may hold a token or a user's name.
import { existsSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { sep } from 'node:path';
import { pathToFileURL } from 'node:url';

const HIDDEN = '…';

const SECRET_NAME =
  /token|secret|passw|passphrase|(?<![a-z])(?:pass|pw|pin|dsn)(?![a-z])|pwd$|key|auth|credential|cookie|session|private|signature/i;
/** Variables that describe the shell, the project or the job. Their values are ordinary words and paths. */
const HARMLESS_VARIABLE =
  /^(?:_|(?:OLD)?PWD|INIT_CWD|HOME|TMPDIR|SHELL|TERM.*|LANG|LC_\w+|NODE|NODE_ENV|npm_(?:package|lifecycle|command|execpath|node_execpath).*|GITHUB_(?:WORKFLOW|JOB|EVENT_NAME|REF.*|BASE_REF|HEAD_REF|REPOSITORY.*|WORKSPACE))$/;
/**
 * The shortest value of a variable that is hidden, since a shorter one occurs in ordinary text by chance. `ofSecret`
 * and `ofAny` apply in a message, to a secret variable and to any other. `inName` applies in a name or in source.
 */
const LEAST_LENGTH = { ofSecret: 4, ofAny: 8, inName: 12 };
/** This many consecutive characters of a secret do not occur by chance. */
const PIECE_LENGTH = 10;

/** The fields that hold a program's output or arguments. */
const MESSAGE_FIELDS = ['message', 'reason', 'warnings', 'staleBuild', 'file'];

/** The roots of users' folders. A path under one is shortened even where this machine has no such folder. */
const HOME_FOLDERS = ['/Users', '/Volumes', '/home'];

const FLAG_WITH_VALUE = /(--?[\w-]+)(=| (?!-))("[^"]*"|'[^']*'|\S+)/g;
const PASSWORD_IN_URL = /(?<=\/\/)[^\s/@:]*:[^\s/@]+(?=@)|(?<=\b(?:Bearer|Basic) )[\w.~+/=-]{8,}/g;
const SECRET_IN_QUERY = /(?<=[?&]([\w-]+)=)[^\s&'"]+/g;
const ABSOLUTE_PATH =
  /(?:(?<![\w.…~/\\-])|(?<=(?<!\S)-[A-Za-z]))(?:file:\/\/)?(\/[^\s/'"`:,;()]+|\/?[A-Za-z]:(?=[\\/]))((?:[\\/]+[^\s\\/'"`:,;()]+)+)/g;

/** A value in each encoding that a message may use: raw, form-encoded, URL-encoded and JSON-escaped. */
function formsOf(value: string): string[] {
  const inForm = String(new URLSearchParams([['', value]])).slice(1);
  return [...new Set([value, inForm, inForm.replaceAll('+', '%20'), JSON.stringify(value).slice(1, -1)])];
}

/** Hides what is private in the strings of one record. */
class Censor {
  /** The longest first, since one value may hold another. */
  private readonly variables: [name: string, value: string][];
  /** Every substring of `PIECE_LENGTH` characters of a secret. */
  private readonly pieces = new Set<string>();
  private readonly folders: [path: string, shownAs: string][];

  constructor(env: NodeJS.ProcessEnv, cwd: string) {
    this.variables = Object.entries(env)
      .flatMap(([name, value]) =>
        value && !HARMLESS_VARIABLE.test(name)
          ? formsOf(value).map((form): [string, string] => [name, form])
          : [],
      )
      .sort(([, a], [, b]) => b.length - a.length);
    for (const [name, value] of this.variables)
      for (
        let start = 0;
        SECRET_NAME.test(name) && !existsSync(value) && start + PIECE_LENGTH <= value.length;
        start++
      )
        this.pieces.add(value.slice(start, start + PIECE_LENGTH));
    // These folders are matched literally: their names may have spaces, where `ABSOLUTE_PATH` would stop.
    this.folders = [
      [cwd, ''],
      [homedir(), `${HIDDEN}/`],
      [tmpdir(), `${HIDDEN}/`],
    ]
      .filter(([path]) => path.length > sep.length)
      .flatMap(([path, shownAs]) =>
        [`${pathToFileURL(path)}/`, path + sep].map((form): [string, string] => [form, shownAs]),
      );
  }

  /** Censors a name or a function's source. The user wrote both, but a suite may have built a name from a variable. */
  name(text: string): string {
    const isHidden = (name: string, value: string) =>
      SECRET_NAME.test(name) && value.length >= LEAST_LENGTH.inName;
    return this.withoutFolders(this.withoutVariables(text, isHidden)).replace(PASSWORD_IN_URL, HIDDEN);
  }

  message(text: string): string {
    const isHidden = (name: string, value: string) =>
      SECRET_NAME.test(name)
        ? value.length >= LEAST_LENGTH.ofSecret
        : value.length >= LEAST_LENGTH.ofAny && !existsSync(value);
    // A match counts as a file's path, and not as a route such as /users/1, if its first folder exists.
    const shorten = (whole: string, first: string, rest: string) =>
      first.endsWith(':') || HOME_FOLDERS.includes(first) || existsSync(first)
        ? `${HIDDEN}/${rest.split(/[\\/]/).at(-1)}`
        : whole;
    return this.withoutPieces(this.withoutFolders(this.withoutVariables(text, isHidden)))
      .replace(ABSOLUTE_PATH, shorten)
      .replace(FLAG_WITH_VALUE, (whole, flag, sign) =>
        SECRET_NAME.test(flag) ? flag + sign + HIDDEN : whole,
      )
      .replace(SECRET_IN_QUERY, (value, name) => (SECRET_NAME.test(name) ? HIDDEN : value))
      .replace(PASSWORD_IN_URL, HIDDEN);
  }

  /**
   * Censors a runtime's flags. Numbers, paths and conditions stay, since they say what was measured. Any other value
   * may be a secret.
   */
  flags(text: string): string {
    const isShown = (flag: string, value: string) =>
      flag === '--conditions' || /^(?:[\d.]+$|\(\d+\)$|[.…]+\/|[\w/.-]+\.[cm]?[jt]s$)/.test(value);
    return this.message(text).replace(FLAG_WITH_VALUE, (whole, flag, sign, value) =>
      isShown(flag, value) ? whole : flag + sign + HIDDEN,
    );
  }

  private withoutVariables(text: string, isHidden: (name: string, value: string) => boolean): string {
    return this.variables.reduce(
      (rest, [name, value]) =>
        rest.includes(value) && isHidden(name, value) ? rest.split(value).join(`$${name}`) : rest,
      text,
    );
  }

  /** A message may hold only a part of a secret, since long values are cut and broken into lines. */
  private withoutPieces(text: string): string {
    let [shown, hiddenUntil] = ['', -1];
    for (let index = 0; index < text.length; index++) {
      if (this.pieces.has(text.slice(index, index + PIECE_LENGTH))) {
        if (index > hiddenUntil) shown += HIDDEN;
        hiddenUntil = index + PIECE_LENGTH;
      }
      if (index >= hiddenUntil) shown += text[index];
    }
    return shown;
  }

  private withoutFolders(text: string): string {
    return this.folders.reduce((rest, [path, shownAs]) => rest.split(path).join(shownAs), text);
  }
}

/** A copy of a record, or of a part of one, that may be published. */
export function withoutSecrets<Value>(value: Value, env = process.env, cwd = process.cwd()): Value {
  const censor = new Censor(env, cwd);
  const labels = new Map<string, string>();
  /** Reports tell runtimes apart by their labels, so two that differ only in a hidden value get numbers. */
  function labelOf(label: string): string {
    const hidden = censor.flags(label);
    const twins = [...labels.keys()].filter((other) => censor.flags(other) === hidden).length;
    if (!labels.has(label)) labels.set(label, twins === 0 ? hidden : `${hidden} (${twins + 1})`);
    return labels.get(label) as string;
  }
  function copy(part: unknown, field: string, isCommand: boolean): unknown {
    if (Array.isArray(part)) return part.map((item) => copy(item, field, isCommand));
    if (typeof part === 'object' && part !== null) {
      const hasCommand = 'timing' in part && part.timing !== 'in-process';
      return Object.fromEntries(
        Object.entries(part).map(([key, item]) => [key, copy(item, key, hasCommand)]),
      );
    }
    if (typeof part !== 'string') return part;
    if (field === 'label') return labelOf(part);
    if (field === 'droppedFlags') return censor.flags(part);
    return MESSAGE_FIELDS.includes(field) || (field === 'source' && isCommand)
      ? censor.message(part)
      : censor.name(part);
  }
  return copy(value, '', false) as Value;
}
