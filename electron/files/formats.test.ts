import { appendFileSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { withDatabase } from '../duckdb/instance.ts';
import { quoteText } from '../duckdb/quoting.ts';
import { NONE_PAUSED } from '../sources/source.ts';
import { recordsIn } from '../sources/testing/records.ts';
import { nameOptionsInHints } from '../system/hints.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { itemRecords } from './json/items.ts';
import { previewFile } from './preview.ts';
import { quietPass } from './records.ts';
import { createFileSource } from './source.ts';
import { readAll, start } from './testing/reading.ts';

const { signal } = new AbortController();

function saved(name, content) {
  const path = join(tempFolder(), name);
  writeFileSync(path, content);
  return path;
}

const csv = (content, settings?) => readAll(saved('t.csv', content), settings);

/** The JSON of a column's values, beside another column so that there is a delimiter to find. */
async function column(cells, settings?, delimiter = ';') {
  const { values } = await csv(
    ['v', ...cells]
      .map((cell) => `x${delimiter}"${cell}"\n`)
      .join('')
      .replace('x', 'k'),
    settings,
  );
  return values.map((value) => value.slice('{"k":"x","v":'.length, -1));
}

describe('a CSV file', () => {
  const CLEAN = 'zip,name,price,day\n01234,"Zoë, ""Z""",1234.50,2026-03-04\n98101,Al,,2026-03-25\n';
  const EUROPEAN = 'zip;name;price;day\r\n01234;"Zoë, ""Z""";1.234,50;04.03.2026\r\n98101;Al;;25.03.2026\r\n';
  const ROWS = [
    '{"zip":"01234","name":"Zoë, \\"Z\\"","price":1234.50,"day":"2026-03-04"}',
    '{"zip":"98101","name":"Al","price":null,"day":"2026-03-25"}',
  ];

  it.each([
    ['clean', CLEAN],
    ['with semicolons, decimal commas and CRLF', EUROPEAN],
    ['with a byte order mark and no last newline', `\ufeff${CLEAN.trim()}`],
    ['with CR alone', CLEAN.replaceAll('\n', '\r')],
    ['as UTF-16 with tabs', Buffer.from(`\ufeff${EUROPEAN.replaceAll(';', '\t')}`, 'utf16le')],
    ['gzipped', gzipSync(CLEAN)],
    ['under a title', `Sales, March\r\n\r\n${EUROPEAN}`],
    ['under a padded title', `Sales,,,\nBy,Ann,,\n,,,\n${CLEAN}`],
    ['under headings for groups of columns', `Who,,Sale,\n${CLEAN}`],
    ['under a line for Excel', `sep=;\r\n${EUROPEAN}`],
    ['with empty rows and columns', CLEAN.replaceAll('\n', ',,\n\n,,,,,\n')],
    ['with a space after each comma', CLEAN.replace(/,(?! )/g, ', ')],
    ['with a space after some commas', CLEAN.replace(/,(?![ "])/g, ', ')],
    ['under a title of several lines', `Report\nBy Ann\nMarch\n${EUROPEAN}`],
    ['with the month first', CLEAN.replace('2026-03-04', '3/4/2026').replace('2026-03-25', '3/25/2026')],
    ['with named months', CLEAN.replace('2026-03-04', '04-Mar-26').replace('2026-03-25', '"March 25, 2026"')],
  ])('has the same rows when saved %s', async (_, content) => {
    const { values, broken, columns } = await csv(content);
    expect([values, broken]).toEqual([ROWS, []]);
    expect(columns.map(({ type }) => type)).toEqual(['VARCHAR', 'VARCHAR', undefined, 'DATE']);
  });

  it.each([
    [
      ['12345678901234567890123', '-0.10'],
      ['12345678901234567890123', '-0.10'],
    ],
    [
      ['1.234', '5,5', '(2,00)'],
      ['1234', '5.5', '-2.00'],
    ],
    [
      ['1,234', '5.5'],
      ['1234', '5.5'],
    ],
    [
      ['TRUE', 'false'],
      ['true', 'false'],
    ],
    [
      ['13/04/2026 1:05 PM', '2026-04-01'],
      ['"2026-04-13T13:05:00"', '"2026-04-01T00:00:00"'],
    ],
    [['2026-04-01 10:00:00.123456789+0530'], ['"2026-04-01T10:00:00.123456789+05:30"']],
  ])('reads %j as %j', async (cells, json) => {
    expect(await column(cells)).toEqual(json);
  });

  it.each([
    ['7', '007'],
    ['+4917012345'],
    ['192.168.100.200'],
    ['1.2.10'],
    ['10:30'],
    ['$5'],
    ['1.5', '2,5'],
    ['2026-02-30'],
  ])('leaves %s as text', async (...cells) => expect(await column(cells)).toEqual(cells.map((cell) => `"${cell}"`)));

  it('is not what a file named as JSON or as a workbook is taken for', async () => {
    expect((await readAll(saved('t.ndjson', '1,2\n3,4\n'))).values).toEqual(['1,2', '3,4']);
    await expect(readAll(saved('t.xlsx', 'PK'))).rejects.toThrow('t.xlsx is a workbook');
  });

  it('needs its encoding named if it is UTF-16 with no mark', async () => {
    const content = Buffer.from(CLEAN, 'utf16le');
    await expect(csv(content)).rejects.toMatchObject({ hint: expect.stringContaining('UTF-16LE') });
    expect((await csv(content, { encoding: 'utf-16le' })).values).toEqual(ROWS);
  });

  it('takes a type from the last row as much as from the first', async () => {
    const { values } = await csv(`n,day\n${'1,03/04/2026\n'.repeat(20_000)}n/a,13/04/2026\n`);
    expect([values[0], values.at(-1)]).toEqual(['{"n":"1","day":"2026-04-03"}', '{"n":"n/a","day":"2026-04-13"}']);
  });

  it.each([
    [
      '03/04/2026',
      '3 April 2026 or 4 March 2026',
      'Date order. Or set the type of v to Text.',
      { dateOrder: 'mdy' },
      '"2026-03-04"',
    ],
    ['1.234', '1.234 or 1234', 'Decimal mark', { decimalMark: ',' }, '1234'],
  ])('asks what %s means', async (cell, readings, option, settings, json) => {
    await expect(column(['', cell])).rejects.toMatchObject({
      message: `t.csv, line 3: "${cell}" in the column v could be ${readings}.`,
      hint: expect.stringContaining(option),
    });
    expect(await column([cell], settings)).toEqual([json]);
  });

  it('names options on the command line', async () => {
    nameOptionsInHints();
    onTestFinished(() => nameOptionsInHints(false));
    await expect(column(['03/04/2026'])).rejects.toMatchObject({
      hint: expect.stringMatching(/--date-order dmy or --date-order mdy.*--column-type "v=text"/),
    });
  });

  it('asks nothing that the delimiter or another column settles', async () => {
    expect(await column(['1.234'], {}, ',')).toEqual(['1.234']);
    expect((await csv('a;b;c;d\n1.234;0,5;03/04/2026;30/04/2026\n')).values).toEqual([
      '{"a":1234,"b":0.5,"c":"2026-04-03","d":"2026-04-30"}',
    ]);
  });

  it('reports each broken line by its number, and reads the rest', async () => {
    const text = 'a,b\n1,"two\nlines"\n2\n3,"open\n4,"x"\n5,y,z\n6,\xe9\n7,"never closed\n8,z\n';
    const { records, broken } = await csv(Buffer.from(text, 'latin1'));
    expect(records.map(({ offset, value }) => `${offset + 1} ${value}`)).toEqual([
      '2 {"a":1,"b":"two\\nlines"}',
      '6 {"a":4,"b":"x"}',
      '10 {"a":8,"b":"z"}',
    ]);
    expect(broken.join('\n')).toMatch(
      /line 4: .*1 field.*\n.*line 5: A quote.*\n.*line 7: .*3 fields.*\n.*line 8: .*Encoding to Windows-1252.*\n.*line 9: A quote/,
    );
  });

  it('keeps any text, wherever the chunks end', async () => {
    const cell = fc.string({ unit: fc.constantFrom('a', 'é', '"', ',', '\n', '\r\n', ' ') }).map((text) => `x${text}`);
    const [rows] = fc.sample(fc.array(fc.tuple(cell, cell), { minLength: 8000, maxLength: 8000 }), {
      seed: 1,
      numRuns: 1,
    });
    const lines = rows.map((row) => row.map((text) => `"${text.replaceAll('"', '""')}"`).join());
    expect((await csv(`a,b\r\n${lines.join('\r\n')}`)).values).toEqual(rows.map(([a, b]) => JSON.stringify({ a, b })));
  });

  it("follows the user's corrections", async () => {
    const content = Buffer.from('x\nId:Sum:Day\n7:\x805:46085\n8:N/A:\n9:many:\n', 'latin1');
    const columnTypes = { id: 'text', SUM: 'number', day: 'date' };
    const settings = { encoding: 'windows-1252', delimiter: ':', headerRow: 2, nullText: 'N/A', keyColumn: 'id' };
    const { records, broken } = await csv(content, { ...settings, columnTypes });
    expect(records).toMatchObject([
      { key: '7', value: '{"Id":"7","Sum":5,"Day":"2026-03-04"}' },
      { key: '8', value: '{"Id":"8","Sum":null,"Day":null}' },
    ]);
    expect(broken).toEqual(['t.csv, line 5: Sum is "many", which cannot be read as a number.']);
    await expect(csv('id,b\n', { columnTypes: { idd: 'text' } })).rejects.toThrow('no column "idd"');
  });

  it('names every column, and says when a header may be a record, or a record totals', async () => {
    expect((await csv('a,n\nx,1\nTotal,1\n')).notices).toEqual([expect.stringContaining('line 3 is read as a record')]);
    expect((await csv(',a,A\n1,2,3\n')).values).toEqual(['{"column1":1,"a":2,"A_2":3}']);
    expect((await csv('1,ann\n2,bo\n')).notices).toEqual([expect.stringContaining('Header row to 0')]);
    expect((await csv('1,ann\n', { headerRow: 0 })).values).toEqual(['{"column1":1,"column2":"ann"}']);
  });

  it('is previewed with what is still open', async () => {
    expect(
      await previewFile({ name: 't', path: saved('t.txt', 'Title\nn;day\n1,50;03/04/2026\n2\n') }, signal),
    ).toMatchObject({
      inferred: { format: 'csv', delimiter: ';', headerRow: 2, decimalMark: ',' },
      columns: [
        { name: 'n', type: 'number' },
        { name: 'day', type: 'text' },
      ],
      rows: [[{ text: '1.50' }, '03/04/2026']],
      ambiguities: [{ setting: 'dateOrder', choices: [{ value: 'dmy' }, { value: 'mdy' }] }],
      problems: [{ position: 't.txt, line 4' }],
    });
  });
});

describe('a JSON array', () => {
  it('gives its items untouched, however its bytes are cut up', async () => {
    const items = ['{"n":1.10,"s":"]},\\"\\\\"}', '9007199254740993', '"é,"', '[{"a":[]},\n2]', 'null'];
    const bytes = Buffer.from(`\ufeff[ ${items.join(' ,\r\n')}]`);
    for (let size = 1; size < 12; size++) {
      async function* chunks() {
        for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
      }
      const batches = [];
      for await (const batch of itemRecords({ input: {}, chunks }).batches(quietPass(signal))) batches.push(batch);
      expect(recordsIn(batches).map(({ value }) => value)).toEqual(items);
    }
  });

  it('reports a broken item and a missing end by their lines', async () => {
    const { values, broken } = await readAll(saved('t.json', '// note\n[{"a":1,\n{"a":2},\n{"a":x},\n{"a":3},'));
    expect(values).toEqual(['{"a":2}', '{"a":3}']);
    expect(broken.join()).toMatch(/line 1: .*line 2: .*line 4: .*line 5: The array is never closed/);
  });

  it('has fields of the types that the user chose', async () => {
    const path = saved('t.json', '[{"Day":"25/03/2026","id":1.10,"n":1e400}]');
    const { values, columns } = await readAll(path, { columnTypes: { day: 'date', id: 'text' } });
    expect(values).toEqual(['{"Day":"2026-03-25","id":"1.10","n":1e400}']);
    expect(columns[0]).toEqual({ name: 'Day', type: 'DATE' });
  });
});

describe('a file of changes', () => {
  const CHANGES = [
    '{"insert":{"id":9007199254740993,"n":1.0}}',
    '{"insert":{"id":9007199254740993,"n":1.0}}',
    '{"insert":{"id":2,"n":null}}',
    '{"delete":{"id":9007199254740992,"n":1}}',
    '{"delete":{"n":1,"id":9007199254740993}}',
    '{"delete":{"id":2}}',
  ];

  it.each([
    ['line', CHANGES.join('\n')],
    ['item', `[${CHANGES.slice(0, 2)}]\n[${CHANGES.slice(2)}]`],
    ['line', CHANGES.map((change, n) => `{"sequence_number":${n},"json_data":[${change}]}\r\n`).join('')],
  ])('is the multiset of rows that remain, by %s', async (unit, content) => {
    expect(await readAll(saved('t.json', content))).toMatchObject({
      values: ['{"id":9007199254740993,"n":1.0}'],
      broken: [`t.json, ${unit} 4: It deletes a row that is not in the table.`],
    });
  });

  it('is a table even if its first line is broken', async () => {
    const { values, broken } = await readAll(
      saved('t.ndjson', ['3,"n":1}}', ...CHANGES.slice(1, 3), CHANGES[5]].join('\n')),
    );
    expect([values, broken]).toEqual([['{"id":9007199254740993,"n":1.0}'], [expect.stringContaining('line 1')]]);
  });

  it('has one row for each key, if it has a key', async () => {
    const changes =
      '{"insert":{"id":1,"a":1}}\n{"insert":{"id":1,"a":2,"b":2}}\n{"update":{"id":1,"b":3}}\n{"insert":{"id":2,"a":1}}\n{"delete":{"id":2}}';
    expect((await readAll(saved('t.json', changes), { keyColumn: 'id' })).values).toEqual(['{"id":1,"a":2,"b":3}']);
  });
});

it('reads each Parquet value exactly, gzipped too', async () => {
  const path = join(tempFolder(), 'a[1].parquet');
  const row = `SELECT 18446744073709551615::UBIGINT AS u, 12345678901234567890.123456789012345670::DECIMAL(38, 18) AS d,
    0.1::FLOAT AS f, TIMESTAMP_NS '2026-03-04 01:02:03.123456789' AS t, {'l': [DATE '2026-03-04', NULL]} AS s`;
  await withDatabase({}, (database) => database.run(`COPY (${row}) TO ${quoteText(path)}`, { signal }));
  const values = [
    '{"u":18446744073709551615,"d":12345678901234567890.123456789012345670,"f":0.1,"t":"2026-03-04T01:02:03.123456789","s":{"l":["2026-03-04",null]}}',
  ];
  expect(await readAll(path)).toMatchObject({ values });
  expect(await readAll(saved('b.gz', gzipSync(readFileSync(path))))).toMatchObject({ values });
  await expect(readAll(saved('c.parquet', 'PAR1, cut'))).rejects.toThrow(/^c.parquet cannot be read as Parquet[^/]*$/);
});

it('refuses a gzip file that is cut short, and a bomb', async () => {
  await expect(readAll(saved('t.gz', gzipSync('{"a":1}\n').subarray(0, -4)))).rejects.toThrow('damaged gzip');
  const bomb = Buffer.concat(Array(100).fill(gzipSync(Buffer.alloc(1 << 20, 'a'))));
  await expect(readAll(saved('t.gz', bomb))).rejects.toThrow('limit on growth in unpacking');
});

describe('following', () => {
  async function follow(content, from = { kind: 'start' }) {
    const path = saved('t.ndjson', content);
    const { read } = await start(path, {}, { from, to: { kind: 'live' } });
    /** The next records, or with `orNone` an end with none. */
    async function next(orNone = false) {
      for (;;) {
        const batches = await read.poll(NONE_PAUSED);
        if (batches.some(({ count, atEnd }) => count > 0 || (orNone && atEnd)))
          return recordsIn(batches).map(({ value }) => value);
      }
    }
    return { path, next };
  }

  it('waits for the rest of a half-written line', async () => {
    const { path, next } = await follow('{"a":1}\n{"a":', { kind: 'end' });
    expect(await next(true)).toEqual([]);
    appendFileSync(path, '2}\n');
    expect(await next()).toEqual(['{"a":2}']);
  });

  it.each([
    ['truncated', (path) => writeFileSync(path, '')],
    ['truncated', (path) => writeFileSync(path, '{"b":1}\n{"b":2}\n')],
    ['replaced', (path) => renameSync(saved('new', '{"a":1}\n'), path)],
  ])('says that the file was %s', async (how, change) => {
    const { path, next } = await follow('{"a":1}\n');
    expect(await next()).toEqual(['{"a":1}']);
    change(path);
    await expect(next()).rejects.toThrow(`t.ndjson was ${how}`);
  });

  it('reads a file that cannot grow once, and says so', async () => {
    expect(await readAll(saved('t.csv', 'a\n1\n'), {}, { to: { kind: 'live' } })).toMatchObject({
      values: ['{"a":1}'],
      notices: [expect.stringContaining('read once')],
    });
  });
});

it('stamps a file anew when it or a setting changes', async () => {
  const path = saved('t.csv', 'a\n');
  const stamp = (settings?) =>
    createFileSource({ kind: 'files', files: [{ name: 't', path, ...settings }] }).stamp('t');
  const stamps = [await stamp(), await stamp(), await stamp({ headerRow: 0 })];
  appendFileSync(path, '1\n');
  expect(new Set([...stamps, await stamp()]).size).toBe(3);
});
