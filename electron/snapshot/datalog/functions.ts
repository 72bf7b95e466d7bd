import { parseIsoTime } from '../../../shared/time.ts';
import {
  addExact,
  compareExact,
  divideWhole,
  type Exact,
  isWhole,
  multiplyExact,
  negateExact,
  parseExact,
  remainderExact,
  roundExact,
} from '../../../shared/values/exact.ts';
import { checkGrowth } from '../../engine/functions/bounds.ts';
import { regexOf } from '../../engine/functions/regex-syntax.ts';
import { divide, nonZero, subtract, sum } from './arithmetic.ts';
import {
  compare,
  type Datum,
  equal,
  exactOf,
  fromExact,
  itemsOf,
  membersOf,
  mismatch,
  nameOf,
  sortOf,
  textOf,
  vector,
} from './values.ts';

interface DatalogFunction {
  /** `y?` may be left out, and `…` stands for any number more. */
  readonly parameters: string;
  run(...args: Datum[]): Datum;
}

type Entry = readonly [names: string, parameters: string, run: DatalogFunction['run']];

export function isTruthy(value: Datum): boolean {
  return value !== null && value !== false;
}

function text(value: Datum): string {
  return typeof value === 'string' ? value : mismatch('a string', value);
}

function whole(value: Datum): number {
  const exact = exactOf(value);
  return typeof exact === 'number' && Number.isInteger(exact) ? exact : mismatch('a whole number', value);
}

function items(value: Datum): readonly Datum[] {
  return itemsOf(value) ?? mismatch('a vector', value);
}

function size(value: Datum): number {
  return typeof value === 'string' ? value.length : (membersOf(value)?.size ?? items(value ?? vector([])).length);
}

function get(from: Datum, key: Datum): Datum {
  const name = nameOf(key);
  return (name === undefined ? itemsOf(from)?.[whole(key)] : membersOf(from)?.get(name)) ?? null;
}

function contains(within: Datum, key: Datum): boolean {
  const members = membersOf(within);
  return members ? members.has(nameOf(key) ?? textOf(key)) : items(within).some((item) => equal(item, key));
}

function modulo(left: Exact, right: Exact): Exact {
  const rest = remainderExact(left, nonZero(right));
  return compareExact(rest, 0) * compareExact(right, 0) < 0 ? addExact(rest, right) : rest;
}

function match(pattern: Datum, subject: Datum, how: 'find' | 'matches'): Datum {
  const matcher = regexOf(text(pattern)).matcher(text(subject));
  if (!matcher[how]()) return null;
  const groups = Array.from({ length: matcher.groupCount() + 1 }, (_, index) => matcher.group(index));
  return groups.length === 1 ? (groups[0] as Datum) : vector(groups);
}

function concatenate(...parts: Datum[]): string {
  const joined = parts.map(textOf).join('');
  checkGrowth('', joined.length);
  return joined;
}

function keywordParts(value: Datum): [namespace: string | null, name: string] {
  const name = nameOf(value) ?? mismatch('a keyword', value);
  const slash = typeof value === 'string' ? -1 : name.indexOf('/');
  return [slash > 0 ? name.slice(0, slash) : null, name.slice(slash + 1)];
}

const chain =
  (test: (left: Datum, right: Datum) => boolean) =>
  (...args: Datum[]): boolean =>
    args.every((value, index) => index === 0 || test(args[index - 1] as Datum, value));
/** Values of different sorts are neither less nor greater. */
const ordered = (test: (order: number) => boolean): Entry[2] =>
  chain((left, right) => sortOf(left) === sortOf(right) && test(compare(left, right)));
const numeric =
  (run: (...args: Exact[]) => Exact) =>
  (...args: Datum[]): Datum =>
    fromExact(run(...args.map(exactOf)));
const sign = (value: Datum): number => compareExact(exactOf(value), 0);
const isEven = (value: Datum): boolean => remainderExact(exactOf(value), 2) === 0;

