import type { FunctionDeclaration, Summary } from '../../../shared/ksql/check/functions.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { type Exact, toDouble } from '../../../shared/values/exact.ts';
import { ValueError } from '../../../shared/values/value.ts';
import { scalar } from './declare.ts';
import { checkingLiterals } from './literals.ts';
import { modulo } from './time/calendar.ts';
import { timePatterns } from './time-patterns.ts';

type Conversions = ReturnType<typeof timePatterns.get>;

function timestampOf(millis: Exact): number {
  const time = toDouble(millis);
  if (Number.isSafeInteger(time)) return time;
  throw new ValueError(`${millis} milliseconds from 1970 is beyond any TIMESTAMP`);
}

const SHIFTS = {
  DATE: (day: number, millis: number) => Math.trunc(timestampOf(day * DAY_MS + millis) / DAY_MS) + 0,
  TIME: (time: number, millis: number) => modulo(time + millis, DAY_MS),
  TIMESTAMP: (time: number, millis: number) => timestampOf(time + millis),
};

function shifting(type: keyof typeof SHIFTS, args: string, later: string, earlier: string): FunctionDeclaration[] {
  const declare = (name: string, description: string, result: string, sign: number): FunctionDeclaration =>
    scalar(name, description, [`${name}(${args})`, result], {
      [`(unit UNIT, count INT, ${type.toLowerCase()} ${type}) ${type}`]: (unit: number, count: number, value: number) =>
        SHIFTS[type](value, sign * count * unit),
    });
  return [
    declare(`${type}ADD`, `Adds an interval to a ${type}.`, later, 1),
    declare(`${type}SUB`, `Subtracts an interval from a ${type}.`, earlier, -1),
  ];
}

const checkPattern = (pattern: string): unknown => timePatterns.get().patternOf(pattern);
const checkZone = (id: string): unknown => timePatterns.get().zoneOf(id);

/** Its first argument is converted by a pattern, which a zone may follow. */
function patterned(
  name: string,
  signature: string,
  description: string,
  example: Summary['example'],
  pick: (conversions: Conversions) => (value: never, pattern: string, zone?: string) => string | number,
): FunctionDeclaration {
  const run = (value: never, pattern: string, zone?: string): string | number =>
    pick(timePatterns.get())(value, pattern, zone);
  const overload = checkingLiterals({ 1: checkPattern, 2: checkZone }, run);
  return scalar(name, description, example, { [signature]: overload }, timePatterns.load);
}

