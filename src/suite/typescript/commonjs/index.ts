// Turns an ES module into CommonJS that behaves, and takes time, as that of `tsc` does: each import stays in its
// place, and an export is a plain property. Bundlers put getters before all exports, which slow a call many times.
import type { Compiled } from '../cache.js';
import { edited, insertion } from '../edits.js';
import type { Stripped } from '../strip-types.js';
import { scopeOf } from '../syntax.js';
import { ExportEdits } from './exports.js';
import { importEdits } from './imports.js';
import { useEdits } from './uses.js';

/**
 * The helpers that the edits call. Their names start with `$$`, since a module may declare its own `Object`, `exports`
 * or `require`.
 */
const PREAMBLE = `"use strict";
  const $$exports = exports, $$require = require, $$define = Object.defineProperty;
  const $$getter = (object, key, get) => $$define(object, key, { get, enumerable: true, configurable: true });
  const $$passOn = (from, to) => {
    for (const key in from) if (key !== "default" && !Object.hasOwn(to, key)) $$getter(to, key, () => from[key]);
    return to;
  };
  const $$withDefault = (all) => all?.__esModule ? all : { default: all };
  const $$namespace = (all) => all?.__esModule ? all : $$passOn(all, { default: all });`.replace(/\n +/g, '');

export function asCommonJs(syntax: Stripped): Compiled {
  const scope = scopeOf(syntax);
  const values = new Map<string, string>();
  const imports = importEdits(syntax, values);
  const exports = new ExportEdits(syntax, scope, values);
  const uses = useEdits(syntax.nodes, scope, values);
  // In a block, the module may declare CommonJS's own names again, such as `__dirname`.
  const opening = insertion(0, `${PREAMBLE}{${exports.hoisted}`);
  const { code, sourceMap } = edited(syntax, [opening, ...exports.edits, ...imports, ...uses]);
  return { code: `${code}\n}`, sourceMap };
}
