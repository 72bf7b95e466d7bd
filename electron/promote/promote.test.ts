import { describe, expect, it, vi } from 'vitest';
import { query } from '../engine/testing/query.ts';
import { comparable, promoted, serverWith } from './testing/promoting.ts';

const START = Date.UTC(2025, 0, 1);
const order = (id, second, region, total, customer, rest) => ({
  topic: 'orders',
  key: `o${id}`,
  timestamp: START + id,
  value:
    `{"id":900719925474099${id},"at":"${new Date(START + second * 1000).toISOString()}","secs":${START / 1000 + second},` +
    `"meta":{"micros":${(START + second * 1000) * 1000}},"region":"${region}","total":${total},"customer":${customer},${rest}}`,
});
const RECORDS = [
  order(
    3,
    1,
    'eu',
    '24.50',
    1,
    '"size":2,"pay":{"status":"paid","end":1},"items":[{"sku":"a","price":1.5}],"x-y":"p","k":1,"K":2,"rowkey":7,"rowtime":8',
  ),
  order(
    4,
    70,
    'us',
    '0.10',
    2,
    '"size":3,"pay":{"status":"failed","end":2},"items":[{"sku":"b","price":0.125}],"x-y":"q","k":3,"K":4',
  ),
  order(5, 20, 'eu', '7.25', 1, '"size":5,"pay":{"status":"paid","end":3},"items":[],"x-y":"r","k":5,"K":6'),
  { topic: 'customers', key: '1', timestamp: 1, value: '{"name":"Ada","region":"north"}' },
  { topic: 'customers', key: '2', timestamp: 2, value: '{"name":"Bo","region":"south"}' },
  { topic: 'ship.ments', key: 's', timestamp: START + 9, value: '{"order":9007199254740993,"by":"air"}' },
  { topic: 'logs', timestamp: 1, value: 'disk full' },
];
const CUSTOMERS = "CREATE TABLE customers WITH (KAFKA_TOPIC='customers');";

/** A table's updates may come merged or one by one, so each key's last is what counts. */
async function expectSameRows(text, job = {}, keyColumns?: number[], server?) {
  const { read, run, state } = server ?? (await serverWith(RECORDS));
  const here = await query(text, RECORDS, {
    request: { timeField: job.timeField, declarations: job.declarations, language: job.language },
  });
  const promotion = await promoted(text, RECORDS, { ...job, server: await state() });
  expect(promotion.refusal).toBeUndefined();
  const select = (await run(promotion.script)) ?? `SELECT ${job.columns} FROM ${job.persistAs} EMIT CHANGES;`;
  const expected = here.rows.map((row) => row.map(comparable));
  expect(expected.length).toBeGreaterThan(0);
  let count = expected.length;
  await vi.waitFor(
    async () => {
      const there = await read(select, count++);
      const rows = there.rows.map((row) => row.slice(0, here.names.length).map(comparable));
      const latest = new Map(
        rows.map((row, at) => [keyColumns ? keyColumns.map((each) => row[each]).join() : at, row]),
      );
      expect([...latest.values()].sort()).toEqual(expected.toSorted());
      if (!job.persistAs) {
        expect(there.names.slice(0, here.names.length).map((name) => name.toUpperCase())).toEqual(
          here.names.map((name) => name.toUpperCase()),
        );
        expect(there.names).toHaveLength(here.names.length);
      }
    },
    { interval: 1, timeout: 3000 },
  );
  return promotion;
}

