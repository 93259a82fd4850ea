// Imports the suites that a request is about.

import type { AdaptedFile } from '../../../../suite/adapters/index.js';
import { withCases } from '../../../../suite/defaults.js';
import { importSuite } from '../../../../suite/import-suite.js';
import type { Suite, SuiteDefinition } from '../../../../suite/types.js';
import type { Suites } from '../../inspection.js';
import { platform } from '../../platform.js';
import type { CaseAddress, FailureStatus } from '../../protocol.js';

/** What this process gives an adapter, for a file that was written for another tool. */
export type AdapterResources = Omit<AdaptedFile, 'file'>;

/** The adapters are imported on demand, since only another tool's file needs them. */
export const importAdapters = () => import('../../../../suite/adapters/index.js');

/** Runs a suite's file, and says where it fails. */
export async function importing<T>(
  file: string,
  load: (file: string) => Promise<T>,
  status: FailureStatus = 'bad-suite',
): Promise<T> {
  try {
    return await load(file);
  } catch (thrown) {
    const { importFailure } = await import('./import-failure.js');
    throw await importFailure(status, 'importing it', thrown, file);
  }
}

export async function suiteIn(file: string): Promise<Suite> {
  return withCases((await importing(file, importSuite)) as SuiteDefinition);
}

async function inFolder<Value>(folder: string, action: () => Value): Promise<Awaited<Value>> {
  const before = process.cwd();
  process.chdir(folder);
  try {
    return await action();
  } finally {
    process.chdir(before);
  }
}

export async function suitesFor(
  request: CaseAddress & { stageFile: string; stage?: string },
  resources: AdapterResources,
): Promise<Suites> {
  const { suiteFile, stageFile, encodedContext, adaptedSuite, caseName, stage, caseFolder, balancingFile } =
    request;
  if (adaptedSuite !== undefined) {
    const { openSuite } = await importAdapters();
    // Such a file makes its own inputs, so a stage at a ref needs nothing from the working tree.
    const opening = importing(
      stageFile,
      (file) => openSuite({ ...resources, file }, { suite: adaptedSuite, caseName, stage }),
      'error',
    );
    return { suite: await opening, stageSuite: await opening };
  }
  if (caseFolder) platform.inCaseFolder = (action) => inFolder(caseFolder, action);
  if (balancingFile) await suiteIn(balancingFile).catch(() => {});
  const own = await (caseFolder ? inFolder(caseFolder, () => suiteIn(suiteFile)) : suiteIn(suiteFile));
  const suite = encodedContext
    ? (await import('../../inputs/context.js')).withContext(own, encodedContext, (text) =>
        Buffer.from(text, 'base64'),
      )
    : own;
  return { suite, stageSuite: stageFile === suiteFile ? suite : await suiteIn(stageFile) };
}
