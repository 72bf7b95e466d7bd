import { DAY_MS } from '../../../../shared/time.ts';

/** Days since 1970. A month or a day past the last one runs on into the next. */
export function epochDayOf(year: number, month: number, day: number): number {
  // Date.UTC would take the years up to 99 for 1900 and on.
  return new Date(0).setUTCFullYear(year, month - 1, day) / DAY_MS;
}

export function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}

/** From 1 for Sunday, as in the United States, whose weeks ksqlDB counts by default. */
function weekdayOf(epochDay: number): number {
  return modulo(epochDay + 4, 7) + 1;
}

/** The Sunday on or before a day. */
export function weekStart(epochDay: number): number {
  return epochDay - weekdayOf(epochDay) + 1;
}

function dayOf(clock: Date): number {
  return Math.floor(clock.getTime() / DAY_MS);
}

/** A week belongs to the year in which it ends. */
function weekYear(clock: Date): number {
  return new Date((weekStart(dayOf(clock)) + 6) * DAY_MS).getUTCFullYear();
}

function weeksSince(firstDay: number, clock: Date): number {
  return Math.floor((dayOf(clock) - weekStart(firstDay)) / 7) + 1;
}

const MODIFIED_JULIAN_DAY_OF_EPOCH = 40_587;

/** Each reads a wall clock, which is held as the Date that shows the same in UTC. */
export const DATE_FIELDS = {
  era: (clock) => (clock.getUTCFullYear() > 0 ? 1 : 0),
  year: (clock) => clock.getUTCFullYear(),
  yearOfEra: (clock) => Math.max(clock.getUTCFullYear(), 1 - clock.getUTCFullYear()),
  quarter: (clock) => Math.floor(clock.getUTCMonth() / 3) + 1,
  month: (clock) => clock.getUTCMonth() + 1,
  day: (clock) => clock.getUTCDate(),
  dayOfYear: (clock) => dayOf(clock) - epochDayOf(clock.getUTCFullYear(), 1, 0),
  julianDay: (clock) => dayOf(clock) + MODIFIED_JULIAN_DAY_OF_EPOCH,
  weekYear,
  week: (clock) => weeksSince(epochDayOf(weekYear(clock), 1, 1), clock),
  weekOfMonth: (clock) => weeksSince(dayOf(clock) - clock.getUTCDate() + 1, clock),
  weekdayInMonth: (clock) => Math.ceil(clock.getUTCDate() / 7),
  weekday: (clock) => weekdayOf(dayOf(clock)),
} satisfies Record<string, (clock: Date) => number>;

export const TIME_FIELDS = {
  halfDay: (clock) => (clock.getUTCHours() < 12 ? 0 : 1),
  hour: (clock) => clock.getUTCHours(),
  hourFromOne: (clock) => clock.getUTCHours() || 24,
  halfDayHour: (clock) => clock.getUTCHours() % 12,
  halfDayHourFromOne: (clock) => clock.getUTCHours() % 12 || 12,
  minute: (clock) => clock.getUTCMinutes(),
  second: (clock) => clock.getUTCSeconds(),
  nano: (clock) => clock.getUTCMilliseconds() * 1e6,
  milliOfDay: (clock) => modulo(clock.getTime(), DAY_MS),
  nanoOfDay: (clock) => modulo(clock.getTime(), DAY_MS) * 1e6,
} satisfies Record<string, (clock: Date) => number>;

export const FIELDS = { ...DATE_FIELDS, ...TIME_FIELDS };

export type Field = keyof typeof FIELDS;

export function fromJulianDay(julianDay: number): number {
  return julianDay - MODIFIED_JULIAN_DAY_OF_EPOCH;
}
