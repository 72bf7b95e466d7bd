import { type Cell, cellText } from '../../shared/cell.ts';
import type { SqlType } from '../../shared/types.ts';
import { type Exact, fromBigInt, isWhole, wrap } from '../../shared/values/exact.ts';
import { valueText } from '../../shared/values/text.ts';
import type { Value } from '../../shared/values/value.ts';
import { bytesToCell } from './bytes.ts';
import { Undecodable } from './undecodable.ts';

// Kafka's own serializers: big-endian numbers and UTF-8.

function widthOf({ kind }: SqlType): 4 | 8 {
  return kind === 'INT' || kind === 'DATE' || kind === 'TIME' ? 4 : 8;
}

export function readKafkaValue(bytes: Buffer, type: SqlType, name: string): Value {
  const { kind } = type;
  if (kind === 'BYTES') return Buffer.from(bytes);
  if (kind === 'JSON' || kind === 'STRING') {
    const cell = bytesToCell(bytes);
    if (kind === 'JSON' || typeof cell === 'string') return cell;
  } else if (bytes.length === widthOf(type)) {
    return bytes.length === 4
      ? bytes.readInt32BE()
      : kind === 'DOUBLE'
        ? bytes.readDoubleBE()
        : fromBigInt(bytes.readBigInt64BE());
  }
  throw new Undecodable(`The ${bytes.length} bytes of ${name} are not a ${kind} in the KAFKA format.`);
}

/** What has no fixed width, such as an undeclared field, is written as its text. */
export function writeKafkaValue(value: NonNullable<Value>, type: SqlType): Buffer {
  const { kind } = type;
  if (kind === 'BYTES') return Buffer.from(value as Uint8Array);
  if (kind === 'JSON') {
    const cell = value as NonNullable<Cell>;
    return typeof cell === 'object' && cell.kind === 'bytes'
      ? Buffer.from(cell.hex, 'hex')
      : Buffer.from(cellText(cell));
  }
  const isText = kind === 'STRING' || kind === 'DECIMAL' || (kind === 'BIGINT' && type.unbounded);
  if (isText || (kind !== 'DOUBLE' && !isWhole(value as Exact))) return Buffer.from(valueText(value, type));
  const bytes = Buffer.allocUnsafe(widthOf(type));
  if (kind === 'DOUBLE') bytes.writeDoubleBE(value as number);
  else if (bytes.length === 4) bytes.writeInt32BE(wrap(value as Exact, 32) as number);
  else bytes.writeBigInt64BE(BigInt(value as number | bigint));
  return bytes;
}

/** An undeclared key among numbers of this type. One that no number would give back exactly is text or bytes. */
export function readPacked(bytes: Buffer, type: SqlType): Cell {
  if (bytes.length !== widthOf(type)) return bytesToCell(bytes);
  const number = readKafkaValue(bytes, type, 'the key') as number | bigint;
  if (typeof number === 'bigint') return { kind: 'number', text: String(number) };
  return Number.isFinite(number) && !Object.is(number, -0) ? number : { kind: 'bytes', hex: bytes.toString('hex') };
}

export function writePacked(cell: NonNullable<Cell>, type: SqlType): Buffer {
  if (typeof cell === 'number') return writeKafkaValue(cell, type);
  const isLong = typeof cell === 'object' && cell.kind === 'number';
  return isLong ? writeKafkaValue(BigInt(cell.text), type) : writeKafkaValue(cell, { kind: 'JSON' });
}
