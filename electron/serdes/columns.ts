import type { Cell } from '../../shared/cell.ts';
import type { Format, KeyWindow } from '../../shared/ksql/check/definitions.ts';
import type { StructField } from '../../shared/types.ts';
import { isNull, type Value } from '../../shared/values/value.ts';
import { joinDelimited, splitDelimited } from './delimited.ts';
import { declaredReader, declaredTextReader } from './json/declared.ts';
import { faultOf } from './json/scanner.ts';
import { openJson } from './json/tokens.ts';
import { jsonText, objectText } from './json/writer.ts';
import { readKafkaValue, readPacked, writeKafkaValue, writePacked } from './kafka-format.ts';
import { Undecodable } from './undecodable.ts';

// Whole keys and values, in every format. A JSON value's fields are read one by one instead, by the scanner.

export interface WindowBounds {
  readonly start: number;
  readonly end: number;
}

/** Throws Undecodable. */
export type ColumnsDecoder = (bytes: Buffer) => readonly Value[];

function jsonDecoder({ unwrapped }: Format, columns: readonly StructField[], subject: string): ColumnsDecoder {
  const only = unwrapped ? columns[0] : undefined;
  const read = declaredReader(only?.type ?? { kind: 'STRUCT', fields: columns }, only?.name ?? subject);
  return (bytes) => {
    const json = openJson(bytes);
    const start = json.skipSpace(0);
    const end = json.skipValue(start, 0);
    if (faultOf(json, 0, end) !== undefined) throw new Undecodable(`${subject} is not valid JSON.`);
    const value = read(json, start, end);
    return only ? [value] : ((value as Value[] | null) ?? columns.map(() => null));
  };
}

function delimitedDecoder(
  { delimiter = ',' }: Format,
  columns: readonly StructField[],
  subject: string,
): ColumnsDecoder {
  const readers = columns.map(({ name, type }) => declaredTextReader(type, name));
  return (bytes) => {
    const text = readKafkaValue(bytes, { kind: 'STRING' }, subject.toLowerCase()) as string;
    const fields = splitDelimited(text, delimiter);
    if (fields.length !== readers.length)
      throw new Undecodable(`${subject} has ${fields.length} fields, but ${readers.length} are declared.`);
    return fields.map((field, index) => (field === '' ? null : readers[index]!(field)));
  };
}

export function columnsDecoder(
  format: Format,
  columns: readonly StructField[],
  subject: 'The key' | 'The value',
): ColumnsDecoder {
  const [first] = columns;
  if (!first) return () => [];
  const { packed } = format;
  if (packed) return (bytes) => [readPacked(bytes, packed)];
  if (format.name === 'KAFKA') return (bytes) => [readKafkaValue(bytes, first.type, first.name)];
  return format.name === 'JSON' ? jsonDecoder(format, columns, subject) : delimitedDecoder(format, columns, subject);
}

export function encodeColumns(
  format: Format,
  columns: readonly StructField[],
  values: readonly Value[],
): Buffer | null {
  const [first] = values;
  if (format.name === 'NONE') return null;
  if (format.name === 'DELIMITED') {
    return Buffer.from(
      joinDelimited(
        values,
        columns.map(({ type }) => type),
        format.delimiter ?? ',',
      ),
    );
  }
  if (format.name === 'JSON' && !format.unwrapped) {
    return Buffer.from(
      objectText(
        columns.map(({ name, type }, index) => [name, values[index], type]),
        'topic',
      ),
    );
  }
  if (isNull(first)) return null;
  if (format.packed) return writePacked(first as NonNullable<Cell>, format.packed);
  return format.name === 'KAFKA'
    ? writeKafkaValue(first, columns[0]!.type)
    : Buffer.from(jsonText(first, columns[0]!.type, 'topic'));
}

/** Columns that are all NULL stand for no key, unless the query `madeKey` of them. */
export function encodeKey(
  format: Format,
  columns: readonly StructField[],
  values: readonly Value[],
  madeKey = false,
): Buffer | null {
  return values.every(isNull) && !(madeKey && values.length > 1) ? null : encodeColumns(format, columns, values);
}

/** As Kafka Streams writes a window after its key: the start, or for a session the end and then the start. */
export function withWindow(key: Buffer | null, { kind }: KeyWindow, { start, end }: WindowBounds): Buffer {
  const suffix = Buffer.allocUnsafe(kind === 'session' ? 16 : 8);
  if (kind === 'session') suffix.writeBigInt64BE(BigInt(end));
  suffix.writeBigInt64BE(BigInt(start), suffix.length - 8);
  return key ? Buffer.concat([key, suffix]) : suffix;
}

export function splitWindow(bytes: Buffer, window: KeyWindow): WindowBounds & { readonly key: Buffer } {
  const at = bytes.length - (window.kind === 'session' ? 16 : 8);
  if (at < 0) throw new Undecodable('The key is too short to carry a window.');
  const start = Number(bytes.readBigInt64BE(bytes.length - 8));
  const end = window.kind === 'session' ? Number(bytes.readBigInt64BE(at)) : start + window.sizeMs;
  return { key: bytes.subarray(0, at), start, end };
}