describe('a promoted push query gives the rows that it gives here', () => {
  it.each([
    'SELECT * FROM orders;',
    "SELECT ROWKEY, id, total, pay FROM orders WHERE pay->status = 'paid';",
    "SELECT size, pay->end, `x-y`, `k`, `K` AS big, `region`, pay['status'] AS s FROM orders LIMIT 2;",
    'SELECT total / 3 AS third, size / 2 AS half, total * size AS worth FROM orders;',
    "SELECT CASE region WHEN 'eu' THEN total ELSE 0 END AS due, GREATEST(size, total) AS most FROM orders;",
    'SELECT TRANSFORM(items, end => end->price) AS prices, items[1]->sku AS sku FROM orders;',
    'SELECT EXPLODE(items)->sku AS sku FROM orders;',
    'SELECT TIMESTAMPADD(MINUTES, 5, FROM_UNIXTIME(ROWTIME)) AS later FROM orders;',
    'SELECT id, coupon FROM orders;',
    "SELECT id, LEN(total) AS n, CONCAT('#', pay->end) AS c FROM orders WHERE customer = '1' AND id LIKE '9%';",
    'SELECT rowkey AS a, `rowkey` AS b, rowtime AS c, `rowtime` AS d FROM orders;',
    "SELECT CONCAT('$', items[1]->price, '!') AS a, CAST(items[1]->price AS STRING) || '!' AS b FROM orders WHERE size < 5;",
    "SELECT CAST(total * 100 AS STRING) || '!' AS a, CAST(total AS STRING) || '!' AS b, CAST(CAST(total AS DECIMAL(9, 3)) AS STRING) || '!' AS c FROM orders;",
    "SELECT id FROM orders WHERE at >= '2025-01-01T00:00:20Z';",
    "SELECT id FROM orders WHERE at BETWEEN '2025-01-01T02:00:10+02:00' AND '2025-01-02';",
    "CREATE STREAM o AS SELECT id, at FROM orders; SELECT id FROM o WHERE '2025-01-01T00:00:20Z' <= at;",
    'SELECT * FROM logs;',
    'SELECT `by` FROM `ship.ments`;',
    `${CUSTOMERS} SELECT o.id, o.region, name FROM orders o JOIN customers c ON o.customer = c.ROWKEY;`,
    `${CUSTOMERS} SELECT * FROM orders JOIN customers ON customer = customers.ROWKEY;`,
    'SELECT o.region, s.by FROM orders o JOIN `ship.ments` s WITHIN 1 HOUR ON o.id = s.order;',
    "CREATE STREAM eu AS SELECT id, total FROM orders WHERE region = 'eu'; SELECT * FROM eu WHERE total > 10;",
    "CREATE TYPE p AS STRUCT<status STRING, end INT>; CREATE STREAM o (pay p) WITH (KAFKA_TOPIC='orders'); SELECT pay->end FROM o;",
    'CREATE STREAM u AS SELECT id FROM orders WHERE size = 2; INSERT INTO u SELECT id FROM orders WHERE size = 5; SELECT * FROM u;',
  ])('%s', async (text) => void (await expectSameRows(text)));

  it.each([
    ['SELECT region, SUM(total) AS revenue, AVG(size) AS mean FROM orders GROUP BY region LIMIT 5;', [0]],
    ['SELECT COUNT(*) AS n, MAX(total) AS most FROM orders;', []],
    [
      'CREATE TABLE w AS SELECT region, WINDOWSTART, WINDOWEND, COUNT(*) n FROM orders WINDOW TUMBLING (SIZE 1 HOUR) GROUP BY region; SELECT * FROM w;',
      [0],
    ],
    ['SELECT region FROM orders GROUP BY region;', [0]],
    [`${CUSTOMERS} SELECT * FROM customers;`, [0]],
  ])('%s', async (text, key) => void (await expectSameRows(text, {}, key)));

  it.each(['at', 'secs', 'meta->micros'])('in windows by the time field %s', async (timeField) => {
    const text =
      'SELECT region, WINDOWSTART, COUNT(*) AS n FROM orders WINDOW TUMBLING (SIZE 1 MINUTE) GROUP BY region;';
    const { script, usesGrace } = await expectSameRows(text, { timeField }, [0, 1]);
    expect(script).toContain('GRACE PERIOD 1 DAY');
    expect(usesGrace).toBe(true);
  });

  it('with EMIT FINAL', async () => {
    const text =
      'SELECT region, COUNT(*) AS n FROM orders WINDOW TUMBLING (SIZE 10 SECONDS) GROUP BY region EMIT FINAL;';
    await expectSameRows(text, { timeField: 'at' });
  });

  it('from Fluent', async () => {
    await expectSameRows(
      "from('orders').where(o => o.pay.status === 'paid').select(o => ({ id: o.id, size: o.size, n: o.items.length, r: o.region[0] }))",
      { language: 'fluent' },
    );
  });

  it('with just the saved declarations that it rests on, in order', async () => {
    const declarations = [
      'CREATE STREAM a AS SELECT id FROM orders;',
      CUSTOMERS,
      'CREATE STREAM b AS SELECT id + 1 AS next FROM a;',
    ];
    const { script } = await expectSameRows('SELECT next FROM b;', { declarations });
    expect(script.match(/(?<=CREATE \w+ )\w+/g)).toEqual(['ORDERS', 'A', 'B']);
  });
});

