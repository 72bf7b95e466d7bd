import avro from 'avsc';
import protobuf from 'protobufjs';
import { afterAll, describe, expect, it } from 'vitest';
import { startRegistryDouble } from '../../e2e/doubles/registry.ts';
import { openRegistry } from '../registry/client.ts';
import { query } from './testing/query.ts';

const double = await startRegistryDouble();
afterAll(() => double.stop());

const registryAt = (url) => openRegistry({ kind: 'kafka', bootstrap: 'unused:1', registry: { url } });
const run = (text, records, options = {}) => query(text, records, { registry: registryAt(double.url), ...options });
const rowsOf = async (...args) => (await run(...args)).rows;

function prefix(id) {
  const bytes = Buffer.alloc(5);
  bytes.writeInt32BE(id, 1);
  return bytes;
}

function long(value) {
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64BE(BigInt(value));
  return bytes;
}

function avroWriter(subject, schema) {
  const type = avro.Type.forSchema(schema);
  const { id } = double.register(subject, JSON.stringify(schema));
  return (value) => Buffer.concat([prefix(id), type.toBuffer(value)]);
}

const record = (fields) => ({
  type: 'record',
  name: 'Order',
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});
const decimal = (scale) => ({ type: 'bytes', logicalType: 'decimal', precision: 12, scale });
const MILLIS = { type: 'long', logicalType: 'timestamp-millis' };
const NOON = Date.UTC(2025, 2, 3, 12);

const order = avroWriter(
  't-value',
  record({
    id: 'int',
    total: decimal(2),
    rate: 'double',
    placedAt: MILLIS,
    day: { type: 'int', logicalType: 'date' },
    token: 'bytes',
    note: ['null', 'string'],
    lines: { type: 'array', items: { ...record({ price: decimal(2) }), name: 'Line' } },
  }),
);
const ORDERS = [
  { id: 2147483647, total: long(1010), rate: 0.5, placedAt: NOON, note: 'a', lines: [{ price: long(150) }] },
  { id: 2147483647, total: long(240), rate: Number.NaN, placedAt: NOON + 61_000, note: null, lines: [] },
].map((fields) => ({ value: order({ day: 20150, token: Buffer.from([1, 255]), ...fields }) }));

