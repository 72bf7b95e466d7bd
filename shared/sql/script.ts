import type { Span } from '../errors.ts';
import { tokenize } from './tokens.ts';

/** Each statement from its first token to its `;`, by DuckDB's rules for quotes and comments. */
export function splitSql(text: string): Span[] {
  const statements: { start: number; end: number }[] = [];
  let current: (typeof statements)[number] | undefined;
  for (const { key, span } of tokenize(text, { start: 0, end: text.length })) {
    if (!current && key !== ';') {
      current = { ...span };
      statements.push(current);
    }
    if (current) current.end = span.end;
    if (key === ';') current = undefined;
  }
  return statements;
}
