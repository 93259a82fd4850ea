// The sources of the modules that a page gets in the place of those that it cannot have.
import { createRequire } from 'node:module';
import { NEEDS_NODE } from '../../../agent/page/protocol.js';

const quoted = JSON.stringify;

/** An expression for the error that skips a stage. */
export function needsNode(module: string): string {
  return `Object.assign(new Error(${quoted(module)}), { name: ${quoted(NEEDS_NODE)} })`;
}

export function exporting(names: Iterable<string>, codeOf: (name: string) => string): string {
  return [...new Set(names)]
    .map(
      (name, index) => `const value${index} = ${codeOf(name)}; export { value${index} as ${quoted(name)} };`,
    )
    .join('\n');
}

/**
 * The stand-in for one of Node's modules. It has the real constants, such as `path.sep`, and throws only when anything
 * else is used. So a suite's file may import the module for a single stage.
 */
export function nodeModule(module: string): string {
  const real: object = createRequire(import.meta.url)(module);
  const constants = Object.entries(Object.getOwnPropertyDescriptors(real))
    .filter(
      ([, { value, enumerable }]) => enumerable && ['string', 'number', 'boolean'].includes(typeof value),
    )
    .map(([name, { value }]) => [name, value]);
  return `function refuse() { throw (globalThis[Symbol.for(${quoted(NEEDS_NODE)})] = ${needsNode(module)}); }
const lacking = (known) => new Proxy(function () {}, {
  get: (target, key) => (key === 'prototype' ? target.prototype : known.has(key) ? known.get(key) : lack),
  apply: refuse,
  construct: refuse,
});
const lack = lacking(new Map([['then'], ['__esModule']]));
const all = lacking(new Map([['then'], ['__esModule'], ...${quoted(constants)}]));
export default all;
export const load = () => all;
${exporting(
  Object.keys(real).filter((name) => name !== 'load'),
  (name) => `all[${quoted(name)}]`,
)}`;
}
