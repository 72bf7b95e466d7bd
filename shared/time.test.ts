import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseIsoTime } from './time.ts';

it('reads back what Date writes', () => {
  const dates = fc.date({ min: new Date('0000-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
  fc.assert(
    fc.property(dates, (date) => parseIsoTime(date.toISOString()) === date.getTime()),
    { seed: 1, numRuns: 2000 },
  );
});

it.each([
  ['2024', '2024-01-01T00:00:00Z'],
  ['2024-02', '2024-02-01T00:00:00Z'],
  ['2024-02-29', '2024-02-29T00:00:00Z'],
  ['2024-02-29T10', '2024-02-29T10:00:00Z'],
  ['2024-02-29 10:30', '2024-02-29T10:30:00Z'],
  ['2024-02-29T10:30:15.5', '2024-02-29T10:30:15.500Z'],
  ['2024-02-29T10:30:15.123456789z', '2024-02-29T10:30:15.123Z'],
  ['2024-02-29T10:30-0330', '2024-02-29T14:00:00Z'],
  ['2024-02-29 10:30:00 +01', '2024-02-29T09:30:00Z'],
  ['2024-02-29 10:30:00 UTC', '2024-02-29T10:30:00Z'],
])('reads %s', (text, utc) => {
  expect(parseIsoTime(text)).toBe(Date.parse(utc));
});

it.each([
  '',
  '2023-02-29',
  '2024-04-31',
  '2024-13-01',
  '2024-01-01T24:00',
  '2024-1-1',
  '2024-01-01T10:00:00.',
  '2024-01-01T10:00Zx',
  '2024-01-01T10:00+1',
  '1/2/2024',
])('refuses "%s"', (text) => {
  expect(parseIsoTime(text)).toBeUndefined();
});
