import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Undecodable } from '../serdes/undecodable.ts';
import { readIndexes, readSchemaId, schemaIdHeader, schemaIdSize, writeFraming } from './framing.ts';

const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const GUID = '00112233-4455-6677-8899-aabbccddeeff';

describe('framing', () => {
  it.each([
    [42, undefined, '00 0000002a'],
    [42, [0], '00 0000002a 00'],
    [42, [1], '00 0000002a 02 02'],
    [42, [2, 0], '00 0000002a 04 04 00'],
    [42, [64], '00 0000002a 02 8001'],
    [GUID, [1], '01 00112233445566778899aabbccddeeff 02 02'],
  ])('writes %s with the indexes %j', (id, indexes, bytes) => {
    expect(writeFraming(id, indexes)).toEqual(hex(bytes));
  });

  it('reads back what it writes', () => {
    const ids = fc.oneof(fc.integer({ min: 1 }), fc.uuid());
    fc.assert(
      fc.property(ids, fc.array(fc.nat(100_000), { minLength: 1 }), (id, indexes) => {
        const bytes = writeFraming(id, indexes);
        expect(readSchemaId(bytes)).toBe(id);
        expect(readIndexes(bytes, schemaIdSize(id), bytes.length)).toEqual({ indexes, end: bytes.length });
      }),
      { seed: 1 },
    );
  });

  it.each(['', '00 000001', '00 00000000 01', '00 80000000', '02 00000001', '01 0011'])(
    'sees no id in "%s"',
    (bytes) => {
      expect(readSchemaId(hex(bytes))).toBeUndefined();
    },
  );

  it.each(['', '01', '04 02', '02 03', '02 80', 'feffffff0f'])('refuses the indexes "%s"', (bytes) => {
    expect(() => readIndexes(hex(bytes), 0, hex(bytes).length)).toThrow(Undecodable);
  });

  it('takes the last header of its side, unless that is null', () => {
    const [first, last] = [writeFraming(1), writeFraming(2)];
    const headers = [first, last].map((value) => ['__value_schema_id', value] as const);
    expect(schemaIdHeader(headers, 'value')).toBe(last);
    expect(schemaIdHeader(headers, 'key')).toBeUndefined();
    expect(schemaIdHeader([...headers, ['__value_schema_id', null]], 'value')).toBeUndefined();
  });
});
