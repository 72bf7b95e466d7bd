import fc from 'fast-check';
import protobuf from 'protobufjs';
import { describe, expect, it } from 'vitest';
import { typeName } from '../../../shared/types.ts';
import { compileSchema } from '../schemas.ts';
import { codecOf, decoded, faultOf, hex } from '../testing/codecs.ts';
import { Undecodable } from '../undecodable.ts';

const IMPORTS = ['timestamp', 'duration', 'wrappers', 'struct', 'any']
  .map((name) => `google/protobuf/${name}`)
  .concat('google/type/date', 'google/type/timeofday', 'google/type/money', 'confluent/meta', 'confluent/type/decimal')
  .map((name) => `import "${name}.proto";`)
  .join('');

const proto3 = (fields) => codecOf('PROTOBUF', `syntax = "proto3"; ${IMPORTS} message M { ${fields} }`);
const compile = (text) => compileSchema({ type: 'PROTOBUF', text, references: [] });
const MONEY = '[(confluent.field_meta) = { params: [{ key: "precision", value: "6" }, { key: "scale", value: "2" }] }]';

describe('Protobuf values, both ways', () => {
  it.each([
    ['int32', '08 ffffffffffffffffff01', '-1', 'INT'],
    ['uint32', '08 ffffffff0f', '4294967295', 'BIGINT'],
    ['sint32', '08 ffffffff0f', '-2147483648', 'INT'],
    ['int64', '08 8180808080808010', '9007199254740993', 'BIGINT'],
    ['int64', '08 80808080808080808001', '-9223372036854775808', 'BIGINT'],
    ['uint64', '08 ffffffffffffffffff01', '18446744073709551615', 'DECIMAL(20, 0)'],
    ['sint64', '08 8180808080808020', '-9007199254740993', 'BIGINT'],
    ['fixed32', '0d ffffffff', '4294967295', 'BIGINT'],
    ['sfixed32', '0d feffffff', '-2', 'INT'],
    ['fixed64', '09 feffffffffffffff', '18446744073709551614', 'DECIMAL(20, 0)'],
    ['sfixed64', '09 0100000000002000', '9007199254740993', 'BIGINT'],
    ['float', '0d cdcccc3d', '0.1', 'DOUBLE'],
    ['double', '09 0000000000000080', '-0.0', 'DOUBLE'],
    ['double', '09 000000000000f0ff', '"-Infinity"', 'DOUBLE'],
    ['bool', '08 01', 'true', 'BOOLEAN'],
    ['string', '0a03 c3a90a', '"é\\n"', 'STRING'],
    ['string', '0a02 e941', '{"$base64":"6UE="}', 'STRING'],
    ['bytes', '0a02 00ff', '"AP8="', 'BYTES'],
    ['int32', '', '0', 'INT'],
    ['string', '', '""', 'STRING'],
    ['optional int32', '08 00', '0', 'INT'],
    ['repeated int32', '', '[]', 'ARRAY<INT>'],
    ['repeated sint32', '0a03 01 8001', '[-1,64]', 'ARRAY<INT>'],
    ['repeated string', '0a00 0a0161', '["","a"]', 'ARRAY<STRING>'],
    ['enum E { A = 0; B = 1; } E', '', '"A"', 'STRING'],
    ['enum E { A = 0; B = 1; } E', '08 07', '7', 'STRING'],
    ['enum E { option allow_alias = true; A = 0; B = 1; C = 1; } E', '08 01', '"B"', 'STRING'],
    ['map<string, int32>', '0a05 0a0161 1001 0a05 0a0162 1000', '{"a":1,"b":0}', 'MAP<STRING, INT>'],
    ['map<int64, bool>', '0a0b 088180808080808010 1001', '{"9007199254740993":true}', 'MAP<STRING, BOOLEAN>'],
    ['map<bool, string>', '0a04 0801 1200', '{"true":""}', 'MAP<STRING, STRING>'],
    ['M', '0a02 0a00', '{"v":{}}', 'JSON'],
    ['google.protobuf.Timestamp', '0a08 0880e2cfaa06 1001', '"2023-11-14T22:13:20.000000001Z"', 'STRING'],
    ['google.protobuf.Timestamp', '0a0d 08ffffffffffffffffff01 1005', '"1969-12-31T23:59:59.000000005Z"', 'STRING'],
    ['google.protobuf.Timestamp', '0a09 088180808080808010', '{"seconds":9007199254740993,"nanos":0}', 'STRING'],
    ['google.protobuf.Duration', '0a08 0801 1080cab5ee01', '"1.500s"', 'STRING'],
    ['google.protobuf.Duration', '0a03 08e807', '"1000s"', 'STRING'],
    ['google.protobuf.Duration', '0a0b 10ffffffffffffffffff01', '"-0.000000001s"', 'STRING'],
    ['google.protobuf.Int64Value', '0a09 088180808080808010', '9007199254740993', 'BIGINT'],
    ['google.protobuf.StringValue', '0a00', '""', 'STRING'],
    ['google.protobuf.Value', '0a02 0800', 'null', 'JSON'],
    ['google.protobuf.Struct', '0a12 0a10 0a0161 120b 3209 0a022001 0a031a0178', '{"a":[true,"x"]}', 'JSON'],
    ['google.type.Date', '0a07 08e80f 1002 181d', '"2024-02-29"', 'DATE'],
    ['google.type.Date', '0a04 1002 181d', '{"year":0,"month":2,"day":29}', 'DATE'],
    ['google.type.TimeOfDay', '0a08 0817 103b 1801 2002', '"23:59:01.000000002"', 'STRING'],
    ['confluent.type.Decimal', '0a08 0a02fb32 1004 1802', '-12.30', 'DECIMAL'],
    ['confluent.type.Decimal', '0a0f 0a09010000000000000001 1014 1804', '1844674407370955.1617', 'DECIMAL'],
  ])('%s %s is %s', async (type, bytes, json, sql) => {
    const codec = await proto3(`${type} v = 1;`);
    expect(decoded(codec, hex(bytes))).toBe(`{"v":${json}}`);
    expect(codec.encode(`{"v":${json}}`)).toEqual(hex(bytes));
    expect(typeName(codec.type)).toBe(`STRUCT<v ${sql}>`);
    expect(() => codec.encode(codec.example)).not.toThrow();
  });

  it('gives a decimal the digits that its field declares', async () => {
    const codec = await proto3(`confluent.type.Decimal v = 1 ${MONEY};`);
    expect(typeName(codec.type)).toBe('STRUCT<v DECIMAL(6, 2)>');
    expect(codec.encode('{"v":12.3}')).toEqual(hex('0a08 0a0204ce 1006 1802'));
  });

  it('keeps unknown fields, and a known one of the wrong wire type', async () => {
    const codec = await proto3('int32 id = 1;');
    const bytes = hex('0805 0a026869 109601 1d01000000 210200000000000000 2b08012c f8ffffff0f01');
    const json =
      '{"id":5,"$unknown":[{"field":1,"delimited":"hi"},{"field":2,"varint":150},{"field":3,"fixed32":1},' +
      '{"field":4,"fixed64":2},{"field":5,"group":"CAE="},{"field":536870911,"varint":1}]}';
    expect(decoded(codec, bytes)).toBe(json);
    expect(codec.encode(json)).toEqual(bytes);
  });

  it('reads proto2, with its groups and extensions', async () => {
    const codec = await codecOf(
      'PROTOBUF',
      `package p; message M { required int32 id = 1; optional int32 n = 2 [default = 5]; repeated int32 r = 3;
        repeated group Line = 4 { optional string sku = 1; } extensions 100 to 200; }
      extend M { optional bool flag = 100; }`,
    );
    const [bytes, json] = [
      hex('0800 1801 1802 230a016124 a00601'),
      '{"id":0,"r":[1,2],"line":[{"sku":"a"}],"[p.flag]":true}',
    ];
    expect(decoded(codec, bytes)).toBe(json);
    expect(codec.encode(json)).toEqual(bytes);
    expect(() => codec.encode('{}')).toThrow('id is missing.');
  });

  it('reads an edition by its features', async () => {
    const codec = await codecOf(
      'PROTOBUF',
      `edition = "2023"; message M { int32 a = 1; int32 b = 2 [features.field_presence = IMPLICIT];
        M inner = 3 [features.message_encoding = DELIMITED]; }`,
    );
    expect(decoded(codec, hex('1b 0800 1c'))).toBe('{"b":0,"inner":{"a":0,"b":0}}');
    expect(codec.encode('{"b":0,"inner":{"a":0,"b":0}}')).toEqual(hex('1b 0800 1c'));
  });

  it('agrees with protobufjs on random messages', async () => {
    const text = `syntax = "proto3"; message M { int64 big_id = 3; string name = 1; repeated double sizes = 2;
      repeated Line lines = 2000; map<string, sint32> counts = 5; message Line { uint64 n = 1; bool ok = 2; } }`;
    const [codec, theirs] = [
      await codecOf('PROTOBUF', text),
      protobuf.parse(text, { keepCase: true }).root.lookupType('M'),
    ];
    const message = fc.record({
      big_id: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
      name: fc.string({ unit: 'binary' }),
      sizes: fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }).filter((size) => !Object.is(size, -0))),
      lines: fc.array(fc.record({ n: fc.bigInt(0n, 2n ** 64n - 1n), ok: fc.boolean() })),
      counts: fc.dictionary(fc.stringMatching(/^[a-c]{0,3}$/), fc.integer()),
    });
    const marked = (value) => JSON.stringify(value, (_, each) => (typeof each === 'bigint' ? `${each}` : each));
    fc.assert(
      fc.property(message, (value) => {
        const plain = JSON.parse(marked(value));
        const json = marked(value).replace(/("(?:big_id|n)":)"(-?\d+)"/g, '$1$2');
        expect(decoded(codec, theirs.encode(theirs.fromObject(plain)).finish())).toBe(json);
        expect(theirs.toObject(theirs.decode(codec.encode(json)), { longs: String, defaults: true })).toEqual(plain);
      }),
      { seed: 4, numRuns: 200 },
    );
  });
});

