import { parseIsoTime } from '../../../shared/time.ts';
import type { SqlType } from '../../../shared/types.ts';
import { POWERS_OF_TEN } from '../../../shared/values/exact.ts';
import type { JsonOutput } from '../json/output.ts';
import { MINUS, POINT, QUOTE } from '../json/syntax.ts';
import { JsonNumber, type JsonValue } from '../json/tree.ts';
import { mustBe } from './fit.ts';
import type { IntegerMeaning } from './logical.ts';

const DAY_SECONDS = 86_400;
/** Of the years 0000 to 9999, which are all that ISO-8601 has without an agreement. */
const FIRST_DAY = -719_528;
const LAST_DAY = 2_932_896;
const COLON = 0x3a;
const LETTER_T = 0x54;
const LETTER_Z = 0x5a;

/** Digits of a second. */
type Places = 3 | 6 | 9;

/** Counts in years that start on March 1, so that a leap day is the last of its year. */
function printDay(epochDay: number, output: JsonOutput): void {
  const quarterDays = (4 * (epochDay + 719_468 + 146_097) + 3) | 0;
  const century = (quarterDays / 146_097) | 0;
  const inCentury = (quarterDays - century * 146_097) | 3;
  const yearOfCentury = (inCentury / 1461) | 0;
  const dayOfYear = (inCentury - yearOfCentury * 1461) >> 2;
  const sinceMarch = ((5 * dayOfYear + 2) / 153) | 0;
  output.digits(century * 100 + yearOfCentury - (sinceMarch < 10 ? 400 : 399), 4);
  output.pair(MINUS, sinceMarch < 10 ? sinceMarch + 3 : sinceMarch - 9);
  output.pair(MINUS, dayOfYear - (((153 * sinceMarch + 2) / 5) | 0) + 1);
}

function printClock(lead: number, seconds: number, fraction: number, places: Places, output: JsonOutput): void {
  const minutes = (seconds / 60) | 0;
  const hours = (minutes / 60) | 0;
  output.pair(lead, hours);
  output.pair(COLON, minutes - hours * 60);
  output.pair(COLON, seconds - minutes * 60);
  output.byte(POINT);
  output.digits(fraction, places);
}

/** Writes nothing, and says so, for a time outside the calendar. */
export function printInstant(
  seconds: number,
  fraction: number,
  places: Places,
  zone: 'utc' | 'local',
  output: JsonOutput,
): boolean {
  const day = Math.floor(seconds / DAY_SECONDS);
  if (day < FIRST_DAY || day > LAST_DAY) return false;
  output.byte(QUOTE);
  printDay(day | 0, output);
  printClock(LETTER_T, (seconds - day * DAY_SECONDS) | 0, fraction, places, output);
  if (zone === 'utc') output.byte(LETTER_Z);
  output.byte(QUOTE);
  return true;
}

/** Units since 1970; `undefined` for text that is no time, or has more places. */
function parseUnits(text: string, places: Places): bigint | undefined {
  const fraction = (/[.,](\d+)/.exec(text)?.[1] ?? '').padEnd(places, '0');
  const millis = /:\d\d:60/.test(text) ? undefined : parseIsoTime(text);
  if (millis === undefined || /[1-9]/.test(fraction.slice(places))) return undefined;
  return BigInt(Math.floor(millis / 1000)) * 10n ** BigInt(places) + BigInt(fraction.slice(0, places));
}

/** A number that no date or time stands for, such as the largest long for "never", stays a number both ways. */
function timeMeaning(
  kind: SqlType['kind'] & ('DATE' | 'TIME' | 'TIMESTAMP' | 'STRING'),
  print: IntegerMeaning['print'],
  example: string,
  parse: (text: string) => bigint | undefined,
): IntegerMeaning {
  return {
    base: 'integer',
    type: { kind },
    example: `"${example}"`,
    print,
    parse(value: JsonValue, path: string): JsonValue {
      if (value instanceof JsonNumber) return value;
      const units = typeof value === 'string' ? parse(value) : undefined;
      if (units === undefined) throw mustBe(`written like "${example}", with no more places`, value, path);
      return new JsonNumber(units);
    },
  };
}

export const DATE = timeMeaning(
  'DATE',
  (days, output) => {
    if (days < FIRST_DAY || days > LAST_DAY) return output.integer(days);
    output.byte(QUOTE);
    printDay(Number(days), output);
    output.byte(QUOTE);
  },
  '1970-01-01',
  (text) => {
    const millis = /^\d{4}-\d\d-\d\d$/.test(text) ? parseIsoTime(text) : undefined;
    return millis === undefined ? undefined : BigInt(millis / 1000 / DAY_SECONDS);
  },
);

export function timeOfDay(places: Places): IntegerMeaning {
  const perSecond = POWERS_OF_TEN[places]!;
  return timeMeaning(
    places === 3 ? 'TIME' : 'STRING',
    (units, output) => {
      if (typeof units === 'bigint' || units < 0 || units >= DAY_SECONDS * perSecond) return output.integer(units);
      const seconds = Math.floor(units / perSecond);
      printClock(QUOTE, seconds, units - seconds * perSecond, places, output);
      output.byte(QUOTE);
    },
    `00:00:00.${'0'.repeat(places)}`,
    (text) => (/^\d\d:\d\d(:\d\d(\.\d+)?)?$/.test(text) ? parseUnits(`1970-01-01T${text}`, places) : undefined),
  );
}

/** A `local` one is a reading of some wall clock, so it neither shows nor takes an offset. */
export function timestamp(places: Places, zone: 'utc' | 'local'): IntegerMeaning {
  const perSecond = POWERS_OF_TEN[places]!;
  const longPerSecond = BigInt(perSecond);
  const pattern = zone === 'utc' ? /^\d{4}-\d\d-\d\d/ : /^\d{4}-\d\d-\d\d([Tt ][\d:.,]+)?$/;
  return timeMeaning(
    places === 3 ? 'TIMESTAMP' : 'STRING',
    (units, output) => {
      const isShort = typeof units === 'number';
      const whole = isShort ? Math.trunc(units / perSecond) : Number(units / longPerSecond);
      const rest = isShort ? (units - whole * perSecond) | 0 : Number(units % longPerSecond);
      if (!printInstant(rest < 0 ? whole - 1 : whole, rest < 0 ? rest + perSecond : rest, places, zone, output))
        output.integer(units);
    },
    `1970-01-01T00:00:00.${'0'.repeat(places)}${zone === 'utc' ? 'Z' : ''}`,
    (text) => (pattern.test(text) ? parseUnits(text, places) : undefined),
  );
}
