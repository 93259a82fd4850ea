import { inheritedFlags } from '../process/inherited-flags.js';
import type { Runtime } from './runtime.js';

/** Adds the inherited flags that choose which code loads. The label shows them, since they make another runtime. */
export function withInheritedFlags(given: Runtime): Runtime {
  const { name, version, label = `${name} ${version}` } = given.runtime;
  const { kept } = inheritedFlags(name);
  if (kept.length === 0 || given.browser) return given;
  return {
    ...given,
    // Node gets them in NODE_OPTIONS.
    commandLine: name === 'node' ? given.commandLine : [...given.commandLine, ...kept],
    runtime: { name, version, label: [label, ...kept].join(' ') },
  };
}
