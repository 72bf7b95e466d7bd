import { type Cell, cellText } from '../../shared/cell.ts';
import type { Column, Row } from '../../shared/result.ts';

const NEEDS_QUOTES = /[",\r\n]|^$/;
/** What makes a spreadsheet evaluate a cell, with the full-width signs that Excel converts. */
const FORMULA_START = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const NEGATIVE_NUMBER = /^-(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

export function csvHeader(columns: readonly Column[]): string {
  return csvRows([{ cells: columns.map((column) => column.name) }], columns.length);
}

/**
 * RFC 4180 records of `width` fields. Null and missing are an empty field, and the empty string is `""`.
 * Fields are joined here, because csv-stringify took nearly three times as long per row.
 */
export function csvRows(rows: readonly Row[], width: number): string {
  let text = '';
  for (const { cells } of rows) {
    let line = csvField(cells[0]);
    for (let column = 1; column < width; column++) line += `,${csvField(cells[column])}`;
    // Readers skip a blank line, which would lose the row.
    text += line === '' ? '""\r\n' : `${line}\r\n`;
  }
  return text;
}

function csvField(cell: Cell): string {
  if (cell === null || cell === undefined) return '';
  if (typeof cell === 'string') return quote(neutralise(cell));
  return typeof cell === 'object' && cell.kind === 'json' ? quote(cell.text) : cellText(cell);
}

function neutralise(text: string): string {
  return FORMULA_START.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}

function quote(text: string): string {
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const TABBED = '\t';

export function csvWriter(columns: readonly Column[], separator: string): { names: string; line(row: Row): string } {
  const field = (cell: Cell): string => {
    const text = csvField(cell);
    return text.includes(separator) && !text.startsWith('"') ? `"${text}"` : text;
  };
  const line = ({ cells }: Row): string => columns.map((_, index) => field(cells[index])).join(separator);
  return { names: line({ cells: columns.map(({ name }) => name) }), line };
}
