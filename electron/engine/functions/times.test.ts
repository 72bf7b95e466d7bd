import { describe } from 'vitest';
import { itFails, itGives, itRefuses } from './testing/tables.ts';

describe('date and time functions', () => {
  itGives([
    ['DATEADD(HOURS, 47, FROM_DAYS(0))', '1970-01-02'],
    ['DATESUB(HOURS, 1, FROM_DAYS(2))', '1970-01-02'],
    ["UNIX_TIMESTAMP(TIMESTAMPADD(DAYS, -1, '1970-01-01'))", -86_400_000],
    ["FORMAT_TIME(TIMESUB(DAYS, 3, CAST('01:02:03' AS TIME)), 'HH:mm:ss')", '01:02:03'],
    ["CONVERT_TZ('2023-07-01T12:00', 'Europe/London', 'Asia/Kathmandu')", '2023-07-01T16:45:00.000'],
    ["FORMAT_TIMESTAMP(at, 'd MMM HH:mm')", '9 Mar 10:00', '{"at": "2024-03-09T11:00:00+01:00"}'],
    ["FORMAT_DATE(FROM_DAYS(0), 'yyyy[ HH:mm]')", '1970'],
    ["PARSE_DATE('2023-2-30', 'yyyy-MM-dd')", '2023-03-02'],
    ["PARSE_DATE('2023-11', 'yyyy-MM')", '2023-11-01'],
    ["PARSE_DATE('20231105', 'yyyyMMdd')", '2023-11-05'],
    ["PARSE_DATE('2023-11-05T10:00', 'yyyy-MM-dd')", '2023-11-05'],
    ["PARSE_DATE('5-nov-99', 'dd-MMMM-yy')", '1999-11-05'],
    ["STRINGTODATE('1970-02-31', 'yyyy-MM-dd')", 58],
    ["FORMAT_TIME(PARSE_TIME('12:30 am', 'hh:mm a'), 'HH:mm')", '00:30'],
    ["PARSE_TIMESTAMP('2023', 'yyyy', NULL)", null],
    ['UNIX_TIMESTAMP() > 1700000000000 AND UNIX_DATE() > 19000', true],
  ]);
  itFails([
    ["FORMAT_DATE(FROM_DAYS(0), 'HH')", 'shows a time, and a date has none'],
    ["FORMAT_TIME(CAST('01:02' AS TIME), 'yyyy')", 'shows a date, and a time has none'],
    ["PARSE_DATE('2023-11-05 10', 'yyyy-MM-dd HH')", 'gives no valid date'],
    ["STRINGTODATE('2023-11', 'yyyy-MM')", 'gives no valid date'],
    ["PARSE_TIME('03:00', 'hh:mm')", 'gives no valid time of day'],
    ["PARSE_TIME('2023 03', 'yyyy HH')", 'gives no valid time of day'],
    ['FROM_UNIXTIME(9223372036854775807)', 'beyond any TIMESTAMP'],
    ["TIMESTAMPTOSTRING(9000000000000000, 'yyyy')", 'more than 270,000 years'],
    ["TIMESTAMPTOSTRING(0, 'yyyy', s)", 'not a time zone', '{"s": "Mars/Olympus"}'],
  ]);
  itRefuses([
    ["TIMESTAMPTOSTRING(0, 'yyyy-MM-ddTHH')", 'Put plain text in quotes'],
    ["TIMESTAMPTOSTRING(0, 'HH', 'BST')", 'not a time zone'],
    ["CONVERT_TZ(FROM_UNIXTIME(0), 'UTC', '+19:00')", 'not a time zone'],
  ]);
});
