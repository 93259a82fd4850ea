import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { project, QUICKLY, suiteProject } from '../src/cli/project.test-helper.js';
import { renderSvg } from '../src/report/charts/render.js';
import { htmlReport } from '../src/report/html/page.js';
import { around, DETAILED, RUNS, runOf } from '../src/report/runs.test-helper.js';
import { DESKTOP, faultsOfPage, PAGES, PHONE, REFERENCE } from './report-page.test-helper.js';

const executablePath = process.env.CHROMIUM ?? '/usr/bin/chromium';

describe('report.html in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser?.close());

  /** Fails the test if the page asks for anything, or logs anything. */
  async function openFile(file, { anchor = '', viewport = DESKTOP } = {}) {
    const page = await browser.newPage({ offline: true, viewport });
    const events = [];
    onTestFinished(async () => {
      await page.close();
      expect(events).toEqual([]);
    });
    page.on('request', (request) => /^data:|report\.html/.test(request.url()) || events.push(request.url()));
    page.on('console', (message) => events.push(message.text()));
    await page.goto(`${pathToFileURL(file).href}${anchor}`);
    return page;
  }

  const open = (runs, options) =>
    openFile(project({ 'report.html': htmlReport(runs, renderSvg) }).path('report.html'), options);
  const unfold = (page) =>
    page.$$eval('details', (all) => all.map((details) => details.toggleAttribute('open', true)));
  const boxesOf = (page, selector) =>
    page.$$eval(selector, (all) => all.map((element) => element.getBoundingClientRect().toJSON()));

  it("gives each suite's result and the doubts on the reference's first screen, in under 15 screens", async () => {
    const page = await open(REFERENCE);
    for (const viewport of [DESKTOP, PHONE]) {
      await page.setViewportSize(viewport);
      const results = await boxesOf(page, '.outcomes > li:has(a)');
      expect(results).toHaveLength(REFERENCE[0].suites.length);
      expect(results.at(-1).bottom).toBeLessThan(viewport.height);
      expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThan(
        15 * viewport.height,
      );
    }
    expect(await page.innerText('.outcomes')).toMatch(
      /mahjong\s+straight-line on many-varied .*× faster than combination-objects/,
    );
    await page.click('.outcomes a[href="#meteor"]');
    expect((await boxesOf(page, 'nav'))[0].top).toBe(0);
    expect((await boxesOf(page, '#meteor h2'))[0].top).toBeLessThan(100);
  });

  it.each(PAGES)(
    'can be read whole with %s, on a phone and a desktop, in light and dark',
    async (_, runs) => {
      const page = await open(runs);
      await unfold(page);
      for (const [viewport, colorScheme] of [
        [DESKTOP, 'light'],
        [PHONE, 'dark'],
      ]) {
        await page.setViewportSize(viewport);
        await page.emulateMedia({ colorScheme });
        await page.$$eval('img', (images) => Promise.allSettled(images.map((image) => image.decode())));
        expect(await page.evaluate(faultsOfPage)).toEqual([]);
        const ground = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        expect(ground === 'rgb(255, 255, 255)').toBe(colorScheme === 'light');
      }
    },
  );

  it("leads from a warning at the top to its step, whose card has the warning and the step's figures", async () => {
    const page = await open([DETAILED]);
    expect(await page.isVisible('article >> nth=1')).toBe(false);
    await page.click('.concerns li:has-text("it wobbles") a');
    expect(page.url()).toMatch(/#suite\/stage\/tuned\/one$/);
    const card = await page.innerText('article:target');
    for (const words of [
      '4.00× faster ±2.5%',
      'warning, it wobbles',
      '8.00× fewer nodes, each costs 2.00× more',
      '1.00 ms → 61.0 ms',
      '16.0 ms → 30.0 ms',
    ])
      expect(card).toContain(words);
    expect(card).toMatch(/after 14 calls/);
    expect(await page.locator('article:target .good').count()).toBe(0);
    expect(await page.innerText('.stage[open] > summary')).toMatch(/Look it up.*4\.00× faster.*⚠ wobbles/s);
  });

  it('marks cold times, gives both sides of a change on its clock, and gives a peer its terms and samples', async () => {
    const page = await open([RUNS.ladder], { anchor: '#suite/case/full' });
    expect(await page.innerText(':target table')).toMatch(/threads\s+wall 29/);
    await unfold(page);
    const textOf = (anchor) => page.innerText(`[id="suite/stage/${anchor}"]`);
    expect(await textOf('tidied/full')).toMatch(/CPU time\s+cold 120 ms → warm 12\d ms/);
    expect(await textOf('threads/full')).toMatch(/Wall time\s+warm 4\.80 ms → warm 29\.3 ms/);
    expect(await textOf('yardstick/full')).toMatch(/5\.10× slower.*against wasm-simd.*round.*24\.7 ms/s);
    expect(await page.innerText('.stage:has(.tag) > summary')).toContain('It only counts.');
  });

  it('draws longer bars for faster stages, and pale what is carried over from other cases', async () => {
    const page = await open([RUNS.ladder]);
    const bars = await page.$$eval('.stage > summary', (rows) =>
      rows.map((row) => ({
        end: row.querySelector('.bar:not(.pale)')?.getBoundingClientRect().right,
        isPale: row.querySelector('.pale') !== null,
        total: row.querySelector('.total').textContent,
      })),
    );
    expect(bars.slice(0, 4).map(({ isPale, total }) => [isPale, total])).toEqual([
      [false, 'baseline'],
      [false, '22.0× faster ⚠'],
      [false, ''],
      [true, '≈131× faster ⚠'],
    ]);
    expect([bars[0].end < bars[1].end, bars[1].end < bars[3].end, bars[2].end]).toEqual([
      true,
      true,
      undefined,
    ]);
  });

  it('sets matching lines of two sources side by side, and shows them once on a phone', async () => {
    const page = await open([DETAILED]);
    await unfold(page);
    const [left, right] = await boxesOf(page, '.diff code:text-is("last")');
    expect([right.top, right.left >= left.right]).toEqual([left.top, true]);
    await page.setViewportSize(PHONE);
    expect((await page.innerText('.diff')).match(/shared29|removed|newer/g)).toEqual([
      'newer',
      'shared29',
      'removed',
    ]);
  });

  it('gives each file of a source a fold of its own', async () => {
    const source = '// wrapper.ts\nrun();\n\n// kernel.ts\n// Adds.\nv128.add();\n';
    const page = await open([runOf({ one: { wasm: around(1) } }, { stages: { wasm: { source } } })]);
    await unfold(page);
    expect(await page.locator('.source summary, .source code').allInnerTexts()).toEqual([
      'wrapper.ts, 1 line',
      'run();',
      'kernel.ts, 2 lines',
      '// Adds.',
      'v128.add();',
    ]);
    expect(await page.getAttribute('code:has-text("v128")', 'data-n')).toBe('2');
    expect(await page.innerText('.source .c')).toBe('// Adds.');
  });

  it('says of a rewrite what it adds and drops, and links to the earlier source', async () => {
    const text = (word) => `${word}();\n`.repeat(40);
    const stages = {
      plain: { source: `// a.ts\n${text('old')}\n// kept.ts\nk\n\n// gone.ts\ng\n` },
      wasm: { source: `// b.ts\n${text('new')}\n// kept.ts\nk\n\n// kernel/new.ts\nn\n` },
      native: { source: 'cc native.c', timing: 'self-timed' },
    };
    const run = runOf({ one: { plain: around(2), wasm: around(1), native: around(1) } }, { stages });
    const page = await open([run], { anchor: '#suite/source/wasm' });
    expect(await page.innerText(':target')).toMatch(
      /^This is a rewrite.*keeps 1 file.*drops gone\.ts.*adds 1 file.*b\.ts, 40 lines.*kernel.new\.ts, 1 line$/s,
    );
    await page.click(':target a');
    expect(await page.innerText(':target')).toMatch(/^a\.ts, 40 lines\s+old/);
    expect(await page.content()).not.toContain('native.c');
  });

  it('shows a stage unfolded and named after a reload, on a phone', async () => {
    const page = await open(REFERENCE, { anchor: '#meteor/stage/symmetry', viewport: PHONE });
    await page.reload();
    const [name] = await boxesOf(page, '[id="meteor/stage/symmetry"] h4:has-text("symmetry")');
    expect([name.height > 0, name.top > 40, name.bottom < PHONE.height]).toEqual([true, true, true]);
  });

  it('keeps a linked stage in view after a reload that closes the folds above it', async () => {
    const page = await open(REFERENCE, { anchor: '#klondike/stage/packed-state' });
    await page.evaluate(() => location.assign('#klondike/stage/restarts'));
    await page.waitForSelector('[id="klondike/stage/restarts"] h4');
    await page.reload();
    await page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    const [name] = await boxesOf(page, '[id="klondike/stage/restarts"] h4:has-text("restarts")');
    expect([name.top > 40, name.bottom < page.viewportSize().height]).toEqual([true, true]);
  });

  it('calls a stage that keeps none of the files before it a rewrite', async () => {
    const page = await open(REFERENCE, { anchor: '#meteor/source/wasm-simd' });
    expect(await page.innerText(':target')).toMatch(/^This is a rewrite/);
  });

  it("keeps the focus clear of the top bar, and gives a flame box's figures without a mouse", async () => {
    const page = await open([RUNS['explained gate']], { viewport: { width: 800, height: 300 } });
    await page.focus('.flame span:visible >> nth=-1');
    const shown = await page.evaluate(() => getComputedStyle(document.activeElement, '::after').content);
    expect(shown).toMatch(/search, \d+.*%/);
    for (let step = 0; step < 8; step++) {
      await page.keyboard.press('Shift+Tab');
      const [[bar], [focus]] = [await boxesOf(page, 'nav'), await boxesOf(page, 'main :focus')];
      expect(focus?.top ?? bar.bottom).toBeGreaterThanOrEqual(bar.bottom);
    }
  });

  it('has its verdict in its title', async () => {
    const titles = [RUNS.gate, RUNS.sizes].map(async (run) => (await open([run])).title());
    expect(await Promise.all(titles)).toEqual([
      expect.stringMatching(/^Failed: 1 regression/),
      expect.stringMatching(/^\S+: .* \| stagebench report$/),
    ]);
  });

  it('leads with a regression, and shows its table unfolded', async () => {
    const page = await open([RUNS.gate]);
    expect(await page.innerText('header')).toMatch(
      /^Failed: 1 regression of over 5% against main .*REGRESSION.*slowed on one/s,
    );
    expect(await page.locator('.total').allInnerTexts()).toEqual([
      expect.stringContaining('same'),
      '+20%, REGRESSION',
    ]);
    expect(await page.isVisible('td:text-is("REGRESSION")')).toBe(true);
  });

  it("opens a regression's explanation, with a flame graph that is red for a gain and blue for a loss", async () => {
    const page = await open([RUNS['explained gate']]);
    expect(await page.isVisible('th:has-text("words.ts:10 (edited)")')).toBe(true);
    const redness = await page.$$eval('details[open] > .content > figure .flame span', (boxes) =>
      boxes.map((box) => {
        const [red, , blue] = getComputedStyle(box).backgroundColor.match(/[\d.]+/g);
        return [box.textContent, Math.sign(red - blue)];
      }),
    );
    expect(redness).toEqual([
      ['solve', -1],
      ['search', 1],
    ]);
  });

  it("leaves a stage's name room beside a regression in allocation, on a phone", async () => {
    const page = await open([RUNS['explained gate']], { viewport: PHONE });
    const widths = (await boxesOf(page, '.stage .name')).map(({ width }) => width);
    expect(Math.min(...widths)).toBeGreaterThan(PHONE.width / 4);
  });

  it('shows the sources of real stages, and keeps names and sources as text', async () => {
    const name = `"><script>document.title = 'run'</script><img src=x> 快`;
    const user = suiteProject(
      {
        stages: [
          `{ name: 'inline', solve: (n) => n * 2 }`,
          `{ name: ${JSON.stringify(name)}, load: () => import('./loaded.mjs'), sources: ['./kernel.c'] }`,
        ],
      },
      {
        'bench/loaded.mjs': 'export const solve = (n) => n + n;\n',
        'bench/kernel.c': '// </code><script>\nv128 x;\n',
      },
    );
    await user.cli(QUICKLY);
    const anchor = `#sample/stage/${encodeURIComponent(name)}`;
    const page = await openFile(user.path('results/latest/report.html'), { anchor });
    expect(await page.innerText('.stage[open] .name')).toBe(name);
    expect(await page.locator('.hunk:not(.names) > *').allTextContents()).toEqual([
      '(n) => n * 2',
      '// </code><script>',
      'v128 x;',
    ]);
    expect([await page.locator('script').count(), await page.locator('img').count()]).toEqual([1, 0]);
  });
});
