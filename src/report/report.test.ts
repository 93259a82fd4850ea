import { fileURLToPath } from 'node:url';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { analyse } from '../analysis/analyse.js';
import { readRecord } from '../record/read.js';
import { gateMeasurementsOf, measurementsOf } from '../record/record.test-helper.js';
import { chartsOf } from './charts/catalogue.js';
import { renderPng, renderSvg } from './charts/render.js';
import { formatChange, formatSpeedupInterval, formatTime, formatTimeInterval } from './format.js';
import { htmlReport } from './html/page.js';
import { markdownReport } from './markdown/markdown.js';
import { around, DETAILED, RUNS, runOf } from './runs.test-helper.js';
import { suiteText } from './terminal/suite-text.js';
import { Terminal } from './terminal/terminal.js';
import { headlines } from './view/conclusions/summary.js';

const record = analyse(
  measurementsOf({
    small: { plain: [8, 8.1, 7.9], broken: 'wrong', tuned: [2, 2.1, 1.9], fast: [1, 1, 1] },
    large: { plain: 'skipped', broken: 'timeout', tuned: [500, 510, 490], fast: [50, 52, 48] },
  }),
);
const drawing = (stem, run = record) =>
  chartsOf(run, run.suites[0])
    .find(({ fileStem }) => fileStem === stem)
    .draw();
const textsOf = (run, stem) =>
  [...renderSvg(drawing(stem, run)).matchAll(/<text[^>]*>([^<]*)</g)].map(([, text]) => text);
const terminalText = (run, isVerbose) =>
  suiteText(new Terminal({}, isVerbose), run, run.suites[0]).join('\n');

it('writes the whole report', () =>
  expect(markdownReport([record])).toMatchFileSnapshot('./report.golden.md'));

it('writes times in three digits, and bounds in the unit of their estimate', () => {
  expect([0.9, 0.9996, 1.1, 1234, 2.5e-6].map(formatTime)).toEqual([
    '900 µs',
    '1.00 ms',
    '1.10 ms',
    '1.23 s',
    '2.50 ns',
  ]);
  expect(formatTimeInterval({ estimate: 0.9, low: 0.6, high: 1.35 })).toBe('900 µs (600–1,350)');
  expect(formatSpeedupInterval({ estimate: 123456, low: 121000, high: 125925 })).toBe(
    '123,000× faster ±2.0%',
  );
});

it.each([
  [0.164, 1.14, '6.10× slower ±14%'],
  [0.1, 2, '10.0× slower (5.00–20.0)'],
  [0.8, 2, '1.25× slower ±100%'],
  [0.999, 1.01, '1.00× ±1.0%'],
])('writes a speed-up of %d with no factor below 1', (estimate, spread, words) => {
  expect(formatSpeedupInterval({ estimate, low: estimate / spread, high: estimate * spread })).toBe(words);
});

it.each([
  [
    'a step',
    measurementsOf({ one: { plain: [1, 1, 1], worse: [6.1, 6.1, 6.1] } }),
    'steps',
    '6.10× slower',
    '6.10',
  ],
  ['a commit', gateMeasurementsOf({ worse: { times: [1.2, 1.2, 1.2] } }), 'changes', '+20%', '20.00'],
])('gives the loss of %s one figure in every output', (_, rawRun, chartKind, figure, barLength) => {
  const run = analyse(rawRun);
  const [summary, mermaid, tables] = markdownReport([run]).split('```');
  const chart = chartsOf(run, run.suites[0]).find(({ fileStem }) => fileStem.endsWith(chartKind));
  const outputs = [
    terminalText(run, false),
    summary + tables,
    mermaid,
    htmlReport([run], renderSvg),
    renderSvg(chart.draw()),
  ];
  for (const output of outputs) {
    expect(output).toContain(figure);
    expect(output).not.toMatch(/\b0\.\d+×/);
  }
  expect(mermaid).toContain(`bar [${barLength}]`);
});

it('draws a log scale with error bars, and no time for a skipped or failed stage', () => {
  const { data, options } = drawing('suite.large.ladder').configuration;
  const [plain, broken, tuned] = data.datasets[0].data;
  expect(options.scales.x.type).toBe('logarithmic');
  expect([plain.x, broken.x]).toEqual([Number.NaN, Number.NaN]);
  expect(tuned.xMin).toBeLessThan(tuned.x);
  expect(textsOf(record, 'suite.large.ladder').join('|')).toContain('plain|skipped|broken|timeout');
});

