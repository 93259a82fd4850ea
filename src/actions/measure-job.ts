// The action behind `run` and `compare`. An action is one command from start to end, without terminal output. The
// command line and the package's functions are thin layers over the actions.

import { analyse } from '../analysis/analyse.js';
import { prepareSides } from '../gate/gate.js';
import type { ProcessOwner } from '../measure/hosts/process/process-owner.js';
import { loadSuites } from '../measure/load-suites.js';
import { Measurement } from '../measure/measure-suites.js';
import type { Progress } from '../measure/progress.js';
import { createRunContext } from '../measure/run-context.js';
import { profileChanges } from '../profile/changes/profile-changes.js';
import { profileRun, runtimeToProfile } from '../profile/profile-run.js';
import { withoutSecrets } from '../record/privacy.js';
import type { RunRecord } from '../record/schema.js';
import { type OutputFolder, openOutput } from './output-folder.js';
import type { JobRequest } from './request.js';

/** The callbacks that report a run's progress. */
interface Observer {
  onProgress?(progress: Progress): void;
  onStatus?(text: string): void;
  /** Called after each case, which is then the last case of the record's last suite. */
  onCase?(record: RunRecord, isSuiteDone: boolean): void;
}

/** What `run` and `compare` found. */
interface MeasuredJob {
  /** The record is incomplete if the owner's signal aborted the run. */
  record: RunRecord;
  output?: OutputFolder;
  hasMalformedCase: boolean;
}

/** Saves the record after each case. Once a case has finished, an abort ends the job instead of failing it. */
export async function measureJob(
  owner: ProcessOwner,
  request: JobRequest,
  observer: Observer,
): Promise<MeasuredJob> {
  const { gate, shard, out } = request;
  const context = await createRunContext(owner, request.settings);
  // Bad usage is refused here, before a long build or run.
  const buildSides = gate && prepareSides(context, { ...request, ...gate });
  const own = gate ? [] : await loadSuites(context, request.suites, request.filters);
  if (request.profile) runtimeToProfile(context);
  const output = openOutput(owner, out);
  const onStatus = (text: string) => observer.onStatus?.(text);
  const { suites = own, baseline } = (await buildSides?.(onStatus)) ?? {};

  const measurement = new Measurement(context, { suites, shard, baseline }, (progress) =>
    observer.onProgress?.(progress),
  );
  let hasMalformedCase = false;
  const profiles: RunRecord['profiles'] = request.profile ? [] : undefined;
  try {
    for await (const { isMalformed, isSuiteDone } of measurement.cases()) {
      const record = withoutSecrets(analyse(measurement.rawRun), owner.variables);
      hasMalformedCase ||= isMalformed;
      output?.saveRecord(record);
      observer.onCase?.(record, isSuiteDone);
    }
    if (profiles) {
      const record = analyse(measurement.rawRun);
      const found = baseline
        ? profileChanges(context, suites, baseline, record, onStatus)
        : profileRun(context, suites, record, onStatus);
      for await (const each of found) profiles.push(each);
    }
  } catch (thrown) {
    if (thrown !== owner.signal.reason || measurement.rawRun.results.length === 0) throw thrown;
  }
  return {
    record: withoutSecrets({ ...analyse(measurement.rawRun), profiles }, owner.variables),
    output,
    hasMalformedCase,
  };
}