describe('reading Protobuf', () => {
  it.each([
    ['fields out of order', 'int32 a = 1; int32 b = 2;', '1002 0801', '{"a":1,"b":2}'],
    ['the last of a repeated scalar', 'int32 a = 1;', '0801 0802', '{"a":2}'],
    ['packed and unpacked together', 'repeated int32 a = 1;', '0801 0a020203 0a00 0804', '{"a":[1,2,3,4]}'],
    [
      'messages merged',
      'N n = 1; message N { int32 a = 1; repeated int32 r = 2; }',
      '0a0408011005 0a021006',
      '{"n":{"a":1,"r":[5,6]}}',
    ],
    ['the last of a oneof', 'oneof o { int32 a = 1; string b = 2; }', '0801 120178', '{"b":"x"}'],
    ['no unset field', 'optional int32 a = 1; M m = 2; oneof o { int32 b = 3; }', '', '{}'],
    [
      'the last of a key',
      'map<string, int32> m = 1;',
      '0a050a01611001 0a050a01621002 0a050a01611003',
      '{"m":{"a":3,"b":2}}',
    ],
    ['an empty map entry', 'map<int32, N> m = 1; message N { int32 a = 1; }', '0a00', '{"m":{"0":{"a":0}}}'],
    [
      'a map that is spelt out',
      'repeated E m = 1; message E { option map_entry = true; string key = 1; int32 value = 2; }',
      '0a050a01611001',
      '{"m":{"a":1}}',
    ],
  ])('shows %s', async (_, fields, bytes, json) => {
    expect(decoded(await proto3(fields), hex(bytes))).toBe(json);
  });

  it.each([
    ['0a05 61', 'ends in the middle'],
    ['0a ffffffffff01', 'ends in the middle'],
    ['10 ffffffffffffffffffff01', 'more than 64 bits'],
    ['00', 'field tag'],
    ['0f', 'field tag'],
    ['1b 24', 'field tag'],
    ['1b'.repeat(100_000), 'ends in the middle'],
  ])('refuses hostile bytes %#', async (bytes, fault) => {
    expect(faultOf(await proto3('M m = 1;'), hex(bytes))).toContain(fault);
  });

  it('stops at the limit on nesting', async () => {
    const writer = protobuf.Writer.create();
    for (let depth = 0; depth < 600; depth++) writer.uint32(10).fork();
    for (let depth = 0; depth < 600; depth++) writer.ldelim();
    expect(faultOf(await proto3('M m = 1;'), writer.finish())).toContain('JSON nesting');
  });

  it('gives JSON or a cause for any bytes', async () => {
    const codec = await proto3(`M m = 1; repeated float f = 2; map<string, google.protobuf.Value> v = 3;
      google.protobuf.Timestamp t = 4; confluent.type.Decimal d = 5; google.type.Date day = 6;`);
    const byte = fc.oneof(fc.nat(255), fc.nat(4), fc.constantFrom(8, 10, 16, 18, 21, 24, 26, 34, 42, 50));
    fc.assert(
      fc.property(fc.array(byte), (bytes) => faultOf(codec, Buffer.from(bytes)) !== ''),
      { seed: 4, numRuns: 3000 },
    );
  });
});