it('paints a bar for each time and none else, and its text', async () => {
  const image = await loadImage(renderPng(drawing('suite.large.ladder')));
  const context = createCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const rowsWith = (isWanted, height = image.height) =>
    Array.from({ length: height }, (_, y) => {
      const { data } = context.getImageData(0, y, image.width, 1);
      return data.some((_, index) => index % 4 === 0 && isWanted(data[index], data[index + 2])) ? 'x' : ' ';
    }).join('');
  expect(rowsWith((red, blue) => red === 0 && blue === 0xb2).match(/x+/g)).toHaveLength(2);
  expect(rowsWith((red) => red < 80, 70)).toContain('x'.repeat(10));
});

describe('the picture of a whole ladder', () => {
  const run = runOf(
    {
      small: { a: around(8), b: around(2) },
      side: { b: around(3), far: around(30) },
      large: { b: around(500), c: around(50), near: around(100) },
    },
    { stages: { near: { peer: true }, far: { peer: true }, b: { idea: 'Prune early.' } } },
  );

  it('has its point as its title, and each idea and total', () => {
    const texts = textsOf(run, 'suite.ladder');
    expect(texts).toContain('suite: c is ≈40.0× faster than a, chained across cases');
    expect(texts).toEqual(
      expect.arrayContaining(['Prune early.', '4.00× faster', '≈40.0× faster', '2.00× slower than c']),
    );
  });

  it('draws solid only what was measured on the case of a row', () => {
    const [solid, pale] = drawing('suite.ladder', run).configuration.data.datasets;
    const ends = ({ data }) => data.map(({ x }) => Math.round(10 * x) / 10);
    expect(ends(solid)).toEqual([1, 4, 40, 0.4, 20]);
    expect(ends(pale)).toEqual([Number.NaN, Number.NaN, 4, 0.4, 4]);
  });
});

it.each([
  ['at their ends', (part) => `${'same-start-'.repeat(12)}${part}`],
  ['in their middles', (part) => `${'same-start-'.repeat(12)}${part}${'-same-end'.repeat(12)}`],
])('keeps long names apart that differ only %s', (_, nameWith) => {
  const run = runOf({
    one: Object.fromEntries(['first', 'Q1', 'Q2'].map((part) => [nameWith(part), around(2)])),
  });
  const mermaid = /x-axis.*/.exec(markdownReport([run]))[0];
  for (const text of [mermaid, textsOf(run, 'suite.ladder').join('')]) expect(text).toMatch(/Q1.*Q2/);
});

it('still draws every chart of the first release under its name', () => {
  const stems = (run) => chartsOf(run, run.suites[0]).map(({ fileStem }) => fileStem);
  const ofCases = ['small', 'large'].flatMap((name) => [`suite.${name}.ladder`, `suite.${name}.steps`]);
  expect(stems(record)).toEqual(['suite.ladder', 'suite.steps', ...ofCases]);
  expect(stems(runOf({ a: { only: around(1) }, b: { only: around(2) } }))).toContain('suite.ladder');
  expect(stems(RUNS.sizes)).toContain('suite.scaling');
  expect(stems(RUNS.runtimes)).toContain('suite.one.runtimes');
  expect(stems(RUNS.gate)).toEqual(['suite.one.changes']);
});

describe.each([
  ['the terminal', (run) => terminalText(run, false)],
  ['--verbose', (run) => terminalText(run, true)],
  ['Markdown', (run) => markdownReport([run])],
  ['the page', (run) => htmlReport([run], renderSvg).replace(/<[^>]*>/g, '')],
  ['a chart', (run) => textsOf(run, 'suite.one.ladder').join(' ')],
])('%s', (_, textOf) => {
  it('marks a time that has a warning, whatever its code', () => {
    expect(textOf(DETAILED)).toMatch(/⚠ 2\.00 ms|2\.00 ms ±2\.5% ⚠ wobbles/);
  });
});

