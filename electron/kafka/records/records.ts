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
const MALFORMED = 'a record is malformed';

/** Where the next varint starts. Shared, so that reading one returns a plain number. */
let position = 0;

function readVarint(bytes: Buffer): number {
  const first = bytes[position]!;
  if (first < 0x80) {
    position += 1;
    return (first >>> 1) ^ -(first & 1);
  }
  const second = bytes[position + 1]!;
  if (second < 0x80) {
    position += 2;
    return (((first & 0x7f) | (second << 7)) >>> 1) ^ -(first & 1);
  }
  return readLongVarint(bytes);
}

/** The sign bit is taken off first, so that the magnitude is exact up to 2^53. */
function readLongVarint(bytes: Buffer): number {
  const first = bytes[position++]!;
  let magnitude = (first & 0x7f) >>> 1;
  for (let scale = 64; scale <= 2 ** 62 && position < bytes.length; scale *= 128) {
    const byte = bytes[position++]!;
    magnitude += (byte & 0x7f) * scale;
    if (byte < 0x80) return first & 1 ? -magnitude - 1 : magnitude;
  }
  throw new Damage(MALFORMED);
}

/** Steps over a length and its bytes, and returns the length. */
function skipField(bytes: Buffer, end: number): number {
  const length = readVarint(bytes);
  if (length < ABSENT || length > end - position) throw new Damage(MALFORMED);
  if (length > 0) position += length;
  return length;
}

function readField(bytes: Buffer): Buffer | null {
  const length = skipField(bytes, bytes.length);
  return length === ABSENT ? null : bytes.subarray(position - length, position);
}

function skipHeaders(bytes: Buffer, count: number, end: number): void {
  if (count < 0) throw new Damage(MALFORMED);
  for (let index = 0; index < count; index++) {
    if (skipField(bytes, end) === ABSENT) throw new Damage(MALFORMED);
    skipField(bytes, end);
  }
}

export function readHeaders(bytes: Buffer, start: number): RecordHeader[] {
  position = start;
  return Array.from({ length: readVarint(bytes) }, () => [readField(bytes)!.toString(), readField(bytes)]);
}

/** The key of the first of `records`. */
export function readFirstKey(records: Buffer): Buffer | null {
  position = 0;
  readVarint(records); // length
  position += 1; // attributes
  readVarint(records); // timestamp delta
  readVarint(records); // offset delta
  return readField(records);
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

  position = start;
  for (let left = log.getInt32(header + RECORD_COUNT); left > 0; left--) {
    const length = readVarint(bytes);
    const recordEnd = position + length;
    if (recordEnd > end) throw new Damage(MALFORMED);
    if (length > MAX_RECORD_SIZE) throw limitError('recordSize', 'A record');
    position += 1; // attributes
    const timestampDelta = readVarint(bytes);
    const offsetDelta = readVarint(bytes);
    const keyLength = skipField(bytes, recordEnd);
    const keyStart = keyLength > 0 ? position - keyLength : position;
    const valueLength = skipField(bytes, recordEnd);
    const headersStart = position;
    const headerCount = readVarint(bytes);
    if (headerCount !== 0) skipHeaders(bytes, headerCount, recordEnd);
    if (position !== recordEnd || offsetDelta <= previousDelta || offsetDelta > lastOffsetDelta) {
      throw new Damage(MALFORMED);
    }
    previousDelta = offsetDelta;

    const offset = baseOffset + offsetDelta;
    if (offset < from || offset >= to) continue;
    out.add(
      offset,
      brokerStamped ? baseTimestamp : baseTimestamp + timestampDelta,
      keyStart,
      keyLength,
      valueLength > 0 ? headersStart - valueLength : headersStart,
      valueLength,
      headerCount === 0 ? ABSENT : headersStart,
    );
  }
  if (position !== end) throw new Damage('a batch holds more than its records');
}