describe('writing Protobuf', () => {
  it.each([
    ['int32 a = 1;', '{"a":2147483648}', 'a must be from -2147483648 to 2147483647, but is 2147483648.'],
    ['uint64 a = 1;', '{"a":-1}', 'a must be from 0 to 18446744073709551615'],
    ['int32 a = 1;', '{"a":null}', 'a must be a whole number, but is null.'],
    ['repeated M m = 1;', '{"m":[{},{"x":1}]}', 'm[1].x is not in the schema.'],
    ['oneof o { int32 a = 1; int32 b = 2; }', '{"a":1,"b":2}', 'b and a are both set.'],
    ['enum E { A = 0; } E e = 1;', '{"e":"B"}', 'e must be one of A, but is "B".'],
    ['map<int32, int32> m = 1;', '{"m":{"1":1,"01":2}}', 'm.01 repeats a key.'],
    ['google.protobuf.Int32Value w = 1;', '{"w":1.5}', 'w must be a whole number'],
    ['google.protobuf.Struct s = 1;', '{"s":{"id":9007199254740993}}', 's.id has more digits than a double holds.'],
    ['google.protobuf.Timestamp t = 1;', '{"t":"2024-01-01T00:00:00.0000000001Z"}', 't must be written like'],
    [`confluent.type.Decimal d = 1 ${MONEY};`, '{"d":1.234}', 'd must be a number with at most 2 decimal places'],
  ])('refuses what does not fit %s', async (fields, json, message) => {
    const codec = await proto3(fields);
    expect(() => codec.encode(json)).toThrow(message);
  });

  it('takes null for unset, and a quoted long', async () => {
    const codec = await proto3('optional int32 a = 1; M m = 2; int64 n = 3;');
    expect(codec.encode('{"a":null,"m":null,"n":"9007199254740993"}')).toEqual(hex('18 8180808080808010'));
  });

  it('gives an example with one choice of each oneof', async () => {
    const codec = await proto3('M next = 1; oneof o { string a = 2; int32 b = 3; } repeated google.type.Money m = 4;');
    expect(codec.example).toBe('{"a":"","m":[{"currency_code":"","units":0,"nanos":0}]}');
  });
});

