// Puppeteer drives Firefox here, since Playwright needs commands that Firefox ESR lacks.
import { pathToFileURL } from 'node:url';
import { type Browser, launch } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { project } from '../src/cli/project.test-helper.js';
import { renderSvg } from '../src/report/charts/render.js';
import { htmlReport } from '../src/report/html/page.js';
import { DESKTOP, faultsOfPage, PAGES, PHONE, REFERENCE } from './report-page.test-helper.js';

describe.each([
  ['a desktop, in light', DESKTOP, true],
  ['a phone, in dark', PHONE, false],
])('report.html in Firefox on %s', (_, defaultViewport, isLight) => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launch({
      browser: 'firefox',
      executablePath: process.env.FIREFOX ?? '/usr/bin/firefox-esr',
      extraPrefsFirefox: { 'layout.css.prefers-color-scheme.content-override': Number(isLight) },
      defaultViewport,
      timeout: 0,
    });
  }, 300_000);
  afterAll(() => browser?.close(), 300_000);

  async function open(runs, anchor = '') {
    const file = project({ 'report.html': htmlReport(runs, renderSvg) }).path('report.html');
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    page.setDefaultTimeout(0);
    await page.goto(pathToFileURL(file).href + anchor);
    return page;
  }

  it.each(PAGES)('can be read whole with %s', async (_, runs) => {
    const page = await open(runs);
    await page.$$eval('details', (all) => all.map((details) => details.toggleAttribute('open', true)));
    await page.$$eval('img', (images) => Promise.allSettled(images.map((image) => image.decode())));
    expect(await page.evaluate(faultsOfPage)).toEqual([]);
    const ground = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(ground === 'rgb(255, 255, 255)').toBe(isLight);
  });

  it('shows a linked stage unfolded and named after a reload', async () => {
    const page = await open(REFERENCE, '#meteor/stage/symmetry');
    await page.reload();
    const top = await page.$eval('[id="meteor/stage/symmetry"] h4', (name) =>
      name.checkVisibility() ? name.getBoundingClientRect().top : -1,
    );
    expect([top > 0, top < defaultViewport.height]).toEqual([true, true]);
  });
});
