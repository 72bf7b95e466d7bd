import { EditorState } from '@codemirror/state';
import { placeholder } from '@codemirror/view';
import { type Token, tokenize } from '../../../shared/sql/tokens.ts';
import { SQL_KEYWORDS, SQL_TYPES } from '../../../shared/sql/words.ts';
import { type Coloured, highlighting } from './highlighting.ts';

function colourOf({ kind, key, span }: Token, text: string): string | undefined {
  if (kind === 'string' || kind === 'rawString') return 'string';
  if (kind !== 'word') return undefined;
  if (/^\d/.test(key)) return 'number';
  if (text[span.start - 1] === '.') return undefined;
  if (SQL_KEYWORDS.has(key)) return 'keyword';
  return SQL_TYPES.has(key) ? 'type' : text[span.end] === '(' ? 'function' : undefined;
}

function spansIn(text: string): Coloured[] {
  const spans: Coloured[] = [];
  let start = 0;
  // Only comments and white space lie between tokens.
  const skipTo = (end: number): void => {
    if (text.slice(start, end).trim()) spans.push({ className: 'syntax-comment', span: { start, end } });
  };
  for (const token of tokenize(text, { start, end: text.length })) {
    skipTo(token.span.start);
    const colour = colourOf(token, text);
    if (colour) spans.push({ className: `syntax-${colour}`, span: token.span });
    start = token.span.end;
  }
  skipTo(text.length);
  return spans;
}

export const SQL_LOOK = [
  highlighting(spansIn),
  EditorState.languageData.of(() => [
    { commentTokens: { line: '--' }, closeBrackets: { brackets: ['(', '[', '{', "'", '"'] } },
  ]),
];

export const SQL_SYNTAX = [SQL_LOOK, placeholder('SELECT * FROM a_topic ORDER BY ROWTIME DESC LIMIT 100')];
