import { type Cell, cellText, notFinite } from '../../../shared/cell.ts';
import { DAY_MS } from '../../../shared/time.ts';
import type { SqlType } from '../../../shared/types.ts';
import { exactText, parseExact } from '../../../shared/values/exact.ts';
import { valueText } from '../../../shared/values/text.ts';
import { fromBase64 } from '../../serdes/json/declared.ts';
import { asDouble } from '../../serdes/json/doubles.ts';
import { type JsonSyntax, OPEN_ARRAY, OPEN_OBJECT } from '../../serdes/json/syntax.ts';
import { childrenOf, openJson, readCell } from '../../serdes/json/tokens.ts';

/** Takes a token whose syntax has been checked. */
type Reader<Read> = (json: JsonSyntax, start: number, end: number) => Read;
export type CellReader = Reader<Cell>;
/** Gives JSON text, or nothing where the server's will do, as it mostly does. */
type Respeller = Reader<string | undefined>;

/** White space between tokens, which no server writes, always touches one of these marks. */
const MAY_HAVE_GAP = /[,:[{]\s|\s[,:\]}]/;
const SHORT_TIME = /^\d\d:\d\d$/;

function asAnyDouble(cell: Cell): Cell {
  return typeof cell === 'string' ? (notFinite(cell) ?? cell) : asDouble(cell);
}

function asTime(cell: Cell, type: SqlType): Cell {
  if (typeof cell === 'number') {
    const isTime = Number.isInteger(cell) && (type.kind !== 'TIME' || (cell >= 0 && cell < DAY_MS));
    return isTime ? valueText(cell, type) : cell;
  }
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

function compactCell(text: string): Cell {
  if (!MAY_HAVE_GAP.test(text)) return { kind: 'json', text };
  const json = openJson(Buffer.from(text));
  return readCell(json, 0, json.end);
}

function containerRespeller(opener: number, ofChild: (name: string) => Respeller | undefined): Respeller {
  return (json, start, end) => {
    if (json.bytes[start] !== opener) return undefined;
    let text = '';
    let copied = start;
    for (const child of childrenOf(json, start)) {
      const respelt = ofChild(child.name)?.(json, child.start, child.end);
      if (respelt === undefined) continue;
      text += json.bytes.toString('utf8', copied, child.start) + respelt;
      copied = child.end;
    }
    return text ? text + json.bytes.toString('utf8', copied, end) : undefined;
  };
}

/** Inside a STRUCT, a map whose keys are not text comes as an array of pairs. */
function pairsRespeller(readKey: CellReader, respellValue: Respeller | undefined): Respeller {
  return (json, start) => {
    if (json.bytes[start] !== OPEN_ARRAY) return undefined;
    const members: string[] = [];
    for (const pair of childrenOf(json, start)) {
      const [key, value, extra] = json.bytes[pair.start] === OPEN_ARRAY ? childrenOf(json, pair.start) : [];
      if (!key || !value || extra) return undefined;
      const name = cellText(readKey(json, key.start, key.end) ?? 'null');
      const text = respellValue?.(json, value.start, value.end) ?? json.bytes.toString('utf8', value.start, value.end);
      members.push(`${JSON.stringify(name)}:${text}`);
    }
    return `{${members.join()}}`;
  };
}

function scalarRespeller(convert: (cell: Cell) => Cell): Respeller {
  return (json, start, end) => {
    const written = readCell(json, start, end);
    const cell = convert(written);
    return cell === written ? undefined : jsonOf(cell);
  };
}

/** Undefined for a type that a server spells as the embedded engine does, inside an array, map or struct. */
function respellerOf(type: SqlType): Respeller | undefined {
  switch (type.kind) {
    case 'ARRAY': {
      const respell = respellerOf(type.element);
      return respell && containerRespeller(OPEN_ARRAY, () => respell);
    }
    case 'MAP': {
      const respell = respellerOf(type.value);
      const ofObject = respell && containerRespeller(OPEN_OBJECT, () => respell);
      if (type.key.kind === 'STRING') return ofObject;
      const ofPairs = pairsRespeller(cellReader(type.key), respell);
      return (json, start, end) => ofPairs(json, start, end) ?? ofObject?.(json, start, end);
    }
    case 'STRUCT': {
      const fields = new Map(type.fields.map((field) => [field.name, respellerOf(field.type)]));
      return [...fields.values()].some(Boolean)
        ? containerRespeller(OPEN_OBJECT, (name) => fields.get(name))
        : undefined;
    }
    case 'DECIMAL':
      return scalarRespeller((cell) => withScale(cell, type.digits?.scale ?? 0));
    case 'DOUBLE':
      return scalarRespeller(asAnyDouble);
    case 'DATE':
    case 'TIME':
    case 'TIMESTAMP':
      return scalarRespeller((cell) => asTime(cell, type));
    default:
      return undefined;
  }
}

/** Gives the cell that the embedded engine would for the same value. One that is not of its type stays as written. */
export function cellReader(type: SqlType): CellReader {
  switch (type.kind) {
    case 'DOUBLE':
      return (json, start, end) => asAnyDouble(readCell(json, start, end));
    case 'DATE':
    case 'TIME':
    case 'TIMESTAMP':
      return (json, start, end) => asTime(readCell(json, start, end), type);
    case 'BYTES':
      return (json, start, end) => asBytes(readCell(json, start, end));
    case 'ARRAY':
    case 'MAP':
    case 'STRUCT': {
      const respell = respellerOf(type);
      return (json, start, end) => {
        if (json.bytes[start] !== OPEN_ARRAY && json.bytes[start] !== OPEN_OBJECT) return readCell(json, start, end);
        return compactCell(respell?.(json, start, end) ?? json.bytes.toString('utf8', start, end));
      };
    }
    default:
      return readCell;
  }
}
