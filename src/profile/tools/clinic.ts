import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../measure/agent/protocol.js';
import { openCase } from '../../measure/case/case-run.js';
import { Round } from '../../measure/engine/round.js';
import type { WorkerProcess } from '../../measure/hosts/process/worker-process.js';
import { processHost } from '../../measure/hosts/process-host.js';
import type { Profile } from '../../record/schema.js';
import type { ToolName } from './names.js';
import type { ToolJob } from './tool-job.js';

const COMMANDS = { 'clinic-flame': 'flame', 'clinic-heap': 'heapprofiler', 'clinic-doctor': 'doctor' };
const NO_TELEMETRY = { NO_INSIGHT: '1', NO_UPDATE_NOTIFIER: '1' };
const ANALYSIS_LIMIT = { ms: 300_000, complaint: 'Clinic.js did not finish its report within 5 minutes' };

type ClinicTool = Exclude<ToolName, '0x'>;

/**
 * Whether a page names a file of the profile, by folder and name. The extension is ignored, since compiling changes it.
 */
function namesAFileOf({ functions }: Profile, page: string): boolean {
  const plain = page.replace(/\\+/g, '/');
  return functions.some(({ file }) => {
    const ending = /[^/]*\/?[^/]+\.(?=\w+$)/.exec(file)?.[0];
    return !!ending && (plain.includes(ending) || plain.includes(encodeURI(ending)));
  });
}

/** Why a report is empty, if it is. Clinic.js exits with 0 even where it has seen nothing. */
function emptiness(tool: ClinicTool, page: string, profile: Profile): string | undefined {
  if (tool === 'clinic-doctor') return /"processStat": \[\s*\{/.test(page) ? undefined : 'it has no readings';
  if (namesAFileOf(profile, page)) return undefined;
  const hint =
    tool === 'clinic-heap' ? ". It shows only memory that is still held; the table's figures count all" : '';
  return `none of the stage's functions is in it${hint}`;
}

/**
 * Runs the agent under Clinic.js, and returns the report's page. The agent returns to its event loop after every batch,
 * which the heap profiler needs.
 */
export async function runClinic(program: string, tool: ClinicTool, job: ToolJob): Promise<string> {
  const { context, suite, spec, profile, budgetMs } = job;
  const folder = mkdtempSync(join(context.owner.folder, 'clinic-'));
  const caseRun = await openCase(context, suite, suite.cases[0], [spec]);
  const [stageRun] = caseRun.stageRuns;
  const clinic = [process.execPath, program, COMMANDS[tool], '--dest', folder, '--open=false', '--'];
  stageRun.runtime = {
    ...spec.runtime,
    commandLine: [...clinic, ...spec.runtime.commandLine],
    variables: NO_TELEMETRY,
  };

  let complaint = '';
  await new Round(processHost(caseRun)).hold(async (round) => {
    await round.open(caseRun.stageRuns, true);
    await round.each(round.entrants, async ({ process }) => {
      await process.takeTurn({ leadInMs: 0, timedMs: budgetMs });
      await process.close();
      complaint = (await (process.agent as WorkerProcess).leave(ANALYSIS_LIMIT)).trim().slice(-500);
    });
  });
  if (stageRun.failure) throw stageRun.failure;

  const name = readdirSync(folder).find((each) => each.endsWith('.html'));
  if (!name) throw new Failure('error', `${tool} wrote no report${complaint && `: ${complaint}`}`);
  const page = readFileSync(join(folder, name), 'utf8');
  const fault = emptiness(tool, page, profile);
  if (fault) throw new Failure('error', `the report of ${tool} is empty: ${fault}`);
  return page;
}
