import { type Cell, cellText } from '../../shared/cell.ts';
import { type CsvDialect, isTemporal, plainField, quotedIfNeeded, textField } from './csv.ts';
import { asLiteral, guarded } from './formula-guard.ts';
import { looksTyped } from './lookalikes.ts';

/** Excel keeps this many of a number's digits, and makes the rest zeros. */
const KEPT_DIGITS = 15;
/** Excel reads the first rightly in every country, and leaves the second as text. */
const ISO_TEXT = /^\d{4}-\d\d-\d\d(?:$|T)/;

function isTooLong(digits: string): boolean {
  const significant = digits.replace(/e.*/i, '').replace(/\.(\d*[1-9])?0*$/, '$1');
  return significant.replace(/^-?0*/, '').length > KEPT_DIGITS;
}

function excelText(text: string): string {
  return looksTyped(text) && !ISO_TEXT.test(text) ? quotedIfNeeded(asLiteral(text)) : textField(text);
}

/** Excel takes its separator from the system, where it is a semicolon if numbers have a decimal comma. */
export function excelCsv(separator: ',' | ';'): CsvDialect {
  const withMark = (text: string): string => (separator === ';' ? text.replace('.', ',') : text);

  function field(cell: NonNullable<Cell>): string {
    if (typeof cell === 'string') return excelText(cell);
    if (typeof cell === 'boolean' || (typeof cell === 'object' && cell.kind !== 'number')) return plainField(cell);
    const digits = cellText(cell);
    // A fraction that is a double is no more exact here than in Excel, and must stay fit for sums.
    const isExact = typeof cell === 'object' || Number.isSafeInteger(cell);
    return isExact && isTooLong(digits) ? quotedIfNeeded(asLiteral(withMark(digits))) : withMark(digits);
  }

  function timeField(cell: NonNullable<Cell>): string {
    if (typeof cell !== 'string' || !/^\d[\d:.TZ-]+$/.test(cell)) return field(cell);
    return withMark(cell.replace('T', ' ').replace(/(?:\.0+)?Z?$/, ''));
  }

  return {
    separator,
    name: (text) => quotedIfNeeded(looksTyped(text) ? asLiteral(text) : guarded(text)),
    field: (column) => (isTemporal(column) ? timeField : field),
  };
}
