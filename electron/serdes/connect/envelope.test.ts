import { describe, expect, it } from 'vitest';
import { typeName } from '../../../shared/types.ts';
import { JsonOutput } from '../json/output.ts';
import { Undecodable } from '../undecodable.ts';
import { decodeEnvelope, encodeEnvelope, isEnvelope } from './envelope.ts';

const CONNECT = 'org.apache.kafka.connect.data';
const MONEY = {
  type: 'bytes',
  name: `${CONNECT}.Decimal`,
  parameters: { scale: '2', 'connect.decimal.precision': '22' },
};
const DAY = { type: 'int32', name: `${CONNECT}.Date` };
const struct = (fields) => ({
  type: 'struct',
  fields: Object.entries(fields).map(([field, schema]) => ({ ...schema, field })),
});
const VARIABLE = {
  ...struct({ scale: { type: 'int32' }, value: { type: 'bytes' } }),
  name: 'io.debezium.data.VariableScaleDecimal',
};
const envelope = (schema, payload) => `{"schema":${JSON.stringify(schema)},"payload":${payload}}`;

function decode(text) {
  const bytes = Buffer.from(`[${text}]`);
  const output = new JsonOutput(1);
  const type = decodeEnvelope(bytes, 1, bytes.length - 1, output);
  return [output.bytes.toString('utf8', 0, output.length), typeName(type)];
}

describe('a Connect envelope', () => {
  it.each([
    [{ type: 'int64' }, '9007199254740993', '9007199254740993', 'BIGINT'],
    [{ type: 'double' }, '1.10', '1.10', 'DOUBLE'],
    [{ type: 'bytes' }, '"BNI="', '"BNI="', 'BYTES'],
    [MONEY, '"+zI="', '-12.30', 'DECIMAL(22, 2)'],
    [MONEY, '"AQAAAAAAAAAB"', '184467440737095516.17', 'DECIMAL(22, 2)'],
    [{ ...MONEY, optional: true }, 'null', 'null', 'DECIMAL(22, 2)'],
    [VARIABLE, '{"scale":3,"value":"BNI="}', '1.234', 'DECIMAL'],
    [DAY, '19782', '"2024-02-29"', 'DATE'],
    [{ type: 'int32', name: `${CONNECT}.Time` }, '1001', '"00:00:01.001"', 'TIME'],
    [{ type: 'int64', name: `${CONNECT}.Timestamp` }, '-1', '"1969-12-31T23:59:59.999Z"', 'TIMESTAMP'],
    [{ type: 'int64', name: 'io.debezium.time.MicroTime' }, '-3600000000', '-3600000000', 'STRING'],
    [
      { type: 'int64', name: 'io.debezium.time.NanoTimestamp' },
      '1700000000000000001',
      '"2023-11-14T22:13:20.000000001"',
      'STRING',
    ],
    [{ type: 'array', items: DAY }, '[0,1]', '["1970-01-01","1970-01-02"]', 'ARRAY<DATE>'],
    [{ type: 'map', keys: { type: 'string' }, values: DAY }, '{"é":0}', '{"é":"1970-01-01"}', 'MAP<STRING, DATE>'],
    [{ type: 'map', keys: DAY, values: MONEY }, '[[0,"AQ=="]]', '[["1970-01-01",0.01]]', 'ARRAY<JSON>'],
  ])('of %j has %s for %s, both ways', (type, stored, shown, sql) => {
    const schema = struct({ v: type, n: { type: 'int8' } });
    const text = envelope(schema, `{"v":${stored},"n":1}`);
    expect(decode(text)).toEqual([`{"v":${shown},"n":1}`, `STRUCT<v ${sql}, n INT>`]);
    expect(encodeEnvelope(`{"n":1,"v":${shown}}`, JSON.stringify(schema)).toString()).toBe(text);
  });

  it('keeps numeric decimals, spacing, and members that the schema lacks', () => {
    const schema = JSON.stringify(struct({ a: MONEY, b: MONEY }));
    expect(decode(` { "payload" : { "x" : [1] , "b" : "AQ==" , "a" : 1.10 } , "schema" : ${schema} } `)[0]).toBe(
      '{ "x" : [1] , "b" : 0.01 , "a" : 1.10 }',
    );
  });

  it('reads each record by its own schema', () => {
    const scales = ['1', '2', '3', '4', '5', '6', '1', '6'];
    const shown = scales.map((scale) => decode(envelope({ ...MONEY, parameters: { scale } }, '"AQ=="'))[0]);
    expect(shown.map(Number)).toEqual(scales.map((scale) => Number(`1e-${scale}`)));
  });

  it('may have no schema', () => {
    expect(decode(envelope(null, '{"a":1}'))).toEqual(['{"a":1}', 'JSON']);
  });

  it.each([
    '',
    '{}',
    '{"payload":1}',
    '{"payload":1,"payload":1}',
    '{"schema":"v1","payload":1}',
    '{"schema":{"type":"object"},"payload":1}',
    '{"schema":null,"payload":1,"more":2}',
    '{"schema":null,"payload":1}x',
    '{"schema":null,"payload":',
  ])('is not %s', (text) => {
    expect(isEnvelope(Buffer.from(text), 0, text.length)).toBe(false);
    expect(() => decode(text)).toThrow(Undecodable);
  });

  it('is undecodable with a decimal that is not base64', () => {
    expect(() => decode(envelope(MONEY, '"1.5"'))).toThrow(Undecodable);
  });

  it('is written with defaults, and nulls for optional fields', () => {
    const schema = struct({ a: { ...MONEY, default: 'AQ==' }, b: { ...DAY, optional: true } });
    expect(encodeEnvelope('{}', JSON.stringify(schema)).toString()).toBe(envelope(schema, '{"a":"AQ==","b":null}'));
  });

  it.each([
    ['{"a":1.234}', 'a must be a number with at most 2 decimal places'],
    ['{"a":null}', 'a must be a number'],
    ['{"a":1,"n":128}', 'n must be from -128 to 127'],
    ['{"a":1}', 'n is missing.'],
    ['{"b":1}', 'b is not in the schema.'],
  ])('is not written from %s', (json, message) => {
    expect(() => encodeEnvelope(json, JSON.stringify(struct({ a: MONEY, n: { type: 'int8' } })))).toThrow(message);
  });
});
