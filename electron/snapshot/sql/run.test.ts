import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { jsonRows, riffleQuery } from '../../cli/testing/riffle.ts';
import { withDatabase } from '../../duckdb/instance.ts';
import { quoteText } from '../../duckdb/quoting.ts';
import { RunReport } from '../../results/run-report.ts';
import { lowerLimit } from '../../results/testing/limits.ts';
import { tempFolder } from '../../system/testing/temp-folder.ts';
import { duckDbError } from '../duckdb-errors.ts';
import { snapshotQuery } from '../testing/query.ts';
import { runSql } from './run.ts';

const RECORDS = [
  { key: 'a', timestamp: 10, value: '{"id":1,"total":10.50,"to":{"city":"Oslo"}}' },
  { key: 'b', timestamp: 20, value: '{"id":2,"total":4.25,"to":{"city":"Lima"}}' },
  { key: 'a', timestamp: 30, value: '{"id":1,"total":7.25,"to":{"city":"Oslo"}}' },
  { key: 'b', timestamp: 40, value: null },
  { topic: 'shop.users', key: 'u', value: '{"id":1,"key":"own"}' },
];

const running = { signal: new AbortController().signal };
const sql = (text, options = {}) => snapshotQuery('sql', text, RECORDS, { keep: false, ...options });

/** For a query that names no snapshot. */
function runAlone(text, { signal = running.signal, sink = {}, snapshots = {} } = {}) {
  const quiet = { needs: {}, begin() {}, append() {}, async ready() {} };
  const context = { snapshots, report: new RunReport(), signal, scratchFolder: tempFolder() };
  return runSql({ text }, { ...context, sink: { ...quiet, ...sink } });
}

