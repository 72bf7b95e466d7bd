import { LIMITS, limitError } from '../../../shared/limits.ts';
import { ABSENT, type RecordBatch, type RecordHeader } from '../../sources/record-batch.ts';
import {
  ATTRIBUTES,
  BASE_OFFSET,
  BASE_TIMESTAMP,
  Damage,
  LAST_OFFSET_DELTA,
  LOG_APPEND_TIME,
  MAX_TIMESTAMP,
  RECORD_COUNT,
  readInt64,
  readRelativeOffset,
} from './layout.ts';

/** The wanted offsets, relative to the first of the fetched bytes; `to` is exclusive. */
export interface OffsetWindow {
  readonly from: number;
  readonly to: number;
}

const MAX_RECORD_SIZE = LIMITS.recordSize.max;
const MAX_VARINT_SIZE = 10;
const UNDERSCORE = 0x5f;
const MALFORMED = 'a record is malformed';

function varintEnd(bytes: Buffer, start: number): number {
  let at = start;
  while (bytes[at]! >= 0x80) at++;
  return at + 1;
}

/** The zigzag varint from `start` to `end`. Kept short, so that it is inlined. */
function varint(bytes: Buffer, start: number, end: number): number {
  let zigzag = bytes[start]!;
  if (end - start === 2) zigzag = (zigzag & 0x7f) | (bytes[start + 1]! << 7);
  else if (end - start > 2) return longVarint(bytes, start, end);
  return (zigzag >> 1) ^ -(zigzag & 1);
}

/** The sign bit is taken off first, so that the magnitude is exact up to 2^53. */
function longVarint(bytes: Buffer, start: number, end: number): number {
  if (end - start > MAX_VARINT_SIZE || end > bytes.length) throw new Damage(MALFORMED);
  let magnitude = 0;
  for (let at = end - 1; at > start; at--) magnitude = magnitude * 128 + (bytes[at]! & 0x7f);
  magnitude = magnitude * 64 + ((bytes[start]! & 0x7f) >> 1);
  return bytes[start]! & 1 ? -magnitude - 1 : magnitude;
}

/** Steps over a length and its bytes, which must end by `limit`. */
function fieldEnd(bytes: Buffer, start: number, limit: number): number {
  const contents = varintEnd(bytes, start);
  const length = varint(bytes, start, contents);
  const end = contents + Math.max(length, 0);
  if (length < ABSENT || end > limit) throw new Damage(MALFORMED);
  return end;
}

function readField(bytes: Buffer, start: number): Buffer | null {
  const contents = varintEnd(bytes, start);
  const length = varint(bytes, start, contents);
  return length < 0 ? null : bytes.subarray(contents, contents + length);
}

/** As `__key_schema_id` and `__value_schema_id` do, the header's name has 15 or 17 bytes and opens with `__`. */
function mayNameSchema(bytes: Buffer, header: number): boolean {
  const isOfLength = bytes[header] === 15 * 2 || bytes[header] === 17 * 2;
  return isOfLength && bytes[header + 1] === UNDERSCORE && bytes[header + 2] === UNDERSCORE;
}

function checkHeaders(out: RecordBatch, start: number, end: number): void {
  const { bytes } = out;
  let at = varintEnd(bytes, start);
  let left = varint(bytes, start, at);
  // A name is never null, and the first byte of a negative varint is odd.
  for (; left > 0 && (bytes[at]! & 1) === 0; left--) {
    if (mayNameSchema(bytes, at)) out.namesSchemas = true;
    at = fieldEnd(bytes, fieldEnd(bytes, at, end), end);
  }
  if (left !== 0 || at !== end) throw new Damage(MALFORMED);
}

export function readHeaders(bytes: Buffer, start: number): RecordHeader[] {
  let at = varintEnd(bytes, start);
  return Array.from({ length: varint(bytes, start, at) }, () => {
    const name = at;
    const value = fieldEnd(bytes, name, bytes.length);
    at = fieldEnd(bytes, value, bytes.length);
    return [readField(bytes, name)!.toString(), readField(bytes, value)];
  });
}

/** The key of the first of `records`. */
export function readFirstKey(records: Buffer): Buffer | null {
  const timestampDelta = varintEnd(records, 0) + 1;
  return readField(records, varintEnd(records, varintEnd(records, timestampDelta)));
}

/** Adds the records of the batch whose header is at `header` in `log`. They lie from `start` to `end` in `out.bytes`. */
export function addRecords(
  out: RecordBatch,
  start: number,
  end: number,
  log: DataView,
  header: number,
  { from, to }: OffsetWindow,
): void {
  const { bytes } = out;
  const baseOffset = readRelativeOffset(log, header + BASE_OFFSET);
  const lastOffsetDelta = log.getInt32(header + LAST_OFFSET_DELTA);
  const brokerStamped = (log.getInt16(header + ATTRIBUTES) & LOG_APPEND_TIME) !== 0;
  const baseTimestamp = readInt64(log, header + (brokerStamped ? MAX_TIMESTAMP : BASE_TIMESTAMP));
  let previousDelta = -1;
  let at = start;

  for (let left = log.getInt32(header + RECORD_COUNT); left > 0; left--) {
    const attributesAt = varintEnd(bytes, at);
    const length = varint(bytes, at, attributesAt);
    const offsetAt = varintEnd(bytes, attributesAt + 1);
    const timestampDelta = varint(bytes, attributesAt + 1, offsetAt);
    const keyAt = varintEnd(bytes, offsetAt);
    const offsetDelta = varint(bytes, offsetAt, keyAt);
    const keyStart = varintEnd(bytes, keyAt);
    const keyLength = varint(bytes, keyAt, keyStart);
    if (length > end - attributesAt || keyLength < ABSENT || keyLength > length) throw new Damage(MALFORMED);
    const valueAt = keyLength > 0 ? keyStart + (keyLength | 0) : keyStart;
    const valueStart = varintEnd(bytes, valueAt);
    const valueLength = varint(bytes, valueAt, valueStart);
    if (valueLength < ABSENT || valueLength > length) throw new Damage(MALFORMED);
    const headersAt = valueLength > 0 ? valueStart + (valueLength | 0) : valueStart;
    if (length > MAX_RECORD_SIZE) throw limitError('recordSize', 'A record');
    at = attributesAt + (length | 0);

    const hasHeaders = bytes[headersAt] !== 0 || headersAt + 1 !== at;
    if (hasHeaders) checkHeaders(out, headersAt, at);
    if (offsetDelta <= previousDelta || offsetDelta > lastOffsetDelta) throw new Damage(MALFORMED);
    previousDelta = offsetDelta;

    const offset = baseOffset + offsetDelta;
    if (offset < from || offset >= to) continue;
    const timestamp = brokerStamped ? baseTimestamp : baseTimestamp + timestampDelta;
    out.add(offset, timestamp, keyStart, keyLength, valueStart, valueLength, hasHeaders ? headersAt : ABSENT);
  }
  if (at !== end) throw new Damage('a batch holds more than its records');
}
