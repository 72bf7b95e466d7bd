import fc from 'fast-check';
import { expect, it } from 'vitest';
import { jsonEntries } from './json-entries.ts';

const number = (text) => ({ kind: 'number', text });

it('keeps every digit, the order of keys, and repeated keys', () => {
  expect(jsonEntries('{"b":9007199254740993,"2":1.10,"1":-1e400,"b":null}')).toEqual([
    ['b', number('9007199254740993')],
    ['2', number('1.10')],
    ['1', number('-1e400')],
    ['b', null],
  ]);
});

it('is not misled by punctuation inside strings', () => {
  expect(jsonEntries(String.raw`["a\\",{"}":"\",:["},"",[]]`)).toEqual([
    ['0', 'a\\'],
    ['1', { kind: 'json', text: String.raw`{"}":"\",:["}` }],
    ['2', ''],
    ['3', { kind: 'json', text: '[]' }],
  ]);
});

it('agrees with JSON.parse wherever that is exact', () => {
  const plain = (cell) => (cell?.kind ? JSON.parse(cell.text) : cell);
  const containers = fc.oneof(fc.array(fc.jsonValue()), fc.dictionary(fc.string({ unit: 'binary' }), fc.jsonValue()));
  fc.assert(
    fc.property(containers, (value) => {
      const json = JSON.stringify(value);
      expect(jsonEntries(json).map(([name, cell]) => [name, plain(cell)])).toEqual(Object.entries(JSON.parse(json)));
    }),
    { seed: 1, numRuns: 300 },
  );
});
