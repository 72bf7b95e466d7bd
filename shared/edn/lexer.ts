import type { Span } from '../errors.ts';

export interface EdnToken {
  /** A `prefix` is a quote, `#_` or a tag. */
  readonly kind: 'open' | 'close' | 'string' | 'regex' | 'number' | 'keyword' | 'symbol' | 'prefix' | 'comment';
  readonly text: string;
  readonly span: Span;
  /** A string that runs to the end of the text. */
  readonly unclosed?: true;
}

const VISIBLE = /[^\s,]/g;
const FORMS: readonly (readonly [EdnToken['kind'], RegExp])[] = [
  ['comment', /;[^\r\n]*/y],
  // A variable, as in ksql.
  ['symbol', /\$\{[^${}\s]+\}/y],
  ['open', /[([{]|#\{/y],
  ['close', /[)\]}]/y],
  ['prefix', /'|#_|#[^\s,;"()[\]{}]*/y],
  ['number', /[+-]?\d[^\s,;"()[\]{}]*/y],
  ['keyword', /:[^\s,;"()[\]{}]*/y],
  ['symbol', /[^\s,;"()[\]{}]+/y],
];

function quoted(text: string, start: number, kind: 'string' | 'regex'): EdnToken {
  let close = text.indexOf('"', start) + 1;
  while (close < text.length && text[close] !== '"') close += text[close] === '\\' ? 2 : 1;
  const end = Math.min(close + 1, text.length);
  return { kind, text: text.slice(start, end), span: { start, end }, unclosed: close >= text.length || undefined };
}

function tokenAt(text: string, start: number): EdnToken {
  for (const [kind, pattern] of text.startsWith('#"', start) ? [] : FORMS) {
    pattern.lastIndex = start;
    const [match] = pattern.exec(text) ?? [];
    if (match) return { kind, text: match, span: { start, end: start + match.length } };
  }
  return quoted(text, start, text[start] === '#' ? 'regex' : 'string');
}

/** Every character but white space and commas lands in one token, whatever the text. */
export function* scanEdn(text: string, within: Span = { start: 0, end: text.length }): Generator<EdnToken> {
  const source = text.slice(0, within.end);
  for (let position = within.start; ; ) {
    VISIBLE.lastIndex = position;
    if (!VISIBLE.test(source)) return;
    const token = tokenAt(source, VISIBLE.lastIndex - 1);
    yield token;
    position = token.span.end;
  }
}

export function withoutComments(text: string, within?: Span): EdnToken[] {
  return [...scanEdn(text, within)].filter(({ kind }) => kind !== 'comment');
}

/** `:total`, or a string for a name that no keyword can spell. */
export function attributeText(name: string): string {
  return /^[^\s,;"()[\]{}]+$/.test(name) ? `:${name}` : JSON.stringify(name);
}