describe('a promoted persistent query', () => {
  it.each([
    ['SELECT id, ROWTIME FROM orders;', 'ID, ROW_TIME', undefined],
    ['SELECT id, region FROM orders PARTITION BY region;', 'ID, REGION', undefined],
    ['SELECT region, size, COUNT(*) AS n FROM orders GROUP BY region, size;', 'REGION, `SIZE`, N', [0, 1]],
    ['SELECT region FROM orders GROUP BY region;', 'REGION', [0]],
    ['SELECT COUNT(*) AS n FROM orders;', 'N', []],
    ['CREATE STREAM copy AS SELECT ROWKEY, ROWKEY AS again FROM orders;', 'ROWKEY, AGAIN', undefined],
    [
      'SELECT WINDOWSTART, SUM(total) AS t FROM orders WINDOW TUMBLING (SIZE 1 HOUR) GROUP BY size LIMIT 9;',
      'WINDOW_START, T',
      [1],
    ],
    [
      `${CUSTOMERS} SELECT id, name FROM orders o LEFT JOIN customers c ON o.customer = c.ROWKEY;`,
      'ID, NAME',
      undefined,
    ],
  ])('keeps the rows of %s', async (text, columns, key) => {
    await expectSameRows(text, { persistAs: 'kept', columns }, key);
  });

  it('takes no name that the server has', async () => {
    const server = { sources: [], topics: ['orders', 'KEPT'] };
    await expect(promoted('SELECT id FROM orders;', RECORDS, { persistAs: 'kept', server })).rejects.toThrow(
      'has a topic named KEPT',
    );
  });
});

describe('the grace period', () => {
  it.each([
    ['TUMBLING (SIZE 1 MINUTE)', 'CHANGES', 'GRACE PERIOD 7 DAYS'],
    ['SESSION (1 MINUTE, GRACE PERIOD 5 SECONDS)', 'CHANGES', 'GRACE PERIOD 5 SECONDS'],
    ['TUMBLING (SIZE 1 MINUTE, RETENTION 1 HOUR)', 'CHANGES', 'GRACE PERIOD 59 MINUTES'],
    ['TUMBLING (SIZE 1 MINUTE)', 'FINAL', 'GRACE PERIOD 0 SECONDS'],
  ])('of %s with EMIT %s is stated', async (window, emit, grace) => {
    const text = `SELECT region, COUNT(*) FROM orders WINDOW ${window} GROUP BY region EMIT ${emit};`;
    expect((await promoted(text, RECORDS, { graceHours: 168 })).script).toContain(`${grace})`);
  });

  it('of an outer join is stated, with what that changes', async () => {
    const { script, notes } = await promoted(
      'SELECT s.by FROM orders o LEFT JOIN `ship.ments` s WITHIN 1 HOUR ON o.id = s.order;',
      RECORDS,
    );
    expect(script).toContain('WITHIN 1 HOUR GRACE PERIOD 1 DAY');
    expect(notes).toContainEqual({
      kind: 'differs',
      text: expect.stringContaining('a row with no match comes only once'),
    });
  });
});

