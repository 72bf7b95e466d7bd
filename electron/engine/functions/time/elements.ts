import { FIELDS, type Field, modulo, TIME_FIELDS } from './calendar.ts';
import { abbreviationAt, readZone } from './zone-names.ts';
import { offsetOf, offsetParts, offsetText, type Zone } from './zones.ts';

export type Part = 'date' | 'time' | 'zone';

export interface Moment {
  /** The parts that the value has: a DATE has no time of day, and only a TIMESTAMP has a zone. */
  readonly parts: readonly Part[];
  readonly instant: number;
  readonly zone: Zone;
  /** Shows the zone's wall clock in UTC. */
  readonly clock: Date;
}

export type Found = { [Name in Field | 'offset']?: number } & { zone?: Zone };

/** A text being read. */
export interface Reading {
  readonly text: string;
  /** As SimpleDateFormat reads: numbers of any width, and names of either length. */
  readonly lenient: boolean;
  at: number;
  found: Found;
}

/** One piece of a pattern. */
export interface Element {
  readonly needs?: Part;
  /** For a number, the least and the most digits. */
  readonly digits?: readonly [number, number];
  print(moment: Moment): string;
  /** Moves past the piece, if it is there. `reserved` digits belong to the numbers that follow with no separator. */
  read(reading: Reading, reserved: number): boolean;
}

function partOf(field: Field): Part {
  return field in TIME_FIELDS ? 'time' : 'date';
}

/** A field that stands twice must say the same twice. */
function note({ found }: Reading, field: Field | 'offset', value: number): boolean {
  found[field] ??= value;
  return found[field] === value;
}

function skip(reading: Reading, expected: string): boolean {
  const { text, at } = reading;
  const isThere =
    text.startsWith(expected, at) || text.slice(at, at + expected.length).toLowerCase() === expected.toLowerCase();
  if (isThere) reading.at += expected.length;
  return isThere;
}

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

/** NaN if there are too few. */
function readDigits(reading: Reading, least: number, most: number, reserved: number): number {
  const { text, at } = reading;
  let available = 0;
  while (available < most + reserved && isDigit(text.charCodeAt(at + available))) available++;
  const count = Math.min(most, Math.max(least, available - reserved));
  if (count > available) return Number.NaN;
  reading.at += count;
  return Number(text.slice(at, at + count));
}

export const MOST_DIGITS = 19;

function readLeniently(reading: Reading, width: number, reserved: number): number {
  while (reading.text[reading.at] === ' ') reading.at++;
  return readDigits(reading, 1, reserved > 0 ? width : MOST_DIGITS, 0);
}

export function literal(text: string): Element {
  return { print: () => text, read: (reading) => skip(reading, text) };
}

export function numeral(field: Field, least: number, most: number): Element {
  const valueAt = FIELDS[field];
  // A year with more digits than its pattern shows carries a sign.
  const marksExcess = least >= 4 && /year/i.test(field);
  return {
    needs: partOf(field),
    digits: [least, most],
    print({ clock }) {
      const value = valueAt(clock);
      const digits = String(Math.abs(value)).padStart(least, '0');
      return (value < 0 ? '-' : marksExcess && digits.length > least ? '+' : '') + digits;
    },
    read(reading, reserved) {
      if (reading.lenient) return note(reading, field, readLeniently(reading, least, reserved));
      const sign = field === 'year' && skip(reading, '-') ? -1 : 1;
      const isShort = marksExcess && sign > 0 && !skip(reading, '+');
      return note(reading, field, sign * readDigits(reading, least, isShort ? least : most, reserved));
    },
  };
}

