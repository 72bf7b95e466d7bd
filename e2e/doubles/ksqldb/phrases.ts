import { RiffleError, type Span } from '../../../shared/errors.ts';
import { scan } from '../../../shared/ksql/lexer.ts';
import type { Variables } from '../../../shared/ksql/variables.ts';

// The statements that only a server knows are matched as phrases, since Riffle's parser refuses them.

/** Patterns for a name and for a string, each one group. */
export const NAME = '(\\w+|`(?:[^`]|``)+`|"(?:[^"]|"")+")';
export const STRING = "('(?:[^']|'')*')";

/** The statement with its variables filled in, no comments or `;`, and one space wherever it had any. */
export function phraseOf(script: string, statement: Span, variables: Variables): string {
  if (script[statement.end - 1] !== ';') {
    throw new RiffleError('SYNTAX', "Expecting ';'", { span: { start: statement.end, end: statement.end } });
  }
  let phrase = '';
  let end = statement.start;
  for (const { kind, span } of scan(script, { start: statement.start, end: statement.end - 1 })) {
    if (kind === 'comment') continue;
    phrase += (span.start > end ? ' ' : '') + script.slice(span.start, span.end);
    end = span.end;
  }
  return phrase.replace(/\$\{(\w+)\}/g, (reference, name: string) => variables.get(name.toUpperCase()) ?? reference);
}

/** The pattern's groups, if it matches the whole phrase in any case. */
export function match(pattern: string, phrase: string): (string | undefined)[] | undefined {
  return new RegExp(`^${pattern}$`, 'is').exec(phrase)?.slice(1);
}

/** What is inside quotes of any kind, or else the text as it is. */
export function literalText(written: string): string {
  const [, mark, inside = ''] = /^(['"`])(.*)\1$/s.exec(written) ?? [];
  return mark ? inside.replaceAll(mark + mark, mark) : written;
}

/** A name is upper-cased unless it is quoted. */
export function nameText(written: string): string {
  return /^["`]/.test(written) ? literalText(written) : written.toUpperCase();
}
