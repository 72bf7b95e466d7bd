import type { Span } from '../errors.ts';

export interface Token {
  /** A template's text is a string, and `${` and `}` are brackets around each of its expressions. */
  readonly kind: 'name' | 'number' | 'string' | 'pattern' | 'comment' | 'symbol';
  readonly text: string;
  readonly span: Span;
  /** Of a string or a comment: its end is yet to be typed, or is a line's end. */
  readonly isOpen?: boolean;
}

/** A first group matches what closes the token. */
const RULES: readonly (readonly [Token['kind'], RegExp])[] = [
  ['comment', /\/\/.*|\/\*[\s\S]*?(?:(\*\/)|$)/y],
  ['string', /'(?:[^'\\\r\n]|\\\r?[\s\S])*(')?/y],
  ['string', /"(?:[^"\\\r\n]|\\\r?[\s\S])*(")?/y],
  ['name', /[\p{ID_Start}_$][\p{ID_Continue}$]*/uy],
  ['number', /\d\w*(?:\.\w*)?/y],
  ['symbol', /=>|\?\.(?!\d)|\.\.\.|\S/uy],
];
const TEMPLATE_TEXT = /(?:[^`\\$]|\\[\s\S]|\$(?!\{))*(`)?/y;
const PATTERN = /\/(?![/*])(?:[^/\\[\r\n]|\\.|\[(?:[^\]\\\r\n]|\\.)*\])+\/\w*/y;
const SPACE = /\s*/y;

const OPENERS = ['(', '[', '{', '${'];

export function opens(token: Token | undefined): boolean {
  return token?.kind === 'symbol' && OPENERS.includes(token.text);
}

export function closes(token: Token | undefined): boolean {
  return token?.kind === 'symbol' && [')', ']', '}'].includes(token.text);
}

export function endsValue(token: Token | undefined): boolean {
  return token !== undefined && (token.kind !== 'symbol' || closes(token));
}

export function isDot(token: Token | undefined): boolean {
  return token?.text === '.' || token?.text === '?.';
}

/** For text that is being typed, which a parser would refuse. Never throws. */
export function* scanFluent(text: string): Generator<Token> {
  let position = 0;
  let previous: Token | undefined;
  const braces: string[] = [];
  const match = (pattern: RegExp, from = position): RegExpExecArray | null => {
    pattern.lastIndex = from;
    return pattern.exec(text);
  };
  const take = (kind: Token['kind'], length: number, isOpen?: boolean): Token => {
    const span = { start: position, end: position + length };
    const token = { kind, text: text.slice(span.start, span.end), span, isOpen };
    position = span.end;
    if (kind !== 'comment') previous = token;
    return token;
  };
  function* template(lead: number): Generator<Token> {
    const [body = '', end] = match(TEMPLATE_TEXT, position + lead) ?? [];
    yield take('string', lead + body.length, !end);
    if (end || !text.startsWith('${', position)) return;
    braces.push('${');
    yield take('symbol', 2);
  }
  function next(): Token {
    const pattern = endsValue(previous) ? null : match(PATTERN);
    if (pattern) return take('pattern', pattern[0].length);
    for (const [kind, rule] of RULES) {
      const found = match(rule);
      if (found) return take(kind, found[0].length, found.length > 1 && !found[1]);
    }
    return take('symbol', 1);
  }

  for (;;) {
    position += match(SPACE)?.[0].length ?? 0;
    if (position >= text.length) return;
    if (text[position] === '`') {
      yield* template(1);
      continue;
    }
    const token = next();
    yield token;
    if (token.text === '{') braces.push('{');
    if (token.text === '}' && braces.pop() === '${') yield* template(0);
  }
}

/** Each opening bracket's index, with that of the one that closes it. One that is never closed has no entry. */
export function pairBrackets(tokens: readonly Token[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: number[] = [];
  for (const [index, token] of tokens.entries()) {
    if (opens(token)) open.push(index);
    if (!closes(token)) continue;
    const opener = { ')': '(', ']': '[' }[token.text] ?? '{';
    const depth = open.findLastIndex((each) => tokens[each]?.text.endsWith(opener));
    const [start] = depth < 0 ? [] : open.splice(depth);
    if (start !== undefined) pairs.set(start, index);
  }
  return pairs;
}
