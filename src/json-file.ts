import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { cannotRead, readTextFile } from './text-file.js';

function describeSyntaxError(text: string, { error, offset, length }: ParseError): string {
  if (text.trim() === '') return 'it is empty';
  const isAtEnd = offset + length >= text.trimEnd().length && !/[\]}]\s*$/.test(text.slice(offset));
  if (isAtEnd && /^\s*[[{]/.test(text)) return 'its JSON breaks off before the end, as in a truncated file';
  const linesBefore = text.slice(0, offset).split(/\r\n|\r|\n/);
  const cause = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  return `it is not JSON: ${cause} at line ${linesBefore.length}, column ${linesBefore[linesBefore.length - 1].length + 1}`;
}

/** Reads JSON as people save it: comments and trailing commas are allowed. */
export function readJsonFile(file: string, text = readTextFile(file)): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The lenient parser is only the fallback: it is ten times slower, which shows when reading a long history.
  }
  const errors: ParseError[] = [];
  try {
    const value = parse(text, errors, { allowTrailingComma: true });
    if (errors.length > 0) throw new Error(describeSyntaxError(text, errors[0]));
    return value;
  } catch (thrown) {
    throw cannotRead(file, thrown instanceof RangeError ? new Error('it is nested too deeply') : thrown);
  }
}
