import { runClinic } from './clinic.js';
import { findTool } from './find-tool.js';
import type { ToolName } from './names.js';
import type { ToolJob } from './tool-job.js';
import { runZeroX } from './zero-x.js';

/**
 * Finds a tool, and fails at once if it is missing. The returned function gives the tool's page, or throws a `Failure`.
 */
export function openTool(name: ToolName): (job: ToolJob) => Promise<string> {
  const program = findTool(name === '0x' ? '0x' : 'clinic');
  return (job) => (name === '0x' ? runZeroX(program, job) : runClinic(program, name, job));
}