describe('a query on Avro', () => {
  it("describes and labels columns by the schema's types", async () => {
    expect((await rowsOf('DESCRIBE t;', ORDERS)).map(([name, type]) => `${name} ${type}`)).toEqual([
      'id INT',
      'total DECIMAL(12, 2)',
      'rate DOUBLE',
      'placedAt TIMESTAMP',
      'day DATE',
      'token BYTES',
      'note STRING',
      'lines ARRAY<STRUCT<price DECIMAL(12, 2)>>',
    ]);
    const { types, rows } = await run('SELECT * FROM t;', ORDERS);
    expect(types).toEqual(['INT', 'DECIMAL', 'DOUBLE', 'TIMESTAMP', 'DATE', 'BYTES', 'STRING', 'ARRAY']);
    expect(rows[0]).toEqual([
      2147483647,
      '#10.10',
      0.5,
      '2025-03-03T12:00:00.000Z',
      '2025-03-03',
      'Af8=',
      'a',
      '#[{"price":1.50}]',
    ]);
  });

  it.each([
    ['SUM(total)', '#12.50'],
    ['SUM(id)', 4294967294],
    ['MAX(total * 2)', 20.2],
    ['COUNT(note)', 1],
    ['MAX(UNIX_TIMESTAMP(placedAt))', NOON + 61_000],
    ['MAX(LEN(token))', 2],
    ['MAX(UNIX_DATE(day))', 20150],
    ['SUM(lines[1]->price)', '#1.50'],
  ])('computes %s', async (expression, value) => {
    expect(await rowsOf(`SELECT ${expression} FROM t;`, ORDERS)).toEqual([[value]]);
  });

  it.each([
    ["placedAt = '2025-03-03T13:00:00+01:00'", ['a']],
    ["placedAt > '2025-03-03T12:00:30'", [null]],
    ['rate < 1', ['a']],
    ['total = 2.4', [null]],
    ["token = TO_BYTES('01ff', 'hex')", ['a', null]],
  ])('filters by %s', async (condition, notes) => {
    expect((await rowsOf(`SELECT note FROM t WHERE ${condition};`, ORDERS)).flat()).toEqual(notes);
  });

  it('windows by a timestamp field', async () => {
    const text = `CREATE STREAM s WITH (KAFKA_TOPIC='t', VALUE_FORMAT='AVRO', TIMESTAMP='placedAt');
      SELECT WINDOWSTART, COUNT(*) FROM s WINDOW TUMBLING (SIZE 1 MINUTE) GROUP BY id;`;
    expect(await rowsOf(text, ORDERS)).toEqual([
      [NOON, 1],
      [NOON + 60_000, 1],
    ]);
  });

  it('reads declared columns', async () => {
    const text = `CREATE STREAM s (total DECIMAL(9, 3), placedAt TIMESTAMP, token BYTES) WITH (KAFKA_TOPIC='t', VALUE_FORMAT='AVRO');
      SELECT * FROM s LIMIT 1;`;
    expect(await rowsOf(text, ORDERS)).toEqual([['#10.100', '2025-03-03T12:00:00.000', '#0x01ff']]);
  });

  it('keeps the types through a derived stream', async () => {
    const text = "CREATE STREAM d AS SELECT * FROM t; SELECT SUM(total) FROM d WHERE placedAt = '2025-03-03T12:00:00';";
    expect(await rowsOf(text, ORDERS)).toEqual([['#10.10']]);
  });

  it('reads a value that is not a record as ROWVAL', async () => {
    const values = [5, 7].map(avroWriter('count-value', 'long')).map((value) => ({ value }));
    expect(await rowsOf('SELECT * FROM t;', values)).toEqual([[5], [7]]);
    expect(await rowsOf('SELECT SUM(ROWVAL) FROM t;', values)).toEqual([[12]]);
  });
});

describe('a schema that changes after the sample', () => {
  const first = avroWriter('a-value', record({ n: 'int', total: decimal(1) }));
  const second = avroWriter('b-value', record({ n: 'long', total: decimal(3), paidAt: MILLIS }));
  const records = [
    { value: first({ n: 1, total: long(15) }) },
    { value: second({ n: 2 ** 40, total: long(1), paidAt: NOON }) },
    '{"n":3,"total":0.00001}',
  ];

  it('passes every value through, even into a pipe', async () => {
    expect(await rowsOf('SELECT n, total FROM t;', records, { batchSize: 1, piped: true })).toEqual([
      [1, 1.5],
      [2 ** 40, 0.001],
      [3, 0.00001],
    ]);
  });

  it.each([1, 1000])('gives the same answers from a sample of %d', async (batchSize) => {
    expect(await rowsOf('SELECT SUM(total) FROM t;', records, { batchSize })).toEqual([[1.50101]]);
    expect(await rowsOf("SELECT n FROM t WHERE paidAt = '2025-03-03T12:00:00';", records, { batchSize })).toEqual([
      [2 ** 40],
    ]);
  });
});

