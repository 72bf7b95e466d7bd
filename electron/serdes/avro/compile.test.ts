import avro from 'avsc';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { typeName } from '../../../shared/types.ts';
import { lowerLimit } from '../../results/testing/limits.ts';
import { codecOf, decoded, faultOf, hex } from '../testing/codecs.ts';

const compile = (schema, references?) => codecOf('AVRO', JSON.stringify(schema), references);
const record = (fields, name = 'R') => ({
  type: 'record',
  name,
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});
const logical = (type, logicalType, more = {}) => ({ type, logicalType, ...more });
const connect = (type, name, more = {}) => ({ type, 'connect.name': name, ...more });
const array = (items) => ({ type: 'array', items });
const fixed = (size) => ({ type: 'fixed', name: 'F', size });
const MONEY = logical('bytes', 'decimal', { precision: 6, scale: 2 });
const COLOUR = { type: 'enum', name: 'Colour', symbols: ['RED', 'BLUE'] };
const VARIABLE = { ...record({ scale: 'int', value: 'bytes' }), name: 'io.debezium.data.VariableScaleDecimal' };

describe('Avro values, both ways', () => {
  it.each([
    ['null', '', 'null', 'NULL'],
    ['boolean', '01', 'true', 'BOOLEAN'],
    ['int', 'ffffffff0f', '-2147483648', 'INT'],
    ['long', '8280808080808020', '9007199254740993', 'BIGINT'],
    ['long', 'ffffffffffffffffff01', '-9223372036854775808', 'BIGINT'],
    ['float', 'cdcccc3d', '0.1', 'DOUBLE'],
    ['double', '0000000000000080', '-0.0', 'DOUBLE'],
    ['double', '000000000000f87f', '"NaN"', 'DOUBLE'],
    ['string', '08 6e756c6c', '"null"', 'STRING'],
    ['string', '04 e941', '{"$base64":"6UE="}', 'STRING'],
    ['bytes', '04 00ff', '"AP8="', 'BYTES'],
    [fixed(2), '00ff', '"AP8="', 'BYTES'],
    [COLOUR, '02', '"BLUE"', 'STRING'],
    [array('int'), '04 02 03 00', '[1,-2]', 'ARRAY<INT>'],
    [{ type: 'map', values: 'int' }, '04 0262 02 0231 04 00', '{"b":1,"1":2}', 'MAP<STRING, INT>'],
    [record({}, 'Empty'), '', '{}', 'STRUCT<>'],
    [['null', 'string'], '00', 'null', 'STRING'],
    [['null', 'string'], '02 00', '""', 'STRING'],
    [['null', 'R'], '02 02 00', '{"v":{"v":null}}', 'JSON'],
    [MONEY, '04 fb32', '-12.30', 'DECIMAL(6, 2)'],
    [MONEY, '04 0080', '1.28', 'DECIMAL(6, 2)'],
    [MONEY, '02 ff', '-0.01', 'DECIMAL(6, 2)'],
    [{ ...MONEY, precision: 38, scale: 4 }, '12 feffffffffffffffff', '-1844674407370955.1617', 'DECIMAL(38, 4)'],
    [{ ...MONEY, ...fixed(10) }, 'ffffffffffffffff fb32', '-12.30', 'DECIMAL(6, 2)'],
    [{ ...MONEY, scale: 7 }, '02 01', '"AQ=="', 'BYTES'],
    [logical('bytes', 'big-decimal'), '08 0404d2 06', '1.234', 'DECIMAL'],
    [logical('bytes', 'big-decimal'), '06 020c 03', '12e2', 'DECIMAL'],
    [logical('int', 'date'), '01', '"1969-12-31"', 'DATE'],
    [logical('int', 'date'), 'feffffff0f', '2147483647', 'DATE'],
    [logical('int', 'time-millis'), 'd20f', '"00:00:01.001"', 'TIME'],
    [logical('long', 'time-micros'), 'd20f', '"00:00:00.001001"', 'STRING'],
    [logical('long', 'timestamp-millis'), '80a0abfef962', '"2023-11-14T22:13:20.000Z"', 'TIMESTAMP'],
    [logical('long', 'timestamp-millis'), 'feffffffffffffffff01', '9223372036854775807', 'TIMESTAMP'],
    [logical('long', 'timestamp-micros'), '01', '"1969-12-31T23:59:59.999999Z"', 'STRING'],
    [logical('long', 'timestamp-nanos'), 'feffffffffffffffff01', '"2262-04-11T23:47:16.854775807Z"', 'STRING'],
    [logical('long', 'local-timestamp-millis'), '02', '"1970-01-01T00:00:00.001"', 'TIMESTAMP'],
    [logical('long', 'local-timestamp-nanos'), 'ffffffffffffffffff01', '"1677-09-21T00:12:43.145224192"', 'STRING'],
    [logical('long', 'date'), '02', '1', 'BIGINT'],
    [
      { ...fixed(16), logicalType: 'uuid' },
      '00112233445566778899aabbccddeeff',
      '"00112233-4455-6677-8899-aabbccddeeff"',
      'STRING',
    ],
    [
      { ...fixed(12), logicalType: 'duration' },
      '01000000 02000000 ffffffff',
      '{"months":1,"days":2,"milliseconds":4294967295}',
      'STRUCT<months BIGINT, days BIGINT, milliseconds BIGINT>',
    ],
    [connect('int', 'io.debezium.time.Date'), '02', '"1970-01-02"', 'DATE'],
    [connect('long', 'io.debezium.time.MicroTimestamp'), '02', '"1970-01-01T00:00:00.000001"', 'STRING'],
    [
      connect('bytes', 'org.apache.kafka.connect.data.Decimal', { 'connect.parameters': { scale: '1' } }),
      '02 0f',
      '1.5',
      'DECIMAL(64, 1)',
    ],
    [VARIABLE, '06 0404d2', '1.234', 'DECIMAL'],
  ])('%j %s is %s', async (type, bytes, json, sql) => {
    const codec = await compile(record({ v: type }));
    expect(decoded(codec, hex(bytes))).toBe(`{"v":${json}}`);
    expect(codec.encode(`{"v":${json}}`)).toEqual(hex(bytes));
    expect(typeName(codec.type)).toBe(`STRUCT<v ${sql}>`);
    expect(() => codec.encode(codec.example)).not.toThrow();
  });

  it.each([
    ['bytes', '"BNI="'],
    [MONEY, '12.34'],
  ])('takes a whole payload of %j as raw', async (schema, json) => {
    const codec = await compile(schema);
    expect([decoded(codec, hex('04d2')), codec.encode(json)]).toEqual([json, hex('04d2')]);
  });

  it('agrees with avsc on random records', async () => {
    const schema = record({
      id: 'long',
      name: ['null', 'string'],
      sizes: array('double'),
      lines: { type: 'map', values: record({ n: 'int', colour: COLOUR, ok: 'boolean' }, 'Line') },
    });
    const [codec, theirs] = [await compile(schema), avro.Type.forSchema(schema)];
    const value = fc.record({
      id: fc.integer({ min: -(2 ** 51), max: 2 ** 51 }),
      name: fc.option(fc.string({ unit: 'binary' })),
      sizes: fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }).filter((size) => !Object.is(size, -0))),
      lines: fc.dictionary(
        fc.string(),
        fc.record({ n: fc.integer(), colour: fc.constantFrom('RED', 'BLUE'), ok: fc.boolean() }),
      ),
    });
    fc.assert(
      fc.property(value, (each) => {
        expect(decoded(codec, theirs.toBuffer(each))).toBe(JSON.stringify(each));
        expect(codec.encode(JSON.stringify(each))).toEqual(theirs.toBuffer(each));
      }),
      { seed: 4, numRuns: 200 },
    );
  });
});