describe("the server's own source", () => {
  const WITH = "WITH (KAFKA_TOPIC='orders', VALUE_FORMAT='JSON')";

  it('is used if it fits, by its own spellings', async () => {
    const server = await serverWith(RECORDS);
    await server.run(`CREATE STREAM orders (ref STRING KEY, \`region\` STRING, total DECIMAL(9, 2)) ${WITH};`);
    const { script, writes } = await expectSameRows('SELECT ROWKEY, region, total FROM orders;', {}, undefined, server);
    expect([script.includes('CREATE'), writes]).toEqual([false, false]);
  });

  it.each([
    [`(total DECIMAL(9, 1)) ${WITH}`, 'lacks total'],
    [`(region STRING) ${WITH}`, 'lacks total'],
    ["(total DECIMAL(9, 2)) WITH (KAFKA_TOPIC='logs', VALUE_FORMAT='JSON')", 'reads the topic logs'],
    [
      "(total DECIMAL(9, 2), secs BIGINT) WITH (KAFKA_TOPIC='orders', VALUE_FORMAT='JSON', TIMESTAMP='secs')",
      'another event time',
    ],
  ])('is left alone if it is %s', async (declared, reason) => {
    const server = await serverWith(RECORDS);
    await server.run(`CREATE STREAM orders ${declared};`);
    const { script, notes } = await expectSameRows('SELECT orders.total FROM orders;', {}, undefined, server);
    expect(script).toMatch(/^CREATE STREAM ORDERS_2 /);
    expect(notes).toContainEqual({ kind: 'changed', text: expect.stringContaining(reason) });
  });

  it('is all that a second promotion needs', async () => {
    const server = await serverWith(RECORDS);
    const text = 'CREATE OR REPLACE STREAM big AS SELECT id FROM orders WHERE size > 2; SELECT * FROM big;';
    expect((await expectSameRows(text, { timeField: 'secs' }, undefined, server)).script).not.toContain('REPLACE');
    expect((await expectSameRows(text, { timeField: 'secs' }, undefined, server)).writes).toBe(false);
  });
});

describe('what cannot be promoted', () => {
  it.each([
    [
      'SELECT a.id FROM orders a JOIN orders b WITHIN 1 HOUR ON a.id = b.id;',
      'cannot join a source with itself',
      'ORDERS AS b',
    ],
    ['SELECT ROWVAL FROM orders;', 'no column "ROWVAL"', 'ROWVAL'],
  ])('%s is marked in the script', async (text, message, place) => {
    const { script, refusal } = await promoted(text, RECORDS);
    expect(refusal.message).toContain(message);
    expect(script.slice(refusal.span.start, refusal.span.end)).toBe(place);
  });

  it.each([
    ['SHOW TOPICS;', [], {}, 'Only a query'],
    ['SELECT * FROM t;', [], {}, 'no records to infer'],
    [
      'SELECT a FROM t;',
      ['{"schema":{"type":"struct","fields":[{"field":"a","type":"int32"}]},"payload":{"a":1}}'],
      {},
      'envelope',
    ],
    ['SELECT a FROM t;', ['{"a":1735689600}', '{"a":1735689600000}'], { timeField: 'a' }, 'not times of one form'],
  ])('%s on %j is refused', async (text, values, job, message) => {
    await expect(
      promoted(
        text,
        values.map((value) => ({ value })),
        job,
      ),
    ).rejects.toThrow(message);
  });

  it('a topic that the server lacks is warned of', async () => {
    const { notes } = await promoted('SELECT id FROM orders;', RECORDS, { server: { sources: [], topics: [] } });
    expect(notes).toContainEqual({ kind: 'warning', text: expect.stringContaining('no topic orders') });
  });
});
