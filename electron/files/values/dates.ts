import { DATE_ORDERS, type DateOrder } from '../../../shared/file-choices.ts';
import { DAY_MS, parseIsoTime } from '../../../shared/time.ts';
import { memoized } from '../../engine/functions/memo.ts';

/** A day as ISO text, in each order that gives one. */
type Days = { readonly [Order in DateOrder]?: string };

export interface Moment {
  readonly days: Days;
  /** "09:30:00", with any fraction. */
  readonly clock?: string;
  /** "Z" or "+02:00". */
  readonly zone?: string;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
/** As POSIX has it, 69 is 1969 and 68 is 2068. */
const FIRST_YEAR_OF_LAST_CENTURY = 69;
const SERIAL_EPOCH = Date.UTC(1899, 11, 30);
const LONGEST_TEXT = 80;

const NUMERIC_DAY = /^(\d{4}|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const NAMED_DAYS = [
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?<month>[a-z]{3,})[.,]?[-/ ]?(?<year>\d{4}|\d\d)$/i,
  /^(?<month>[a-z]{3,})\.?[-/ ](?<day>\d\d?)(?:st|nd|rd|th)?,?[-/ ](?<year>\d{4})$/i,
  /^(?<year>\d{4})[-/ ](?<month>[a-z]{3,})[-/ ](?<day>\d\d?)$/i,
];
const CLOCK = /^(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)?\s?([ap]m)?$/i;
const DAY_AND_CLOCK =
  /^(.*?\d)(?:T|,? +)(\d\d?:[\d:.,]+(?:\s?[ap]m)?) ?(Z|UTC|GMT|[+-](?:0\d|1[0-5])(?::?[0-5]\d)?)?$/i;
const ISO_MOMENT = /^\d{4}-\d\d-\d\d[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?Z?$/;

function isoDay(year: string, month: string, day: string): string | undefined {
  const century = year.length === 4 ? '' : Number(year) < FIRST_YEAR_OF_LAST_CENTURY ? '20' : '19';
  const text = `${century}${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  return text.length === 10 && parseIsoTime(text) !== undefined ? text : undefined;
}

function inAnyOrder(day: string | undefined): Days {
  return { dmy: day, mdy: day, ymd: day };
}

function readDays(text: string, chosen: DateOrder | undefined): Days {
  const [, first, separator, second = '', third = ''] = NUMERIC_DAY.exec(text) ?? [];
  if (first === undefined) {
    const named = NAMED_DAYS.map((spelling) => spelling.exec(text.replace(WEEKDAY, ''))?.groups).find(Boolean);
    const month = named ? MONTHS.findIndex((name) => name.startsWith(named.month!.toLowerCase())) : -1;
    return named && month >= 0 ? inAnyOrder(isoDay(named.year!, String(month + 1), named.day!)) : {};
  }
  // 2026.1.3 and 1.2.10 are more likely to be versions.
  const isPadded = first.length >= 2 && second.length === 2 && third.length >= 2;
  if (separator === '.' && !isPadded && third.length < 4 && !chosen) return {};
  if (first.length === 4) return inAnyOrder(isoDay(first, second, third));
  const dmy = isoDay(third, second, first);
  // Wherever dates have dots, the day comes first.
  if (separator === '.' && !chosen) return { dmy };
  return { dmy, mdy: isoDay(third, first, second), ymd: isPadded ? isoDay(first, second, third) : undefined };
}

export function readClock(text: string): string | undefined {
  const [, hours, minutes, seconds = '00', fraction, half] = CLOCK.exec(text) ?? [];
  if (hours === undefined || Number(hours) > (half ? 12 : 23)) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : hours;
  return `${String(hour).padStart(2, '0')}:${minutes}:${seconds}${fraction ? `.${fraction}` : ''}`;
}

function isoZone(zone: string): string {
  return /[1-9]/.test(zone) ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}` : 'Z';
}

/** Reads a day with or without a time. Where the text is neither, no order gives a day. */
export function momentReader(chosen: DateOrder | undefined): (text: string) => Moment {
  const daysOf = memoized((text: string) => readDays(text, chosen), 50_000);
  return (text) => {
    if (text.length > LONGEST_TEXT) return { days: {} };
    if (!text.includes(':')) return { days: daysOf(text) };
    if (ISO_MOMENT.test(text)) {
      const days = daysOf(text.slice(0, 10));
      return text.endsWith('Z') ? { days, clock: text.slice(11, -1), zone: 'Z' } : { days, clock: text.slice(11) };
    }
    const [, day = '', time = '', zone] = DAY_AND_CLOCK.exec(text) ?? [];
    const clock = readClock(time);
    return clock === undefined ? { days: {} } : { days: daysOf(day), clock, zone: zone && isoZone(zone) };
  };
}

/** A spreadsheet's count of days as ISO text. Any other text comes back as it is. */
export function fromSerial(text: string): string {
  if (!/^[1-9]\d{4}(?:[.,]\d+)?$/.test(text)) return text;
  const seconds = Math.round((Number(text.replace(',', '.')) * DAY_MS) / 1000);
  return new Date(SERIAL_EPOCH + seconds * 1000).toISOString().slice(0, 19);
}

/** The day, if the orders that give one agree on it. */
export function certainDay(days: Days): string | undefined {
  const [day, ...others] = DATE_ORDERS.flatMap((order) => days[order] ?? []);
  return others.every((other) => other === day) ? day : undefined;
}

/** "3 April 2026" */
export function dayInWords(day: string): string {
  return new Date(day).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
}
