// Helpers for module hooks. The next hook returns a value in this thread, and a promise in a loader thread.
import type { LoadFnOutput } from 'node:module';

/** The next of Node's module hooks in the chain. */
export type Next<Context, Result> = (target: string, context: Context) => Result;

export function andThen<Value>(result: Value, use: (value: Value) => Value): Value {
  return result instanceof Promise ? (result.then(use) as Value) : use(result);
}

export function orElse<Value>(attempt: () => Value, recover: (thrown: unknown) => Value): Value {
  try {
    const result = attempt();
    return result instanceof Promise ? (result.catch(recover) as Value) : result;
  } catch (thrown) {
    return recover(thrown);
  }
}

/** A file of the user's project, and neither a package's nor ours. */
export function isProjectUrl(url: string | undefined): url is string {
  const ours = new URL('../../../', import.meta.url).href;
  return !!url?.startsWith('file:') && !url.includes('/node_modules/') && !url.startsWith(ours);
}

/** Edits the source of an ES module. An edit must add no line, so that errors keep their line numbers. */
export function withText(loaded: LoadFnOutput, edit: (text: string) => string): LoadFnOutput {
  const { format, source } = loaded;
  if (format !== 'module' || !source) return loaded;
  const text = typeof source === 'string' ? source : new TextDecoder().decode(source);
  return { ...loaded, source: edit(text.replace(/^#!.*/, '')) };
}
