import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { type KsqlDbDouble, type KsqlDbDoubleOptions, startKsqlDbDouble } from '../../../e2e/doubles/ksqldb.ts';
import { typeName } from '../../../shared/types.ts';
import type { KsqlDbServer } from '../server.ts';
import { openKsqlDb } from './open.ts';
import { drain, never } from './testing/scripted.ts';

const REAL = process.env.RIFFLE_TEST_KSQLDB;
const EARLIEST = { properties: { 'auto.offset.reset': 'earliest' } };
/** A real server takes seconds to start a query, and to commit a table's changes. */
const PATIENTLY = { timeout: 25_000, interval: REAL ? 500 : 20 };

const SERVERS: { name: string; options?: KsqlDbDoubleOptions }[] = [
  { name: 'the double over HTTP/2, queueing its commands', options: { queued: { polls: 1 } } },
  { name: 'the double over HTTP/1.1, in small chunks', options: { http2: false, chunkBytes: 61 } },
  { name: 'the double as 7.0', options: { old: true, heartbeatMs: 5 } },
  { name: 'the double as 7.0 over HTTP/1.1', options: { old: true, http2: false } },
  ...(REAL ? [{ name: 'the real server' }] : []),
];

// Only the client is used here, so that a real server can stand in. It is left with the sources and topics made.
describe.each(SERVERS)('a ksqlDB client on $name', ({ options }) => {
  const run = `T${crypto.randomUUID().slice(0, 8).toUpperCase()}`;
  const [RIDES, TOTALS] = [`${run}_RIDES`, `${run}_TOTALS`];
  let double: KsqlDbDouble | undefined;
  let client: KsqlDbServer;
  let totalsQuery: string;

  const execute = (statement: string, settings = {}) => client.execute(statement, settings, never);
  const select = async (statement: string, settings = {}) =>
    drain(await client.query(statement, { ...EARLIEST, ...settings }, never));
  const pushes = async () =>
    (await client.queries(never)).filter(({ kind, text }) => kind === 'push' && text.includes(run));

  beforeAll(async () => {
    double = options && (await startKsqlDbDouble(options));
    client = openKsqlDb({ kind: 'ksqldb', url: double?.url ?? REAL });
    await execute(`CREATE STREAM ${RIDES} (driver STRING KEY, id BIGINT, fare DECIMAL(6, 2), began TIMESTAMP, due TIME,
        photo BYTES, \`the stop\` STRUCT<\`seen at\` TIMESTAMP, toll DECIMAL(4, 2)>)
      WITH (KAFKA_TOPIC='${RIDES}', VALUE_FORMAT='JSON', PARTITIONS=1)`);
    const [created] = await execute(
      `CREATE TABLE ${TOTALS} AS SELECT driver, COUNT(*) AS trips FROM ${RIDES} GROUP BY driver EMIT CHANGES;`,
      EARLIEST,
    );
    totalsQuery = created.commandStatus.queryId;
    await execute(`
      INSERT INTO ${RIDES} VALUES ('zoë', 9007199254740993, 12.50, '2031-03-04T09:05:00.120', '09:05:00',
        TO_BYTES('00FF', 'hex'), STRUCT(\`seen at\` := CAST('2031-03-04' AS TIMESTAMP), toll := CAST(1.5 AS DECIMAL(4, 2))));
      INSERT INTO ${RIDES} (driver, id) VALUES ('omar', 2);
      INSERT INTO ${RIDES} (driver, id) VALUES ('omar', 3);`);
  }, 60_000);
  afterAll(() => (double ? double.stop() : execute(`TERMINATE ${totalsQuery};`)));

  it('says what the server is', async () => {
    expect(await client.info(never)).toMatchObject({ version: expect.stringMatching(/^\d+\.\d+/), status: 'RUNNING' });
  });

  it('lists sources, topics and queries', async () => {
    const sources = (await client.sources(never)).filter(({ name }) => [RIDES, TOTALS].includes(name));
    expect(sources).toMatchObject([
      { name: RIDES, kind: 'STREAM', topic: RIDES, valueFormat: 'JSON', readQueries: [{ id: totalsQuery }] },
      { name: TOTALS, kind: 'TABLE', writeQueries: [{ id: totalsQuery }] },
    ]);
    expect(await client.topics(never)).toContainEqual({ name: RIDES, partitions: 1 });
    expect(await client.queries(never)).toContainEqual(
      expect.objectContaining({ id: totalsQuery, kind: 'persistent', sinks: [TOTALS] }),
    );
  });

  it('describes a source, with the lag of the query that writes it', async () => {
    expect(
      (await client.describe(RIDES, never)).fields.map(({ name, type, role }) =>
        [name, typeName(type), role ?? ''].join('|'),
      ),
    ).toEqual([
      'DRIVER|STRING|key',
      'ID|BIGINT|',
      'FARE|DECIMAL(6, 2)|',
      'BEGAN|TIMESTAMP|',
      'DUE|TIME|',
      'PHOTO|BYTES|',
      'the stop|STRUCT<seen at TIMESTAMP, TOLL DECIMAL(4, 2)>|',
    ]);
    const lag = expect.objectContaining({ topic: RIDES, partition: 0, start: '0', end: '3', consumed: '3' });
    await vi.waitFor(async () => expect((await client.describe(TOTALS, never)).lag).toContainEqual(lag), PATIENTLY);
  });

  it('explains a query', async () => {
    expect(await client.explain(totalsQuery, never)).toMatchObject({
      sources: [RIDES],
      plan: expect.stringMatching(/\w/),
      errors: [],
    });
  });

  it('reads every value exactly', async () => {
    const exact = [
      'zoë',
      { kind: 'number', text: '9007199254740993' },
      { kind: 'number', text: '12.50' },
      '2031-03-04T09:05:00.120',
      '09:05:00',
      { kind: 'bytes', hex: '00ff' },
      { kind: 'json', text: '{"seen at":"2031-03-04T00:00:00.000","TOLL":1.50}' },
    ];
    const rows = [exact, ['omar', 2, null, null, null, null, null]];
    expect(await select(`SELECT * FROM ${RIDES} EMIT CHANGES LIMIT 2;`)).toEqual({ rows, tombstones: [] });
  });

  it('pulls from a table, even nothing', async () => {
    const pull = (driver: string) => select(`SELECT * FROM ${TOTALS} WHERE driver = '${driver}';`);
    await vi.waitFor(
      async () => expect(await pull('omar')).toEqual({ rows: [['omar', 2]], tombstones: [] }),
      PATIENTLY,
    );
    expect(await pull('nobody')).toEqual({ rows: [], tombstones: [] });
  });

  it("marks a table's tombstones", async () => {
    const properties = { ...EARLIEST.properties, 'cache.max.bytes.buffering': '0' };
    const statement = `SELECT driver, COUNT(*) FROM ${RIDES} GROUP BY driver HAVING COUNT(*) < 2 EMIT CHANGES LIMIT 3;`;
    const { rows, tombstones } = await select(statement, { properties });
    expect([rows.slice(1), tombstones]).toEqual([
      [
        ['omar', 1],
        ['omar', null],
      ],
      [2],
    ]);
  });

  it('follows a new stream through a silence, and releases its query when closed', async () => {
    const name = `${run}_LATE`;
    const create = `CREATE STREAM IF NOT EXISTS ${name} (n INT) WITH (KAFKA_TOPIC='${name}', VALUE_FORMAT='JSON', PARTITIONS=1);`;
    const [created] = await execute(create);
    expect(created.commandStatus.status).toBe('SUCCESS');
    expect(await execute(create)).toMatchObject([{ '@type': 'warning_entity' }]);
    const stream = await client.query(
      `SELECT n FROM ${name} EMIT CHANGES;`,
      { ...EARLIEST, after: created.commandSequenceNumber },
      never,
    );
    const first = stream.batches[Symbol.asyncIterator]().next();
    expect(await pushes()).toHaveLength(1);
    expect(await execute(`INSERT INTO ${name} VALUES (7);`)).toEqual([]);
    expect((await first).value.rows).toEqual([[7]]);
    await stream.close();
    await vi.waitFor(async () => expect(await pushes()).toEqual([]), PATIENTLY);
  });

  it('does not take a terminated push for a complete one', async () => {
    const stream = await client.query(`SELECT id FROM ${RIDES} EMIT CHANGES LIMIT 9;`, {}, never);
    await execute(`TERMINATE ${(await pushes())[0].id};`);
    expect((await drain(stream)).error.message).toBe('The server closed the query.');
  });

  it('prints a topic', async () => {
    const { rows, error } = await select(`PRINT '${RIDES}' FROM BEGINNING LIMIT 2;`);
    expect(error).toBeUndefined();
    expect(rows.flat().filter((line) => line.startsWith('rowtime'))).toEqual([
      expect.stringContaining('9007199254740993'),
      expect.stringContaining('omar'),
    ]);
  });

  it("gives the server's errors, at their place", async () => {
    await expect(execute('\n  SHOUT STREAMS;')).rejects.toMatchObject({ code: 'SYNTAX', span: { start: 3, end: 8 } });
    const missing = { code: 'INVALID_QUERY', message: expect.stringContaining(`${run}_NONE`) };
    await expect(select(`SELECT * FROM ${run}_NONE EMIT CHANGES;`)).rejects.toMatchObject(missing);
    await expect(client.describe(`${run}_NONE`, never)).rejects.toMatchObject(missing);
  });
});
