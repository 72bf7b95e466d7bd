import { type Cell, cellText } from '../../shared/cell.ts';
import type { Column, Row } from '../../shared/result.ts';
import { guarded } from './formula-guard.ts';
import { looksTyped } from './lookalikes.ts';

export interface CsvDialect {
  readonly separator: string;
  name(text: string): string;
  /** Gives the writer of a column's fields. */
  field(column: Column): (cell: NonNullable<Cell>) => string;
}

/** Every usual separator, as readers guess which one a file has. */
const NEEDS_QUOTES = /[",;\t|\r\n]/;
/** Readers trim a bare field, and take an empty one for null. */
const HAS_BLANK_END = /^\s|\s$|^$/;
/** It reads back the same as text or as a time. */
const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;

function quoted(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}

export function quotedIfNeeded(text: string): string {
  return NEEDS_QUOTES.test(text) ? quoted(text) : text;
}

/** Quotes tell the text `"12"` from the number, and the empty text from null. */
export function textField(text: string): string {
  const safe = guarded(text);
  const isUnclear = HAS_BLANK_END.test(safe) || (safe === text && !INSTANT.test(safe) && looksTyped(safe));
  return isUnclear ? quoted(safe) : quotedIfNeeded(safe);
}

export function plainField(cell: NonNullable<Cell>): string {
  if (typeof cell === 'string') return textField(cell);
  return typeof cell === 'object' && cell.kind === 'json' ? quotedIfNeeded(cell.text) : cellText(cell);
}

function timeField(cell: NonNullable<Cell>): string {
  return typeof cell === 'string' ? quotedIfNeeded(guarded(cell)) : plainField(cell);
}

export function isTemporal({ type: { kind } }: Column): boolean {
  return kind === 'DATE' || kind === 'TIME' || kind === 'TIMESTAMP';
}

export function plainCsv(separator: string): CsvDialect {
  return {
    separator,
    name: (text) => quotedIfNeeded(guarded(text)),
    field: (column) => (isTemporal(column) ? timeField : plainField),
  };
}

/**
 * Writes RFC 4180 records. Null and missing are an empty field.
 * Fields are joined here, because csv-stringify took nearly three times as long per row.
 */
export function csvWriter(
  columns: readonly Column[],
  { separator, name, field }: CsvDialect = plainCsv(','),
): { readonly header: string; write(rows: readonly Row[]): string } {
  const writers = columns.map(field);
  const names = columns.map((column) => name(column.name)).join(separator);
  // Readers skip a blank line, which would lose the row.
  const ended = (line: string): string => (line === '' ? '""\r\n' : `${line}\r\n`);
  function write(rows: readonly Row[]): string {
    let text = '';
    for (const { cells } of rows) {
      let line = '';
      let index = 0;
      for (const fieldOf of writers) {
        const cell = cells[index];
        if (index++ > 0) line += separator;
        if (cell !== null && cell !== undefined) line += fieldOf(cell);
      }
      // They skip a repeat of the header too.
      if (line === names && !line.startsWith('"')) {
        const [first = '', ...rest] = line.split(separator);
        line = [quoted(first), ...rest].join(separator);
      }
      text += ended(line);
    }
    return text;
  }
  return { header: ended(names), write };
}
