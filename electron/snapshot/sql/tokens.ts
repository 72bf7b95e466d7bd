import type { Span } from '../../../shared/errors.ts';

/**
 * A piece of a statement. Riffle changes a statement by changing the `text` of its tokens, so DuckDB's positions can
 * always be traced back to what the user typed.
 */
export interface Token {
  readonly kind: 'word' | 'template' | 'string' | 'quotedName' | 'rawString' | 'other';
  readonly span: Span;
  /** What stands for the white space and comments before it. */
  readonly gap: string;
  /** As it was typed, in upper case. Empty for what is quoted. */
  readonly key: string;
  text: string;
}

const SPACE = String.raw`\s\u200b-\u200f\u2060`;
const LETTER = String.raw`(?:\w|[^\0-\x7f${SPACE}])`;
const VARIABLE = String.raw`\$\{[^$\{\}\s]+\}`;
const quoted = (mark: string): string => `${mark}[^${mark}]*(?:${mark}${mark}[^${mark}]*)*${mark}?`;

/** DuckDB's rules, with ksql's variables and backquotes. What is left unclosed runs to the end. */
const PIECE = new RegExp(
  [
    String.raw`(?<gap>[${SPACE}]+|--[^\r\n]*)`,
    String.raw`(?<rawString>[Ee]'[^'\\]*(?:(?:\\.|'')[^'\\]*)*'?|(?<tag>\$(?!\d)${LETTER}*\$(?!\{)).*?(?:\k<tag>|$))`,
    `(?<string>${quoted("'")})`,
    `(?<quotedName>${quoted('"')}|${quoted('`')})`,
    `(?<template>${LETTER}*(?:${VARIABLE}${LETTER}*)+)`,
    String.raw`(?<word>${LETTER}(?:${LETTER}|\$)*)`,
    '(?<other>.)',
  ].join('|'),
  'sy',
);
const KINDS = ['word', 'template', 'string', 'quotedName', 'rawString'] as const;
const COMMENT_MARK = /\/\*|\*\//g;

/** Comments nest. */
function commentEnd(text: string, start: number): number | undefined {
  COMMENT_MARK.lastIndex = start;
  let depth = 0;
  for (let mark = COMMENT_MARK.exec(text); mark; mark = COMMENT_MARK.exec(text)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return COMMENT_MARK.lastIndex;
  }
  return undefined;
}

export function tokenize(whole: string, within: Span): Token[] {
  const source = whole.slice(0, within.end);
  const tokens: Token[] = [];
  let gap = '';
  for (let start = within.start, end = start; start < source.length; start = end) {
    const isComment = source.startsWith('/*', start);
    const closed = isComment ? commentEnd(source, start) : undefined;
    PIECE.lastIndex = start;
    const groups = (isComment ? undefined : PIECE.exec(source)?.groups) ?? {};
    end = isComment ? (closed ?? source.length) : PIECE.lastIndex;
    const text = source.slice(start, end);
    if (closed !== undefined || groups.gap !== undefined) {
      // Two strings are one where a line break parts them.
      gap = gap === '\n' || /[\r\n]/.test(text) ? '\n' : ' ';
      continue;
    }
    const kind = KINDS.find((each) => groups[each] !== undefined) ?? 'other';
    const key = kind === 'word' || kind === 'other' ? text.toUpperCase() : '';
    tokens.push({ kind, span: { start, end }, gap, key, text });
    gap = '';
  }
  return tokens;
}

/** Tokens as they stand now, as text for DuckDB, whose positions count bytes. */
export class SqlText {
  readonly text: string;
  readonly tokens: readonly Token[];
  private readonly ends: number[] = [];

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
    const pieces = tokens.map(({ gap, text }) => gap + text);
    this.text = pieces.join('');
    for (const piece of pieces) this.ends.push((this.ends.at(-1) ?? 0) + Buffer.byteLength(piece));
  }

  /** Of the token at a position, or of the last if it lies past the end. */
  indexAt(position: number): number {
    let [low, high] = [0, this.ends.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.ends[middle] as number) > position) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** In the user's text. */
  spanAt(position: number | undefined, length = 1): Span | undefined {
    if (position === undefined) return undefined;
    return spanOf(this.tokens.slice(this.indexAt(position), this.indexAt(position + Math.max(length, 1) - 1) + 1));
  }
}

export function spanOf(tokens: readonly Token[]): Span | undefined {
  const [first, last] = [tokens[0], tokens.at(-1)];
  return first && last && { start: first.span.start, end: last.span.end };
}

/** How a token changes the depth of brackets. */
export function nesting({ key }: Token): number {
  return ['(', '[', '{'].includes(key) ? 1 : [')', ']', '}'].includes(key) ? -1 : 0;
}

/** What a word, a quoted name or a string spells. */
export function spelling({ text }: Token): string {
  const image = text.trim();
  const mark = image.charAt(0);
  return mark === '"' || mark === "'" ? image.slice(1, -1).replaceAll(mark + mark, mark) : image;
}

/** The index of the FROM whose clause holds a token. */
export function fromBefore(tokens: readonly Token[], index: number): number {
  let depth = 0;
  return tokens.slice(0, index).findLastIndex((token, at) => {
    depth = Math.max(0, depth - nesting(token));
    return depth === 0 && token.key === 'FROM' && tokens[at - 1]?.key !== 'DISTINCT';
  });
}
