import avro from 'avsc';
import protobuf from 'protobufjs';
import { describe, expect, it } from 'vitest';
import { eventTimeOf } from '../../shared/values/event-time.ts';
import { loadTimePatterns, timestampParser } from '../engine/functions/time-patterns.ts';
import { registryForTest } from '../registry/testing/double.ts';
import { timeEncodingOf } from './infer-time.ts';
import { promoted } from './testing/promoting.ts';

async function columnFor(values: string[], use = 'a') {
  const { script, refusal } = await promoted(
    `SELECT ${use} FROM t;`,
    values.map((value) => ({ value: `{"a":${value}}` })),
  );
  expect(refusal).toBeUndefined();
  return /^ {2}A (.*)$/m.exec(script)[1];
}

describe('a column', () => {
  it.each([
    [['1', '-9223372036854775808', 'null'], 'BIGINT'],
    [['9223372036854775808'], 'DECIMAL(38, 0)'],
    [['24.50', '0.07'], 'DECIMAL(38, 2)'],
    [['24.5', '3.0'], 'DECIMAL(38, 9)'],
    [['1', '0.30000000000000004'], 'DECIMAL(38, 20)'],
    [['1.5e-12'], 'DECIMAL(38, 16)'],
    [[`${'9'.repeat(40)}.5`], 'DECIMAL(52, 9)'],
    [['1e300'], 'DOUBLE'],
    [['1', '"one"'], 'STRING'],
    [['[[1], []]'], 'ARRAY<ARRAY<BIGINT>>'],
    [['{"end":true}', '{"b c":"x"}'], 'STRUCT<`end` BOOLEAN, `b c` STRING>'],
  ])('of %j is a %s', async (values, type) => expect(await columnFor(values)).toBe(type));

  it.each([
    ['a->end', 'STRUCT<`END` BIGINT, B DECIMAL(38, 9)>'],
    ['a->later + 1', 'STRUCT<`END` BIGINT, B DECIMAL(38, 9), LATER DECIMAL(38, 9)>'],
    ['MAP_KEYS(a)', 'MAP<STRING, DECIMAL(38, 9)>'],
  ])('that is used as %s is a %s', async (use, type) => expect(await columnFor(['{"end":1,"b":2.5}'], use)).toBe(type));
});

describe('a topic with schemas', () => {
  function framed(id: number, ...parts: Uint8Array[]) {
    const prefix = Buffer.alloc(5);
    prefix.writeInt32BE(id, 1);
    return Buffer.concat([prefix, ...parts]);
  }

  it('is declared by its Avro schema, under a key in the bytes of a number', async () => {
    const { double, registry } = await registryForTest();
    const types = {
      n: 'int',
      total: { type: 'bytes', logicalType: 'decimal', precision: 12, scale: 3 },
      placed: { type: 'long', logicalType: 'timestamp-millis' },
      rates: { type: 'map', values: 'double' },
      never: ['null', 'boolean'],
    };
    const schema = { type: 'record', name: 'R', fields: Object.entries(types).map(([name, type]) => ({ name, type })) };
    const { id } = double.register('t-value', JSON.stringify(schema));
    const value = avro.Type.forSchema(schema).toBuffer({
      n: 1,
      total: Buffer.of(9),
      placed: 5,
      rates: { a: 1 },
      never: null,
    });
    const records = [{ key: Buffer.of(0, 0, 0, 0, 0, 0, 1, 7), value: framed(id, value) }];
    const { script, refusal } = await promoted('SELECT rates->a FROM t;', records, { timeField: 'placed' }, registry);
    expect(refusal).toBeUndefined();
    expect(script.replace(/\s+/g, ' ')).toBe(
      'CREATE STREAM T ( ROWKEY BIGINT KEY, N INT, TOTAL DECIMAL(12, 3), PLACED TIMESTAMP, RATES MAP<STRING, DOUBLE>, NEVER BOOLEAN ) ' +
        "WITH (KAFKA_TOPIC='t', KEY_FORMAT='KAFKA', VALUE_FORMAT='AVRO', TIMESTAMP='PLACED'); SELECT rates['a'] AS A FROM T EMIT CHANGES; ",
    );
  });

  it("has a Protobuf key's fields as its key columns", async () => {
    const { double, registry } = await registryForTest();
    const write = (subject, field, fields) => {
      const text = `syntax = "proto3"; message M { ${field} = 1; }`;
      const { id } = double.register(subject, text, { schemaType: 'PROTOBUF' });
      return framed(id, Buffer.of(0), protobuf.parse(text).root.lookupType('M').encode(fields).finish());
    };
    const records = [
      { key: write('t-key', 'string shop', { shop: 'a' }), value: write('t-value', 'int64 n', { n: 7 }) },
    ];
    const { script, refusal } = await promoted('SELECT ROWKEY->shop, n FROM t;', records, {}, registry);
    expect(refusal).toBeUndefined();
    expect(script.replace(/\s+/g, ' ')).toBe(
      "CREATE STREAM T ( SHOP STRING KEY, N BIGINT ) WITH (KAFKA_TOPIC='t', KEY_FORMAT='PROTOBUF', VALUE_FORMAT='PROTOBUF'); " +
        'SELECT shop, n FROM T EMIT CHANGES; ',
    );
  });
});

it.each([
  [['2025-03-01T10:00:00.120Z']],
  [['2025-03-01T10:00:00Z', '2025-03-01T10:00:00.5+05:30', '2025-03-01T10:00:00.123456789Z']],
  [['2025-03-01 10:00:00+0100']],
  [['2025-03-01T10:00', '2025-03-01T10:00:07']],
  [['2025-03-01']],
])('the pattern for %j reads the times that a query does', async (texts) => {
  await loadTimePatterns();
  const parse = timestampParser(timeEncodingOf(texts).pattern);
  expect(texts.map((text) => parse(text))).toEqual(texts.map(eventTimeOf));
});
