import type { Span } from '../errors.ts';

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

/** What a word, a quoted name or a string spells. */
export function spelling({ text }: Token): string {
  const image = text.trim();
  const mark = image.charAt(0);
  return mark === '"' || mark === "'" ? image.slice(1, -1).replaceAll(mark + mark, mark) : image;
}
