import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { knownFen } from '../../../workloads/amazons/positions.test-helper.js';
import { project } from '../../project.test-helper.js';

const SMALL = '1q2q1/q4q/6/6/Q4Q/1Q2Q1 w - - 0 1';
const CORRIDOR = 'Q2q w';
const GAME = 'A short game\r\n\r\n1. d1-d7/g7 G10-G8-H8\r\n2. g1g2,g2g1\r\n';

const amazons = (...args) => project().cli(['amazons', ...args]);

it('prints a count alone, past 32 bits too', async () => {
  expect(await amazons('perft', '3')).toMatchObject({ code: 0, stdout: '8350439170\n' });
  expect((await amazons('perft', '0')).stdout).toBe('1\n');
});

it('divides a count by first move, on several threads', async () => {
  const { stdout } = await amazons(
    'perft',
    '3',
    '--divide',
    '--threads',
    '3',
    '--notation',
    'uci',
    '--fen',
    SMALL,
  );
  const [list, total] = stdout.split('\n\n');
  const counts = list.split('\n').map((line) => Number(/^(?:[a-f][1-6],?){4}: (\d+)$/.exec(line)[1]));
  expect(counts).toHaveLength(544);
  expect(counts.reduce((sum, count) => sum + count)).toBe(91074224);
  expect(total).toBe('91074224\n');
  expect((await amazons('perft', '2', '--divide', '--fen', CORRIDOR)).stdout).toBe(
    'a1-b1/a1: 1\na1-b1/c1: 0\na1-c1/a1: 0\na1-c1/b1: 0\n\n1\n',
  );
});

it('counts and lists without WebAssembly', async () => {
  const env = { NODE_OPTIONS: '--jitless' };
  const { stdout } = await project().cli(['amazons', 'perft', '3', '--fen', knownFen('end-ply56')], { env });
  expect(stdout).toBe('36316\n');
});

it('shows progress on standard error during a long count', async () => {
  const { child, output, done } = project().start(['amazons', 'perft', '5']);
  await Promise.race([once(child.stderr, 'data'), done]);
  child.kill();
  await done;
  expect(output).toEqual({
    stdout: '',
    stderr: expect.stringMatching(/^\d+ of 2,176 first moves counted in/),
  });
});

it('lists moves', async () => {
  expect((await amazons('moves')).stdout.trimEnd().split('\n')).toHaveLength(2176);
  const { stdout } = await amazons('moves', '--json', '--fen', CORRIDOR, 'a1-b1/a1');
  expect(JSON.parse(stdout)).toEqual([{ move: 'd1-c1/d1', packed: 0x01030203 }]);
});

it('draws the board', async () => {
  const game = ['--fen', 'q2/1*1/2Q w', 'c1-a1/b1'];
  expect((await amazons('board', ...game)).stdout).toBe(
    ' 3 q . .\n 2 . * .\n 1 Q * .\n   a b c\n\nBlack to move\nq2/1*1/Q*1 b - - 0 1\n',
  );
  const { stdout: svg } = await amazons('board', ...game, '--format', 'svg');
  expect(svg).toMatch(/^<svg xmlns=.*<\/svg>\n$/s);
  expect(svg.match(/<rect x/g)).toHaveLength(9);
  expect(svg.match(/translate\([\d,]+\)(?=.*<circle)/g)).toEqual([
    'translate(100,148)',
    'translate(100,100)',
  ]);
});

it('checks a game from a file, standard input or its arguments', async () => {
  const user = project({ 'game.txt': Buffer.from(`\ufeff${GAME}`, 'utf16le') });
  const legal = { code: 0, stdout: '3 legal moves. Black to move.\n' };
  expect(await user.cli(['amazons', 'check', 'game.txt'])).toMatchObject(legal);
  const piped = user.start(['amazons', 'check', '-']);
  piped.child.stdin.end(Buffer.from(`\ufeff${GAME}`, 'utf16le'));
  expect(await piped.done).toMatchObject(legal);
  expect((await amazons('check', '--fen', CORRIDOR, 'a1-c1/b1')).stdout).toBe(
    '1 legal move. Black has no move: White wins.\n',
  );
});

it('refuses endless input without waiting for its end', async () => {
  const { child, done } = project().start(['amazons', 'check', '-']);
  child.stdin.on('error', () => {}).write('d1-d7/g7\n'.repeat(500_000));
  expect(await done).toMatchObject({ code: 2, stderr: expect.stringContaining('over a million characters') });
});

it('says which move is illegal and why, and draws the board before it', async () => {
  const { code, stdout } = await project({ 'game.txt': `${GAME}j7-e7/e8` }).cli([
    'amazons',
    'check',
    'game.txt',
  ]);
  expect(code).toBe(1);
  expect(stdout).toContain(
    'Move 4, j7-e7/e8 on line 5, is illegal: the queen cannot go from j7 to e7: g7 holds an arrow.\n',
  );
  expect(stdout).toContain(' 7 q . . Q . . * . . q\n');
  expect((await amazons('check', '--fen', CORRIDOR, 'a1-c1/b1', 'd1-c1/d1')).stdout).toContain(
    'the game is over',
  );
});

it.each([
  [['perft', '-1'], 'must not be negative'],
  [['perft', '6'], 'would overflow'],
  [['perft', 'three'], 'must be a whole number'],
  [['perft', '1', '--fen', 'Q2/q1 w'], 'rank 1 has 2 squares'],
  [['check', 'd1-d7/\u009bz'], 'malformed move "d1-d7/\ufffdz"'],
  [['check', 'missing.txt'], 'there is no such file'],
  [['board', 'd1-d7/d10'], 'Move 1, d1-d7/d10, is illegal'],
])('refuses %j with the cause', async (args, cause) => {
  expect(await amazons(...args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

it.runIf(existsSync('/dev/full'))('exits with 1 if it cannot write its answer', async () => {
  const wrapper = ['sh', '-c', '"$@" > /dev/full', 'sh'];
  for (const args of [['perft', '1'], ['moves'], ['board']])
    expect((await project().cli(['amazons', ...args], { wrapper })).code).toBe(1);
});
