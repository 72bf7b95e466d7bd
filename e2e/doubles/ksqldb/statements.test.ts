import { expect, it } from 'vitest';
import { A, C, call, ksql, rowsOf, select, startWithRides } from './testing/raw-http.ts';

it('lists, explains, pauses, resumes and terminates a persistent query', async () => {
  const double = await startWithRides();
  const totals = () => rowsOf(double, "SELECT trips FROM totals WHERE driver = 'ines';");
  await ksql(double, "PAUSE CTAS_TOTALS_1; INSERT INTO rides VALUES (4, 'ines');");
  const [{ queries }, { sourceDescription }, { queryDescription }] = await ksql(
    double,
    'SHOW QUERIES; DESCRIBE totals EXTENDED; EXPLAIN `CTAS_TOTALS_1`;',
  );
  expect(queries).toMatchObject([{ id: 'CTAS_TOTALS_1', state: 'RUNNING', statusCount: { PAUSED: 1 } }]);
  expect(sourceDescription.queryOffsetSummaries[0].topicSummaries).toEqual([
    { kafkaTopic: 'rides', offsets: [{ partition: 0, logStartOffset: 0, logEndOffset: 4, consumerOffset: 3 }] },
  ]);
  expect(queryDescription).toMatchObject({ sources: ['RIDES'], sinks: ['TOTALS'], queryType: 'PERSISTENT' });
  expect(queryDescription.executionPlan).toContain('AGGREGATE');
  expect(await totals()).toEqual([[2]]);
  await ksql(double, 'RESUME ALL;');
  expect(await totals()).toEqual([[3]]);
  await ksql(double, "TERMINATE ctas_totals_1; INSERT INTO rides VALUES (5, 'ines');");
  expect(await totals()).toEqual([[3]]);
  expect(await ksql(double, 'SHOW QUERIES;')).toMatchObject([{ queries: [] }]);
});

it('reads from the latest offset unless told otherwise, and replaces a query where it stands', async () => {
  const double = await startWithRides();
  await ksql(
    double,
    `CREATE STREAM copy AS SELECT * FROM rides;
     SET 'auto.offset.reset' = 'earliest';
     INSERT INTO copy SELECT * FROM rides WHERE id = 2;
     CREATE OR REPLACE TABLE totals AS SELECT driver, COUNT(*) AS trips FROM rides WHERE id < 5 GROUP BY driver;
     INSERT INTO rides VALUES (4, 'ines'); INSERT INTO rides VALUES (5, 'ines');`,
  );
  expect(await rowsOf(double, 'SELECT id FROM copy;')).toEqual([[2], [4], [5]]);
  expect(await rowsOf(double, 'SELECT trips FROM totals EMIT CHANGES LIMIT 4;')).toEqual([[1], [1], [2], [3]]);
  expect((await ksql(double, 'DROP STREAM copy;')).message).toContain('INSERTQUERY_3');
  const [, dropped, { topics }] = await ksql(
    double,
    'TERMINATE INSERTQUERY_3; DROP STREAM copy DELETE TOPIC; SHOW TOPICS;',
  );
  expect(dropped.commandId).toBe('stream/COPY/drop');
  expect(topics.map(({ name }) => name)).toEqual(['TOTALS', 'rides']);
});

it('joins, and keeps the key and bounds of a window that is deleted', async () => {
  const double = await startWithRides();
  await double.execute(`
    CREATE TABLE cars (driver STRING PRIMARY KEY, car STRING) WITH (KAFKA_TOPIC='cars', FORMAT='AVRO', PARTITIONS=1);
    CREATE STREAM taps (k STRING KEY, n INT) WITH (KAFKA_TOPIC='taps', VALUE_FORMAT='PROTOBUF', PARTITIONS=2);
    CREATE TABLE bursts AS SELECT k, SUM(n) AS n FROM taps WINDOW SESSION (5 SECONDS) GROUP BY k;`);
  double.insert('cars', [{ driver: 'ines', car: 'TX-1', rowtime: 0 }]);
  double.insert(
    'taps',
    [1000, 2000].map((rowtime) => ({ k: 'a', n: 1, rowtime })),
  );
  expect(
    await rowsOf(double, 'SELECT id, car FROM rides r LEFT JOIN cars c ON r.driver = c.driver EMIT CHANGES LIMIT 2;'),
  ).toEqual([
    [1, 'TX-1'],
    [2, null],
  ]);
  const grouped = 'SELECT k, WINDOWSTART, WINDOWEND, SUM(n) FROM taps WINDOW SESSION (5 SECONDS) GROUP BY k';
  for (const sql of [grouped, 'SELECT * FROM bursts']) {
    const [, , { row }] = JSON.parse(await select(double, `${sql} EMIT CHANGES LIMIT 2;`));
    expect(row).toEqual({ columns: ['a', 1000, 1000, null], tombstone: true });
  }
  expect(JSON.parse(await select(double, 'SELECT * FROM bursts WHERE WINDOWSTART >= 1000;'))).toMatchObject([
    { header: { schema: '`K` STRING KEY, `WINDOWSTART` BIGINT KEY, `WINDOWEND` BIGINT KEY, `N` INTEGER' } },
    { row: { columns: ['a', 1000, 2000, 2] } },
  ]);
  const [{ tables }] = await ksql(double, 'SHOW TABLES;');
  expect(tables.slice(1)).toMatchObject([
    { name: 'CARS', keyFormat: 'AVRO', valueFormat: 'AVRO', isWindowed: false },
    { name: 'BURSTS', keyFormat: 'KAFKA', valueFormat: 'PROTOBUF', isWindowed: true },
  ]);
});

