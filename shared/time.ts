export const DAY_MS = 86_400_000;

const ISO_TIME = /^\d{4}(-\d\d(-\d\d([Tt ](\d\d(:\d\d(:\d\d([.,]\d+)?)?)?( ?([Zz]|UTC|[+-]\d\d(:?\d\d)?))?)?)?)?)?$/;
const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
const LEAP_DAYS_BEFORE_1970 = 477;
const COLON = 0x3a;

function digitAt(text: string, at: number): number {
  const digit = at < text.length ? text.charCodeAt(at) - 0x30 : -1;
  return digit <= 9 ? digit : -1;
}

function pairAt(text: string, at: number, absent: number): number {
  return at < text.length ? digitAt(text, at) * 10 + digitAt(text, at + 1) : absent;
}

function leapDaysBefore(year: number): number {
  return ((year - 1) >> 2) - Math.floor((year - 1) / 100) + Math.floor((year - 1) / 400);
}

/** NaN for a day that the calendar lacks. */
function epochDay(year: number, month: number, day: number): number {
  const daysBefore = (each: number): number =>
    (DAYS_BEFORE_MONTH[each - 1] ?? Number.NaN) + leapDaysBefore(each > 2 ? year + 1 : year);
  const days = daysBefore(month) + day - 1;
  return day >= 1 && days < daysBefore(month + 1) ? (year - 1970) * 365 + days - LEAP_DAYS_BEFORE_1970 : Number.NaN;
}

/** Of what follows the time of day. */
function offsetMillis(text: string, start: number): number {
  const at = start < text.length && text[start] === ' ' ? start + 1 : start;
  if (digitAt(text, at + 1) < 0) return 0;
  const hours = pairAt(text, at + 1, 0);
  const minutes = text.length > at + 3 ? pairAt(text, text.length - 2, 0) : 0;
  return hours > 18 || minutes > 59 ? Number.NaN : (hours * 60 + minutes) * (text[at] === '-' ? -60_000 : 60_000);
}

/** The time of day that starts at position 11, in UTC. */
function clockMillis(text: string): number {
  let at = 13;
  const hour = pairAt(text, 11, 0);
  let minute = 0;
  let second = 0;
  let millis = 0;
  if (at < text.length && text.charCodeAt(at) === COLON) {
    minute = pairAt(text, 14, 0);
    at = 16;
  }
  if (at < text.length && text.charCodeAt(at) === COLON) {
    second = pairAt(text, 17, 0);
    at = 19;
  }
  if (at < text.length && (text[at] === '.' || text[at] === ',')) {
    for (let weight = 100; digitAt(text, ++at) >= 0; weight = (weight / 10) | 0) millis += digitAt(text, at) * weight;
  }
  if (hour > 23 || minute > 59 || second > 60) return Number.NaN;
  return ((hour * 60 + minute) * 60 + second) * 1000 + millis - offsetMillis(text, at);
}

/**
 * Epoch milliseconds of ISO-8601 text, which may stop after any part. It is UTC unless it has an offset.
 * `Date.parse` would read it in the machine's zone, and take February 30. This runs for every record, so it reads the
 * digits in place.
 */
export function parseIsoTime(text: string): number | undefined {
  if (!ISO_TIME.test(text)) return undefined;
  const day = epochDay(pairAt(text, 0, 0) * 100 + pairAt(text, 2, 0), pairAt(text, 5, 1), pairAt(text, 8, 1));
  const time = day * DAY_MS + clockMillis(text);
  return Number.isNaN(time) ? undefined : time;
}

/** `2024-03-01 14:05:09.120` in UTC or the system's zone. A number outside years 0 to 9999 stays a number. */
export function clockText(epochMillis: number, utc: boolean): string {
  const date = new Date(epochMillis);
  const clock = utc ? date : onLocalClock(date);
  const year = clock.getUTCFullYear();
  return year >= 0 && year <= 9999 ? clock.toISOString().slice(0, -1).replace('T', ' ') : String(epochMillis);
}

/** `getTimezoneOffset` would drop the seconds that old offsets have. */
function onLocalClock(date: Date): Date {
  const clock = new Date(0);
  clock.setUTCFullYear(date.getFullYear(), date.getMonth(), date.getDate());
  clock.setUTCHours(date.getHours(), date.getMinutes(), date.getSeconds(), date.getMilliseconds());
  return clock;
}
