import { expect, it } from 'vitest';
import { codecOf, hex } from '../testing/codecs.ts';

const record = (name, fields) => ({
  type: 'record',
  name,
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});
const NUMBER = ['null', 'int', 'long'];
const EVENT = [record('Paid', { id: 'int' }), record('Refunded', { id: 'int' })];
const EVENTS = { type: 'array', items: EVENT };
const CHAIN = record('Link', { n: NUMBER, next: ['null', 'Link'] });

it.each([
  ['an untouched long', record('R', { n: NUMBER, s: 'string' }), '040a 0261', '{"n":5,"s":"b"}', '040a 0262'],
  [
    'untouched bytes',
    record('R', { b: ['string', 'bytes'], n: 'int' }),
    '0202ff 02',
    '{"b":"/w==","n":2}',
    '0202ff 04',
  ],
  ['an edited long', NUMBER, '040a', '6', '040c'],
  ['an edited record', EVENT, '0202', '{"id":2}', '0204'],
  ['a type inside itself', CHAIN, '0402 02 0404 00', '{"n":1,"next":{"n":3,"next":null}}', '0402 02 0406 00'],
  ['an edited item', EVENTS, '04 0002 0204 00', '[{"id":1},{"id":3}]', '04 0002 0206 00'],
  ['items that look alike', EVENTS, '06 0002 0202 0204 00', '[{"id":1},{"id":1},{"id":3}]', '06 0002 0202 0206 00'],
  ['an item after a removed one', EVENTS, '04 0002 0204 00', '[{"id":2}]', '02 0204 00'],
  ['moved items', EVENTS, '04 0002 0204 00', '[{"id":2},{"id":1}]', '04 0204 0002 00'],
  ["a map's values", { type: 'map', values: NUMBER }, '02 0261 040a 00', '{"b":1,"a":6}', '04 0262 0202 0261 040c 00'],
])("keeps the union's branch of %s", async (_, schema, earlier, json, expected) => {
  expect((await codecOf('AVRO', JSON.stringify(schema))).encode(json, hex(earlier))).toEqual(hex(expected));
});

it('leaves a branch that no longer fits, or when another is named', async () => {
  const codec = await codecOf('AVRO', JSON.stringify(NUMBER));
  expect(codec.encode('null', hex('040a'))).toEqual(hex('00'));
  expect(codec.encode('5', hex('00'))).toEqual(hex('020a'));
  expect(codec.encode('{"int":5}', hex('040a'))).toEqual(hex('020a'));
});

it('does not guess which of two items that look alike is left', async () => {
  const codec = await codecOf('AVRO', JSON.stringify(EVENTS));
  expect(() => codec.encode('[{"id":1}]', hex('04 0002 0202 00'))).toThrow('fits Paid and Refunded alike');
});