it.each([
  ['SHOW STREAMS', "line 1:13: Syntax Error\nExpecting ';'"],
  ['DESCRIBE nothing;', 'NOTHING does not exist.'],
  ["CREATE STREAM s (a INT) WITH (KAFKA_TOPIC='s', VALUE_FORMAT='JSON');", "Topic 's' does not exist."],
  ['CREATE STREAM rides AS SELECT * FROM rides;', 'same name already exists'],
  ['CREATE STREAM s AS SELECT driver FROM rides;', 'must include the key'],
  ['CREATE STREAM s AS\nSELECT id, nope FROM rides;', 'Line: 2, Col: 12: '],
  ['EXPLAIN SELECT driver, COUNT(*) FROM rides GROUP BY driver;', "Pull queries don't support GROUP BY"],
  ['EXPLAIN SELECT NULL FROM rides;', 'type of null'],
  ['DROP STREAM rides;', 'CTAS_TOTALS_1'],
  ['TERMINATE nothing;', 'Unknown queryId: NOTHING'],
  ["SET 'no.such' = '1';", 'no.such'],
  ["SET 'auto.offset.reset' = 'none'; CREATE STREAM s AS SELECT * FROM rides;", 'earliest or latest'],
])('refuses %s', async (statement, message) => {
  const error = await ksql(await startWithRides(), statement);
  expect(error).toMatchObject({ error_code: 40001, message: expect.stringContaining(message) });
});

it.each([
  [
    'SHOW STREAMS EXTENDED;',
    { sourceDescriptions: [{ name: 'RIDES', fields: [{ type: 'KEY' }, { name: 'DRIVER' }] }] },
  ],
  ['LIST ALL TOPICS EXTENDED;', { '@type': 'kafka_topics_extended', topics: { length: 3 } }],
  ['SHOW QUERIES EXTENDED;', { queryDescriptions: [{ id: 'CTAS_TOTALS_1' }] }],
  ['EXPLAIN CREATE STREAM s AS SELECT * FROM rides;', { queryDescription: { sinks: ['S'] } }],
  ['CREATE TYPE money AS DECIMAL(6, 2); SHOW TYPES;', { types: { MONEY: { parameters: { precision: 6, scale: 2 } } } }],
  ["DEFINE a = 'b'; SHOW VARIABLES;", { variables: [{ name: 'A', value: 'b' }] }],
  ['DESCRIBE FUNCTION len;', { '@type': 'describe_function', name: 'LEN' }],
  [
    "SET 'auto.offset.reset'='earliest'; SHOW PROPERTIES;",
    { overwrittenProperties: ['ksql.streams.auto.offset.reset'] },
  ],
  [
    `CREATE SOURCE CONNECTOR c WITH ("connector.class"='Jdbc', 'tasks.max' = 1); /* all */ SHOW CONNECTORS;`,
    { connectors: [{ name: 'C', type: 'source', className: 'Jdbc' }] },
  ],
  ['ASSERT TOPIC rides;', { '@type': 'assert_topic', exists: true }],
])('answers %s', async (statements, entity) => {
  expect((await ksql(await startWithRides(), statements)).at(-1)).toMatchObject(entity);
});

it('fills in variables, but not in the first parse of /query, and refuses unknown properties', async () => {
  const double = await startWithRides();
  const sql = `SELECT id FROM \${src} WHERE driver = '\${who}';`;
  const body = { sql, ksql: sql, sessionVariables: { src: 'rides', who: 'zoë' } };
  expect((await call(double, '/query-stream', body)).text).toMatch(/}\n\[2]\n$/);
  expect((await call(double, '/query', body)).status).toBe(400);
  expect((await call(double, '/query-stream', { ...body, properties: { no: '1' } })).json().error_code).toBe(40000);
  expect((await ksql(double, 'SHOW TOPICS;', { streamsProperties: { no: '1' } })).error_code).toBe(50000);
});

it('prints a topic', async () => {
  const double = await startWithRides();
  double.produce('raw-1', [{ key: 'k', value: { a: 1 }, timestamp: 120 }]);
  const sql = "PRINT 'raw-1' FROM BEGINNING LIMIT 1;";
  const line = 'rowtime: 1970/01/01 00:00:00.120 Z, key: k, value: {"a":1}, partition: 0\n';
  expect(await select(double, sql, { accept: A })).toBe(line);
  expect((await call(double, '/query-stream', { sql }, { accept: C })).status).toBe(406);
  const legacy = await call(double, '/query', { ksql: sql }, { accept: C });
  expect(legacy.text.replace(/^Key format: .*\nValue format: .*\n/, '<formats>')).toBe(`<formats>${line}`);
});

it('shows a query that has failed, and a server that is degraded', async () => {
  const double = await startWithRides();
  double.failQuery('CTAS_TOTALS_1', 'Boom');
  double.configure({ state: 'degraded' });
  expect(await ksql(double, 'EXPLAIN CTAS_TOTALS_1;')).toMatchObject([
    { queryDescription: { state: 'ERROR', queryErrors: [{ errorMessage: 'Boom' }] }, warnings: { length: 1 } },
  ]);
  expect((await ksql(double, 'DROP TABLE totals;')).message).toContain('degraded');
});
