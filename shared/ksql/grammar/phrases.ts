import type { IToken } from 'chevrotain';
import type { Span } from '../../errors.ts';
import { NumberLiteral, StringLiteral, spanOf, WholeNumber } from './tokens.ts';

/**
 * Where one of the phrases covers the token at `index`. A phrase is tokens with spaces between: `A|B` is either, `_`
 * is any token, `<string>` and `<number>` are literals, and a leading `^` is the start of the statement.
 */
export function findPhrase(phrases: readonly string[], tokens: readonly IToken[], index: number): Span | undefined {
  for (const phrase of phrases) {
    const anchored = phrase.startsWith('^');
    const parts = phrase.slice(anchored ? 1 : 0).split(' ');
    for (let start = Math.max(0, index - parts.length + 1); start <= (anchored ? 0 : index); start++) {
      const run = tokens.slice(start, start + parts.length);
      const [first] = run;
      if (first && parts.every((part, offset) => fits(part, run[offset]))) return spanOf(first, run.at(-1));
    }
  }
  return undefined;
}

function fits(part: string, token: IToken | undefined): boolean {
  if (!token) return false;
  if (part === '<string>') return token.tokenType === StringLiteral;
  if (part === '<number>') return token.tokenType === WholeNumber || token.tokenType === NumberLiteral;
  return part === '_' || part.split('|').includes(token.image.toUpperCase());
}
