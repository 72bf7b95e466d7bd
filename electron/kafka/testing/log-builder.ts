import { gzipSync } from 'node:zlib';
import { crc32, crc32c } from '@node-rs/crc32';

/** Builds the bytes of a Kafka log by hand, for what no producer writes: old formats, compaction, damage. Text is Latin-1. */

export interface LogRecord {
  readonly offsetDelta?: number;
  readonly timestampDelta?: number;
  readonly key?: string | null;
  readonly value: string | null;
  readonly headers?: readonly (readonly [string, string | null])[];
}

export interface BatchOptions {
  readonly attributes?: number;
  readonly baseTimestamp?: number;
  readonly maxTimestamp?: number;
  readonly lastOffsetDelta?: number;
  readonly producerId?: bigint;
  /** Replaces the records' bytes, as a codec does. */
  readonly compress?: (records: Buffer) => Uint8Array;
}

export const GZIP = { attributes: 1, compress: (bytes: Buffer) => gzipSync(bytes) };

function int(size: number, value: number | bigint): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64BE(BigInt.asIntN(64, BigInt(value)));
  return bytes.subarray(8 - size);
}

function varint(value: number): Buffer {
  const bytes: number[] = [];
  let rest = (BigInt(value) << 1n) ^ (BigInt(value) >> 63n);
  for (; rest >= 0x80n; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  return Buffer.from([...bytes, Number(rest)]);
}

function field(contents: string | Uint8Array | null, length = varint): Buffer {
  if (contents === null) return length(-1);
  const bytes = typeof contents === 'string' ? Buffer.from(contents, 'latin1') : contents;
  return Buffer.concat([length(bytes.length), bytes]);
}

function entry(offset: bigint, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([int(8, offset), int(4, body.length), body]);
}

export function batch(baseOffset: bigint, records: readonly LogRecord[], options: BatchOptions = {}): Buffer {
  const {
    attributes = 0,
    baseTimestamp = 0,
    maxTimestamp = 0,
    producerId = -1n,
    compress = (bytes) => bytes,
  } = options;
  const encoded = records.map(({ offsetDelta, timestampDelta = 0, key = null, value, headers = [] }, index) => {
    const numbers = [int(1, 0), varint(timestampDelta), varint(offsetDelta ?? index)];
    const headerFields = headers.flat().map((text) => field(text));
    return field(Buffer.concat([...numbers, field(key), field(value), varint(headers.length), ...headerFields]));
  });
  const checked = Buffer.concat([
    int(2, attributes),
    int(4, options.lastOffsetDelta ?? records.at(-1)?.offsetDelta ?? Math.max(records.length - 1, 0)),
    int(8, baseTimestamp),
    int(8, maxTimestamp),
    int(8, producerId),
    int(2, -1),
    int(4, -1),
    int(4, records.length),
    compress(Buffer.concat(encoded)),
  ]);
  return entry(baseOffset, int(4, 0), int(1, 2), int(4, crc32c(checked)), checked);
}

export function marker(offset: bigint, producerId: bigint, outcome: 'abort' | 'commit'): Buffer {
  const key = `\0\0\0${outcome === 'abort' ? '\0' : '\x01'}`;
  return batch(offset, [{ key, value: '\0'.repeat(6) }], { attributes: 0x30, producerId });
}

/** A v1 message if it has a timestamp, else v0. */
export function message(
  offset: bigint,
  value: string | Uint8Array | null,
  { key = null, timestamp, attributes = 0 }: { key?: string | null; timestamp?: number; attributes?: number } = {},
): Buffer {
  const length = (size: number) => int(4, size);
  const checked = Buffer.concat([
    int(1, timestamp === undefined ? 0 : 1),
    int(1, attributes),
    timestamp === undefined ? Buffer.alloc(0) : int(8, timestamp),
    field(key, length),
    field(value, length),
  ]);
  return entry(offset, int(4, crc32(checked)), checked);
}
