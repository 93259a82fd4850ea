// Follows a call's input through the source that ran. A cache skips work on the input, whereas a table that is built on
// first use skips work on something else. The input is followed into variables, and into functions as a first argument.
import { type Counts, type FunctionCount, textOf, textThatRan } from './counts.js';

const NAME = /(?<![\w$]|(?<!\.)\.)[A-Za-z_$][\w$]*(?![\w$]|\.(?:length|size|byteLength)\b)/g;
const FIRST_PARAMETER = /^[^(=]*\(\s*(\{[^}]*\}|\[[^\]]*\]|[^,)=]*)|^(?:async\s+)?([\w$]+)\s*=>/;
const DECLARATION =
  /(?:\b(?:const|let|var)\s+|,\s*)(\{[^}]*\}|\[[^\]]*\]|[\w$]+)\s*(?:=(?![=>])|\bof\b)([^;\n]*)/g;
/** A call's name and its arguments, up to the first bracket among them. */
const CALL = /(\bnew\s+[\w$.]*?)?([\w$]+)\s*\((?=([^()]*))/g;
/** Keywords and calls that store or test a value, and compute nothing from it. */
const NOT_WORK = ['if', 'while', 'for', 'switch', 'return', 'has', 'get', 'set', 'add', 'push', 'log'];

const namesIn = (text: string): string[] => text.match(NAME) ?? [];

/** For each function that the input reaches, the names that hold the input or something made from it. */
type InputFlow = Map<FunctionCount, Set<string>>;

export function inputFlowOf(counts: Counts, solveText: string): InputFlow {
  const flow: InputFlow = new Map();
  const reach = (each: FunctionCount) => {
    const [, inBrackets, bare] = FIRST_PARAMETER.exec(textOf(each)) ?? [];
    if (!flow.has(each)) flow.set(each, new Set([...namesIn(inBrackets ?? bare ?? ''), 'arguments']));
  };
  for (const each of counts) if (textOf(each) === solveText) reach(each);
  for (const [each, names] of flow) {
    const text = textThatRan(each);
    const usesInput = (part: string) => namesIn(part).some((name) => names.has(name));
    for (const [, declared, value] of text.matchAll(DECLARATION))
      if (usesInput(value)) for (const name of namesIn(declared)) names.add(name);
    for (const [, , callee, args] of text.matchAll(CALL))
      if (usesInput(args.split(',')[0])) counts.filter(({ name }) => name === callee).forEach(reach);
  }
  return flow;
}

/** Whether some source hands one of these names to a function, or calls a method of one. */
export function worksOn(text: string, names: ReadonlySet<string> = new Set()): boolean {
  const receivers = [...text.matchAll(/(?<![\w$.])([\w$]+)(?:\.[\w$]+)+\(/g)].map(([, name]) => name);
  const passed = [...text.matchAll(CALL)]
    .filter(([, isNew, callee]) => !NOT_WORK.includes(callee) && !(isNew && /Array|Buffer/.test(callee)))
    .flatMap(([, , , args]) => namesIn(args));
  return [...receivers, ...passed].some((name) => names.has(name));
}
