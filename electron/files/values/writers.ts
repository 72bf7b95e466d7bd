import { assertNever } from '../../../shared/errors.ts';
import type { ColumnType, DateOrder, DecimalMark } from '../../../shared/file-choices.ts';
import { excerpt } from '../../../shared/values/cast.ts';
import { cellJson } from '../../formats/json-lines.ts';
import { certainDay, fromSerial, momentReader, readClock } from './dates.ts';
import { numberJson } from './numbers.ts';

/** A cell's text as JSON, or `undefined` if it is not of the column's type. */
export type CellWriter = (text: string) => string | undefined;

export interface Spelling {
  readonly decimalMark?: DecimalMark;
  readonly dateOrder?: DateOrder;
}

const MIDNIGHT = /^00:00:00(?:\.0+)?$/;
const BOOLEANS = new Map([
  ...['true', 'yes', 'y', 't', '1'].map((word) => [word, 'true'] as const),
  ...['false', 'no', 'n', 'f', '0'].map((word) => [word, 'false'] as const),
]);

function momentWriter(type: 'date' | 'timestamp', order: DateOrder | undefined): CellWriter {
  const read = momentReader(order);
  return (text) => {
    const { days, clock = '00:00:00', zone = '' } = read(fromSerial(text.trim()));
    const day = order ? days[order] : certainDay(days);
    if (day === undefined) return undefined;
    if (type === 'timestamp') return `"${day}T${clock}${zone}"`;
    return MIDNIGHT.test(clock) ? `"${day}"` : undefined;
  };
}

export function cellWriter(type: ColumnType, { decimalMark = '.', dateOrder }: Spelling): CellWriter {
  switch (type) {
    case 'text':
      return cellJson;
    case 'number':
      return (text) => numberJson(text.trim(), decimalMark);
    case 'boolean':
      return (text) => BOOLEANS.get(text.trim().toLowerCase());
    case 'time':
      return (text) => readClock(text.trim())?.replace(/.+/, '"$&"');
    case 'date':
    case 'timestamp':
      return momentWriter(type, dateOrder);
    default:
      return assertNever(type);
  }
}

export function misfit(column: string, text: string, type: string): string {
  return `${column} is "${excerpt(text)}", which cannot be read as a ${type}.`;
}