export const TIME_FUNCTIONS: readonly FunctionDeclaration[] = [
  ...shifting('DATE', "DAYS, 2, CAST('2024-02-28' AS DATE)", '2024-03-01', '2024-02-26'),
  ...shifting('TIME', "SECONDS, 90, CAST('23:59:00' AS TIME)", '00:00:30', '23:57:30'),
  ...shifting('TIMESTAMP', 'HOURS, 1, FROM_UNIXTIME(0)', '1970-01-01T01:00:00.000', '1969-12-31T23:00:00.000'),
  scalar('FROM_DAYS', 'Turns days since 1970 into a DATE.', ['FROM_DAYS(31)', '1970-02-01'], {
    '(days INT) DATE': (days: number) => days,
  }),
  scalar(
    'FROM_UNIXTIME',
    'Turns milliseconds since 1970 into a TIMESTAMP.',
    ['FROM_UNIXTIME(1500)', '1970-01-01T00:00:01.500'],
    {
      '(milliseconds BIGINT) TIMESTAMP': timestampOf,
    },
  ),
  scalar(
    'UNIX_DATE',
    'Counts the days from 1970 to a DATE, or to today.',
    ["UNIX_DATE(CAST('1970-02-01' AS DATE))", '31'],
    {
      '() INT': () => Math.floor(Date.now() / DAY_MS),
      '(date DATE) INT': (days: number) => days,
    },
  ),
  scalar(
    'UNIX_TIMESTAMP',
    'Counts the milliseconds from 1970 to a TIMESTAMP, or to now.',
    ["UNIX_TIMESTAMP(CAST('1970-01-01T00:01' AS TIMESTAMP))", '60000'],
    { '() BIGINT': () => Date.now(), '(timestamp TIMESTAMP) BIGINT': (millis: number) => millis },
  ),
  scalar(
    'CONVERT_TZ',
    'Shifts a TIMESTAMP by the difference between two time zones.',
    ["CONVERT_TZ(FROM_UNIXTIME(0), 'UTC', 'Asia/Tokyo')", '1970-01-01T09:00:00.000'],
    {
      '(timestamp TIMESTAMP, from STRING, to STRING) TIMESTAMP': checkingLiterals(
        { 1: checkZone, 2: checkZone },
        (time: number, from: string, to: string) => timePatterns.get().shiftZone(time, from, to),
      ),
    },
    timePatterns.load,
  ),
  patterned(
    'FORMAT_DATE',
    '(date DATE, pattern STRING) STRING',
    "Writes a DATE by a pattern of Java's DateTimeFormatter.",
    ["FORMAT_DATE(FROM_DAYS(0), 'EEE d MMM yyyy')", 'Thu 1 Jan 1970'],
    ({ formatDate }) => formatDate,
  ),
  patterned(
    'FORMAT_TIME',
    '(time TIME, pattern STRING) STRING',
    "Writes a TIME by a pattern of Java's DateTimeFormatter.",
    ["FORMAT_TIME(CAST('15:04:05' AS TIME), 'h:mm a')", '3:04 PM'],
    ({ formatTime }) => formatTime,
  ),
  patterned(
    'FORMAT_TIMESTAMP',
    '(timestamp TIMESTAMP, pattern STRING, zone? STRING) STRING',
    "Writes a TIMESTAMP by a pattern of Java's DateTimeFormatter, in UTC or another zone.",
    ["FORMAT_TIMESTAMP(FROM_UNIXTIME(0), 'HH:mm z', 'Europe/Paris')", '01:00 CET'],
    ({ formatTimestamp }) => formatTimestamp,
  ),
  patterned(
    'PARSE_DATE',
    '(text STRING, pattern STRING) DATE',
    'Reads a DATE from the start of a text, leniently: 30 February is a day in March.',
    ["PARSE_DATE('5 March 2024', 'dd MMM yyyy')", '2024-03-05'],
    ({ parseDateLeniently }) => parseDateLeniently,
  ),
  patterned(
    'PARSE_TIME',
    '(text STRING, pattern STRING) TIME',
    "Reads a TIME by a pattern of Java's DateTimeFormatter.",
    ["PARSE_TIME('3:04:05 pm', 'h:mm:ss a')", '15:04:05'],
    ({ parseTime }) => parseTime,
  ),
  patterned(
    'PARSE_TIMESTAMP',
    '(text STRING, pattern STRING, zone? STRING) TIMESTAMP',
    "Reads a TIMESTAMP by a pattern of Java's DateTimeFormatter, in UTC unless the text or the call has a zone.",
    ["PARSE_TIMESTAMP('5/3/2024 09:30', 'd/M/yyyy HH:mm', '+02:00')", '2024-03-05T07:30:00.000'],
    ({ parseTimestamp }) => parseTimestamp,
  ),
  patterned(
    'DATETOSTRING',
    '(days INT, pattern STRING) STRING',
    'An older FORMAT_DATE, for days since 1970.',
    ["DATETOSTRING(31, 'yyyy-MM-dd')", '1970-02-01'],
    ({ formatDate }) => formatDate,
  ),
  patterned(
    'STRINGTODATE',
    '(text STRING, pattern STRING) INT',
    'An older, strict PARSE_DATE, which gives days since 1970.',
    ["STRINGTODATE('19700201', 'yyyyMMdd')", '31'],
    ({ parseDateStrictly }) => parseDateStrictly,
  ),
  patterned(
    'TIMESTAMPTOSTRING',
    '(milliseconds BIGINT, pattern STRING, zone? STRING) STRING',
    'An older FORMAT_TIMESTAMP, for milliseconds since 1970.',
    ["TIMESTAMPTOSTRING(1500, 'mm:ss.SSS')", '00:01.500'],
    ({ formatTimestamp }) =>
      (millis: Exact, pattern, zone) =>
        formatTimestamp(timestampOf(millis), pattern, zone),
  ),
  patterned(
    'STRINGTOTIMESTAMP',
    '(text STRING, pattern STRING, zone? STRING) BIGINT',
    'An older PARSE_TIMESTAMP, which gives milliseconds since 1970.',
    ["STRINGTOTIMESTAMP('1970-01-02', 'yyyy-MM-dd')", '86400000'],
    ({ parseTimestamp }) => parseTimestamp,
  ),
];