describe('other decoders', () => {
  it('reads a nested Protobuf message, with all the digits of a uint64', async () => {
    const text = 'syntax = "proto3"; message A {} message B { message Scan { uint64 id = 1; int32 hops = 2; } }';
    const { id } = double.register('scan-value', text, { schemaType: 'PROTOBUF' });
    const type = protobuf.parse(text).root.lookupType('B.Scan');
    const payload = type.encode(type.fromObject({ id: '18446744073709551615' })).finish();
    const value = Buffer.concat([prefix(id), Buffer.from([4, 2, 0]), payload]);
    expect(await rowsOf('SELECT id - 1, hops FROM t;', [{ value }])).toEqual([['#18446744073709551614', 0]]);
  });

  it("opens Connect's envelope, unless the declaration says JSON", async () => {
    const field = {
      field: 'total',
      type: 'bytes',
      name: 'org.apache.kafka.connect.data.Decimal',
      parameters: { scale: '2' },
    };
    const value = JSON.stringify({ schema: { type: 'struct', fields: [field] }, payload: { total: 'BNI=' } });
    expect(await rowsOf('SELECT SUM(total) FROM t;', [value, value])).toEqual([['#24.68']]);
    const declared = "CREATE STREAM s WITH (KAFKA_TOPIC='t', VALUE_FORMAT='JSON'); SELECT payload->total FROM s;";
    expect(await rowsOf(declared, [value])).toEqual([['BNI=']]);
  });

  it('uses the decoders that are set for the topic', async () => {
    const schema = { type: 'AVRO', text: JSON.stringify(record({ n: 'int' })), references: [] };
    const decoders = [{ topic: 't', key: { kind: 'int32' }, value: { kind: 'file', name: 'n.avsc', schema } }];
    const records = [{ key: Buffer.from('abcd'), value: Buffer.from([14]) }];
    expect(await rowsOf('SELECT ROWKEY, n FROM t;', records, { request: { decoders } })).toEqual([[0x61626364, 7]]);
  });
});

it.each([
  ["> '2025-01-01T00:00:00Z'", [3, 7]],
  ["<= '2025-01-01T01:00:00.000003+01:00'", [0, 3]],
])('compares times that are finer than a millisecond: %s', async (test, expected) => {
  const write = avroWriter('t-value', record({ n: 'int', seen: { type: 'long', logicalType: 'timestamp-micros' } }));
  const records = [0, 3, 7].map((n) => ({ value: write({ n, seen: Date.UTC(2025, 0, 1) * 1000 + n }) }));
  expect((await rowsOf(`SELECT n FROM t WHERE seen ${test};`, records)).flat()).toEqual(expected);
});

