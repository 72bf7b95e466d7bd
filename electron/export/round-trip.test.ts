import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cellOfDigits, cellText } from '../../shared/cell.ts';
import { withDatabase } from '../duckdb/instance.ts';
import { quoteText } from '../duckdb/quoting.ts';
import { createFileSource } from '../files/source.ts';
import { cellJson } from '../formats/json-lines.ts';
import { lowerLimit } from '../results/testing/limits.ts';
import { EVERYTHING, readToEnd } from '../sources/testing/records.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { writeExport } from './write-export.ts';

const { signal } = new AbortController();
const column = (name, kind = 'JSON', more = {}) => ({ name, type: { kind }, ...more });
const json = (text) => ({ kind: 'json', text });

async function exported(format, columns, table, folder = tempFolder()) {
  const path = join(folder, `t.${format.kind === 'excel' ? 'csv' : format.kind}`);
  writeFileSync(path, '');
  const snapshot = { columns, rowCount: table.length, batches: [table.map((cells) => ({ cells }))] };
  await writeExport(snapshot, format, path, { signal, onProgress() {} });
  return path;
}

/** Each record's JSON, from the file source with no setting. */
async function readBack(path) {
  const source = createFileSource({ kind: 'files', files: [{ name: 't', path }] });
  const listener = { waiting() {}, notice() {}, broken: ({ cause }) => expect.fail(cause) };
  try {
    const records = await readToEnd(await source.read({ topic: 't', range: EVERYTHING, listener }, signal));
    return records.map(({ value }) => value);
  } finally {
    await source.close();
  }
}

const AWKWARD = [
  ...['', ' ', 'null', 'true', 'FALSE', '12', '007', '-5', '1.50', '1e5', '+49 30 1234', '(2)', '5-', '１２', ' 1'],
  ...['2024-03-01', '1/2/2024', '1 Mar 2024', '2024-03-01 10:00:00', '2024-03-01T10:00:00.120Z', '10:30:00', 'Total'],
  ...['=1+1', "'=1+1", "''@a", '="007"', '-a', "'-5", '\tx', "it's", '0x00ff', '{"a":1}', 'a', 'b', 'NaN', '\\ud800'],
];
const pieces = fc.constantFrom(...'aé😀,;|"\'\\ \t\r\n=1.\0', '\r\n');
const text = fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: pieces }));
const whole = (bits) => fc.bigInt(-(2n ** bits), 2n ** bits - 1n).map((value) => cellOfDigits(String(value)));
const cents = fc.constantFrom('00', '10', '05', '99');
const decimal = fc.tuple(fc.bigInt(-(10n ** 25n), 10n ** 25n), cents).map((parts) => cellOfDigits(parts.join('.')));
const nested = fc
  .tuple(text, decimal)
  .map(([name, number]) => json(`{${JSON.stringify(name)}:[${cellText(number)},null,{}],"n":9007199254740993}`));
const bytes = fc.uint8Array().map((each) => ({ kind: 'bytes', hex: Buffer.from(each).toString('hex') }));
const double = fc.double({ noNaN: true, noDefaultInfinity: true });

const VALUES = { text, other: text, long: whole(63n), longer: whole(140n), decimal, double, nested, bytes };
const TYPED = { ...VALUES, yes: fc.boolean() };
const MIXED = { ...TYPED, mixed: fc.oneof(...Object.values(TYPED)) };

/** `readAs` gives the cell that a written one comes back as. */
function comesBack(format, values, numRuns, readAs = (cell) => cell) {
  const folder = tempFolder();
  const names = ['id', ...Object.keys(values)];
  const columns = names.map((name) => column(name, name === 'double' ? 'DOUBLE' : 'JSON'));
  const row = fc.tuple(fc.nat(), ...Object.values(values).map((value) => fc.option(value)));
  const property = fc.asyncProperty(fc.array(row, { minLength: 1 }), async (table) => {
    const expected = table.map((cells) => `{${cells.map((cell, at) => `"${names[at]}":${cellJson(readAs(cell))}`)}}`);
    expect(await readBack(await exported(format, columns, table, folder))).toEqual(expected);
  });
  return fc.assert(property, { seed: 9, numRuns });
}

const asCsvHasIt = (cell) => (cell?.kind === 'json' || cell?.kind === 'bytes' ? cellText(cell) : cell);

