import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { ValueError } from '../../../shared/values/value.ts';
import { formatTimestamp, parseTimestamp } from './time/conversions.ts';
import { loadTimePatterns, timestampParser } from './time-patterns.ts';

beforeAll(loadTimePatterns);

describe('writing by a pattern', () => {
  it.each([
    ['G y yy yyyyy Q QQQ QQQQ', 'UTC', 'AD 2024 24 02024 4 Q4 4th quarter'],
    ['M MMM MMMM MMMMM D E EEEE e', 'UTC', '12 Dec December D 365 Mon Monday 2'],
    ['YYYY-ww W', 'UTC', '2025-01 5'],
    ['H k K h a m ss', 'UTC', '0 24 0 12 AM 5 09'],
    ['S SSS SSSSSS A', 'UTC', '0 070 070000 309070'],
    ["'o''clock' '' ppH", 'UTC', "o'clock '  0"],
    ['X x xxx Z ZZZZ z VV', 'UTC', 'Z +00 +00:00 +0000 GMT UTC UTC'],
    ['HH:mm X XXX O z', 'Asia/Kolkata', '05:35 +0530 +05:30 GMT+5:30 IST'],
    ['dd HH X z zzzz', 'America/Denver', '29 17 -07 MST Mountain Standard Time'],
    ['z', 'Australia/Melbourne', 'AEDT'],
    ['z', 'Asia/Kathmandu', 'GMT+05:45'],
    ['HH z', 'UTC-3', '21 UTC-03:00'],
  ])('%s in %s', (pattern, zone, text) => {
    expect(formatTimestamp(Date.parse('2024-12-30T00:05:09.070Z'), pattern, zone)).toBe(text);
  });
});

describe('reading by a pattern', () => {
  it.each([
    ['yyyyMMddHHmmssSSS', '20240229235958123', '2024-02-29T23:59:58.123Z'],
    ['EEE, d MMM yyyy HH:mm Z', 'tue, 5 MAR 2024 10:00 -0130', '2024-03-05T11:30Z'],
    ['yy-DDD', '96-366', '2096-12-31T00:00Z'],
    ['yyyy-MM', '0050-07', '0050-07-01T00:00Z'],
    ['Hmm', '905', '1970-01-01T09:05Z'],
    ['yyyy-MM-dd HH:mm', '2023-04-31 24:00', '2023-05-01T00:00Z'],
    ['yyyy-MM-dd[ HH:mm[:ss]][X]', '2023-04-01 10:15+02', '2023-04-01T08:15Z'],
    ['ss.SSSSSSSSS', '01.999999999', '1970-01-01T00:00:01.999Z'],
    ['YYYY-ww-e', '2025-01-2', '2024-12-30T00:00Z'],
    ['YYYY-MM-dd', '2024-12-30', '2024-12-30T00:00Z'],
    ['yyyy-MM-dd HH z', '2023-07-01 12 PDT', '2023-07-01T19:00Z'],
    ['yyyy-MM-dd HH:mm VV', '2023-03-26 02:30 Europe/Rome', '2023-03-26T01:30Z'],
    ['yyyy-MM-dd HH:mm VV', '2023-10-29 02:30 Europe/Rome', '2023-10-29T00:30Z'],
  ])('%s reads %s', (pattern, text, time) => {
    expect(timestampParser(pattern)(text)).toBe(Date.parse(time));
  });

  it.each([
    ['yyyy-MM-dd', '2023-1-05'],
    ['yyyy-MM-dd', '2023-13-01'],
    ['yyyy-MM-dd', '2023-01-32'],
    ['yyyy-MM-dd', '2023-01-05 '],
    ['yyyy-DDD', '2023-366'],
    ['EEE yyyy-MM-dd', 'Mon 2024-03-05'],
    ['HH:mm', '24:01'],
    ['HH:mm a', '13:00 AM'],
    ['ss.SSS', '01.5'],
    ['HHXXX', '10+19:00'],
    ['y', '999999999'],
  ])('%s refuses %s', (pattern, text) => {
    const parse = timestampParser(pattern);
    expect(() => parse(text)).toThrow(ValueError);
  });

  it.each(['yyyy-MM-ddTHH', "HH'h", 'HHH', 'yyyy]', '#'])('refuses the pattern %s', (pattern) => {
    expect(() => timestampParser(pattern)).toThrow(ValueError);
  });

  it('reads back what it writes, in any zone', () => {
    const pattern = 'uuuu-MM-dd hh:mm:ss.SSS a XXXXX';
    const zones = fc.constantFrom('UTC', 'America/St_Johns', 'Australia/Lord_Howe', 'Africa/Monrovia');
    fc.assert(
      fc.property(fc.integer({ min: -1e14, max: 1e15 }), zones, (time, zone) => {
        expect(parseTimestamp(formatTimestamp(time, pattern, zone), pattern)).toBe(time);
      }),
      { seed: 1 },
    );
  });
});