describe('an Avro union', () => {
  const [created, cancelled] = ['Created', 'Cancelled'].map((name) => record({ id: 'int' }, name));
  const noted = { ...created, name: 'Noted', fields: [...created.fields, { name: 'n', type: 'int', default: 0 }] };

  it.each([
    [['double', 'long'], '5', 1],
    [['long', 'double'], '5.0', 1],
    [['double', 'long'], '9007199254740993', 1],
    [['int', 'long'], '2147483648', 1],
    [['float', 'double'], '0.1', 1],
    [['double', MONEY], '1.50', 1],
    [[logical('int', 'date'), 'long'], '5', 1],
    [['string', logical('int', 'date')], '"2024-01-01"', 1],
    [[logical('long', 'timestamp-millis'), 'string'], '"2024-01-01"', 1],
    [['string', COLOUR], '"RED"', 1],
    [['bytes', 'string'], '"test"', 1],
    [[{ type: 'map', values: 'int' }, created], '{"id":1}', 1],
    [[noted, created], '{"id":1}', 1],
  ])('of %j writes %s in the branch that gives it back', async (schema, json, branch) => {
    const codec = await compile(schema);
    const bytes = codec.encode(json);
    expect([bytes[0] / 2, decoded(codec, bytes)]).toEqual([branch, json]);
  });

  it('does not guess between records that fit alike', async () => {
    const codec = await compile([created, cancelled]);
    expect(() => codec.encode('{"id":1}')).toThrow('The value fits Created and Cancelled alike.');
    expect(codec.encode('{"Cancelled":{"id":1}}')).toEqual(hex('02 02'));
  });

  it('takes no exponential time when nested', async () => {
    const codec = await compile(
      record({ next: ['null', 'A', record({ next: ['null', 'A', 'B'], b: 'int' }, 'B')], a: 'int' }, 'A'),
    );
    const json = `${'{"next":'.repeat(60)}null${',"b":1}'.repeat(59)},"a":1}`;
    expect(decoded(codec, codec.encode(json))).toBe(json);
  });
});

