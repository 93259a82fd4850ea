import { expect, it } from 'vitest';
import { namesakeOf } from './stage-specs.js';

it("pairs a suite with its own kind at the ref, where another tool's file has the same name", () => {
  const [adapted, own] = [true, false].map((isAdapted) => ({ name: 'parse', isAdapted }));
  const atRef = [{ name: 'print', isAdapted: false }, { ...adapted }, { ...own }];
  expect(namesakeOf(adapted, atRef)).toBe(atRef[1]);
  expect(namesakeOf(own, atRef)).toBe(atRef[2]);
  expect(namesakeOf(own, atRef.slice(0, 2))).toBeUndefined();
});
