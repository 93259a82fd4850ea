// What the tests of the report's page share between the browsers.
import { fileURLToPath } from 'node:url';
import { readRecord } from '../src/record/read.js';
import { DETAILED, HISTORY, RUNS } from '../src/report/runs.test-helper.js';
import { HARD_RUNS } from './report-runs.test-helper.js';

export const REFERENCE = [
  readRecord(fileURLToPath(new URL('../results/reference/run.json', import.meta.url))),
];
export const PHONE = { width: 390, height: 844 };
export const DESKTOP = { width: 1280, height: 800 };

/** Runs in the page. Lists what a reader could not read, or could not reach. */
export function faultsOfPage() {
  const luminance = (colour) => {
    const [red, green, blue] = colour.match(/\d+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const groundOf = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour.startsWith('rgba') ? groundOf(element.parentElement) : luminance(colour);
  };
  const isFaint = (element) =>
    Math.abs(Math.log(luminance(getComputedStyle(element).color) / groundOf(element))) < Math.log(4.5);
  const where = (fault, selector, isWrong) =>
    [...document.querySelectorAll(selector)]
      .filter(isWrong)
      .map((element) => `${fault}: ${element.outerHTML.slice(0, 120)}`);
  return [
    ...where('faint', 'body *:not(i)', isFaint),
    ...where('off the edge', 'main *', (element) => element.getBoundingClientRect().right > innerWidth),
    ...where(
      'overflows',
      'td, summary, article, .source, .scroll',
      (box) => box.scrollWidth > box.clientWidth + 1,
    ),
    ...where('dead link', 'a', (link) => !document.getElementById(link.getAttribute('href').slice(1))),
    ...where('address in use', '[id]', (element) => document.getElementById(element.id) !== element),
    ...where('no picture', 'img', (image) => image.naturalWidth === 0),
  ];
}

/** The runs of each page that must be readable, after its name. */
export const PAGES = [
  ...['ladder', 'sizes', 'runtimes on a grid', 'long names', 'gate', 'explained gate'].map((name) => [
    name,
    [RUNS[name]],
  ]),
  ...Object.entries(HARD_RUNS).map(([name, run]) => [name, [run]]),
  ['profiles and sources', [DETAILED]],
  ['a history', HISTORY],
];
