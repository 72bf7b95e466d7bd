import type { Span } from '../errors.ts';
import { scan } from './lexer.ts';

/** Each statement from its first token to its `;`, or to its last token where the `;` is left out. Never throws. */
export function splitStatements(text: string, within?: Span): Span[] {
  const statements: Span[] = [];
  let current: Span | undefined;
  for (const { kind, span, unclosed } of scan(text, within)) {
    // An unclosed comment swallows whatever follows, so it stays in for the parser to report.
    if (kind === 'comment' && !unclosed) continue;
    if (text[span.start] !== ';') {
      current = { start: current?.start ?? span.start, end: span.end };
    } else if (current) {
      statements.push({ start: current.start, end: span.end });
      current = undefined;
    }
  }
  if (current) statements.push(current);
  return statements;
}

/**
 * The statement that the cursor means. Between two statements that is the one just typed, until a later line begins
 * the next one or a comment that introduces it.
 */
export function statementAt(text: string, cursor: number, statements = splitStatements(text)): Span | undefined {
  const next = statements.find(({ end }) => end >= cursor);
  const previous = statements.findLast(({ end }) => end < cursor);
  if (!previous || !next) return previous ?? next;
  if (next.start <= cursor) return next;
  const laterLines = text.slice(lineEnd(text, previous.end), lineEnd(text, cursor));
  return /[^\s;]/.test(laterLines) ? next : previous;
}

function lineEnd(text: string, position: number): number {
  const end = text.indexOf('\n', position);
  return end < 0 ? text.length : end;
}

/** A statement's first word, in upper case. */
export function verbOf(text: string, within?: Span): string {
  for (const { kind, span } of scan(text, within)) {
    if (kind !== 'comment') return text.slice(span.start, span.end).toUpperCase();
  }
  return '';
}
