import type { WantedField } from '../../serdes/json/fields.ts';
import { QUOTE } from '../../serdes/json/syntax.ts';
import type { Cursor } from './cursor.ts';

/** In a string token such as `"2025-03-03T08:59:57.149Z"`. */
const SECONDS_AT = 18;
const FRACTION_AT = 21;
const TO_THE_SECOND = /^"\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d:[0-5]\d(?:[.,](\d+))?[^\\]*"$/;
const LONGEST_TOKEN = 40;
const MINUTES_KEPT = 8;
/** Where times are in no order, learning each would only add to its cost. */
const MISSES_PER_LESSON = 16;

/** All of a time's text but the digits of its seconds. */
interface Minute {
  readonly token: DataView;
  readonly fractionEnd: number;
  /** In epoch milliseconds. */
  readonly start: number;
}

/** The milliseconds into its minute of the token at `start`, or NaN unless there are digits where the minute has them. */
function millisInto(bytes: Buffer, start: number, fractionEnd: number): number {
  const tens = bytes[start + SECONDS_AT]! - 0x30;
  const ones = bytes[start + SECONDS_AT + 1]! - 0x30;
  if (tens >>> 0 > 5 || ones >>> 0 > 9) return Number.NaN;
  let millis = (tens * 10 + ones) * 1000;
  for (let at = FRACTION_AT, weight = 100; at < fractionEnd; at++, weight = (weight / 10) | 0) {
    const digit = bytes[start + at]! - 0x30;
    if (digit >>> 0 > 9) return Number.NaN;
    millis += digit * weight;
  }
  return millis;
}

function isOf({ token, fractionEnd }: Minute, view: DataView, start: number, length: number): boolean {
  if (token.byteLength !== length) return false;
  for (let at = SECONDS_AT - 4; at >= 0; at -= 4) if (view.getInt32(start + at) !== token.getInt32(at)) return false;
  if (
    view.getInt16(start) !== token.getInt16(0) ||
    view.getUint8(start + FRACTION_AT - 1) !== token.getUint8(FRACTION_AT - 1)
  )
    return false;
  for (let at = fractionEnd; at < length; at++) if (view.getUint8(start + at) !== token.getUint8(at)) return false;
  return true;
}

function minuteOf(written: Buffer, time: number): Minute | undefined {
  const match = written.length <= LONGEST_TOKEN && TO_THE_SECOND.exec(written.toString('latin1'));
  if (!match || Number.isNaN(time)) return undefined;
  const fractionEnd = FRACTION_AT + (match[1]?.length ?? 0);
  const token = new DataView(Uint8Array.from(written).buffer);
  return { token, fractionEnd, start: time - millisInto(written, 0, fractionEnd) };
}

/** Most ISO-8601 times lie in a minute that `readTime` has lately given, and then only their seconds need reading. */
export function byMinutes(field: WantedField, readTime: (cursor: Cursor) => number): (cursor: Cursor) => number {
  const latestFirst: Minute[] = [];
  let misses = 0;
  return (cursor) => {
    const { scanner } = cursor;
    const { bytes, view } = scanner.json;
    const slot = scanner.find(field);
    if (slot < 0 || bytes[scanner.start(slot)] !== QUOTE) return readTime(cursor);
    const start = scanner.start(slot);
    const end = scanner.end(slot);
    for (let index = 0; index < latestFirst.length; index++) {
      const minute = latestFirst[index]!;
      if (!isOf(minute, view, start, end - start)) continue;
      const millis = millisInto(bytes, start, minute.fractionEnd);
      return Number.isNaN(millis) ? readTime(cursor) : minute.start + millis;
    }
    const time = readTime(cursor);
    const minute = misses++ % MISSES_PER_LESSON === 0 ? minuteOf(bytes.subarray(start, end), time) : undefined;
    if (minute && latestFirst.unshift(minute) > MINUTES_KEPT) latestFirst.pop();
    return time;
  };
}
