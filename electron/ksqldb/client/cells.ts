import { type Cell, cellText } from '../../../shared/cell.ts';
import { containsType, type SqlType } from '../../../shared/types.ts';
import { exactText, parseExact } from '../../../shared/values/exact.ts';
import { valueText } from '../../../shared/values/text.ts';
import { fromBase64 } from '../../serdes/json/declared.ts';
import { type JsonSyntax, OPEN_ARRAY, OPEN_OBJECT } from '../../serdes/json/syntax.ts';
import { childrenOf, readCell } from '../../serdes/json/tokens.ts';

/** Takes a token whose syntax has been checked. */
type Reader<Read> = (json: JsonSyntax, start: number, end: number) => Read;
export type CellReader = Reader<Cell>;

const NOT_FINITE = /^(NaN|-?Infinity)$/;
const SHORT_TIME = /^\d\d:\d\d$/;

function asDouble(cell: Cell): Cell {
  if (typeof cell === 'string') return NOT_FINITE.test(cell) ? Number(cell) : cell;
  return typeof cell === 'object' && cell?.kind === 'number' ? Number(cell.text) : cell;
}

function asTime(cell: Cell, type: SqlType): Cell {
  if (typeof cell === 'number') return valueText(cell, type);
  return type.kind === 'TIME' && typeof cell === 'string' && SHORT_TIME.test(cell) ? `${cell}:00` : cell;
}

function asBytes(cell: Cell): Cell {
  const bytes = typeof cell === 'string' && fromBase64(cell);
  return bytes ? { kind: 'bytes', hex: bytes.toString('hex') } : cell;
}

/** Inside a STRUCT, a server writes a DECIMAL as a double: 12.5 or 1.25E7. Zeros are put back, and no digit is lost. */
function withScale(cell: Cell, scale: number): Cell {
  const isNumber = typeof cell === 'number' || (typeof cell === 'object' && cell?.kind === 'number');
  const exact = isNumber ? parseExact(cellText(cell)) : undefined;
  if (exact === undefined) return cell;
  const [whole, fraction = ''] = exactText(exact).split('.');
  const places = fraction.padEnd(scale, '0');
  return { kind: 'number', text: places ? `${whole}.${places}` : `${whole}` };
}

function jsonOf(cell: Cell): string {
  if (typeof cell === 'number') return Number.isFinite(cell) ? String(cell) : `"${cell}"`;
  return typeof cell === 'object' && cell ? cellText(cell) : JSON.stringify(cell);
}

const asWritten: Reader<string> = (json, start, end) => jsonOf(readCell(json, start, end));

/** Whether a server may spell the type otherwise than the embedded engine does, inside an array, map or struct. */
function isRespelt(type: SqlType): boolean {
  if (type.kind === 'MAP') return type.key.kind !== 'STRING';
  return ['DOUBLE', 'DECIMAL', 'DATE', 'TIME', 'TIMESTAMP'].includes(type.kind);
}

function objectReader(readerOf: (name: string) => Reader<string>): Reader<string> {
  return (json, start, end) => {
    if (json.bytes[start] !== OPEN_OBJECT) return asWritten(json, start, end);
    const members = childrenOf(json, start).map(
      ({ name, start, end }) => `${JSON.stringify(name)}:${readerOf(name)(json, start, end)}`,
    );
    return `{${members.join()}}`;
  };
}

/** Inside a STRUCT, a map whose keys are not text comes as an array of pairs. */
function mapReader(keyType: SqlType, valueType: SqlType): Reader<string> {
  const [readKey, readValue] = [cellReader(keyType), nestedReader(valueType)];
  const readObject = objectReader(() => readValue);
  return (json, start, end) => {
    if (json.bytes[start] !== OPEN_ARRAY) return readObject(json, start, end);
    const members: string[] = [];
    for (const pair of childrenOf(json, start)) {
      const [key, value, extra] = json.bytes[pair.start] === OPEN_ARRAY ? childrenOf(json, pair.start) : [];
      if (!key || !value || extra) return asWritten(json, start, end);
      const name = cellText(readKey(json, key.start, key.end) ?? 'null');
      members.push(`${JSON.stringify(name)}:${readValue(json, value.start, value.end)}`);
    }
    return `{${members.join()}}`;
  };
}

/** Gives JSON text. */
function nestedReader(type: SqlType): Reader<string> {
  if (!containsType(type, isRespelt)) return asWritten;
  switch (type.kind) {
    case 'ARRAY': {
      const read = nestedReader(type.element);
      return (json, start, end) => {
        if (json.bytes[start] !== OPEN_ARRAY) return asWritten(json, start, end);
        const elements = childrenOf(json, start).map((element) => read(json, element.start, element.end));
        return `[${elements.join()}]`;
      };
    }
    case 'MAP':
      return mapReader(type.key, type.value);
    case 'STRUCT': {
      const readers = new Map(type.fields.map((field) => [field.name, nestedReader(field.type)]));
      return objectReader((name) => readers.get(name) ?? asWritten);
    }
    case 'DECIMAL':
      return (json, start, end) => jsonOf(withScale(readCell(json, start, end), type.digits?.scale ?? 0));
    default: {
      const read = cellReader(type);
      return (json, start, end) => jsonOf(read(json, start, end));
    }
  }
}

/** Gives the cell that the embedded engine would for the same value. One that is not of its type stays as written. */
export function cellReader(type: SqlType): CellReader {
  switch (type.kind) {
    case 'DOUBLE':
      return (json, start, end) => asDouble(readCell(json, start, end));
    case 'DATE':
    case 'TIME':
    case 'TIMESTAMP':
      return (json, start, end) => asTime(readCell(json, start, end), type);
    case 'BYTES':
      return (json, start, end) => asBytes(readCell(json, start, end));
    case 'ARRAY':
    case 'MAP':
    case 'STRUCT': {
      const read = nestedReader(type);
      if (read === asWritten) return readCell;
      return (json, start, end) => {
        const isContainer = json.bytes[start] === OPEN_ARRAY || json.bytes[start] === OPEN_OBJECT;
        return isContainer ? { kind: 'json', text: read(json, start, end) } : readCell(json, start, end);
      };
    }
    default:
      return readCell;
  }
}