describe('an export that is read back', () => {
  it('has the same values as NDJSON', () => comesBack({ kind: 'ndjson' }, MIXED, 30));

  it('has the same values as Parquet', () => comesBack({ kind: 'parquet' }, MIXED, 8));

  it.each([',', ';', '\t', '|'])('has the same values as CSV with %j, but nested ones and bytes as text', (separator) =>
    comesBack({ kind: 'csv', separator }, TYPED, 40, asCsvHasIt),
  );

  it.each([',', ';'])('has the same values as CSV for Excel with %j', (separator) => {
    const short = fc.tuple(fc.integer(), cents).map((parts) => cellOfDigits(parts.join('.')));
    return comesBack({ kind: 'excel', separator }, { text, short, nested, yes: fc.boolean() }, 40, asCsvHasIt);
  });

  it('has a row that is like the header, a row of empty texts, and names like formulas', async () => {
    const table = [
      ['=a', 'b'],
      ['', ''],
      ['x', null],
    ];
    const path = await exported({ kind: 'csv', separator: ',' }, [column('=a'), column('b')], table);
    expect(await readBack(path)).toEqual(['{"=a":"=a","b":"b"}', '{"=a":"","b":""}', '{"=a":"x","b":null}']);
  });

  it.each([
    ['ndjson', '{"a":1,"a_2":2,"A":3}'],
    ['parquet', '{"a":1,"a_2":2,"A_3":3}'],
  ])('has every column of one name as %s', async (kind, record) => {
    const columns = ['a', 'a', 'A'].map((name) => column(name));
    expect(await readBack(await exported({ kind }, columns, [[1, 2, 3]]))).toEqual([record]);
  });
});

describe('Parquet', () => {
  const digits = { type: { kind: 'DECIMAL', digits: { precision: 10, scale: 2 } } };
  const CASES = [
    [column('', 'INT'), [1, null], 'INTEGER'],
    [column('', 'INT'), [1, 2 ** 31], 'BIGINT'],
    [column('', 'BIGINT'), [cellOfDigits('9223372036854775808'), 1], 'DECIMAL(19,0)'],
    [column('', 'DECIMAL', digits), [cellOfDigits('1.50'), null], 'DECIMAL(10,2)'],
    [column('', 'DECIMAL'), [1.5, 12.25], 'DECIMAL(4,2)', [cellOfDigits('1.50'), 12.25]],
    [column('', 'DECIMAL'), [cellOfDigits('1e400'), 1], 'JSON'],
    [column('', 'DOUBLE'), [Number.NaN, -Infinity], 'DOUBLE'],
    [column('', 'BOOLEAN'), [null, null], 'BOOLEAN'],
    [column('', 'BYTES'), [{ kind: 'bytes', hex: '00ff' }, null], 'BLOB'],
    [column('', 'DATE'), ['2024-02-29', null], 'DATE'],
    [column('', 'DATE'), ['2023-02-29', null], 'VARCHAR'],
    [column('', 'TIME'), ['10:00:00.120', null], 'TIME'],
    [column('', 'TIMESTAMP'), ['2024-02-29T10:00:00.120', null], 'TIMESTAMP'],
    [column('', 'TIMESTAMP'), ['2024-02-29T10:00:00.120000001', null], 'TIMESTAMP_NS'],
    [column('', 'BIGINT', { role: 'time' }), [1, null], 'TIMESTAMP WITH TIME ZONE', ['1970-01-01T00:00:00.001Z', null]],
    [column('', 'STRING'), ['\ud800 😀', 'x'.repeat(2_100_000)], 'VARCHAR', ['\ufffd 😀', 'x'.repeat(2_100_000)]],
  ];

  it('gives each column a type that holds all its values', async () => {
    const tableOf = (valuesOf) => [0, 1].map((row) => CASES.map((each) => valuesOf(each)[row]));
    const columns = CASES.map(([each]) => each);
    const path = await exported(
      { kind: 'parquet', timestamps: true },
      columns,
      tableOf(([, values]) => values),
    );
    await withDatabase({}, async (database) => {
      const all = `FROM read_parquet(${quoteText(path)})`;
      const described = await database.rows(`DESCRIBE ${all}`, { signal });
      expect(described.map(([, type]) => type)).toEqual(CASES.map(([, , type]) => type));
      expect(await database.rows(all, { signal })).toEqual(tableOf(([, values, , read = values]) => read));
    });
  });

  it('can have no rows', async () => {
    expect(await readBack(await exported({ kind: 'parquet' }, [column('a')], []))).toEqual([]);
  });
});

describe('CSV for Excel', () => {
  it('has a byte-order mark, decimal commas and times, and keeps what Excel would alter', async () => {
    const columns = [column('t', 'BIGINT', { role: 'time' }), column('v')];
    const values = [1.5, 0.1 + 0.2, 999_999_999_999_999, cellOfDigits('9007199254740993'), '007', 'SEPT2', '=A1', 'é'];
    const table = values.map((value, at) => [at === 0 ? 120 : at === 1 ? 60_000 : null, value]);
    expect(
      readFileSync(await exported({ kind: 'excel', separator: ';' }, columns, table), 'utf8').split('\r\n'),
    ).toEqual([
      '\ufefft;v',
      '1970-01-01 00:00:00,120;1,5',
      '1970-01-01 00:01:00;0,30000000000000004',
      ';999999999999999',
      ';"=""9007199254740993"""',
      ';"=""007"""',
      ';"=""SEPT2"""',
      ";'=A1",
      ';é',
      '',
    ]);
  });

  it('is refused where Excel would leave rows out', async () => {
    lowerLimit('excelRows', 1);
    await expect(exported({ kind: 'excel', separator: ',' }, [column('v')], [[1], [2]])).rejects.toThrow(
      'rows in Excel',
    );
  });
});
