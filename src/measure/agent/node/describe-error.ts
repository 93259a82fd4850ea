import { relative, sep } from 'node:path';
import { inspect, stripVTControlCharacters } from 'node:util';
import { originalOf } from '../../../snapshot/paths.js';
import { type Place, SourcePlaces } from '../../../suite/source-places.js';
import { isHarnessFile, pathOfScript } from './harness-files.js';

const STACK_FRAME = /^\s+at (?:async )?(?:[^/\\\n]*? \()?((?:file:|\/|[A-Za-z]:\\).*):(\d+):(\d+)\)?$/gm;
const LONGEST_MESSAGE = 2000;

export const sourcePlaces = new SourcePlaces();

export function preview(value: unknown): string {
  return inspect(value, {
    depth: 3,
    maxArrayLength: 8,
    maxStringLength: 120,
    breakLength: Number.POSITIVE_INFINITY,
    compact: true,
  }).slice(0, 300);
}

export function describePlace({ file, line }: Pick<Place, 'file' | 'line'>): string {
  return `${relative(originalOf(process.cwd()), originalOf(file))}:${line}`;
}

/**
 * The places of a stack worth showing: where the error was thrown and, if that is in a library, the user's line too.
 */
export function tellingPlaces(places: readonly Place[]): Place[] {
  const own = places.find(({ file }) => !file.split(sep).includes('node_modules'));
  return [...new Set([places[0], own])].filter((place) => !!place);
}

function placesIn(stack: string): string[] {
  const places = [...stack.matchAll(STACK_FRAME)]
    .map(([, location, line, column]) => ({
      file: pathOfScript(location),
      line: Number(line),
      column: Number(column),
    }))
    .filter(({ file }) => !isHarnessFile(file));
  return tellingPlaces(places).map((place) => describePlace(sourcePlaces.originalOf(place)));
}

export function describeError(thrown: unknown, places?: string[]): string {
  const isError = thrown instanceof Error;
  const where = (places ?? placesIn((isError && thrown.stack) || '')).join(', called at ');
  // Deno colours its messages.
  return (
    stripVTControlCharacters(isError ? `${thrown.name}: ${thrown.message}` : preview(thrown)).slice(
      0,
      LONGEST_MESSAGE,
    ) + (where && ` (at ${where})`)
  );
}
