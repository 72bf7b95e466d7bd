import { expect, it } from 'vitest';
import { bytesCell, cellOf, ksqlOf } from './fields.ts';

it.each([
  ['value', ['items', 0, 'unit price'], 'items[1]->`unit price`'],
  ['value', ['select'], '`select`'],
  ['value', [], 'ROWVAL'],
  ['value', [0], "EXTRACTJSONFIELD(ROWVAL, '$[0]')"],
  ['key', ["it's", 'id'], `EXTRACTJSONFIELD(ROWKEY, '$["it''s"].id')`],
])('writes %s %j in ksql', (side, path, ksql) => {
  expect(ksqlOf({ in: side, path })).toBe(ksql);
});

it('takes a field from a whole record, the last where a name repeats', () => {
  const record = {
    value: { cell: { kind: 'json', text: '{"a":1,"a":[9007199254740993,null]}' } },
    headers: [
      ['h', new Uint8Array([49])],
      ['h', null],
    ],
  };
  const at = (...path) => cellOf(record, { in: 'value', path });
  expect([at('a', 0), at('a', 1), at('a', 2), at('a', '0')]).toEqual([
    { kind: 'number', text: '9007199254740993' },
    null,
    undefined,
    undefined,
  ]);
  expect(cellOf(record, { in: 'header', name: 'h' })).toBeNull();
  expect(cellOf(record, { in: 'header', name: 'other' })).toBeUndefined();
});

it('keeps a byte order mark, and shows invalid UTF-8 as bytes', () => {
  expect(bytesCell(new Uint8Array([0xef, 0xbb, 0xbf, 97]))).toBe('\ufeffa');
  expect(bytesCell(new Uint8Array([0xff, 0]))).toEqual({ kind: 'bytes', hex: 'ff00' });
});
