import type { Span } from '../../../shared/errors.ts';
import { type Lexeme, scan } from '../../../shared/ksql/lexer.ts';

function imageOf(text: string, { span }: Lexeme): string {
  return text.slice(span.start, span.end);
}

/** The tokens in upper case, with their quotes and without the comments. */
function tokensOf(text: string): string[] {
  return [...scan(text)].filter(({ kind }) => kind !== 'comment').map((each) => imageOf(text, each).toUpperCase());
}

export function isPushQuery(text: string): boolean {
  return tokensOf(text).some((token, at, tokens) => token === 'EMIT' && /^(CHANGES|FINAL)$/.test(tokens[at + 1] ?? ''));
}

/** Infinite for a query that has none. */
export function limitOf(text: string): number {
  return Number(/ LIMIT (\d+)( ;)?$/.exec(tokensOf(text).slice(-4).join(' '))?.[1] ?? Number.POSITIVE_INFINITY);
}

/** A server wants the last semicolon too. It goes on a line of its own, in case the text ends in a comment. */
export function terminated(text: string): string {
  return (tokensOf(text).at(-1) ?? ';') === ';' ? text : `${text}\n;`;
}

/** The parser writes `line 1:8`, and the analyser `Line: 1, Col: 8`. */
const POSITION = /\b(?:line (\d+):(\d+)|Line: (\d+), Col: (\d+)): ?/;

/** The token that a server's message points at. Both numbers count from 1, and columns count code points. */
export function locate(message: string, text: string): { span: Span; message: string } | undefined {
  const match = POSITION.exec(message);
  if (!match) return undefined;
  const [line = 0, column = 0] = match.slice(1).filter(Boolean).map(Number);
  const lines = text.split('\n');
  const lineStart = lines.slice(0, Math.max(line - 1, 0)).reduce((length, each) => length + each.length + 1, 0);
  const offset = lineStart + [...(lines[line - 1] ?? '')].slice(0, Math.max(column - 1, 0)).join('').length;
  const lexemes = [...scan(text)].filter(({ kind }) => kind !== 'comment');
  const lexeme = lexemes.find(({ span }) => span.end > offset) ?? lexemes.at(-1);
  // The server counts lines within one statement, which would mislead beside a script.
  return lexeme && { span: lexeme.span, message: message.replace(POSITION, '') };
}
