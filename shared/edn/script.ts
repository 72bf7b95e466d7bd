import type { Span } from '../errors.ts';
import { withoutComments } from './lexer.ts';
import { SECTIONS } from './words.ts';

const FIRST_WORDS = SECTIONS.map((section) => `:${section}`);

/** Each query, with the inputs that follow it. Never throws, and an unclosed query ends where the next begins. */
export function splitQueries(text: string, within?: Span): Span[] {
  const tokens = withoutComments(text, within);
  const queries: { start: number; end: number }[] = [];
  let depth = 0;
  tokens.forEach(({ kind, span }, index) => {
    const opener = tokens[index]?.text === "'" ? index + 1 : index;
    const word = tokens[opener]?.kind === 'open' ? (tokens[opener + 1]?.text ?? '') : '';
    const begins =
      tokens[index - 1]?.kind !== 'prefix' && (depth === 0 ? FIRST_WORDS.includes(word) : word === ':find');
    const current = queries.at(-1);
    if (current && !begins) current.end = span.end;
    else queries.push({ ...span });
    if (begins) depth = 0;
    if (kind === 'open') depth++;
    if (kind === 'close' && depth > 0) depth--;
  });
  return queries;
}
