// A side is one version of the repository in a comparison. This file finds the suites of a side that is checked out.
import { dirname, join, relative } from 'node:path';
import { outlineSuites } from '../measure/load-suites.js';
import type { RunContext } from '../measure/run-context.js';
import type { Checkout } from '../snapshot/checkout.js';
import { suiteFilesIn } from '../suite/find.js';
import type { SuiteOutline } from '../suite/outline.js';
import { UsageError } from '../usage-error.js';
import { supplySuites } from './supply-suites.js';

/** A checkout with its suites. */
export interface Side {
  checkout: Checkout;
  suites: SuiteOutline[];
}

/** The baseline side, which the side under test is compared with. */
export interface RefSide extends Side {
  /** Why a suite's file does not load, by its relative path. */
  problems: Map<string, string>;
}

/** `shownAs` is what an error calls the file. */
export function outlineIn(context: RunContext, checkout: Checkout, path: string, shownAs: string) {
  return outlineSuites(context, join(checkout.folder, path), shownAs, checkout.workplace);
}

export function suitePathOf({ checkout }: Side, { file }: Pick<SuiteOutline, 'file'>): string {
  return relative(checkout.folder, file);
}

/**
 * Loads the ref's suites from the files of `own` and from the suite files beside them, since a file may have been
 * renamed or removed. Suites that the ref lacks are copied from `own`.
 */
export async function refSide(context: RunContext, checkout: Checkout, own: Side): Promise<RefSide> {
  const suites: SuiteOutline[] = [];
  const problems = new Map<string, string>();
  async function load(paths: readonly string[]): Promise<void> {
    for (const path of new Set(paths)) {
      try {
        suites.push(...(await outlineIn(context, checkout, path, `${path} at ${checkout.name}`)));
      } catch (thrown) {
        if (!(thrown instanceof UsageError)) throw thrown;
        problems.set(path, thrown.message);
      }
    }
  }
  const pathsOf = (some: readonly SuiteOutline[]) => some.map((suite) => suitePathOf(own, suite));
  const isThere = (path: string) => checkout.has(path);
  const beside = (path: string) =>
    suiteFilesIn(join(checkout.folder, dirname(path))).map((file) => relative(checkout.folder, file));

  await load([...pathsOf(own.suites).filter(isThere), ...pathsOf(own.suites).flatMap(beside)]);
  const unknown = own.suites.filter(({ name }) => !suites.some((suite) => suite.name === name));
  const lacking = [...new Set(pathsOf(unknown))].filter((path) => !isThere(path));
  const { folder, version, copied } = own.checkout;
  if (lacking.length > 0)
    supplySuites(checkout, { folder, files: [...version.tree.files.keys(), ...copied] }, lacking);
  await load(lacking);
  return { checkout, suites, problems };
}
