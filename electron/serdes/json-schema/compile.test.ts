import { describe, expect, it, vi } from 'vitest';
import { LIMITS } from '../../../shared/limits.ts';
import { typeName } from '../../../shared/types.ts';
import { codecOf, decoded, faultOf } from '../testing/codecs.ts';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const DRAFT_4 = 'http://json-schema.org/draft-04/schema#';
const DRAFT_2020 = 'https://json-schema.org/draft/2020-12/schema';

describe('a JSON Schema', () => {
  it('keeps every digit, both ways', async () => {
    const codec = await codecOf(
      'JSON',
      object({ id: { type: 'integer' }, price: { type: 'number', multipleOf: 0.01 } }),
    );
    const json = '{"id":9007199254740993,"price":0.070}';
    expect(decoded(codec, Buffer.from(json))).toBe(json);
    expect(codec.encode(json.replace(',', ',\n  ')).toString()).toBe(json);
  });

  it('shows a record that breaks it, if that is JSON', async () => {
    const codec = await codecOf('JSON', { type: 'string' });
    expect(decoded(codec, Buffer.from('[1]'))).toBe('[1]');
    expect(faultOf(codec, Buffer.from('[1'))).toContain('Invalid JSON');
  });

  it.each([
    [{ type: 'integer' }, 'BIGINT'],
    [{ type: ['null', 'number'] }, 'DECIMAL'],
    [{ oneOf: [{ type: 'null' }, { type: 'integer', 'connect.type': 'int32' }] }, 'INT'],
    [{ type: 'integer', title: 'org.apache.kafka.connect.data.Timestamp' }, 'TIMESTAMP'],
    [{ type: ['string', 'integer'] }, 'JSON'],
    [{ enum: ['a', 'b'] }, 'STRING'],
    [{ type: 'array', items: { $ref: '#/$defs/a~1b' } }, 'ARRAY<BOOLEAN>'],
    [{ type: 'object', additionalProperties: { type: 'string' } }, 'MAP<STRING, STRING>'],
    [object({ a: { type: 'string' } }, { additionalProperties: false }), 'STRUCT<a STRING>'],
    [object({ a: { type: 'string' } }), 'JSON'],
    [{ $ref: '#' }, 'JSON'],
    [true, 'JSON'],
  ])('types %j as %s', async (schema, sql) => {
    const codec = await codecOf('JSON', object({ v: schema }, { $defs: { 'a/b': { type: 'boolean' } } }));
    expect(typeName(codec.type)).toBe(`STRUCT<v ${sql}>`);
    expect(() => codec.encode(codec.example)).not.toThrow();
  });

  it.each([
    {},
    { $id: 'https://example.com/schemas/order.json' },
    { $id: 'urn:acme:order' },
    { id: 'order', $schema: DRAFT_4 },
  ])('follows references from %j', async (head) => {
    const codec = await codecOf('JSON', object({ at: { $ref: 'geo/point.json' } }, head), {
      'units.json': { $id: 'https://example.com/other', definitions: { degrees: { type: 'number', maximum: 90 } } },
      'geo/point.json': object({ lat: { $ref: 'units.json#/definitions/degrees' } }, { additionalProperties: false }),
    });
    expect(typeName(codec.type)).toBe('STRUCT<at STRUCT<lat DECIMAL>>');
    expect(() => codec.encode('{"at":{"lat":91}}')).toThrow('at.lat must be at most 90.');
  });

  it.each([
    ['{"maximum":9007199254740992}', '9007199254740993', 'The value must be at most 9007199254740992.'],
    [{ pattern: '^a\\-b$' }, '"ab"', 'must match pattern'],
    [{ propertyNames: { enum: ['a'] } }, '{"b":1}', 'must be one of'],
    ['{"multipleOf":0.01}', '1.005', 'must be a multiple of 0.01.'],
    ['{"type":"integer"}', '9007199254740993.5', 'must be integer'],
    ['{"const":9007199254740993}', '9007199254740992', 'must be 9007199254740993'],
    ['{"items":{"enum":[9007199254740993]}}', '[9007199254740992]', '[0] must be one of [9007199254740993]'],
    [{ $schema: DRAFT_4, minimum: 1, exclusiveMinimum: true }, '1', 'must be above 1'],
    [{ $schema: DRAFT_2020, prefixItems: [{ type: 'string' }] }, '[1]', '[0] must be string.'],
    [object({ a: object({}, { required: ['toString'] }) }), '{"a":{}}', 'a.toString is missing.'],
    [object({}, { additionalProperties: false }), '{"x":1}', 'x is not in the schema.'],
    [{ oneOf: [{ type: 'null' }, object({ n: { type: 'string' } })] }, '{"n":1}', 'n must be string.'],
    [{ $ref: 'missing.json' }, '1', 'The JSON Schema is not valid'],
    [{ $ref: '#' }, '1', 'The JSON Schema is not valid'],
  ])('%j refuses %s', async (schema, json, message) => {
    const codec = await codecOf('JSON', schema);
    expect(() => codec.encode(json)).toThrow(message);
  });

  it('tells apart references that share an $id', async () => {
    const $id = 'https://example.com/example.json';
    const codec = await codecOf(
      'JSON',
      { $id, items: { $ref: 'code.json' } },
      { 'code.json': { $id, type: 'string' } },
    );
    expect(() => codec.encode('[1]')).toThrow('[0] must be string.');
  });

  it('tells apart long numbers that one double stands for', async () => {
    const codec = await codecOf('JSON', { uniqueItems: true });
    expect(codec.encode('[9007199254740992,9007199254740993]').toString()).toBe('[9007199254740992,9007199254740993]');
    expect(() => codec.encode('[{"a":1,"b":2},{"b":2.0,"a":1}]')).toThrow('must not repeat an item');
  });

  it('gives up on a pattern that backtracks without end', async () => {
    const codec = await codecOf('JSON', { pattern: '^(a+)+$' });
    const limit = vi.spyOn(LIMITS.validationTime, 'max', 'get').mockReturnValue(0.05);
    expect(() => codec.encode(`"${'a'.repeat(60)}b"`)).toThrow('validation time');
    limit.mockRestore();
  });
});