describe('reading Avro', () => {
  it('joins blocks, with or without their sizes', async () => {
    expect(decoded(await compile(array('int')), hex('03 04 0204  02 06  00'))).toBe('[1,2,3]');
  });

  it.each([
    ['string', '0a 61', 'ends in the middle'],
    ['string', '01', 'negative length'],
    ['long', 'ffffffffffffffffffff01', 'more than 64 bits'],
    ['int', '8080808010', 'more than 32 bits'],
    ['boolean', '02', 'has 2 for a boolean'],
    [COLOUR, '04', 'no symbol 2'],
    [['null', 'int'], '01', 'no branch -1'],
    [array('null'), '80a8d6b907 00', 'growth in decoding'],
    [array(array('null')), `14 ${'c09a0c00'.repeat(10)} 00`, 'growth in decoding'],
    [{ type: 'map', values: 'null' }, '02 02ff 00', 'not valid UTF-8'],
    [record({ self: 'R' }), '', 'JSON nesting'],
    [MONEY, '7f'.repeat(500), 'DECIMAL precision'],
  ])('refuses hostile bytes %#', async (schema, bytes, fault) => {
    expect(faultOf(await compile(schema), hex(bytes))).toContain(fault);
  });

  it('bounds a schema whose records each hold the next twice', async () => {
    let schema = record({}, 'R0');
    for (let level = 1; level < 60; level++) schema = record({ a: schema, b: `R${level - 1}` }, `R${level}`);
    const codec = await compile(schema);
    expect(typeName(codec.type).length + codec.example.length).toBeLessThan(1e6);
    expect(faultOf(codec, hex(''))).toContain('growth in decoding');
  });

  it('gives JSON or a cause for any bytes', async () => {
    const branches = [
      'R',
      'string',
      'float',
      VARIABLE,
      logical('bytes', 'big-decimal'),
      logical('long', 'time-micros'),
    ];
    const codec = await compile(record({ v: { type: 'map', values: branches } }));
    fc.assert(
      fc.property(
        fc.array(fc.oneof(fc.nat(255), fc.nat(10), fc.constantFrom(0, 2))),
        (bytes) => faultOf(codec, Buffer.from(bytes)) !== '',
      ),
      { seed: 4, numRuns: 3000 },
    );
  });
});

