/** Bad usage or bad input. The message alone tells the user what to fix, so no stack trace is printed. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

export function quoteAll(names: Iterable<string>): string {
  return [...new Set(names)].map((name) => JSON.stringify(name)).join(', ');
}

export function firstRepeated(names: readonly string[]): string | undefined {
  return names.find((name, index) => names.indexOf(name) !== index);
}
