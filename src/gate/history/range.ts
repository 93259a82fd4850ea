// The commits of a range, as `history` sees them.
import type { Range } from '../../record/schema.js';
import { git, resolveCommit } from '../../snapshot/git/repository.js';
import { UsageError } from '../../usage-error.js';

type Commit = Range['commits'][number];

function commitsOf(root: string, args: readonly string[]): Commit[] {
  const { output } = git(root, [
    'rev-list',
    '--reverse',
    '--no-commit-header',
    '--format=%H %s',
    ...args,
    '--',
  ]);
  return output
    .split('\n')
    .filter(Boolean)
    .map((line) => ({ commit: line.split(' ')[0], subject: line.replace(/^\w+ ?/, '') }));
}

/** From a commit's hash to its tag. Of several tags on one commit, the highest version wins. */
function tagsOf(root: string): Map<string, string> {
  const format =
    '--format=%(if)%(*objectname)%(then)%(*objectname)%(else)%(objectname)%(end) %(refname:lstrip=2)';
  const { output } = git(root, ['for-each-ref', '--sort=version:refname', format, 'refs/tags']);
  return new Map(output.split('\n').map((line) => line.split(' ') as [string, string]));
}

/**
 * The commits of a range, oldest first. `A..B` starts at A itself, the baseline of the next commit, and `B` alone means
 * B's whole history. Only first parents are followed, so a merge stands for its branch. With `onlyTags`, the result is
 * the tagged commits on any branch of the range.
 */
export function commitsIn(root: string, range: string, onlyTags: boolean): Commit[] {
  const ends = range.split(/\.{2,3}/);
  if (ends.length > 2)
    throw new UsageError(`${JSON.stringify(range)} is no range. Write one as v1.0.0..HEAD.`);
  if (
    /^HEAD~\d+$/.test(ends[0]) &&
    git(root, ['rev-parse', '--is-shallow-repository']).output === 'false' &&
    !git(root, ['rev-parse', '--verify', '--quiet', ends[0]]).isOk
  )
    throw new UsageError(
      `There is no ${ends[0]}, since the history is shorter. The range HEAD is all of it.`,
    );
  const [to, from] = ends.reverse().map((ref) => resolveCommit(root, ref || 'HEAD'));
  const base = from && git(root, ['merge-base', from, to]).output;
  const later = commitsOf(root, [
    onlyTags ? '--date-order' : '--first-parent',
    to,
    ...(from ? [`^${from}`] : []),
  ]);
  const tags = tagsOf(root);
  const commits = [...(base ? commitsOf(root, ['--max-count=1', base]) : []), ...later]
    .map((each) => ({ ...each, tag: tags.get(each.commit) }))
    .filter(({ tag }) => tag || !onlyTags);
  if (commits.length >= 2) return commits;
  throw new UsageError(
    `${JSON.stringify(range)} has fewer than two ${onlyTags ? 'tags' : 'commits'}, so there is nothing to compare. ` +
      'Name the older end first, as in v1.0.0..HEAD.',
  );
}
