import { importSuite } from '../../../../suite/import-suite.js';
import { outlineOf } from '../../../../suite/outline.js';
import { validateSuite } from '../../../../suite/validate.js';
import type { Argument, Response } from '../requests.js';
import { dedented, sourceOf } from './stage-source.js';
import { type AdapterResources, importAdapters, importing } from './suites.js';

/** Validates what a file holds, and describes it for the main process. */
export async function outlinesOf(
  { suiteFile: file, label }: Argument<'outline'>,
  resources: AdapterResources,
): Promise<Response<'outline'>> {
  const adapted =
    label === undefined
      ? undefined
      : await importing(file, async () =>
          (await importAdapters()).outlineFile({ ...resources, file }, label),
        );
  if (adapted?.suites) {
    const outlines = adapted.suites.map(({ suite, sources, areRivals }) => ({
      ...outlineOf(suite, file, ({ name }) => dedented(sources.get(name) ?? '')),
      areRivals,
      stop: adapted.stop,
    }));
    return { outlines, isAdapted: true, needsBrowser: adapted.needsBrowser };
  }
  // Importing the original would run an unknown file among the user's files.
  const imported = adapted?.copiedFile ?? file;
  const suite = validateSuite(await importing(imported, importSuite), imported);
  return { outlines: [outlineOf(suite, file, (stage) => sourceOf(stage, file))], isAdapted: false };
}
