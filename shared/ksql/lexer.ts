import type { Span } from '../errors.ts';
import {
  CLAUSE_WORDS,
  CONTEXTUAL_WORDS,
  RESERVED_WORDS,
  SIMPLE_TYPES,
  STATEMENT_WORDS,
  TIME_UNITS,
  TYPE_CONSTRUCTORS,
} from './words.ts';

type LexicalKind = 'quotedIdentifier' | 'string' | 'number' | 'operator' | 'punctuation' | 'comment' | 'invalid';

export interface Lexeme {
  /** A `template` is a variable, with any letters and other variables that touch it. */
  readonly kind: LexicalKind | 'word' | 'template';
  readonly span: Span;
  /** A string, quoted name or comment that runs to the end of the text. */
  readonly unclosed?: true;
}

export type TokenKind = LexicalKind | 'keyword' | 'type' | 'identifier';

export interface Token {
  readonly kind: TokenKind;
  readonly span: Span;
}

const VISIBLE = /\S/g;
const WORD = /[\p{L}\d_][\p{L}\p{M}\p{Nd}_@]*/uy;
const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const TEMPLATE_PART = /\$\{[\p{L}\p{M}\p{Nd}_@]+\}[\p{L}\p{M}\p{Nd}_@]*/uy;
const LINE_COMMENT = /--[^\r\n]*/y;
const OPERATOR = /->|=>|:=|<>|[<>!]=|\|\||[-+*/%=<>]/y;
const PUNCTUATION = '()[],.;';

/** Every character but white space lands in one lexeme, whatever the text. */
export function* scan(text: string, within: Span = { start: 0, end: text.length }): Generator<Lexeme> {
  const source = text.slice(0, within.end);
  for (let position = within.start; ; ) {
    VISIBLE.lastIndex = position;
    if (!VISIBLE.test(source)) return;
    const lexeme = readLexeme(source, VISIBLE.lastIndex - 1);
    yield lexeme;
    position = lexeme.span.end;
  }
}

function readLexeme(text: string, start: number): Lexeme {
  const first = text.charAt(start);
  if (first === "'") return enclosed('string', text, start, quoteEnd(text, start));
  if (first === '`' || first === '"') return enclosed('quotedIdentifier', text, start, quoteEnd(text, start));
  if (text.startsWith('/*', start)) {
    const close = text.indexOf('*/', start + 2);
    return enclosed('comment', text, start, close < 0 ? undefined : close + 2);
  }

  // The longer match wins, as in ksqlDB: `1e5` is a number and `1st` a name.
  const numberEnd = matchEnd(NUMBER, text, start);
  const wordEnd = matchEnd(WORD, text, start);
  const templateEnd = repeatedEnd(TEMPLATE_PART, text, wordEnd);
  if (templateEnd > wordEnd) return { kind: 'template', span: { start, end: templateEnd } };
  if (wordEnd > numberEnd) return { kind: 'word', span: { start, end: wordEnd } };
  if (numberEnd > start) return { kind: 'number', span: { start, end: numberEnd } };

  if (PUNCTUATION.includes(first)) return { kind: 'punctuation', span: { start, end: start + 1 } };
  const commentEnd = matchEnd(LINE_COMMENT, text, start);
  if (commentEnd > start) return { kind: 'comment', span: { start, end: commentEnd } };
  const operatorEnd = matchEnd(OPERATOR, text, start);
  if (operatorEnd > start) return { kind: 'operator', span: { start, end: operatorEnd } };
  return { kind: 'invalid', span: { start, end: start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1) } };
}

function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

function repeatedEnd(pattern: RegExp, text: string, start: number): number {
  let end = start;
  for (pattern.lastIndex = start; pattern.test(text); ) end = pattern.lastIndex;
  return end;
}

/** A doubled quote stands for itself. */
function quoteEnd(text: string, start: number): number | undefined {
  const quote = text.charAt(start);
  let close = text.indexOf(quote, start + 1);
  while (close >= 0 && text[close + 1] === quote) close = text.indexOf(quote, close + 2);
  return close < 0 ? undefined : close + 1;
}

function enclosed(kind: LexicalKind, text: string, start: number, end: number | undefined): Lexeme {
  return end === undefined
    ? { kind, span: { start, end: text.length }, unclosed: true }
    : { kind, span: { start, end } };
}

/** What the text is read as, if it is exactly one lexeme. */
export function soleLexeme(text: string): Lexeme['kind'] | undefined {
  const { kind, span, unclosed } = readLexeme(text, 0);
  return span.end === text.length && !unclosed ? kind : undefined;
}

export function isWord(text: string): boolean {
  return soleLexeme(text) === 'word';
}

const KEYWORDS = new Set<string>([...RESERVED_WORDS, ...CLAUSE_WORDS, ...CONTEXTUAL_WORDS]);
const STATEMENT_KEYWORDS = new Set<string>(STATEMENT_WORDS);
const TYPES = new Set<string>([...TYPE_CONSTRUCTORS, ...SIMPLE_TYPES.keys()]);

/** Tokens for highlighting. Never throws: the text is usually half typed. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let previous = '';
  let inQuery = false;
  let depth = 0;
  for (const { kind, span } of scan(text)) {
    const image = text.slice(span.start, span.end).toUpperCase();
    if (kind === 'word') tokens.push({ kind: wordKind(image, previous, !inQuery && depth === 0), span });
    else tokens.push({ kind: kind === 'template' ? 'identifier' : kind, span });
    if (kind !== 'comment') previous = image;
    if (image === 'SELECT') inQuery = true;
    if (image === '(') depth++;
    if (image === ')') depth--;
    if (image === ';') [inQuery, depth] = [false, 0];
  }
  return tokens;
}

function wordKind(word: string, previous: string, atStatementLevel: boolean): TokenKind {
  if (previous === '->' || previous === '.') return 'identifier';
  if (atStatementLevel && STATEMENT_KEYWORDS.has(word)) return 'keyword';
  if (KEYWORDS.has(word) || (TIME_UNITS.has(word) && /^\d+$/.test(previous))) return 'keyword';
  return TYPES.has(word) ? 'type' : 'identifier';
}
