import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fuzzing } from '../../shared/testing/fuzz.ts';
import { damaged, JSON_PIECES, strictJson } from '../serdes/testing/damage.ts';
import { parseReply } from './json-reply.ts';

/** Long digits may be text, and otherwise both must agree. */
const rounded = (value) =>
  JSON.stringify(value, (_, each) => (typeof each === 'string' && /^-?\d{16,}$/.test(each) ? Number(each) : each));

it('reads a damaged reply as JSON.parse does, or not at all', () => {
  const reply = fc
    .tuple(fc.jsonValue({ stringUnit: 'binary' }), fc.nat(1))
    .map(([value, gap]) => Buffer.from(JSON.stringify(value, null, gap)));
  fc.assert(
    fc.property(damaged(reply, JSON_PIECES), (bytes) => {
      expect(rounded(parseReply(bytes))).toBe(rounded(strictJson(bytes)));
    }),
    fuzzing(1000),
  );
});

it('keeps every digit of a whole number, and gives a number wherever that does', () => {
  expect(parseReply(Buffer.from('[9007199254740993,9007199254740991,-0,1.50]'))).toEqual([
    '9007199254740993',
    9007199254740991,
    -0,
    1.5,
  ]);
});
