import type { Cell } from '../../../shared/cell.ts';
import type { SqlType } from '../../../shared/types.ts';
import { asDouble } from '../../serdes/json/doubles.ts';
import { type JsonSyntax, OPEN_ARRAY, OPEN_OBJECT } from '../../serdes/json/syntax.ts';
import { childrenOf, readCell } from '../../serdes/json/tokens.ts';

/** Takes a token whose syntax has been checked. */
export type CellReader = (json: JsonSyntax, start: number, end: number) => Cell;

export function holdsRow(type: SqlType): boolean {
  if (type.kind === 'ARRAY') return holdsRow(type.element);
  return type.kind === 'MAP' ? holdsRow(type.value) : type.kind === 'STRUCT';
}

/** Each ROW gets all its fields, in order, so that a NULL which is left out reads as one that is written. */
function withAllFields(json: JsonSyntax, start: number, end: number, type: SqlType): string {
  const opener = json.bytes[start];
  if (type.kind === 'ARRAY' && opener === OPEN_ARRAY) {
    return `[${childrenOf(json, start).map((each) => withAllFields(json, each.start, each.end, type.element))}]`;
  }
  if ((type.kind !== 'MAP' && type.kind !== 'STRUCT') || opener !== OPEN_OBJECT) {
    const cell = opener === OPEN_ARRAY || opener === OPEN_OBJECT ? readCell(json, start, end) : null;
    return typeof cell === 'object' && cell?.kind === 'json' ? cell.text : json.bytes.toString('utf8', start, end);
  }
  const fields = type.kind === 'STRUCT' ? type.fields : [];
  const members = new Map(fields.map(({ name }) => [name, 'null']));
  for (const { name, ...value } of childrenOf(json, start)) {
    const inner = type.kind === 'MAP' ? type.value : fields.find((field) => field.name === name)?.type;
    members.set(name, withAllFields(json, value.start, value.end, inner ?? { kind: 'JSON' }));
  }
  return `{${Array.from(members, ([name, text]) => `${JSON.stringify(name)}:${text}`)}}`;
}

const readDouble: CellReader = (json, start, end) => asDouble(readCell(json, start, end));

const isByte = (cell: Cell): cell is number => typeof cell === 'number' && cell === (cell & 0xff);

const readBytes: CellReader = (json, start, end) => {
  if (json.bytes[start] !== OPEN_ARRAY) return readCell(json, start, end);
  const bytes = childrenOf(json, start).map((each) => readCell(json, each.start, each.end));
  return bytes.every(isByte) ? { kind: 'bytes', hex: Buffer.from(bytes).toString('hex') } : readCell(json, start, end);
};

/** A value that is not of its type stays as it was written. */
export function cellReader(type: SqlType): CellReader {
  if (type.kind === 'DOUBLE') return readDouble;
  if (type.kind === 'BYTES') return readBytes;
  if (!holdsRow(type)) return readCell;
  return (json, start, end) =>
    json.bytes[start] === OPEN_ARRAY || json.bytes[start] === OPEN_OBJECT
      ? { kind: 'json', text: withAllFields(json, start, end, type) }
      : readCell(json, start, end);
}
