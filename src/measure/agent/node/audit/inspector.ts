// The audit's connection to V8's inspector, and the scripts that V8 has compiled.
import { type Debugger, Session } from 'node:inspector';

export const session = new Session();

/** Sends a request to the inspector. A session on its own thread gets the answer before `post` returns. */
export function ask<Answer>(method: string, parameters: object = {}): Answer {
  let answer: unknown;
  session.post(method, parameters, (_, result) => {
    answer = result;
  });
  if (!answer) throw new Error(`the inspector gives no answer to ${method}`);
  return answer as Answer;
}

let scripts: Debugger.ScriptParsedEventDataType[] | undefined;
const sources = new Map<string, string>();

/** The first call turns the debugger on, which lists the scripts. */
export function scriptsNow(): readonly Debugger.ScriptParsedEventDataType[] {
  if (scripts) return scripts;
  scripts = [];
  session.on('Debugger.scriptParsed', ({ params }) => scripts?.push(params));
  ask('Debugger.enable');
  ask('Debugger.setSkipAllPauses', { skip: true });
  return scripts;
}

export function sourceOf(scriptId: string): string {
  scriptsNow();
  const source =
    sources.get(scriptId) ??
    ask<{ scriptSource: string }>('Debugger.getScriptSource', { scriptId }).scriptSource;
  sources.set(scriptId, source);
  return source;
}