/** Read as 2000 to 2099, or leniently as the year within 80 before and 20 after this one. */
export function twoDigitYear(field: Field): Element {
  return {
    needs: 'date',
    digits: [2, 2],
    print: ({ clock }) => String(Math.abs(FIELDS[field](clock)) % 100).padStart(2, '0'),
    read(reading, reserved) {
      if (!reading.lenient) return note(reading, field, 2000 + readDigits(reading, 2, 2, 0));
      const [year, earliest] = [readLeniently(reading, 2, reserved), new Date().getUTCFullYear() - 80];
      return note(reading, field, year < 100 ? earliest + modulo(year - earliest, 100) : year);
    },
  };
}

export function fraction(width: number): Element {
  return {
    needs: 'time',
    digits: [width, width],
    print: ({ clock }) => String(FIELDS.nano(clock)).padStart(9, '0').slice(0, width),
    read: (reading) => note(reading, 'nano', readDigits(reading, width, width, 0) * 10 ** (9 - width)),
  };
}

/** The names of a field's values, from its `first` value on. */
export interface Names {
  readonly first: number;
  readonly full: readonly string[];
  readonly short: readonly string[];
  readonly narrow: readonly string[];
}

export function named(field: Field, names: Names, style: 'full' | 'short' | 'narrow'): Element {
  const readAs = (reading: Reading, words: readonly string[]): boolean => {
    const index = words.findIndex((word) => skip(reading, word));
    return index >= 0 && note(reading, field, index + names.first);
  };
  return {
    needs: partOf(field),
    print: ({ clock }) => names[style][FIELDS[field](clock) - names.first]!,
    read: (reading) =>
      reading.lenient ? readAs(reading, names.full) || readAs(reading, names.short) : readAs(reading, names[style]),
  };
}

function offsetElement(form: RegExp, zero: string, print: (offset: number) => string): Element {
  return {
    needs: 'zone',
    print({ zone, instant }) {
      const offset = zone.offsetAt(instant);
      return offset === 0 ? zero : print(offset);
    },
    read(reading) {
      form.lastIndex = reading.at;
      const match = form.exec(reading.text);
      if (!match) return skip(reading, zero) && note(reading, 'offset', 0);
      reading.at = form.lastIndex;
      return note(reading, 'offset', offsetOf(match));
    },
  };
}

const OFFSET_FORMS = [
  /([+-])(\d\d)(\d\d)?/y,
  /([+-])(\d\d)(\d\d)/y,
  /([+-])(\d\d):(\d\d)/y,
  /([+-])(\d\d)(\d\d)(\d\d)?/y,
  /([+-])(\d\d):(\d\d)(?::(\d\d))?/y,
];

/** By the `count` of letters: +01, +0100, +01:00, and the last two again with any seconds. */
export function isoOffset(count: number, zero?: string): Element {
  const separator = count === 3 || count === 5 ? ':' : '';
  const print = (offset: number): string => {
    const [sign, hours, minutes, seconds] = offsetParts(offset);
    const shown = count === 1 && minutes === '00' ? 1 : count > 3 && seconds !== '00' ? 3 : 2;
    return sign + [hours, minutes, seconds].slice(0, shown).join(separator);
  };
  return offsetElement(OFFSET_FORMS[count - 1]!, zero ?? print(0), print);
}

/** GMT+8, or in full GMT+08:00. */
export function gmtOffset(full: boolean): Element {
  return offsetElement(/GMT([+-])(\d\d?)(?::(\d\d)(?::(\d\d))?)?/iy, 'GMT', (offset) => {
    const text = offsetText(offset);
    return `GMT${full ? text : text.replace(/^(.)0/, '$1').replace(/:00$/, '')}`;
  });
}

/** A zone's id, or its name. */
export function zoneText(naming?: 'long' | 'short'): Element {
  return {
    needs: 'zone',
    print: ({ zone, instant }) =>
      naming === 'short' ? abbreviationAt(zone, instant) : naming ? zone.nameAt(instant) : zone.id,
    read(reading) {
      const [zone, length = 0] = readZone(reading.text, reading.at, naming) ?? [];
      reading.found.zone = zone;
      reading.at += length;
      return zone !== undefined;
    },
  };
}