describe('a Protobuf schema', () => {
  it('numbers its messages as declared, without enums, imports or implied map entries', async () => {
    const schema = await compile(`syntax = "proto3"; package google.protobuf; import "google/protobuf/empty.proto";
      enum E { X = 0; } message Z { map<string, int32> m = 1; enum F { Y = 0; } message In { int32 i = 1; } }
      message A { message MEntry { option map_entry = true; string key = 1; int32 value = 2; } message In { bool b = 1; } }`);
    expect(schema.messages.map(({ name, indexes }) => `${name.slice(16)} ${indexes}`)).toEqual([
      'Z 0',
      'Z.In 0,0',
      'A 1',
      'A.In 1,1',
    ]);
    expect(decoded(schema.codec([1, 1]), hex('0801'))).toBe('{"b":true}');
    expect(schema.codec([])).toBe(schema.codec([0]));
    expect(() => schema.codec([2])).toThrow(Undecodable);
  });

  it('finds a type in the nearest scope, through references', async () => {
    const codec = await codecOf(
      'PROTOBUF',
      'syntax = "proto3"; package a; import "geo/point.proto"; message M { Id id = 1; geo.Point at = 2; } message Id { string s = 1; }',
      {
        'id.proto': 'syntax = "proto3"; message Id { int32 n = 1; }',
        'geo/point.proto': 'syntax = "proto3"; package geo; import "id.proto"; message Point { Id id = 1; }',
      },
    );
    expect(typeName(codec.type)).toBe('STRUCT<id STRUCT<s STRING>, at STRUCT<id STRUCT<n INT>>>');
  });

  it('needs no import that serves only options and services', async () => {
    const schema = await compile(`syntax = "proto3"; import "validate/validate.proto"; import "rpc.proto";
      import "google/protobuf/descriptor.proto"; import "google/protobuf/api.proto"; import "google/protobuf/any.proto";
      message M { int32 a = 1 [(validate.rules).int32.gt = 0]; google.protobuf.Option o = 2; }
      extend google.protobuf.FieldOptions { string note = 5000; } extend rpc.Options { string other = 5000; }
      service S { rpc Get (rpc.Request) returns (M); }`);
    expect(decoded(schema.codec(), hex('0801'))).toBe('{"a":1}');
  });

  it.each([
    ['syntax = "proto3"; message M { int32 a = ; }', 'line 1'],
    ['syntax = "proto3"; import "x.proto"; message M { x.Y y = 1; }', 'uses the type "x.Y"'],
    ['{"type":"string"}', 'is not valid'],
  ])('is refused with its fault: %s', async (text, message) => {
    await expect(compile(text)).rejects.toMatchObject({
      code: 'INVALID_SCHEMA',
      message: expect.stringContaining(message),
    });
  });
});