describe('a query', () => {
  it.each([
    [
      'SELECT id, rank() OVER (ORDER BY sum(total) DESC) r FROM t WHERE id > 0 GROUP BY id ORDER BY r',
      'id r',
      [1, 1],
      [2, 2],
    ],
    ['WITH t AS (SELECT * FROM t WHERE id = 2) SELECT t.to.city FROM t', 'city', ['Lima']],
    ['SELECT offset, * EXCLUDE ("to") FROM t ORDER BY offset DESC LIMIT 1 OFFSET 1', 'offset id total', [2, 1, 7.25]],
    ["FROM (SELECT 0 z), shop.users WHERE ROWKEY = 'u' AND offset = 0", 'z id key', [0, 1, 'own']],
    ['SELECT key, t.key FROM t JOIN `shop.users` u USING (id) LIMIT 1', 'key key_1', ['own', 'a']],
    ['SELECT u, offset FROM "shop.users" u', 'u offset', ['#{"id":1,"key":"own"}', 0]],
    ['SELECT * FROM shop.users u SEMI JOIN t ON u.offset = t.offset', 'id key', [1, 'own']],
    ['SELECT id AS key, count(*) n FROM t WHERE key = 1 GROUP BY key', 'key n', [1, 2]],
    ['SELECT key, id FROM t WHERE ROWTOMBSTONE', 'key id', ['b', null]],
    ['PIVOT t ON key USING count(id) GROUP BY partition', 'partition a b', [0, 2, 1]],
    ['SELECT column_name c FROM (DESCRIBE shop.users)', 'c', ['id'], ['key']],
  ])('%s', async (text, names, ...rows) => {
    expect(await sql(text)).toMatchObject({ names: names.split(' '), rows });
  });

  it.each([
    [
      'SELECT *, FROM t WHERE id = 2',
      { partition: 0, offset: '1', timestamp: 20, key: 'b', headers: [], tombstone: false },
    ],
    ['SELECT max(id), 2, 3 FROM t', undefined],
  ])('gives a row its record where it has one: %s', async (text, origin) => {
    const { origins, rows } = await sql(text, { origins: true });
    expect([origins, rows[0].length]).toEqual([[origin], 3]);
  });

  it('on an empty topic has no rows, whatever it names', async () => {
    expect(await snapshotQuery('sql', 'SELECT a, * FROM t WHERE b.c > 1', [])).toMatchObject({
      names: ['a'],
      rows: [],
    });
  });

  it.each([
    ['WITH c AS (SELECT a FROM Far.t WHERE key > b) FROM c', { names: ['a', 'key', 'ROWKEY', 'b'], allFields: false }],
    ['SELECT count(*) FROM "Far/t" NATURAL JOIN (SELECT 1 a)', { names: [], allFields: true }],
  ])('wants no more of a snapshot than it needs: %s', async (text, wanted) => {
    const open = vi.fn().mockRejectedValue(new Error('Enough'));
    await expect(runAlone(text, { snapshots: { open } })).rejects.toThrow('Enough');
    expect(open.mock.calls).toEqual([['Far/t', { wanted }]]);
  });

  it('takes each variable as one token, and the DEFINEs before its span', async () => {
    const text = `DEFINE n = '-2'; half written; SELECT 1-\${n}, '\${s}' FROM \${from} LIMIT 1`;
    const span = { start: text.indexOf('SELECT'), end: text.length };
    const variables = { s: "'; --", from: '`shop.users`' };
    expect((await sql(text, { request: { span, variables } })).rows).toEqual([[3, "'; --"]]);
  });

  it('gives every value exactly, in UTC', async () => {
    const values = [
      ['170141183460469231731687303715884105727::HUGEINT', '#170141183460469231731687303715884105727'],
      ['-9007199254740993', '#-9007199254740993'],
      ['-0.10', '#-0.10'],
      ['0.1::FLOAT', 0.1],
      ["'nan'::DOUBLE", Number.NaN],
      ['7 / 2', 3.5],
      ["chr(65279) || 'longer than twelve bytes'", '\ufefflonger than twelve bytes'],
      [String.raw`'\xFF\x00'::BLOB`, '#0xff00'],
      ["DATE '0001-02-03'", '0001-02-03'],
      ["TIMESTAMP_NS '1969-12-31 23:59:59.000000001'", '1969-12-31T23:59:59.000000001'],
      ["TIMESTAMPTZ '2026-06-01 12:00:00'", '2026-06-01T12:00:00.000Z'],
      [
        '{__proto__: [9007199254740993, NULL], m: MAP {1: 1.50}}',
        '#{"__proto__":[9007199254740993,null],"m":{"1":1.50}}',
      ],
      [`'{"a": 1.10}'::JSON`, '#{"a":1.10}'],
    ];
    expect((await sql(`SELECT ${values.map(([text]) => text)}`)).rows).toEqual([values.map(([, cell]) => cell)]);
  });

  it.each([
    ["SELECT 'é😀', offset, totl FROM t", 'UNKNOWN_COLUMN', 'totl', 'Did you mean "total"?'],
    ['SELECT key::INT FROM t', 'SQL', '::INT', 'TRY_CAST'],
    ["FROM 'sales.csv'", 'UNKNOWN_TOPIC', "'sales.csv'", 'A query opens no files.'],
    ['SELECT 1 FROM shop.user', 'UNKNOWN_TOPIC', 'shop.user', 'shop.users'],
    ['/* a /* b */ c */ SELECT\u00a0flor(1)', 'UNKNOWN_FUNCTION', 'flor(1)', 'floor'],
    ['SELECT * FROM t EMIT CHANGES', 'SYNTAX', 'CHANGES', 'ksql'],
    ['SELECT 1; SELECT 2', 'UNSUPPORTED', 'SELECT 2', 'WITH'],
    ['FROM t NATURAL JOIN t u WHERE t.key = u.key', 'UNSUPPORTED', 'NATURAL JOIN t u', 'subquery'],
  ])('fails at its place: %s', async (text, code, place, hint) => {
    const error = await sql(text).catch((failure) => failure);
    expect(error).toMatchObject({ code, hint: expect.stringContaining(hint) });
    expect(text.slice(error.span.start, error.span.end)).toBe(place);
  });

  it('stops in the middle of its work, and makes no rows that the sink has no room for', async () => {
    const endless = 'FROM range(1000000000000000) r(n)';
    const signal = AbortSignal.timeout(150);
    await expect(runAlone(`SELECT sum(n % 7) ${endless}`, { signal })).rejects.toHaveProperty('name', 'TimeoutError');

    const sink = { append: vi.fn(), ready: () => Promise.reject(new RangeError('Full')) };
    await expect(runAlone(endless, { sink })).rejects.toThrow('Full');
    expect(sink.append).toHaveBeenCalledOnce();
  });

  it('joins students and grades in the example, on the command line', async () => {
    const example = (name) => fileURLToPath(new URL(`../../../examples/${name}`, import.meta.url));
    const files = ['students', 'grades'].flatMap((name) => ['--file', `${name}=${example(`${name}.csv`)}`]);
    const text = readFileSync(example('average-grades.sql'), 'utf8');
    const { status, stdout } = await riffleQuery('--lang', 'sql', ...files, '--', text);
    expect(jsonRows(stdout)).toEqual([
      { name: 'Student B', average: 87 },
      { name: 'Student D', average: 81 },
      { name: 'Student A', average: 75 },
      { name: 'Student C', average: 65.67 },
    ]);
    expect(status).toBe(0);
  });
});

