import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { project } from '../../cli/project.test-helper.js';
import { repository } from '../../gate/repository.test-helper.js';
import { Tree } from './tree.js';

const workingTreeOf = (user) =>
  Tree.ofWorkingFiles(user.folder, user.scratch, (file) => file.endsWith('.report'));

function writtenOut(tree) {
  const target = project();
  tree.writeTo(target.folder);
  return Object.fromEntries([...tree.files.keys()].map((path) => [path, target.read(path)]));
}

it('holds the files as they lie, in submodules too, and changes nothing in the repository', () => {
  const library = repository({ 'a.js': 'old' });
  const user = repository({ edited: 'old', assumed: 'old', skipped: 'old', removed: 'old' });
  user.git('submodule', 'add', library.folder, 'library');
  user.commit();
  user.git('update-index', '--assume-unchanged', 'assumed');
  user.git('update-index', '--skip-worktree', 'skipped');
  const edits = {
    edited: 'new',
    assumed: 'new',
    skipped: 'new',
    'library/a.js': 'new',
    'a b/ü': 'new',
    'nested/b': 'new',
  };
  user.write({
    ...edits,
    'built/ignored': '',
    'left.report': '',
    '.git/hooks/post-index-change': '#!/bin/sh\ntouch "$0.ran"',
  });
  user.git('init', 'nested');
  chmodSync(user.path('.git/hooks/post-index-change'), 0o755);
  rmSync(user.path('removed'));
  const state = () => [
    readFileSync(user.path('.git/index'), 'hex'),
    readdirSync(user.folder, { recursive: true }).sort(),
  ];
  const before = state();

  const [commit, working] = [Tree.ofCommit(user.folder, 'HEAD', user.scratch), workingTreeOf(user)];
  expect(working.changesFrom(commit).sort()).toEqual([...Object.keys(edits), 'removed'].sort());
  expect(writtenOut(working)).toMatchObject(edits);
  expect(writtenOut(commit)).toMatchObject({ edited: 'old', 'library/a.js': 'old' });
  expect(state()).toEqual(before);
});

it('sends a working file through the filter that a commit goes through, as Git LFS needs', () => {
  const user = repository({ '.gitattributes': '*.bin filter=store', 'data.bin': 'pointer' });
  user.git('config', 'filter.store.smudge', 'sed s/pointer/content/');
  user.git('config', 'filter.store.clean', 'sed s/content/pointer/');
  expect(writtenOut(workingTreeOf(user))['data.bin']).toBe('content');
});

it.runIf(spawnSync('git', ['lfs', 'version']).status === 0)(
  'has the large files that the user has pulled, where Git LFS is told to skip them',
  () => {
    const user = repository({ '.gitattributes': '*.bin filter=lfs -text' });
    user.git('lfs', 'install', '--local', '--skip-smudge');
    user.write({ 'pulled.bin': 'old', 'skipped.bin': 'old' });
    user.commit();
    const committed = () => Tree.ofCommit(user.folder, 'HEAD', user.scratch);
    const withBoth = committed().identity;
    rmSync(user.path('skipped.bin'));
    user.git('checkout', 'skipped.bin');
    user.write({ 'pulled.bin': 'new' });

    const pointer = user.read('skipped.bin');
    expect(writtenOut(committed())).toMatchObject({ 'pulled.bin': 'old', 'skipped.bin': pointer });
    expect(writtenOut(workingTreeOf(user))).toMatchObject({ 'pulled.bin': 'new', 'skipped.bin': pointer });
    expect(committed().identity).not.toEqual(withBoth);
  },
);

it.each([
  ['moved', ['mv', 'library', 'elsewhere'], ['library/a.js']],
  ['removed', ['rm', 'library'], ['library/a.js']],
  ['emptied, and so is in no version', ['submodule', 'deinit', 'library'], []],
])("finds a commit's submodule that has since been %s", (_, command, found) => {
  const user = repository({});
  user.git('submodule', 'add', repository({ 'a.js': 'old' }).folder, 'library');
  user.commit();
  user.git(...command);
  const tree = Tree.ofCommit(user.folder, 'HEAD', user.scratch);
  expect(Object.keys(writtenOut(tree)).filter((path) => path.endsWith('a.js'))).toEqual(found);
  expect(tree.absentSubmodules).toEqual(found.length > 0 ? [] : ['library']);
});
