/** Gives a structured clone the classes that cloning lost, taking them from a `model` of the same shape. */
export function restoreClasses<T>(clone: T, model: unknown): T {
  const seen = new Set<object>();
  const pairs: [unknown, unknown][] = [[clone, model]];
  for (const [copy, original] of pairs) {
    if (typeof copy !== 'object' || typeof original !== 'object' || !copy || !original || seen.has(copy))
      continue;
    seen.add(copy);
    const isSameKind = Object.prototype.toString.call(copy) === Object.prototype.toString.call(original);
    if (!isSameKind) continue;
    Object.setPrototypeOf(copy, Object.getPrototypeOf(original));
    if (ArrayBuffer.isView(copy)) continue;
    for (const [key, part] of Object.entries(copy))
      if (typeof part === 'object') pairs.push([part, Reflect.get(original, key)]);
  }
  return clone;
}
