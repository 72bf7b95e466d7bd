import { afterEach, expect, it } from 'vitest';
import { formatTime, inputTime, parseTime, showTimesInUtc } from './format.ts';

const TIME = Date.UTC(2024, 2, 1, 14, 5, 9);

afterEach(() => showTimesInUtc(false));

it('shows times in UTC on request', () => {
  showTimesInUtc(true);
  expect(formatTime(TIME + 120)).toBe('2024-03-01 14:05:09.120');
});

it.each([true, false])('reads back a time that it showed (in UTC: %s)', (utc) => {
  showTimesInUtc(utc);
  expect(parseTime(inputTime(TIME))).toBe(TIME);
});
