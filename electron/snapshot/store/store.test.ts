import { readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { LIMITS } from '../../../shared/limits.ts';
import { framed, hex } from '../../decoding/testing/decoding.ts';
import { type Database, openDatabase } from '../../duckdb/instance.ts';
import { memorySource } from '../../engine/testing/memory-source.ts';
import { createFileSource } from '../../files/source.ts';
import { jsonLinesWriter } from '../../formats/json-lines.ts';
import { registryForTest, testSignal } from '../../registry/testing/double.ts';
import { RunReport } from '../../results/run-report.ts';
import { tempFolder } from '../../system/testing/temp-folder.ts';
import { SnapshotRegister } from '../register.ts';
import { snapshotQuery } from '../testing/query.ts';
import { captureRows } from './capture.ts';
import { CHUNK_ROWS } from './chunk.ts';
import { openSnapshot } from './open.ts';
import { sweep } from './sweep.ts';
import { arbitraryRecords, meaning } from './testing/arbitrary-json.ts';
import { captured, storedRecords, storedValues } from './testing/capturing.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, writeFileSync: vi.fn(fs.writeFileSync) };
});

const ALL_FIELDS = { names: [], allFields: true };
const AS_JSON = { key: { kind: 'auto' }, value: { kind: 'json' } };

let database: Database;
beforeAll(async () => {
  database = await openDatabase();
});
afterAll(() => database.close());

const sourceOf = (records, delivery) =>
  memorySource(
    records.map((each) => (typeof each === 'string' ? { value: each } : each)),
    delivery,
  ).source;

/** The columns' types by name, and each row as JSON. */
async function tableOf(manifest, wanted = ALL_FIELDS) {
  const signal = testSignal();
  const table = await openSnapshot(manifest).table(wanted, signal);
  const { columns, batches } = await database.query(`FROM (${table.select}) ORDER BY RIFFLE_ROW`, { signal });
  const write = jsonLinesWriter(columns.slice(0, -2));
  const rows = [];
  for await (const batch of batches) rows.push(...batch.map((cells) => write([{ cells }]).toString().trim()));
  return { types: Object.fromEntries(table.columns.map(({ name, type }) => [name, type])), rows };
}

async function tableOfRecords(records, options) {
  return tableOf((await captured(sourceOf(records), options)).manifest, options?.opening?.wanted);
}

async function tableOfFile(name, write) {
  const path = join(tempFolder(), name);
  await write(path);
  const source = createFileSource({ kind: 'files', files: [{ name: 't', path }] });
  const { manifest } = await captured(source).finally(() => source.close());
  return { ...(await tableOf(manifest)), manifest };
}

describe('any JSON records', () => {
  it.each([true, false])('come back unaltered, with keep %s', async (keep) => {
    const property = fc.asyncProperty(arbitraryRecords, async (records) => {
      const { manifest } = await captured(sourceOf(records), { keep, opening: { wanted: ALL_FIELDS } });
      const meanings = (texts, as) => texts.map((text) => meaning(text, as));
      expect(meanings(await storedValues(manifest), 'written')).toEqual(meanings(records, 'written'));
      const { rows, types } = await tableOf(manifest);
      fc.pre(!Object.values(types).join().includes('BLOB'));
      expect(meanings(rows, 'sql')).toEqual(meanings(records, 'sql'));
    });
    await fc.assert(property, { seed: keep ? 11 : 12, numRuns: 20 });
  });
});

