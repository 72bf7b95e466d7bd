import { Cursor, isWord, type Token } from './tokens.ts';

/** Feldera's aggregates keep the type of their input, and its division of integers is whole. */
export const DIALECT = `SET integer_division = true;
  CREATE TEMP MACRO typed_sum(x) AS cast_to_type(sum(x), any_value(x));
  CREATE TEMP MACRO typed_avg(x) AS cast_to_type(sum(x) // count(x), any_value(x));
  CREATE TEMP MACRO windows_over(moment, slide, size) AS list_filter(
    generate_series(time_bucket(slide, moment - size, TIMESTAMP '1970-01-01'), moment, slide),
    lambda opening: opening + size > moment)`;

/** Some of DuckDB's text, and the token that it stands for. */
interface Piece {
  readonly text: string;
  readonly token: Token;
}

export interface Translation {
  readonly sql: string;
  /** The token behind this byte of `sql`. */
  tokenAt(byte: number): Token | undefined;
}

function textOf(pieces: readonly Piece[]): string {
  return pieces.map(({ text }) => text).join('');
}

/** After `TABLE(TUMBLE(` or `TABLE(HOP(`. */
function windowed(cursor: Cursor, hops: boolean): string {
  const argument = (closer: string): string => {
    const tokens = cursor.until(',', ')');
    cursor.expect(closer);
    return textOf(piecesOf(tokens));
  };
  cursor.expect('table');
  const source = argument(', descriptor (');
  const moment = argument(') ,');
  const slide = hops ? argument(',') : undefined;
  const size = argument(') )');
  const start = `unnest(windows_over(${moment}, ${slide ?? size}, ${size}))`;
  return ` (SELECT *, window_start + ${size} AS window_end FROM (SELECT *, ${start} AS window_start FROM ${source}))`;
}

/** A macro takes neither DISTINCT nor a clause behind it. */
function isPlainCall(rest: readonly Token[]): boolean {
  const cursor = new Cursor(rest);
  if (!cursor.accept('(') || cursor.accept('distinct')) return false;
  cursor.until(')');
  return !cursor.accept(') over') && !cursor.accept(') filter');
}

function piecesOf(tokens: readonly Token[], typesAggregates = false): Piece[] {
  const cursor = new Cursor(tokens);
  const pieces: Piece[] = [];
  for (let token = cursor.next; token; token = cursor.next) {
    const hops = cursor.accept('table ( hop (');
    if (hops || cursor.accept('table ( tumble (')) {
      pieces.push({ text: windowed(cursor, hops), token });
      continue;
    }
    cursor.take('', token.kind);
    const isTyped =
      typesAggregates &&
      (isWord(token, 'sum') || isWord(token, 'avg')) &&
      isPlainCall(tokens.slice(tokens.indexOf(token) + 1));
    const gap = pieces.at(-1)?.token.end === token.start ? '' : ' ';
    pieces.push({ text: gap + (isTyped ? 'typed_' : '') + (token.kind === 'word' ? token.value : token.text), token });
  }
  return pieces;
}

/** A query in DuckDB's words, with unquoted names in lower case. Ad-hoc queries have an engine with ordinary aggregates. */
export function translate(query: readonly Token[], engine: 'program' | 'ad-hoc'): Translation {
  const pieces = piecesOf(query, engine === 'program');
  return {
    sql: textOf(pieces),
    tokenAt(byte) {
      let end = 0;
      return pieces.find(({ text }) => {
        end += Buffer.byteLength(text);
        return end > byte;
      })?.token;
    },
  };
}
