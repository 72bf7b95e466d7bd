import type { Field } from './calendar.ts';
import {
  type Element,
  fraction,
  gmtOffset,
  isoOffset,
  MOST_DIGITS,
  type Names,
  named,
  numeral,
  twoDigitYear,
  zoneText,
} from './elements.ts';

function abbreviated(words: string): Names {
  const full = words.split(' ');
  return { first: 1, full, short: full.map((word) => word.slice(0, 3)), narrow: full.map((word) => word.charAt(0)) };
}

const MONTHS = abbreviated('January February March April May June July August September October November December');
const WEEKDAYS = abbreviated('Sunday Monday Tuesday Wednesday Thursday Friday Saturday');
const ERAS: Names = { first: 0, full: ['Before Christ', 'Anno Domini'], short: ['BC', 'AD'], narrow: ['B', 'A'] };
const HALF_DAYS: Names = { ...abbreviated('AM PM'), first: 0 };
const QUARTERS: Names = {
  first: 1,
  full: ['1st quarter', '2nd quarter', '3rd quarter', '4th quarter'],
  short: ['Q1', 'Q2', 'Q3', 'Q4'],
  narrow: ['1', '2', '3', '4'],
};

/** What a run of one letter stands for, if it may be that long. */
type Letter = (count: number) => Element | false;

function number(field: Field, longest = 2): Letter {
  return (count) => count <= longest && numeral(field, count, count === 1 ? MOST_DIGITS : longest);
}

function year(field: Field): Letter {
  return (count) => (count === 2 ? twoDigitYear(field) : number(field, MOST_DIGITS)(count));
}

function text(field: Field, names: Names): Letter {
  return (count) => count <= 5 && named(field, names, count === 5 ? 'narrow' : count === 4 ? 'full' : 'short');
}

function numberOrText(field: Field, names: Names): Letter {
  return (count) => number(field)(count) || text(field, names)(count);
}

/** The letters of Java's DateTimeFormatter, in English. */
export const LETTERS: Readonly<Record<string, Letter>> = {
  G: text('era', ERAS),
  u: year('year'),
  y: year('yearOfEra'),
  Y: year('weekYear'),
  Q: numberOrText('quarter', QUARTERS),
  q: numberOrText('quarter', QUARTERS),
  M: numberOrText('month', MONTHS),
  L: numberOrText('month', MONTHS),
  w: number('week'),
  W: number('weekOfMonth', 1),
  F: number('weekdayInMonth', 1),
  D: number('dayOfYear', 3),
  d: number('day'),
  g: number('julianDay', MOST_DIGITS),
  E: text('weekday', WEEKDAYS),
  e: numberOrText('weekday', WEEKDAYS),
  c: numberOrText('weekday', WEEKDAYS),
  a: (count) => count === 1 && named('halfDay', HALF_DAYS, 'short'),
  H: number('hour'),
  k: number('hourFromOne'),
  K: number('halfDayHour'),
  h: number('halfDayHourFromOne'),
  m: number('minute'),
  s: number('second'),
  S: (count) => count <= 9 && fraction(count),
  n: number('nano', MOST_DIGITS),
  A: number('milliOfDay', MOST_DIGITS),
  N: number('nanoOfDay', MOST_DIGITS),
  V: (count) => count === 2 && zoneText(),
  z: (count) => count <= 4 && zoneText(count === 4 ? 'long' : 'short'),
  O: (count) => (count === 1 || count === 4) && gmtOffset(count === 4),
  X: (count) => count <= 5 && isoOffset(count, 'Z'),
  x: (count) => count <= 5 && isoOffset(count),
  Z: (count) => (count < 4 ? isoOffset(2) : count === 4 ? gmtOffset(true) : count === 5 && isoOffset(5, 'Z')),
};