describe('keys', () => {
  const keys = [long(50_000_000), long(9007199254740993n), long(7)];
  const records = keys.map((key) => ({ key, value: '{"n":1}' }));

  it('are numbers where they were written as numbers', async () => {
    expect((await rowsOf('SELECT ROWKEY FROM t WHERE ROWKEY > 7;', records)).flat()).toEqual([
      50_000_000,
      '#9007199254740993',
    ]);
  });

  it('go to another topic in the bytes that they came in', async () => {
    const written = [];
    const mixed = [...records, { key: 'late', value: '{"n":1}' }];
    const text = 'CREATE STREAM d AS SELECT * FROM t; SELECT * FROM d;';
    await run(text, mixed, { batchSize: 3, written, request: { toTopic: 'copy' } });
    expect(written.map(({ key }) => key)).toEqual([...keys, Buffer.from('late')]);
  });

  it('have members where their schema is a record', async () => {
    const key = avroWriter('t-key', record({ shop: 'int' }))({ shop: 4 });
    expect(await rowsOf('SELECT ROWKEY->shop FROM t;', [{ key, value: '{}' }])).toEqual([[4]]);
  });

  describe('that come only after the first batch', () => {
    const late = (...all) => [null, null, ...all].map((key) => ({ key, value: '{"n":1}' }));
    const shop = (shop) => avroWriter('t-key', record({ shop: 'int' }))({ shop });

    it.each([false, true])('are decoded, where rows cannot be taken back: %s', async (piped) => {
      const keysOf = async (text, ...all) => (await rowsOf(text, late(...all), { batchSize: 2, piped })).flat();
      expect(await keysOf('SELECT ROWKEY FROM t;', long(7), long(8))).toEqual([null, null, 7, 8]);
      expect(await keysOf('SELECT ROWKEY FROM t WHERE ROWKEY > 7;', long(7), long(8))).toEqual([8]);
      expect(await keysOf('SELECT ROWKEY FROM t;', null, shop(4))).toEqual([null, null, null, '#{"shop":4}']);
      expect(await keysOf('SELECT ROWKEY->shop FROM t;', shop(4))).toEqual([undefined, undefined, 4]);
    });

    it('are decoded behind a derived stream', async () => {
      const text = 'CREATE STREAM d AS SELECT * FROM t; SELECT ROWKEY FROM d;';
      expect((await rowsOf(text, late(long(7)), { batchSize: 2 })).flat()).toEqual([null, null, 7]);
    });

    it('are doubles after a batch of zeros', async () => {
      const all = [long(0), long(0x3ff8000000000000n)].map((key) => ({ key, value: '{}' }));
      expect((await rowsOf('SELECT ROWKEY FROM t WHERE ROWKEY > 0;', all, { batchSize: 1 })).flat()).toEqual([1.5]);
    });

    it('cause no second read if they are text', async () => {
      const { rows, restarts } = await run('SELECT ROWKEY FROM t;', late('a'), { batchSize: 2 });
      expect([rows.flat(), restarts]).toEqual([[null, null, 'a'], 0]);
    });

    it.each([false, true])('go to another topic in their own bytes, once some are sent: %s', async (piped) => {
      const written = [];
      await run('SELECT * FROM t;', late(long(7)), { batchSize: 2, piped, written, request: { toTopic: 'copy' } });
      expect(written.map(({ key }) => key)).toEqual([null, null, long(7)]);
    });
  });

  describe('that are records', () => {
    const key = avroWriter('t-key', record({ id: 'int' }));
    const rows = [
      { key: key({ id: 1 }), value: '{"name":"one","boss":2}' },
      { key: key({ id: 2 }), value: '{"name":"two","boss":3}' },
      { key: key({ id: 3 }), value: '{"name":"three"}' },
      { key: key({ id: 3 }), value: null },
    ];
    const join = (columns, on) =>
      `CREATE TABLE a WITH (KAFKA_TOPIC='t'); CREATE TABLE b ${columns} WITH (KAFKA_TOPIC='t', KEY_FORMAT='AVRO');
       SELECT a.name, b.name FROM a JOIN b ON ${on};`;

    it.each([
      ['', 'a.boss = b.ROWKEY->id'],
      ['(k STRUCT<id INT> PRIMARY KEY)', 'STRUCT(id := a.boss) = b.k'],
    ])('join a table %s on %s', async (columns, on) => {
      expect(await rowsOf(join(columns, on), rows)).toEqual([['one', 'two']]);
    });

    it('do not join on one of several fields', async () => {
      const pair = avroWriter('t-key', record({ id: 'int', shop: 'int' }))({ id: 1, shop: 1 });
      const joined = run(join('', 'a.boss = b.ROWKEY->id'), [{ ...rows[0], key: pair }]);
      await expect(joined).rejects.toThrow('whole primary key');
    });
  });

  it('can be declared with a schema format', async () => {
    const key = avroWriter('t-key', 'string')('k');
    const text =
      "CREATE TABLE c (id STRING PRIMARY KEY, n INT) WITH (KAFKA_TOPIC='t', KEY_FORMAT='AVRO'); SELECT * FROM c;";
    expect(
      await rowsOf(text, [
        { key, value: '{"n":1}' },
        { key, value: '{"n":2}' },
      ]),
    ).toEqual([['k', 2]]);
  });
});

describe('what cannot be decoded or written', () => {
  it('counts the records of a registry that is down, with the cause', async () => {
    const stopped = await startRegistryDouble();
    await stopped.stop();
    const { rows, problems } = await run('SELECT * FROM t;', ORDERS, { registry: registryAt(stopped.url) });
    expect(rows).toEqual([]);
    expect(problems.map(({ cause }) => cause)).toEqual([expect.stringMatching(/registry/i), expect.any(String)]);
  });

  it('waits for the registry in a live query', async () => {
    double.misbehave({ status: 401 }, 1);
    const range = { from: { kind: 'start' }, to: { kind: 'live' } };
    const { rows, counts } = await run('SELECT note FROM t;', ORDERS, { request: { range } });
    expect([rows, counts.undecodable]).toEqual([[['a'], [null]], 0]);
  }, 20_000);

  it('refuses to put JSON among records that have a schema', async () => {
    const written = [];
    await expect(run('INSERT INTO t (id) VALUES (1);', ORDERS, { written })).rejects.toThrow('not plain JSON');
    expect(written).toEqual([]);
  });
});