describe('a column', () => {
  it.each([
    ['a few', (index) => ['', 'a', 'ab', 'aXb', 'aYb', 'east-1-zone', 'east-2-zone'][index % 7]],
    ['a few, and then many', (index) => `v${index < 700 ? index % 3 : index}`],
    ['a few, and then a long one', (index) => (index === 900 ? 'x'.repeat(300) : `v${index % 3}`)],
  ])('keeps texts that are %s', async (_, textAt) => {
    const records = Array.from({ length: 1001 }, (_, index) => (index % 10 === 9 ? '{}' : `{"t":"${textAt(index)}"}`));
    const { manifest } = await captured(sourceOf(records));
    expect(await storedValues(manifest)).toEqual(records);
    expect((await tableOf(manifest)).rows).toEqual(records.map((record) => record.replace('{}', '{"t":null}')));
  });

  it('keeps short numbers of every scale as they were written, alone and among text', async () => {
    const numbers = ['0', '-0', '-0.00', '0.50', '-0.0001', '0.00001', '-4294967297', '999999999999999', '12.5'];
    const records = numbers.map((n, index) => `{"n":${n},"mixed":${index === 0 ? '"a"' : n}}`);
    const { manifest } = await captured(sourceOf(records));
    expect(await storedValues(manifest)).toEqual(records);
    const { types, rows } = await tableOf(manifest);
    expect(types).toEqual({ n: 'DECIMAL(38,5)', mixed: 'JSON' });
    expect(rows.map((row) => row.split('"mixed":')[1])).toEqual(['"a"', ...numbers.slice(1)].map((n) => `${n}}`));
    expect(rows.map((row) => JSON.parse(row).n + 0)).toEqual(numbers.map((n) => Number(n) + 0));
  });

  const wide = (count, value) =>
    JSON.stringify(Object.fromEntries(Array.from({ length: count }, (_, n) => [`k${n}`, value])));

  it.each([
    ['BIGINT', ['1', '-9223372036854775808', '9223372036854775807', 'null']],
    ['HUGEINT', ['1', '9223372036854775808']],
    ['DECIMAL(18,3)', ['1', '19.99', '0.125']],
    ['DECIMAL(38,17)', ['0.30000000000000004']],
    ['DECIMAL(38,19)', ['1e2', '0.1234567890123456789']],
    ['DOUBLE', ['1.5e300', '2']],
    ['BOOLEAN', ['true', 'false']],
    ['VARCHAR', ['"007"', '"2026-01-01"', '"null"']],
    ['VARCHAR', ['null']],
    ['JSON', ['1', '"1"', 'true', '[1.10]']],
    ['JSON', ['1'.repeat(39), '1e400']],
    ['BIGINT[]', ['[]', '[9007199254740993,null]']],
    ['STRUCT("a" BIGINT, "b" VARCHAR)', ['{"a":1}', '{"b":"x"}', 'null']],
    ['STRUCT("p" DECIMAL(38,2))[]', ['[{"p":12345678901234567890.12}]']],
    ['JSON', ['[1.10,"a"]']],
    ['JSON', ['[{"a":1,"a":2}]']],
    ['STRUCT("$base64" VARCHAR)', ['{"$base64":"not bytes"}']],
    ['MAP(VARCHAR, BIGINT)', [wide(300, 1)]],
    ['MAP(VARCHAR, BIGINT)[]', ['[{"a":1,"A":2,"":3}]']],
    ['JSON', [`${'['.repeat(400)}0.1234567890123456789${']'.repeat(400)}`]],
  ])('is %s for case %#, and holds every value', async (type, values) => {
    const records = values.map((value) => `{"v":${value}}`);
    const { types, rows } = await tableOfRecords(records);
    expect(types).toEqual({ v: type });
    expect(rows.map((row) => meaning(row, 'sql'))).toEqual(records.map((record) => meaning(record, 'sql')));
  });

  it('keeps half a surrogate pair as JSON spells it', async () => {
    expect((await tableOfRecords([String.raw`{"v":"\ud800"}`])).rows).toEqual([String.raw`{"v":"\"\\ud800\""}`]);
  });

  it('is one for all spellings of a name, unless a record has two of them', async () => {
    expect((await tableOfRecords(['{"id":1}', '{"ID":2}'])).rows).toEqual(['{"id":1}', '{"id":2}']);
    const both = await tableOfRecords(['{"id":1,"ID":2,"o":{"a":3,"A":4}}']);
    expect(both.rows).toEqual(['{"id":1,"ID_1":2,"o":{"a":3,"A_1":4}}']);
  });

  it('is ROWVAL for values that are not objects', async () => {
    const mixed = await tableOfRecords(['{"a":1}', '[1]', '2'], { decoders: AS_JSON });
    expect(mixed.rows).toEqual(['{"a":1,"ROWVAL":null}', '{"a":null,"ROWVAL":[1]}', '{"a":null,"ROWVAL":2}']);
    expect((await tableOfRecords(['plain words'])).rows).toEqual(['{"ROWVAL":"plain words"}']);
    const opening = { wanted: { names: ['rowval'], allFields: false } };
    const decoders = { ...AS_JSON, value: { kind: 'hex' } };
    expect(await tableOfRecords([{ value: hex('fbff') }], { decoders, opening, keep: false })).toEqual({
      types: { ROWVAL: 'BLOB' },
      rows: ['{"ROWVAL":{"$base64":"+/8="}}'],
    });
  });

  it('is ROWREST for the fields past the most that get their own', async () => {
    const record = wide(2002, 1);
    const { manifest } = await captured(sourceOf([record]));
    const { columns } = await openSnapshot(manifest).table(ALL_FIELDS, testSignal());
    expect([columns.length, columns.at(-1).name, await storedValues(manifest)]).toEqual([2001, 'ROWREST', [record]]);
  });

  it("has its schema's type, whatever tombstones lie between", async () => {
    const { double, registry } = await registryForTest();
    const logical = (type, logicalType, more) => ({ type, logicalType, ...more });
    const fields = Object.entries({
      day: logical('int', 'date'),
      at: logical('long', 'timestamp-millis'),
      price: logical('bytes', 'decimal', { precision: 9, scale: 2 }),
      raw: { type: 'array', items: 'bytes' },
      ratio: 'double',
    }).map(([name, type]) => ({ name, type }));
    const { id } = double.register('t-value', { type: 'record', name: 'R', fields });
    const value = framed(id, '02 02 02 64 02 02 ff 00 000000000000f07f');
    const { manifest } = await captured({ ...sourceOf([{ value }, { value: null }], { batchSize: 1 }), registry });
    const { types, rows } = await tableOf(manifest);
    expect(types).toEqual({ day: 'DATE', at: 'TIMESTAMP', price: 'DECIMAL(18,2)', raw: 'BLOB[]', ratio: 'DOUBLE' });
    expect(rows[0]).toBe(
      '{"day":"1970-01-02","at":"1970-01-01T00:00:00.001","price":1.00,"raw":["/w=="],"ratio":"Infinity"}',
    );
  });

  it('holds a value that its JSON Schema does not allow', async () => {
    const { double, registry } = await registryForTest();
    const properties = { n: { type: 'number' }, day: { type: 'string', format: 'date' } };
    const { id } = double.register('t-value', { type: 'object', properties }, { schemaType: 'JSON' });
    const text = '{"n":"many","day":"soon"}';
    const { manifest } = await captured({
      ...sourceOf([{ value: framed(id, Buffer.from(text).toString('hex')) }]),
      registry,
    });
    expect((await tableOf(manifest)).rows).toEqual([text]);
  });

  it("has a CSV file's type and order, and broken lines are listed", async () => {
    const text = 'zip,day,n,N\n01234,2026-03-04,1.50,7\n1,2,3,4,5\n';
    const { types, rows, manifest } = await tableOfFile('t.csv', (path) => writeFileSync(path, text));
    expect(Object.values(types)).toEqual(['VARCHAR', 'DATE', 'DECIMAL(18,2)', 'BIGINT']);
    expect(Object.values(JSON.parse(rows[0]))).toEqual(['01234', '2026-03-04', 1.5, 7]);
    expect(manifest).toMatchObject({
      summary: { undecodable: 1 },
      problems: [{ position: expect.stringContaining('line 3') }],
    });
    const empty = await tableOfFile('t.csv', (path) => writeFileSync(path, 'a,b\n'));
    expect([Object.keys(empty.types), empty.rows]).toEqual([['a', 'b'], []]);
  });

  const TYPED = `SELECT 1::TINYINT AS tiny, 18446744073709551615::UBIGINT AS huge, 0.1::FLOAT AS single,
    'nan'::DOUBLE AS nan, 1234567890123456789.12::DECIMAL(25,2) AS price, DATE '2026-03-04' AS day,
    DATE '12345-01-02' AS far, DATE '0044-03-15 (BC)' AS past, TIME '01:02:03.000004' AS clock,
    TIMESTAMP_NS '2026-03-04 01:02:03.000000004' AS fine, TIMESTAMP '2026-03-04 01:02:03' AS stamp,
    '\\xFF'::BLOB AS raw, NULL::BLOB AS no_raw, {'raw': '\\xFF'::BLOB, 'day': DATE '2026-03-04'} AS holder,
    {'JSON': DATE '2026-03-04'} AS named, MAP {1: [0.30000000000000004::DOUBLE]} AS lookup, '{"a":1.10}'::JSON AS doc,
    [{'d': 1234567890123456789.12, 't': 'a"1', 'b': true}] AS items, INTERVAL 3 DAY AS span,
    '00000000-0000-0000-0000-000000000001'::UUID AS id`;

  async function resultOf(sql) {
    const { columns, batches } = await database.query(sql, { signal: testSignal() });
    const rows = [];
    for await (const batch of batches) rows.push(...batch.map((cells) => ({ cells })));
    return { columns, rowCount: rows.length, batches: [rows], json: jsonLinesWriter(columns)(rows).toString().trim() };
  }

  it("has a Parquet file's type", async () => {
    const signal = testSignal();
    const { types, rows } = await tableOfFile('t.parquet', (path) =>
      database.run(`COPY (${TYPED}) TO '${path}'`, { signal }),
    );
    expect(rows).toEqual([(await resultOf(TYPED)).json]);
    const described = await database.rows(`SELECT column_name, column_type FROM (DESCRIBE ${TYPED})`, { signal });
    const unquoted = (entries) => entries.map(([name, type]) => [name, type.replaceAll('"', '')]);
    const inferred = { holder: 'STRUCT(raw VARCHAR, day DATE)', doc: 'STRUCT(a DECIMAL(18,2))' };
    expect(Object.fromEntries(unquoted(Object.entries(types)))).toEqual({
      ...Object.fromEntries(unquoted(described)),
      ...inferred,
    });
  });

  it('is numbered where a result repeats a name, and is a TIMESTAMP for its times', async () => {
    const columns = [
      { name: 'ROWTIME', type: { kind: 'BIGINT' }, role: 'time' },
      ...Array(2).fill({ name: 'a', type: { kind: 'INT' } }),
    ];
    const result = { columns, rowCount: 1, batches: [[{ cells: [1500, 1, 2] }]] };
    const { rows } = await tableOf(await captureRows(result, tempFolder(), testSignal(), () => {}));
    expect(rows).toEqual(['{"ROWTIME":"1970-01-01T00:00:01.500","a":1,"a_1":2}']);
  });

  it("has a result's values, and its times and bytes", async () => {
    const result = await resultOf(TYPED);
    const { types, rows } = await tableOf(await captureRows(result, tempFolder(), testSignal(), () => {}));
    expect(rows).toEqual([result.json]);
    expect(types).toMatchObject({ nan: 'DOUBLE', day: 'DATE', stamp: 'TIMESTAMP', raw: 'BLOB', no_raw: 'BLOB' });
  });
});

