// A stage's source: what has changed from the stage before, file by file.
import type { StageEntry } from '../../../record/schema.js';
import { listOf, plural, printable } from '../../format.js';
import type { Ladder } from '../../view/ladder.js';
import { sourceAnchor } from '../anchors.js';
import { fold, html, type Markup } from '../markup.js';
import { sideBySide } from './diff.js';
import { code, codeLinesOf, linesOf } from './lines.js';

/** The line that starts each file, in a source that names its files. */
const HEADING = /^\/\/ (\S+\.\w+|".*\.\w+")\r?\n/m;

/** A part of a source. A function or a lone module has no path. */
interface SourceFile {
  path?: string;
  text: string;
}

/** The files of a stage's source, with the stage's own file first. A bare command line does not count as source. */
function filesOf({ source, timing }: StageEntry): SourceFile[] {
  if (source === undefined) return [];
  const [lead, ...parts] = source.split(HEADING);
  if (lead !== '') return timing === 'in-process' ? [{ text: source }] : [];
  return parts.flatMap((path, index) =>
    index % 2 === 0 ? { path: path.replace(/^"(.*)"$/, '$1'), text: parts[index + 1].trimEnd() } : [],
  );
}

/** Only the first of several files starts unfolded. */
function listing(files: readonly SourceFile[], opensFirst = true): Markup | false {
  const parts = files.map(({ path, text }, index) => {
    const lines = codeLinesOf(text);
    if (path === undefined) return code(lines);
    const summary = `${printable(path)}, ${plural(lines.length, 'line')}`;
    return fold(summary, code(lines), { isOpen: opensFirst && index === 0, kind: 'more file' });
  });
  return parts.length > 0 && html`<div class="source">${parts}</div>`;
}

/** An attempt's edit, as a unified diff. */
function editFold(diff: string): Markup {
  const tagOf = (line: string) =>
    /^\+(?!\+\+ )/.test(line) ? 'ins' : /^-(?!-- )/.test(line) ? 'del' : 'code';
  const lines = linesOf(diff).map((content) => code([{ content }], tagOf(content)));
  return fold('The edit', html`<div class="source edit">${lines}</div>`, { isOpen: true });
}

function remark(lead: string, files: readonly SourceFile[]): string {
  return files.length > 0 ? ` ${lead} ${listOf(files.map(({ path = '' }) => printable(path)))}.` : '';
}

/** What changed from `before`: a diff of the two stages' own files, then each other file that is new or differs. */
function changes(ladder: Ladder, stage: StageEntry, before: StageEntry): Markup {
  const [[own, ...others], [earlier, ...earlierOthers]] = [stage, before].map(filesOf);
  const namesakeOf = (file: SourceFile, among: readonly SourceFile[]) =>
    among.find(({ path }) => path === file.path);
  const unchanged = others.filter((file) => namesakeOf(file, earlierOthers)?.text === file.text);
  const added = others.filter((file) => !unchanged.includes(file));
  const dropped = earlierOthers.filter((file) => !namesakeOf(file, others));
  const names = [before.name, stage.name].map(printable);
  // A stage's own file may be a few lines that call the others, so those count too where none is kept.
  const keepsNoFile = dropped.length > 0 && dropped.length === earlierOthers.length;
  const isRewrite = keepsNoFile && !sideBySide(before.source ?? '', stage.source ?? '', names);
  const diff = !isRewrite && sideBySide(earlier.text, own.text, names);
  const link = html`<a href="#${sourceAnchor(ladder, before.name)}">the source of ${printable(before.name)}</a>`;
  const lead = diff
    ? html`This is compared with ${link}.`
    : html`This is a rewrite, which shares few lines with ${link}.`;
  const kept = unchanged.length > 0 && ` It keeps ${plural(unchanged.length, 'file')} of that, unchanged.`;
  return html`<p>${lead}${kept}${remark('It drops', dropped)}${added.length > 0 && ` It adds ${plural(added.length, 'file')}, below.`}</p>
${diff}${diff ? listing(added, false) : listing([own, ...added])}`;
}

export function sourceFold(ladder: Ladder, stage: StageEntry, before?: StageEntry): Markup | false {
  if (stage.diff !== undefined) return editFold(stage.diff);
  const files = filesOf(stage);
  const options = { id: sourceAnchor(ladder, stage.name) };
  if (files.length === 0) return false;
  if (before && filesOf(before).length > 0)
    return fold(
      `Source: what has changed from ${printable(before.name)}`,
      changes(ladder, stage, before),
      options,
    );
  const size =
    files.length > 1 ? plural(files.length, 'file') : plural(linesOf(files[0].text).length, 'line');
  return fold(`Source, ${size}`, listing(files), options);
}
