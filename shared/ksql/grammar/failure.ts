import { type IToken, type TokenType, tokenMatcher } from 'chevrotain';
import { RiffleError, type Span } from '../../errors.ts';
import { KEYWORD, Name, SYMBOL, spanOf, Word } from './tokens.ts';

export interface Input {
  readonly text: string;
  readonly span: Span;
  readonly tokens: readonly IToken[];
}

export interface Failure extends Input {
  /** Of the token that did not fit; past the last one if the input ended too soon. */
  readonly index: number;
  readonly found?: IToken;
  readonly previous?: IToken;
  readonly next?: IToken;
  readonly expected: string;
  /** The innermost rule of the grammar. */
  readonly rule?: string;
}

export function mismatch({ found, previous, expected, span }: Failure, hint?: string): RiffleError {
  if (found) {
    return new RiffleError('SYNTAX', `Expected ${expected}, but found ${describe(found)}.`, {
      hint,
      span: spanOf(found),
    });
  }
  const message = previous ? `Expected ${expected} after ${describe(previous)}.` : `Expected ${expected}.`;
  return new RiffleError('SYNTAX', message, { hint, span: previous ? spanOf(previous) : span });
}

const LONGEST_QUOTE = 40;

function describe({ image }: IToken): string {
  if (/^\p{C}$/u.test(image)) {
    return `the invisible character U+${image.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
  }
  const shown = (image.length > LONGEST_QUOTE ? `${image.slice(0, LONGEST_QUOTE)}…` : image).replace(/\s+/g, ' ');
  return /^['"`]/.test(image) ? shown : `"${shown}"`;
}

export function is(token: IToken | undefined, ...types: TokenType[]): boolean {
  return token !== undefined && types.some((type) => tokenMatcher(token, type));
}

export function isReserved(token: IToken | undefined): boolean {
  return is(token, Word) && !is(token, Name);
}

/** Whether a SELECT came before the failure, with no `;` to end it. */
export function followsQuery({ tokens, index, previous }: Failure): boolean {
  return tokens.slice(0, index).some((token) => is(token, KEYWORD.SELECT)) && !is(previous, SYMBOL[';']);
}