describe('a query', () => {
  it.each([true, false])('reaches nested fields and the columns of the record, with keep %s', async (keep) => {
    const value = '{"payment":{"status":"paid"},"items":[{"n":1234567.5},{"n":0.12345678}],"other":1}';
    const records = [
      { key: 'k', value, timestamp: 1, partition: 2 },
      { key: 'k', value: null, timestamp: 2, partition: 2 },
    ];
    const register = new SnapshotRegister(join(tempFolder(), "it's [a] folder"));
    const rowsOf = async (sql) => (await snapshotQuery('sql', sql, records, { keep, register })).rows;
    expect(await rowsOf('SELECT payment.status, ROWKEY, ROWTIME, ROWPARTITION, ROWOFFSET FROM t ORDER BY 5')).toEqual([
      ['paid', 'k', '1970-01-01T00:00:00.001', 2, 0],
      [null, 'k', '1970-01-01T00:00:00.002', 2, 1],
    ]);
    expect(await rowsOf('SELECT max(item.n * item.n)::BIGINT FROM t, UNNEST(items) u(item)')).toEqual([
      [1524156912056],
    ]);
    await expect(rowsOf('SELECT othr FROM t')).rejects.toMatchObject({ hint: expect.stringContaining('other') });
  });
});

describe('a capture', () => {
  const twoParts = [...Array(CHUNK_ROWS).fill({ value: '{"a":1}' }), { value: '{"a":0.5,"late":true}' }];

  it('takes its types from the last record too', async () => {
    const { manifest } = await captured(sourceOf(twoParts));
    const { select } = await openSnapshot(manifest).table(ALL_FIELDS, testSignal());
    const sql = `SELECT sum(a), max(RIFFLE_ROW) FILTER (late) FROM (${select})`;
    expect(await database.rows(sql, { signal: testSignal() })).toEqual([[CHUNK_ROWS + 0.5, CHUNK_ROWS]]);
  });

  it('keeps tombstones, lists what it cannot decode, and applies filters', async () => {
    const records = ['{"a":1}', '{"a":', { key: 'k', value: null, timestamp: 5 }, '{"a":2}'];
    const { manifest, report } = await captured(sourceOf(records));
    expect(await storedRecords(manifest)).toMatchObject([
      { offset: 0, value: '{"a":1}' },
      { offset: 2, key: '"k"', value: null, timestamp: 5 },
      { offset: 3, value: '{"a":2}' },
    ]);
    expect(report.counts).toMatchObject({ read: 4, matched: 3, undecodable: 1 });
    expect(manifest.problems).toMatchObject([{ position: 't, partition 0, offset 1', value: '{"a":' }]);
    const filters = [{ field: { in: 'value', path: ['a'] }, test: 'above', operand: 1 }];
    expect(await storedValues((await captured(sourceOf(records), { filters })).manifest)).toEqual(['{"a":2}']);
  });

  it('is dated by when its ends were fixed', async () => {
    const report = new RunReport(() => vi.setSystemTime(2000));
    vi.setSystemTime(1000);
    const { manifest } = await captured(sourceOf(['{}']), { report }).finally(() => vi.useRealTimers());
    expect(manifest.summary.takenAt).toBe(1000);
  });

  it('asks before a large read', async () => {
    await expect(captured(sourceOf(['{}', '{}']), { askAboveBytes: 1 })).rejects.toMatchObject({ code: 'LARGE_READ' });
  });

  it('ends at the most records that its query can take', async () => {
    const most = { records: 1, refusal: () => new Error('Too many.') };
    await expect(captured(sourceOf(['{}', '{}']), { opening: { most } })).rejects.toThrow('Too many.');
  });

  it('says why it cannot use its folder', async () => {
    const folder = join(tempFolder(), 'a file');
    writeFileSync(folder, '');
    await expect(captured(sourceOf(['{}']), { folder })).rejects.toMatchObject({ code: 'FILE' });
  });

  it('leaves no file when it is cancelled', async () => {
    const folder = tempFolder();
    const cancel = new AbortController();
    const report = new RunReport(() => readdirSync(folder).length > 0 && cancel.abort());
    await expect(captured(sourceOf(twoParts), { folder, report, signal: cancel.signal })).rejects.toThrow('abort');
    expect(readdirSync(folder)).toEqual([]);
  });

  it('says so, and leaves no file, when the disk is full or the limit is passed', async () => {
    const folder = tempFolder();
    vi.mocked(writeFileSync).mockImplementationOnce(() => {
      throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC', errno: -28 });
    });
    await expect(captured(sourceOf(['{}']), { folder })).rejects.toMatchObject({
      message: expect.stringMatching(/write a snapshot.*no space left/),
      hint: 'Free some space on that disk.',
    });
    const limit = vi.spyOn(LIMITS.snapshotSize, 'max', 'get').mockReturnValue(1);
    const tooLarge = captured(sourceOf(['{}']), { folder }).finally(() => limit.mockRestore());
    await expect(tooLarge).rejects.toThrow('past the limit on snapshot size');
    expect(readdirSync(folder)).toEqual([]);
  });

  it('is all that a sweep leaves in its folder', async () => {
    const { manifest: replaced } = await captured(sourceOf(['{"a":1}']));
    const { manifest } = await captured(sourceOf(['{"a":2}']), { folder: replaced.folder });
    await sweep(manifest);
    expect(readdirSync(manifest.folder)).toEqual(manifest.parts.map(({ path }) => basename(path)));
  });
});

it.each([
  [
    'alike at both ends',
    ['', 'a', 'aa', 'aaa', 'aba', 'aaaa', 'aaaaa', 'headAtail', 'headBtail', 'head1234_tail', 'head1234-tail'],
  ],
  ['that one spells as another is', ['a\\n', 'a\n', 'a\\\\n']],
])('tells apart repeated texts %s', async (_, texts) => {
  const records = [...texts, ...texts].map((text) => JSON.stringify({ text }));
  expect((await tableOfRecords(records)).rows).toEqual(records);
});
