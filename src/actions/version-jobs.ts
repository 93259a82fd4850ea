// The actions `history` and `watch`, which measure many versions of a repository.
import { type RangeRequest, RangeSearch } from '../gate/history/history.js';
import { Watch, type WatchObserver } from '../gate/watch/watch.js';
import type { ProcessOwner } from '../measure/hosts/process/process-owner.js';
import { createRunContext } from '../measure/run-context.js';
import { withoutSecrets } from '../record/privacy.js';
import type { RunRecord } from '../record/schema.js';
import { type OutputFolder, openOutput } from './output-folder.js';
import type { SuitesRequest } from './request.js';

/** What `history` and `watch` are asked to do. Without `out`, nothing is written. */
interface VersionsRequest extends SuitesRequest {
  build?: string;
  out?: string;
}

/** Once some commits have been measured, an abort ends the search instead of failing it. */
export async function historyJob(
  owner: ProcessOwner,
  request: VersionsRequest & RangeRequest,
  onStatus: (text: string) => void,
): Promise<{ record: RunRecord; output?: OutputFolder }> {
  const search = new RangeSearch(await createRunContext(owner, request.settings), request, onStatus);
  const output = openOutput(owner, request.out);
  await search.searchAll().catch((thrown) => {
    if (thrown !== owner.signal.reason || !search.hasSpeeds) throw thrown;
  });
  return { record: withoutSecrets(search.record, owner.variables), output };
}

/** Watches until the owner's signal aborts. There is no record if nothing was measured by then. */
export async function watchJob(
  owner: ProcessOwner,
  request: VersionsRequest,
  observer: WatchObserver,
): Promise<{ record?: RunRecord; output?: OutputFolder }> {
  const watch = new Watch(await createRunContext(owner, request.settings), request, observer);
  const output = openOutput(owner, request.out);
  await watch.watch();
  return { record: withoutSecrets(watch.record, owner.variables), output };
}