describe('a warning on one result', () => {
  const warning = (stage, caseName) => ({
    change: ({ results }) =>
      Object.assign(
        results.find((row) => row.stage === stage && row.case === caseName),
        { warnings: ['it wobbles'], warningCodes: ['wobbles'] },
      ),
  });

  it('marks every figure that is made from it, in every output', () => {
    const run = runOf({ one: { a: [8, 8, 8], b: [2, 2, 2] } }, warning('a', 'one'));
    const outputs = [
      terminalText(run, false),
      terminalText(run, true),
      markdownReport([run]),
      // A card gives its warnings in full.
      htmlReport([run], renderSvg).replace(/<article.*?<\/article>|<[^>]*>/gs, ''),
      ...['suite.ladder', 'suite.one.steps'].map((stem) => textsOf(run, stem).join(' ')),
    ];
    for (const output of outputs) {
      expect(output).toContain('4.00× faster');
      expect(output).not.toMatch(/4\.00× faster(?!( than a)?( on one)?( \(?±0\.0%\)?)? ⚠)/);
    }
  });

  it.each([
    ['a', 'small', ' ⚠ wobbles'],
    ['b', 'small', ''],
    ['c', 'small', ' ⚠ wobbles'],
    ['c', 'large', ' ⚠ wobbles'],
  ])('marks a chained total only where it does not cancel out: %s on %s', (stage, caseName, mark) => {
    const cases = {
      small: { a: around(8), b: around(4), c: around(2) },
      large: { c: around(500), d: around(50) },
    };
    const run = runOf(cases, warning(stage, caseName));
    expect(markdownReport([run])).toContain(`| ≈40.0× faster than a${mark} |`);
    expect(textsOf(run, 'suite.ladder')).toContain(`≈40.0× faster${mark.slice(0, 2)}`);
  });
});

it.each([
  ['Markdown', (run) => markdownReport([run])],
  ['the page', (run) => htmlReport([run], renderSvg).replace(/<[^>]*>/g, '')],
  ['a chart', (run) => textsOf(run, 'suite.one.ladder').join(' ')],
  ['the chart of a ladder', (run) => textsOf(run, 'suite.ladder').join(' ')],
])('says "unchecked" once in %s, and does not call the answers right', (_, textOf) => {
  expect(textOf(DETAILED).match(/unchecked.{0,4}guessed|All answers are right/gi)).toHaveLength(1);
  expect(textOf(DETAILED).match(/unchecked/gi)).toHaveLength(1);
});

it.each([
  [
    'the file does not present these benchmarks as rivals',
    ({ suites }) => Object.assign(suites[0], { areRivals: false }),
  ],
  [
    'b gives another answer',
    ({ results }) => Object.assign(results[1], { warnings: ['?'], warningCodes: ['answers-differ'] }),
  ],
])('lists times and holds no contest where %s', (reason, change) => {
  const run = runOf({ one: { a: around(8), b: around(2) } }, { change });
  expect(run.comparisons).toEqual([]);
  for (const text of [terminalText(run, false), markdownReport([run]), htmlReport([run], renderSvg)]) {
    expect(text).toContain(`No contest on one: ${reason}`);
    expect(text).toContain('2.00 ms');
    expect(text).not.toMatch(/× faster|Fastest on/);
  }
});

it('writes no minus sign before a change that rounds to 0', () => {
  expect([1.0001, 0.9999, 1.25].map(formatChange)).toEqual(['+0.0%', '+0.0%', '−20%']);
});

it('counts no unchecked result as having passed a check', () => {
  expect(headlines(DETAILED)[0].text).toBe('2 results passed the check, 1 unchecked (guessed), 1 skipped.');
  const change = ({ results, suites }) => {
    for (const result of results) result.checked = false;
    suites[0].cases[0].hasExpected = false;
  };
  const run = runOf({ one: { a: around(2), b: around(1) } }, { change });
  expect(headlines(run)[0].tone).not.toBe('good');
  for (const isVerbose of [false, true]) expect(terminalText(run, isVerbose)).not.toContain('stages agree');
});

