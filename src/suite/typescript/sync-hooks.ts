import { IS_NODE } from '../is-node.js';

/**
 * For each major version of Node, the first minor version known to be free of the fault below. Node 26 and later are
 * all free of it.
 */
const MENDED_FROM: Record<number, number> = { 22: 23, 24: 16 };
const [major, minor] = process.versions.node.split('.').map(Number);

/**
 * Whether this Node has an early `registerHooks`, under which imported CommonJS lacks `require.cache` and
 * `require.extensions` (nodejs/node#63060). Hooks then run in a loader thread, as on Node 20.
 */
export const HAS_FAULTY_SYNC_HOOKS = IS_NODE && major < 26 && !(minor >= MENDED_FROM[major]);
