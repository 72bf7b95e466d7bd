import { tokenize } from '../../../shared/sql/tokens.ts';

const WRITES_ANYWHERE = new Set(['INSERT', 'INTO', 'EXECUTE']);
/** Today's servers refuse these, and a later one may not. */
const WRITES_AT_START = new Set('UPDATE DELETE MERGE REPLACE TRUNCATE COPY CREATE ALTER DROP'.split(' '));
/** The tokens are DuckDB's. Around these, DataFusion may end a string or a comment elsewhere. */
const READ_DIFFERENTLY = /\r(?!\n)|[\\$`]|\/\*!|'''|"""/;

function hasWrite(keys: readonly string[]): boolean {
  return keys.some(
    (key, at) => WRITES_ANYWHERE.has(key) || (WRITES_AT_START.has(key) && (keys[at - 1] ?? ';') === ';'),
  );
}

/** Also for a write inside PREPARE or EXPLAIN ANALYZE, or after another statement. In doubt, quoted words count too. */
export function mayWrite(sql: string): boolean {
  if (READ_DIFFERENTLY.test(sql) && hasWrite(sql.toUpperCase().match(/[A-Z_]+|;/g) ?? [])) return true;
  return hasWrite(tokenize(sql, { start: 0, end: sql.length }).map(({ key }) => key));
}
