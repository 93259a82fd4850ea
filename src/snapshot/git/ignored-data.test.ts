import { expect, it } from 'vitest';
import { repository } from '../../gate/repository.test-helper.js';
import { ignoredDataOf } from './ignored-data.js';

it('finds ignored data, and no ignored code', () => {
  const user = repository({
    '.gitignore': 'data\ndist\n.cache\n*.csv\nnode_modules\nmade\n',
    'bench/s.js': '',
  });
  const files = [
    'data/deep/a.json',
    'bench/b.csv',
    'dist/a.js',
    'dist/a.wasm',
    '.cache/a',
    'node_modules/a/b.json',
    'made/a',
  ];
  user.write(Object.fromEntries(files.map((path) => [path, ''])));
  expect(ignoredDataOf(user.folder, (path) => path === 'made').sort()).toEqual([
    'bench/b.csv',
    'data/deep/a.json',
  ]);
});