describe('what a query can reach', () => {
  it.each([
    ["FROM read_text('FILE')", 'FORBIDDEN'],
    ["PIVOT (FROM query('FROM duckdb_settings()')) ON name", 'FORBIDDEN'],
    ["SELECT 'temp_directory'.CURRENT_SETTING()", 'FORBIDDEN'],
    ["FROM 'FILE'", 'UNKNOWN_TOPIC'],
    ["COPY (SELECT 1) TO 'FILE'", 'UNSUPPORTED'],
    ["WITH c AS (COPY (SELECT 1) TO 'FILE') SELECT 1", 'UNSUPPORTED'],
    ['SHOW ALL TABLES', 'UNSUPPORTED'],
  ])('refuses %s', async (text, code) => {
    const file = join(tempFolder(), 'other.csv');
    writeFileSync(file, 'a\n1\n');
    await expect(sql(text.replace('FILE', file))).rejects.toMatchObject({ code });
    expect(readFileSync(file, 'utf8')).toBe('a\n1\n');
  });

  it('is only the files that its instance was locked with, even past that check', async () => {
    const folder = tempFolder();
    const [own, other, fresh] = ['own', 'other', 'fresh'].map((name) => join(folder, `${name}.csv`));
    for (const file of [own, other]) writeFileSync(file, 'a\n1\n');
    const onConnection = vi.fn((socket) => socket.destroy());
    const server = createServer(onConnection).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const address = `http://127.0.0.1:${server.address().port}`;

    await withDatabase({ tempFolder: folder }, async (database) => {
      await database.lock([own], running);
      expect(await database.rows(`FROM ${quoteText(own)}`, running)).toEqual([[1]]);
      for (const statement of [
        `FROM read_csv(${quoteText(other)})`,
        `FROM glob(${quoteText(join(folder, '*'))})`,
        `COPY (SELECT 1) TO ${quoteText(fresh)}`,
        `FROM read_csv('${address}/a.csv')`,
        `INSTALL httpfs FROM '${address}'`,
        'SET enable_external_access = true',
      ]) {
        await expect(database.run(statement, running), statement).rejects.toThrow(/disabled|locked/);
      }
    });
    expect(onConnection).not.toHaveBeenCalled();
    expect(existsSync(fresh)).toBe(false);
  });

  it('spills past its memory into a private folder, and leaves nothing there', async () => {
    const folder = tempFolder();
    await withDatabase({ tempFolder: folder, memoryBytes: 40 << 20, threads: 1 }, async (database) => {
      await database.lock([], running);
      const { batches } = await database.query(
        "SELECT n, repeat('x', 200) || n FROM range(250000) r(n) ORDER BY -n",
        running,
      );
      for await (const [[first]] of batches) {
        expect([first, readdirSync(folder).length]).toEqual([249_999, 1]);
        break;
      }
    });
    expect(readdirSync(folder)).toEqual([]);
  });

  it('is stopped at the limit on memory where it cannot spill', async () => {
    lowerLimit('sqlMemory', 32 << 20);
    const text = 'SELECT len(list(n)) FROM range(100000000) r(n)';
    await expect(snapshotQuery('sql', text, [])).rejects.toThrow('limit on SQL memory (32 MiB)');
  });

  it('is not told of private paths', () => {
    const root = join(tempFolder(), 'with space');
    const message = `IO Error: Cannot open file "${join(root, 'a', '1.parquet')}": gone`;
    expect(duckDbError(message, { scratchFolder: join(root, 'b') }).message).toBe(
      'IO Error: Cannot open file "…": gone',
    );
  });
});
