// Gives an input's strings the form of strings read from a file. An engine holds equal strings in different forms: one
// built with += is flattened on first use, inside the timed call, and a literal is interned, so the engine caches what
// is done with it.
import { platform } from '../platform.js';

/** The search for strings visits at most this many values. */
const MOST_VALUES = 200_000;

/** Whether a value is a string to renew. A short word is a tag or a key, which real code interns too, so it stays. */
export function isRenewable(value: unknown): value is string {
  return typeof value === 'string' && !/^\w{0,12}$/.test(value);
}

/** A new, flat string with the same characters. */
function renewed(text: string): string {
  return [text.slice(0, 1), text.slice(1)].join('');
}

/** One property on a path to a string. `parent` is the index of the step that leads to its owner. */
interface Step {
  parent: number;
  key: string | number;
}

type Holder = Record<string | number, unknown>;

/** A value's parts by key. Those of a Map or a Set are listed by position, since their keys may be objects. */
function holderOf(value: unknown): Holder {
  const list: unknown = platform.kinds.isMap(value) ? [...value.values(), ...value.keys()] : value;
  return (platform.kinds.isSet(value) ? [...value] : list) as Holder;
}

/** As `holderOf`, after renewing the strings among a Map's values. */
function renewedHolderOf(value: unknown): Holder {
  if (platform.kinds.isMap(value)) {
    // A read-only map has replaced its own `set`.
    for (const [key, part] of value) if (isRenewable(part)) Map.prototype.set.call(value, key, renewed(part));
  }
  return holderOf(value);
}

function stepsToStrings(model: unknown): Step[] {
  const found = [{ value: model, parent: -1, key: '' as Step['key'], leadsToString: false }];
  const seen = new Set<unknown>();
  for (const [parent, { value }] of found.entries()) {
    if (isRenewable(value)) {
      for (let at = parent; at >= 0 && !found[at].leadsToString; at = found[at].parent)
        found[at].leadsToString = true;
    }
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || seen.has(value)) continue;
    seen.add(value);
    const holder = holderOf(value);
    for (const key of Array.isArray(holder) ? holder.keys() : Object.keys(holder)) {
      if (found.length >= MOST_VALUES) break;
      const part = Object.getOwnPropertyDescriptor(holder, key)?.value;
      if (typeof part === 'object' || isRenewable(part))
        found.push({ value: part, parent, key, leadsToString: false });
    }
  }
  const kept = found.filter(({ leadsToString }) => leadsToString);
  const indexOf = new Map(kept.map((step, index) => [step, index]));
  return kept.slice(1).map(({ parent, key }) => ({ parent: indexOf.get(found[parent]) ?? 0, key }));
}

/** Returns a function that renews each string in a value. The value must have the shape of `model`. */
export function stringRenewer(model: unknown): (input: unknown) => unknown {
  const steps = stepsToStrings(model);
  return (input) => {
    if (typeof input === 'string') return renewed(input);
    const holders = [renewedHolderOf(input)];
    for (const { parent, key } of steps) {
      const part = holders[parent][key];
      holders.push(renewedHolderOf(part));
      // A frozen object, a Set and a Map's keys keep their old strings, which slicing has flattened all the same.
      if (typeof part === 'string') Reflect.set(holders[parent], key, renewed(part));
    }
    return input;
  };
}
