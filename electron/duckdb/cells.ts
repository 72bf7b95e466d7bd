import {
  type DuckDBDataChunk,
  DuckDBListValue,
  DuckDBStructValue,
  type DuckDBType,
  type DuckDBValue,
  DuckDBVariantValue,
  DuckDBVector,
  DuckDBTypeId as Id,
} from '@duckdb/node-api';
import duckdb, { type Vector } from '@duckdb/node-bindings';
import { type Cell, cellText } from '../../shared/cell.ts';
import { faultOf } from '../serdes/json/scanner.ts';
import { openJson, readCell } from '../serdes/json/tokens.ts';
import { floatCell, scalarCell, wholeCell } from './scalars.ts';

// Text and nested values are read from DuckDB's own vectors. The package's reader is slower, drops a U+FEFF that
// starts a text, and loses a member named __proto__.

type Reader = (row: number) => Cell;

/** A text is its length and then either itself, if it is short, or its first four bytes and a pointer. */
const TEXT_SIZE = 16;
const INLINE_TEXT = 12;
/** A list is its start and its length in the vector of all elements, with 64 bits each. */
const LIST_SIZE = 16;

function bufferOf({ buffer, byteOffset, byteLength }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

function dataOf(vector: Vector, size: number): Buffer {
  return bufferOf(duckdb.vector_get_data(vector, size));
}

function jsonOf(cell: Cell): string {
  if (cell === null || cell === undefined) return 'null';
  if (typeof cell === 'number') return Number.isFinite(cell) ? String(cell) : `"${cell}"`;
  if (typeof cell !== 'object') return JSON.stringify(cell);
  return cell.kind === 'bytes' ? `"${Buffer.from(cell.hex, 'hex').toString('base64')}"` : cell.text;
}

function arrayCell(elements: readonly Cell[]): Cell {
  return { kind: 'json', text: `[${elements.map(jsonOf).join()}]` };
}

function objectCell(members: readonly (readonly [name: Cell, value: Cell])[]): Cell {
  const texts = members.map(([name, value]) => `${JSON.stringify(cellText(name ?? 'null'))}:${jsonOf(value)}`);
  return { kind: 'json', text: `{${texts.join()}}` };
}

/** DuckDB's JSON also allows NaN and trailing commas. Such a value stays text. */
function jsonCell(bytes: Buffer, start: number, end: number): Cell {
  const json = openJson(bytes.subarray(start, end));
  const first = json.skipSpace(0);
  const last = json.skipValue(first, 0);
  return faultOf(json, 0, last) ? bytes.toString('utf8', start, end) : readCell(json, first, last);
}

function variantCell(value: DuckDBValue): Cell {
  if (value instanceof DuckDBVariantValue) return variantCell(value.value);
  if (value instanceof DuckDBListValue) return arrayCell(value.items.map(variantCell));
  if (!(value instanceof DuckDBStructValue)) return scalarCell(value);
  return objectCell(Object.entries(value.entries).map(([name, member]) => [name, variantCell(member)]));
}

function textReader(vector: Vector, count: number, read: (bytes: Buffer, start: number, end: number) => Cell): Reader {
  const data = dataOf(vector, count * TEXT_SIZE);
  return (row) => {
    const at = row * TEXT_SIZE;
    const length = data.readUInt32LE(at);
    if (length <= INLINE_TEXT) return read(data, at + 4, at + 4 + length);
    const bytes = duckdb.get_data_from_pointer(data.buffer as ArrayBuffer, data.byteOffset + at + 8, length);
    return read(bufferOf(bytes), 0, length);
  };
}

function bigintReader(vector: Vector, count: number): Reader {
  const data = dataOf(vector, count * 8);
  return (row) => {
    const nearest = data.readInt32LE(row * 8 + 4) * 2 ** 32 + data.readUInt32LE(row * 8);
    return Number.isSafeInteger(nearest) ? nearest : wholeCell(data.readBigInt64LE(row * 8));
  };
}

function sequence<Item>(start: number, length: number, read: (row: number) => Item): Item[] {
  const items: Item[] = [];
  for (let index = 0; index < length; index++) items.push(read(start + index));
  return items;
}

function listReader<Item>(
  vector: Vector,
  count: number,
  elementReader: (elements: Vector, count: number) => (row: number) => Item,
  toCell: (items: Item[]) => Cell,
): Reader {
  const data = dataOf(vector, count * LIST_SIZE);
  const read = elementReader(duckdb.list_vector_get_child(vector), duckdb.list_vector_get_size(vector));
  return (row) => toCell(sequence(data.readUInt32LE(row * LIST_SIZE), data.readUInt32LE(row * LIST_SIZE + 8), read));
}

function memberReader(vector: Vector, count: number, types: readonly DuckDBType[]): (row: number) => Cell[] {
  const readers = types.map((type, index) => readerOf(duckdb.struct_vector_get_child(vector, index), count, type));
  return (row) => readers.map((read) => read(row));
}

function presentReader(vector: Vector, count: number, type: DuckDBType): Reader {
  switch (type.typeId) {
    case Id.VARCHAR:
      if (type.alias === 'JSON') return textReader(vector, count, jsonCell);
      return textReader(vector, count, (bytes, start, end) => bytes.toString('utf8', start, end));
    case Id.BIGINT:
      return bigintReader(vector, count);
    case Id.LIST:
      return listReader(vector, count, (elements, size) => readerOf(elements, size, type.valueType), arrayCell);
    case Id.MAP: {
      const entryReader = (entries: Vector, size: number): ((row: number) => Cell[]) =>
        memberReader(entries, size, [type.keyType, type.valueType]);
      return listReader(vector, count, entryReader, (entries) => objectCell(entries as [Cell, Cell][]));
    }
    case Id.ARRAY: {
      const read = readerOf(duckdb.array_vector_get_child(vector), count * type.length, type.valueType);
      return (row) => arrayCell(sequence(row * type.length, type.length, read));
    }
    case Id.STRUCT: {
      const read = memberReader(vector, count, type.entryTypes);
      if (type.isTuple) return (row) => arrayCell(read(row));
      return (row) => objectCell(read(row).map((cell, index) => [type.entryNames[index], cell]));
    }
    case Id.UNION: {
      const tags = dataOf(duckdb.struct_vector_get_child(vector, 0), count);
      const readers = type.memberTypes.map((member, index) =>
        readerOf(duckdb.struct_vector_get_child(vector, index + 1), count, member),
      );
      return (row) => readers[tags.readUInt8(row)]?.(row);
    }
    default: {
      const values = DuckDBVector.create(vector, count, type);
      if (type.typeId === Id.FLOAT) return (row) => floatCell(values.getItem(row) as number);
      const toCell = type.typeId === Id.VARIANT ? variantCell : scalarCell;
      return (row) => toCell(values.getItem(row));
    }
  }
}

function readerOf(vector: Vector, count: number, type: DuckDBType): Reader {
  if (count === 0) return () => null;
  const read = presentReader(vector, count, type);
  const valid: Uint8Array | null = duckdb.vector_get_validity(vector, Math.ceil(count / 64) * 8);
  return valid ? (row) => ((valid[row >> 3] as number) & (1 << (row & 7)) ? read(row) : null) : read;
}

/** A chunk's rows, with every value exact. */
export function chunkRows({ chunk, rowCount }: DuckDBDataChunk, types: readonly DuckDBType[]): Cell[][] {
  const readers = types.map((type, index) => readerOf(duckdb.data_chunk_get_vector(chunk, index), rowCount, type));
  return sequence(0, rowCount, (row) => readers.map((read) => read(row)));
}
