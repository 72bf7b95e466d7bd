import fc from 'fast-check';
import { expect, it } from 'vitest';
import { columnsDecoder, encodeColumns, splitWindow, withWindow } from './columns.ts';

const column = (kind) => ({ name: kind, type: { kind } });
const COLUMNS = ['STRING', 'BIGINT', 'DOUBLE', 'BOOLEAN', 'TIMESTAMP'].map(column);

it.each([{ name: 'JSON' }, { name: 'DELIMITED' }, { name: 'DELIMITED', delimiter: '\t' }])(
  'reads back what it wrote in %j',
  (format) => {
    const text = fc.string({ unit: fc.constantFrom(...'a,"\n\t é'), minLength: 1 });
    const values = [
      text,
      fc.oneof(fc.integer(), fc.constant(2n ** 63n - 1n)),
      fc.double({ noNaN: true }).map((n) => n + 0),
      fc.boolean(),
      fc.nat(),
    ];
    const decode = columnsDecoder(format, COLUMNS, 'The value');
    const property = fc.property(fc.tuple(...values.map((each) => fc.option(each))), (row) => {
      expect(decode(encodeColumns(format, COLUMNS, row))).toEqual(row);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  },
);

it.each([
  ['INT', -2, 'fffffffe'],
  ['BIGINT', 2n ** 53n + 1n, '0020000000000001'],
  ['DOUBLE', 1.5, '3ff8000000000000'],
  ['STRING', 'é', 'c3a9'],
])("writes a %s as Kafka's serializer does", (kind, value, hex) => {
  const bytes = encodeColumns({ name: 'KAFKA' }, [column(kind)], [value]);
  expect(bytes.toString('hex')).toBe(hex);
  expect(columnsDecoder({ name: 'KAFKA' }, [column(kind)], 'The key')(bytes)).toEqual([value]);
});

it.each([
  ['a,1', /2 fields, but 5 are declared/],
  ['"a,1,1,true,1', /not closed/],
  ['a,1.5,1,true,1', /BIGINT is declared BIGINT, but holds 1.5/],
])('names the fault in %s', (text, cause) => {
  const decode = columnsDecoder({ name: 'DELIMITED' }, COLUMNS, 'The value');
  expect(() => decode(Buffer.from(text))).toThrow(expect.objectContaining({ cause: expect.stringMatching(cause) }));
});

it("puts a session's end before its start, after the key", () => {
  const key = withWindow(Buffer.from('k'), { kind: 'session' }, { start: 1, end: 2 });
  expect(key.toString('hex')).toBe('6b00000000000000020000000000000001');
  expect(splitWindow(key, { kind: 'session' })).toEqual({ key: Buffer.from('k'), start: 1, end: 2 });
});