it.each([
  [
    'ladder',
    /wasm-simd on full \| ≈3,270× faster than object-graph ⚠ warning; 5\.10× faster than yardstick \| 1 failed/,
  ],
  ['sizes', /It depends on the case \| array on 2-numbers; set on 200-numbers, 10000-numbers/],
  [
    'runtimes',
    /suite on bun 1\.2\.0 \| tuned on one \| 1\.67× faster than plain; against node 20\.0\.0: 1 faster, 1 slower/,
  ],
  ['gate', /1 regression in 2 comparisons \| slowed on one \(\+20%\); 1 same/],
])('opens the Markdown of %s with its result', (name, result) => {
  expect(markdownReport([RUNS[name]]).split(/###|<details/)[0]).toMatch(result);
});

it('says so in the summary where a peer wins on another case, and names no winner of a tie', () => {
  const cases = { easy: { a: around(4), p: around(1) }, hard: { a: around(9), b: around(2), p: around(8) } };
  expect(markdownReport([runOf(cases, { stages: { p: { peer: true } } })])).toContain(
    '4.00× faster than p; p wins on easy',
  );
  const tie = runOf({ one: { a: around(2), b: around(1.9, 0.1, 2) } });
  expect(markdownReport([tie])).toContain('| No clear fastest on one | a and b are not shown to differ |');
});

it('lets no name in Markdown notify anyone or link anywhere', () => {
  const names = ['@someone', 'fixes #12.', 'a|@org/team`@x\\|#3', '(GH-7)', 'www.example.com', '$x$ :tada:'];
  const change = ({ suites: [suite] }) => Object.assign(suite, { description: names.join(' ') });
  const stages = Object.fromEntries(names.map((name) => [name, { idea: name }]));
  const run = runOf(
    { '@case': Object.fromEntries(names.map((name, index) => [name, index ? around(2) : 'wrong'])) },
    { stages, change },
  );
  const page = marked.parse(markdownReport([run]));
  const outsideCode = page.replace(/<code.*?<\/code>|&#\d+;/gs, '');
  expect(outsideCode).not.toMatch(/[@#$]|GH-7|www\.|:tada:|<a /);
  const firstCells = [...page.matchAll(/<tr>\s*<td>(.*)<\/td>/g)].map(([, cell]) =>
    cell.replace(/<\/?code>/g, ''),
  );
  expect(firstCells).toEqual(expect.arrayContaining(names));
});

it('has the whole reference run within a comment, with no link', () => {
  const report = markdownReport([
    readRecord(fileURLToPath(new URL('../../results/reference/run.json', import.meta.url))),
  ]);
  expect(report).not.toContain('leaves out');
  expect(marked.parse(report)).not.toContain('<a ');
});

it("keeps a huge report within a comment's size, and its failures in it", () => {
  const stages = Object.fromEntries(
    Array.from({ length: 20 }, (_, index) => [`Этап ${index}`, [1, 1.01, 0.99]]),
  );
  const cases = Object.fromEntries(Array.from({ length: 80 }, (_, index) => [`case ${index}`, stages]));
  const report = markdownReport([analyse(measurementsOf({ ...cases, last: { broken: 'wrong' } }))]);
  expect(Buffer.byteLength(report)).toBeLessThan(65_536);
  expect(report).toContain('### suite / last');
  expect(report.match(/<details/g)).toHaveLength(report.match(/<\/details>/g).length);
  expect(report).toMatch(/leaves out \d+ parts/);
});

it('gives a Mermaid chart the width that its labels need', () => {
  const widthWith = (name) =>
    Number(/"width":(\d+)/.exec(markdownReport([runOf({ one: { a: around(2), [name]: around(1) } })]))[1]);
  expect(widthWith('b'.repeat(21)) - widthWith('b')).toBeGreaterThanOrEqual(20 * 7);
});

it('lists once what is in doubt on both sides of a comparison of commits', () => {
  const rawRun = gateMeasurementsOf({ guessed: { times: around(1) } });
  for (const result of rawRun.results)
    Object.assign(result, { warnings: ['it wobbles'], warningCodes: ['wobbles'] });
  const report = markdownReport([analyse(rawRun)]);
  expect(report.split('<details')[0].match(/it wobbles/g)).toHaveLength(1);
});

it('lets no name out of its string in a Mermaid chart', () => {
  const names = ['first', '"]\n```\n<script>', 'a|b', '%%{init: {}}%%', 'Быстро'];
  const report = markdownReport([
    analyse(measurementsOf({ one: Object.fromEntries(names.map((name) => [name, [1]])) })),
  ]);
  const [, chart] = /```mermaid\n.*\n([^`]*)```\n/.exec(report);
  expect(chart).toMatch(/^ {2}x-axis \[("[^"<>%\n]+",? ?){4}\]$/m);
  expect(chart).toContain('"Быстро: ');
});
