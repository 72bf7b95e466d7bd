import { EditorState, type Extension } from '@codemirror/state';
import { placeholder } from '@codemirror/view';
import { type Token, tokenize } from '../../../shared/sql/tokens.ts';
import { SQL_KEYWORDS, SQL_TYPES } from '../../../shared/sql/words.ts';
import { type Coloured, highlighting } from './highlighting.ts';

type Words = Readonly<Record<'keywords' | 'types', ReadonlySet<string>>>;

function colourOf({ kind, key, span }: Token, text: string, { keywords, types }: Words): string | undefined {
  if (kind === 'string' || kind === 'rawString') return 'string';
  if (kind !== 'word') return undefined;
  if (/^\d/.test(key)) return 'number';
  if (text[span.start - 1] === '.') return undefined;
  if (keywords.has(key)) return 'keyword';
  return types.has(key) ? 'type' : text[span.end] === '(' ? 'function' : undefined;
}

function spansIn(text: string, words: Words): Coloured[] {
  const spans: Coloured[] = [];
  let start = 0;
  // Only comments and white space lie between tokens.
  const skipTo = (end: number): void => {
    if (text.slice(start, end).trim()) spans.push({ className: 'syntax-comment', span: { start, end } });
  };
  for (const token of tokenize(text, { start, end: text.length })) {
    skipTo(token.span.start);
    const colour = colourOf(token, text, words);
    if (colour) spans.push({ className: `syntax-${colour}`, span: token.span });
    start = token.span.end;
  }
  skipTo(text.length);
  return spans;
}

function syntaxWith(words: Words): Extension {
  return [
    highlighting((text) => spansIn(text, words)),
    EditorState.languageData.of(() => [
      { commentTokens: { line: '--' }, closeBrackets: { brackets: ['(', '[', '{', "'", '"'] } },
    ]),
  ];
}

export const SQL_SYNTAX = [
  syntaxWith({ keywords: SQL_KEYWORDS, types: SQL_TYPES }),
  placeholder('SELECT * FROM a_topic ORDER BY ROWTIME DESC LIMIT 100'),
];

/** A Feldera program also declares tables and views. */
export const PROGRAM_SYNTAX = syntaxWith({
  keywords: new Set([
    ...SQL_KEYWORDS,
    ...'CREATE DECLARE DEFAULT FOREIGN FUNCTION INDEX KEY LATENESS LOCAL MATERIALIZED PRIMARY REFERENCES RETURNS TABLE VIEW'.split(
      ' ',
    ),
  ]),
  types: new Set([
    ...SQL_TYPES,
    ...'ARRAY BINARY CHAR INT MAP NUMERIC REAL SMALLINT STRING TEXT TINYINT UNSIGNED VARBINARY VARIANT'.split(' '),
  ]),
});
