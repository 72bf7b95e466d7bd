import { describe, expect, it } from 'vitest';
import { parseFrom, parseTo } from './range-options.ts';

describe('--from and --to', () => {
  it.each([
    ['end', { kind: 'end' }],
    ['9007199254740993', { kind: 'offset', offset: '9007199254740993' }],
    ['newest:100', { kind: 'newest', count: 100 }],
    ['15m', { kind: 'last', millis: 900_000 }],
    ['2d', { kind: 'last', millis: 172_800_000 }],
    ['2025-01-01', { kind: 'time', time: 1_735_689_600_000 }],
    ['2025-01-01T01:00:00+01:00', { kind: 'time', time: 1_735_689_600_000 }],
  ])('reads %s', (text, from) => {
    expect(parseFrom(text)).toEqual(from);
  });

  it.each(['', '-5', '1.5', 'newest:0', '0m', '3w', '9223372036854775808', '2025-02-30', '01/02/2025'])(
    'refuses "%s"',
    (text) => {
      expect(() => parseFrom(text)).toThrow('an ISO time such as');
      expect(() => parseTo(text)).toThrow('an ISO time such as');
    },
  );
});