describe('writing Avro', () => {
  it('refuses a default that needs itself', async () => {
    const codec = await compile({ ...record({}), fields: [{ name: 'v', type: array('R'), default: [{}] }] });
    expect(() => codec.encode('{}')).toThrow("The schema's default for v[0].v is missing.");
  });

  it('fills in defaults, as the schema spells them', async () => {
    const codec = await codecOf(
      'AVRO',
      `{"type":"record","name":"R","fields":[{"name":"id","type":"long","default":9007199254740993},
        {"name":"price","type":${JSON.stringify(MONEY)},"default":"\\u0004\\u00d2"},
        {"name":"note","type":["string","null"],"default":null},
        {"name":"day","type":{"type":"int","logicalType":"date"},"default":1}]}`,
    );
    expect(decoded(codec, codec.encode('{}'))).toBe(
      '{"id":9007199254740993,"price":12.34,"note":null,"day":"1970-01-02"}',
    );
  });

  it.each([
    ['int', '1.5', 'v must be a whole number, but is 1.5.'],
    ['long', '9223372036854775808', 'v must be from -9223372036854775808 to 9223372036854775807'],
    ['long', '1e999999999', 'v must be a whole number'],
    ['double', '9007199254740993', 'v has more digits than a double holds.'],
    ['string', '"\\ud800"', 'v has half of a surrogate pair'],
    ['bytes', '"a b!"', 'v must be bytes in base64'],
    [fixed(2), '"AA=="', 'v must take 2 bytes, but takes 1.'],
    [MONEY, '1.005', 'v must be a number with at most 2 decimal places'],
    [MONEY, '10000', 'v must be a number with at most 4 digits before the point'],
    [logical('string', 'uuid'), '"x"', 'v must be a UUID'],
    [logical('int', 'date'), '"2023-02-29"', 'v must be written like "1970-01-01"'],
    [logical('long', 'timestamp-millis'), '"2024-01-01T00:00:00.0001Z"', 'with no more places'],
    [logical('long', 'local-timestamp-millis'), '"2024-01-01T00:00:00+02:00"', 'v must be written like'],
    [array(['null', record({ n: 'int' }, 'Line')]), '[null,{}]', 'v[1].n is missing.'],
    [record({ n: 'int' }, 'Line'), '{"n":1,"m":2}', 'v.m is not in the schema.'],
    [record({ n: 'int' }, 'Line'), '{"n":1,"n":2}', 'An object has "n" twice.'],
    [['int', 'string'], 'null', 'v must be one of int, string, but is null.'],
    ['int', '1,', 'Invalid JSON'],
  ])('refuses as %j the value %s', async (type, json, message) => {
    const codec = await compile(record({ v: type }));
    expect(() => codec.encode(`{"v":${json}}`)).toThrow(message);
  });
});

describe('an Avro schema', () => {
  it('may have comments', async () => {
    const codec = await codecOf('AVRO', '/* "a" */ {"type":"enum","name":"E", // b\r\n "symbols":["//\\"/*"]}');
    expect(decoded(codec, hex('00'))).toBe('"//\\"/*"');
  });

  it('finds names through namespaces and references', async () => {
    const codec = await compile(
      { ...record({ a: 'Point', b: 'other.Id', c: { type: 'Point' } }), namespace: 'geo' },
      { 'other.Id': { ...COLOUR, name: 'other.Id' }, 'geo.Point': record({ x: 'int' }, 'geo.Point') },
    );
    expect(decoded(codec, hex('02 00 04'))).toBe('{"a":{"x":1},"b":"RED","c":{"x":2}}');
  });

  it.each([
    ['{"type":', 'Invalid JSON'],
    ['{"type":"record","name":"R"}', 'no valid "fields"'],
    ['{"type":"array","items":"Missing"}', 'uses the type "Missing"'],
    ['{"type":"fixed","name":"F","size":-1}', 'no valid "size"'],
    ['7', 'no valid "type"'],
  ])('is refused with its fault: %s', async (text, message) => {
    await expect(codecOf('AVRO', text)).rejects.toMatchObject({
      code: 'INVALID_SCHEMA',
      message: expect.stringContaining(message),
    });
  });
});

it('refuses a payload that decodes to more than the limit', async () => {
  lowerLimit('decodedSize', 1000);
  expect(faultOf(await compile(array('null')), hex('c09a0c00'))).toContain('limit on decoded size');
});
