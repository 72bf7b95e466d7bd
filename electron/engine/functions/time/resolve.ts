import { DAY_MS } from '../../../../shared/time.ts';
import { DATE_FIELDS, epochDayOf, FIELDS, type Field, fromJulianDay, weekStart } from './calendar.ts';
import type { Found } from './elements.ts';

// Each function here gives NaN for fields that make no date or time.

function yearOf({ year, yearOfEra, weekYear, era }: Found): number | undefined {
  // Y with no week beside it is nearly always a slip for y.
  return year ?? (yearOfEra !== undefined && era === 0 ? 1 - yearOfEra : yearOfEra) ?? weekYear;
}

/** Fields that are left out are those of 1 January 1970, and one that is too large runs on into the next. */
export function lenientDay(found: Found): number {
  const { julianDay, dayOfYear, weekYear, week, weekday = 1, month = 1, day = 1 } = found;
  const year = yearOf(found) ?? 1970;
  if (julianDay !== undefined) return fromJulianDay(julianDay);
  if (dayOfYear !== undefined) return epochDayOf(year, 1, dayOfYear);
  if (week === undefined || found.day !== undefined) return epochDayOf(year, month, day);
  return weekStart(epochDayOf(weekYear ?? year, 1, 1)) + (week - 1) * 7 + weekday - 1;
}

export function hasWholeDate(found: Found): boolean {
  const { julianDay, dayOfYear, month, day, week, weekday } = found;
  const withinYear = dayOfYear ?? (month && day) ?? (week && weekday);
  return julianDay !== undefined || (yearOf(found) !== undefined && withinYear !== undefined);
}

export function hasDateField(found: Found): boolean {
  return Object.keys(found).some((name) => name in DATE_FIELDS);
}

function agree(found: Found, fields: readonly Field[], time: number): boolean {
  const clock = new Date(time);
  return fields.every((field) => found[field] === undefined || found[field] === FIELDS[field](clock));
}

const PLACING: readonly Field[] = ['year', 'yearOfEra', 'month', 'dayOfYear'];
const IMPLIED: readonly Field[] = [...PLACING, 'quarter', 'week', 'weekday'];

/** As Java resolves a date: the 31st of a shorter month is its last day, and any other misfit is refused. */
export function strictDay(found: Found): number {
  const { day = 1, month = 1 } = found;
  if (day < 1 || day > 31) return Number.NaN;
  const lastDay =
    day > 28 && found.dayOfYear === undefined ? epochDayOf(yearOf(found) ?? 1970, month + 1, 0) : Infinity;
  const epochDay = Math.min(lenientDay(found), lastDay);
  return agree(found, hasWholeDate(found) ? IMPLIED : PLACING, epochDay * DAY_MS) ? epochDay : Number.NaN;
}

export function hasWholeTime(found: Found): boolean {
  const { hour, hourFromOne, halfDay, halfDayHour, halfDayHourFromOne, milliOfDay, nanoOfDay } = found;
  const inHalfDay = halfDay === undefined ? undefined : (halfDayHour ?? halfDayHourFromOne);
  return (hour ?? hourFromOne ?? milliOfDay ?? nanoOfDay ?? inHalfDay) !== undefined;
}

/** Milliseconds since midnight; a whole day for 24:00. */
export function timeOfDay(found: Found): number {
  const { hourFromOne, halfDay = 0, halfDayHour, halfDayHourFromOne = 0, minute = 0, second = 0, nano = 0 } = found;
  if (minute > 59 || second > 59 || nano >= 1e9) return Number.NaN;
  if (halfDayHourFromOne > 12 || (halfDayHour ?? 0) > 11 || (hourFromOne ?? 0) > 24) return Number.NaN;
  const hour =
    found.hour ??
    (hourFromOne === undefined ? halfDay * 12 + (halfDayHour ?? halfDayHourFromOne % 12) : hourFromOne % 24);
  const nanos = found.nanoOfDay ?? ((hour * 60 + minute) * 60 + second) * 1e9 + nano;
  const time = found.milliOfDay ?? Math.floor(nanos / 1e6);
  return time <= DAY_MS && (found.halfDay === undefined || agree(found, ['halfDay'], time)) ? time : Number.NaN;
}