const ENTRIES: readonly Entry[] = [
  ['= ==', 'x y …', chain(equal)],
  ['not= !=', 'x y …', (...args) => !chain(equal)(...args)],
  ['<', 'x y …', ordered((order) => order < 0)],
  ['<=', 'x y …', ordered((order) => order <= 0)],
  ['>', 'x y …', ordered((order) => order > 0)],
  ['>=', 'x y …', ordered((order) => order >= 0)],
  ['compare', 'x y', compare],
  ['min', 'x …', (...args) => args.sort(compare)[0] as Datum],
  ['max', 'x …', (...args) => args.sort(compare).at(-1) as Datum],

  ['+', 'x …', numeric((...args) => sum(args))],
  ['-', 'x …', numeric((first, ...rest) => (rest.length > 0 ? subtract(first, sum(rest)) : negateExact(first)))],
  ['*', 'x …', numeric((...args) => args.reduce(multiplyExact))],
  ['/', 'x y …', numeric((...args) => args.reduce(divide))],
  ['quot', 'x y', numeric((left, right) => divideWhole(left, nonZero(right)))],
  ['rem', 'x y', numeric((left, right) => remainderExact(left, nonZero(right)))],
  ['mod', 'x y', numeric(modulo)],
  ['inc', 'x', numeric((value) => addExact(value, 1))],
  ['dec', 'x', numeric((value) => addExact(value, -1))],
  ['abs', 'x', numeric((value) => (compareExact(value, 0) < 0 ? negateExact(value) : value))],
  [
    'round',
    'x places?',
    (value, places = 0) => fromExact(roundExact(exactOf(value), Math.min(1000, Math.max(0, whole(places))))),
  ],
  ['zero?', 'x', (value) => sign(value) === 0],
  ['pos?', 'x', (value) => sign(value) > 0],
  ['neg?', 'x', (value) => sign(value) < 0],
  ['even?', 'x', isEven],
  ['odd?', 'x', (value) => isWhole(exactOf(value)) && !isEven(value)],

  ['identity ground', 'x', (value) => value],
  ['not', 'x', (value) => !isTruthy(value)],
  ['true?', 'x', (value) => value === true],
  ['false?', 'x', (value) => value === false],
  ['nil?', 'x', (value) => value === null],
  ['some?', 'x', (value) => value !== null],
  ['integer?', 'x', (value) => sortOf(value) === 'number' && isWhole(exactOf(value))],
  ...['number', 'string', 'boolean', 'keyword', 'vector', 'map'].map(
    (sort): Entry => [`${sort}?`, 'x', (value) => sortOf(value) === sort],
  ),

  ['str', 'x …', concatenate],
  ['subs', 'text start end?', (value, start, end = size(value)) => text(value).substring(whole(start), whole(end))],
  ['starts-with?', 'text part', (value, part) => text(value).startsWith(text(part))],
  ['ends-with?', 'text part', (value, part) => text(value).endsWith(text(part))],
  ['includes?', 'text part', (value, part) => text(value).includes(text(part))],
  ['blank?', 'text', (value) => text(value ?? '').trim() === ''],
  ['lower-case', 'text', (value) => text(value).toLowerCase()],
  ['upper-case', 'text', (value) => text(value).toUpperCase()],
  ['trim', 'text', (value) => text(value).trim()],
  ['re-pattern', 'text', text],
  ['re-find', 'pattern text', (pattern, value) => match(pattern, value, 'find')],
  ['re-matches', 'pattern text', (pattern, value) => match(pattern, value, 'matches')],
  [
    'parse-number',
    'text',
    (value) => {
      const exact = parseExact(text(value));
      return exact === undefined ? null : fromExact(exact);
    },
  ],
  ['parse-time', 'text', (value) => parseIsoTime(text(value)) ?? null],
  ['keyword', 'text', (value) => ({ kind: 'keyword', name: nameOf(value) ?? text(value) })],
  ['namespace', 'keyword', (value) => keywordParts(value)[0]],
  ['name', 'keyword', (value) => keywordParts(value)[1]],

  ['vector tuple', 'x …', (...args) => vector(args)],
  ['untuple', 'vector', (value) => vector(items(value))],
  ['count', 'x', size],
  ['empty?', 'x', (value) => size(value) === 0],
  ['first', 'vector', (value) => items(value)[0] ?? null],
  ['last', 'vector', (value) => items(value).at(-1) ?? null],
  ['contains?', 'collection x', contains],
  ['get nth', 'collection key default?', (from, key, fallback = null) => get(from, key) ?? fallback],
  ['get-in', 'collection keys default?', (from, keys, fallback = null) => items(keys).reduce(get, from) ?? fallback],
];

export const FUNCTIONS: ReadonlyMap<string, DatalogFunction> = new Map(
  ENTRIES.flatMap(([names, parameters, run]) => names.split(' ').map((name) => [name, { parameters, run }] as const)),
);

/** The parameters of all that a query can call. Some need not work out every argument, and are not in `FUNCTIONS`. */
export const SIGNATURES: ReadonlyMap<string, string> = new Map([
  ...Array.from(FUNCTIONS, ([name, { parameters }]) => [name, parameters] as const),
  ['and', 'x …'],
  ['or', 'x …'],
  ['if', 'test then else?'],
  ['get-else', '$ entity attribute default'],
  ['missing?', '$ entity attribute'],
]);
