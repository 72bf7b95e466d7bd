import type { Side } from '../../shared/decoding.ts';
import { zigzagBytes } from '../serdes/binary/write.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import type { RecordHeader } from '../sources/record-batch.ts';

/** A registry's number for a schema, or its GUID. */
export type SchemaId = number | string;

export const SCHEMA_ID_HEADER: Readonly<Record<Side, string>> = { key: '__key_schema_id', value: '__value_schema_id' };

const NUMBER_MARK = 0;
const GUID_MARK = 1;
const NUMBER_SIZE = 5;
const GUID_SIZE = 17;
const FIRST_MESSAGE: readonly number[] = [0];

/** Neighbouring records share a GUID, and spelling it costs more than decoding them. */
const lastGuid = { bytes: Buffer.alloc(GUID_SIZE - 1), text: '' };

function readGuid(bytes: Buffer, start: number): string {
  const last = lastGuid.bytes;
  let same = 0;
  while (same < last.length && last[same] === bytes[start + same]) same++;
  if (same < last.length || lastGuid.text === '') {
    bytes.copy(last, 0, start);
    lastGuid.text = last.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }
  return lastGuid.text;
}

/** The id that the bytes begin with, if they can be read so. Ids are issued from 1. */
export function readSchemaId(bytes: Buffer, start = 0, end = bytes.length): SchemaId | undefined {
  const mark = bytes[start];
  if (mark === NUMBER_MARK && end - start >= NUMBER_SIZE) {
    const id = bytes.readInt32BE(start + 1);
    return id > 0 ? id : undefined;
  }
  return mark === GUID_MARK && end - start >= GUID_SIZE ? readGuid(bytes, start + 1) : undefined;
}

/** How many bytes the id takes, with the byte that marks its kind. */
export function schemaIdSize(id: SchemaId): number {
  return typeof id === 'number' ? NUMBER_SIZE : GUID_SIZE;
}

/** The header that frames this side. Where there is one, the key or value itself has no prefix. */
export function schemaIdHeader(headers: readonly RecordHeader[], side: Side): Buffer | undefined {
  return headers.findLast(([name]) => name === SCHEMA_ID_HEADER[side])?.[1] ?? undefined;
}

/** Protobuf's message indexes, which follow the id, and the position after them. Throws `Undecodable`. */
export function readIndexes(bytes: Buffer, start: number, end: number): { indexes: readonly number[]; end: number } {
  let at = start;
  function next(): number {
    let zigzag = 0;
    for (let shift = 0; at < end && shift < 28; shift += 7) {
      const byte = bytes.readUInt8(at++);
      zigzag |= (byte & 0x7f) << shift;
      if (byte >= 0x80) continue;
      if (zigzag & 1) break;
      return zigzag >> 1;
    }
    throw new Undecodable('The Protobuf message indexes after the schema id are malformed.');
  }
  const count = next();
  if (count === 0) return { indexes: FIRST_MESSAGE, end: at };
  const indexes: number[] = [];
  while (indexes.length < count) indexes.push(next());
  return { indexes, end: at };
}

/** What goes before a payload, or else into its header. Only Protobuf has `indexes`. */
export function writeFraming(id: SchemaId, indexes?: readonly number[]): Buffer {
  const digits = typeof id === 'number' ? id.toString(16).padStart(8, '0') : id.replaceAll('-', '');
  const isFirstMessage = indexes?.length === 1 && indexes[0] === 0;
  const path = indexes === undefined ? [] : isFirstMessage ? [0] : [indexes.length, ...indexes];
  return Buffer.from([
    typeof id === 'number' ? NUMBER_MARK : GUID_MARK,
    ...Buffer.from(digits, 'hex'),
    ...Buffer.concat(path.map((index) => zigzagBytes(index))),
  ]);
}
