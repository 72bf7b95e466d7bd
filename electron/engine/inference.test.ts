import { describe, expect, it } from 'vitest';
import { query, rowsOf } from './testing/query.ts';

const FIRST_RECORD_IS_THE_SAMPLE = { batchSize: 1 };

describe.each([
  ['a sample of one record', FIRST_RECORD_IS_THE_SAMPLE],
  ['a sample of every record', {}],
])('with %s', (_, delivery) => {
  const run = (text, records, options = {}) => query(text, records, { ...delivery, ...options });

  it('adds a late field to SELECT *', async () => {
    const result = await run('SELECT * FROM t', ['{"a":1}', '{"junk":1', '{"b":null,"a":2}']);
    expect(result.names).toEqual(['a', 'b']);
    expect(result.rows.map(([a, b]) => [a, b])).toEqual([
      [1, undefined],
      [2, null],
    ]);
  });

  it('can query a late field, even one named nearly as another', async () => {
    const result = await run('SELECT total2 + 1 FROM t WHERE total2 > 0', ['{"total":1}', '{"total2":2.5}'], {
      piped: true,
    });
    expect(result).toMatchObject({ rows: [[3.5]], notices: [] });
  });

  it('reads JSON records that follow one which is not', async () => {
    expect(await run('SELECT * FROM t', ['oops', '{"a":1}'])).toMatchObject({
      names: ['a'],
      rows: [[1]],
      counts: { undecodable: 1 },
    });
  });

  it('makes all the rows, past a LIMIT too, once a doubted field turns up', async () => {
    const result = await run('SELECT total, totl FROM t LIMIT 1', ['{"total":1}', '{"totl":2}'], { piped: true });
    expect(result.rows).toEqual([[1, undefined]]);
  });

  it('widens a column that is passed through, in place', async () => {
    const result = await run('SELECT v FROM t', ['{"v":1}', '{"v":1.10}', '{"v":"1"}', '{"v":[1, 2]}'], {
      piped: true,
    });
    expect(result).toMatchObject({ rows: [[1], ['#1.10'], ['1'], ['#[1,2]']], types: ['JSON'], restarts: 0 });
  });

  it('sums whole numbers and fractions exactly, without a restart', async () => {
    const result = await run('SELECT SUM(v), MAX(v) FROM t', ['{"v":9007199254740993}', '{"v":0.1}', '{"v":0.2}']);
    expect(result).toMatchObject({ rows: [['#9007199254740993.3', '#9007199254740993']], restarts: 0 });
    expect(result.types[0]).toBe('DECIMAL');
  });

  it.each([
    ['SELECT v / 2 FROM t', ['{"v":5}', '{"v":0.5}'], [[2.5], [0.25]]],
    ['SELECT v / 2 FROM t', ['{"v":5}', '{"v":1.0}'], [[2.5], [0.5]]],
    ['SELECT SUM(v) / COUNT(*) FROM t', ['{"v":5}', '{"v":0.5}'], [[2.75]]],
    ['SELECT v / 2 FROM t GROUP BY v', ['{"v":5}', '{"v":0.5}'], [[0.25], [2.5]]],
    ['SELECT SUM(v) / COUNT(*), SUM(v) FROM t', ['{"v":5}', '{"v":0.5}'], [[2.75, 5.5]]],
    ['SELECT v * 2 / 4 FROM t GROUP BY v * 2', ['{"v":1}', '{"v":2.5}'], [[0.5], [1.25]]],
    ['SELECT v / 2 FROM t WHERE k = 1', ['{"k":1,"v":5}', '{"k":2,"v":0.5}'], [[2]]],
    ['SELECT MAX(v) FROM t WHERE k = 1', ['{"k":1,"v":"y"}', '{"k":2,"v":3}'], [['y']]],
    ['SELECT SUM(CASE WHEN v > 0 THEN 2000000000 END) FROM t', ['{"v":1}', '{"v":1}'], [[4e9]]],
    ['SELECT COUNT(a), COUNT(`a`) FROM t', ['{"a":1}', '{"A":1}'], [[2, 1]]],
    ['SELECT id FROM t', ['{"ID":1}', '{"ID":2,"id":3}'], [[1], [3]]],
    ['SELECT v FROM t WHERE ok AND v > 1', ['{"ok":true,"v":2}', '{"v":"x"}'], [[2]]],
    ['SELECT MAX(v) FROM t', ['{}', '{"v":"a"}', '{"v":"b"}'], [['b']]],
  ])('answers %s alike', async (text, records, rows) => {
    expect((await run(text, records)).rows).toEqual(rows);
  });

  it('stops at a value that it cannot compute with, and names a declaration that works', async () => {
    const records = ['{"k":"a","o":{"v":1.5}}', '{"k":"a","o":{"v":"2"}}', '{"k":"a","o":{"v":"n/a"}}'];
    const text = 'SELECT k, SUM(o->v) FROM t GROUP BY k;';
    const error = await run(text, records).catch((thrown) => thrown);
    expect(error.message).toBe('At t, partition 0, offset 1, o->v is "2", where the query needs a number.');
    const fixed = await run(error.hint.slice(error.hint.indexOf('CREATE')) + text, records);
    expect(fixed).toMatchObject({ rows: [['a', '#3.5']], counts: { undecodable: 1 } });
  });

  it('proposes a declaration that keeps every column and digit', async () => {
    const records = ['{"p":12345678901234567.25,"tags":["a"]}', '{"p":"?","tags":["a"]}'];
    const text = "SELECT * FROM t WHERE p > 0 AND tags[1] = 'a';";
    const { hint } = await run(text, records).catch((thrown) => thrown);
    const fixed = await run(hint.slice(hint.indexOf('CREATE')) + text, records);
    expect(fixed.rows).toEqual([['#12345678901234567.25', '#["a"]']]);
  });

  it.each(['SELECT MAX(v) FROM t', "SELECT v FROM t WHERE v > '1'"])(
    'never orders numbers as text in %s',
    async (text) => {
      await expect(run(text, ['{"v":"a"}', '{"v":10}'])).rejects.toMatchObject({ code: 'TYPE_CONFLICT' });
    },
  );

  it.each([
    "kind = 'a' AND v > 1",
    "v > 1 AND kind = 'a'",
    "(v > 1 AND kind = 'a') OR kind = 'c'",
    "CASE WHEN kind = 'a' THEN v ELSE 0 END > 1",
  ])('has no conflict in a record that %s rejects anyway', async (where) => {
    const result = await run(`SELECT v * 2 FROM t WHERE ${where}`, ['{"kind":"b","v":"x"}', '{"kind":"a","v":2}']);
    expect(result.rows).toEqual([[4]]);
  });

  it('keeps 1 and "1" in different groups, and 1.5 and 1.50 in one', async () => {
    const result = await run('SELECT v, COUNT(*) FROM t GROUP BY v', [
      '{"v":1}',
      '{"v":"1"}',
      '{"v":1.50}',
      '{"v":1.5}',
    ]);
    expect(result.rows).toEqual([
      [1, 1],
      ['#1.50', 2],
      ['1', 1],
    ]);
  });

  it('matches names without regard to case, the exact spelling first', async () => {
    expect((await run('SELECT id FROM t', ['{"id":1,"ID":9}', '{"Id":2}'])).rows).toEqual([[1], [2]]);
    expect((await run('SELECT `id`, `Id` FROM t', ['{"id":1}', '{"Id":2}'])).rows).toEqual([
      [1, undefined],
      [undefined, 2],
    ]);
  });
});

it('stops rather than restart once rows have gone to a pipe', async () => {
  const run = query('SELECT v / 2 FROM t', ['{"v":5}', '{"v":0.5}'], { ...FIRST_RECORD_IS_THE_SAMPLE, piped: true });
  await expect(run).rejects.toMatchObject({
    message: /offset 1, v is 0.5/,
    hint: expect.stringContaining('(v DECIMAL(38, 1))'),
  });
});

it('counts each record once after a restart', async () => {
  const result = await query('SELECT v / 2 FROM t', ['{"v":5}', 'junk', '{"v":0.5}'], FIRST_RECORD_IS_THE_SAMPLE);
  expect(result).toMatchObject({ restarts: 1, counts: { read: 3, matched: 2, undecodable: 1 } });
});

it('says so when no record had a field', async () => {
  expect((await query('SELECT o->colour FROM t', ['{"o":{"a":1}}'])).notices).toEqual([
    'No record read has a field "o->colour".',
  ]);
});

it('refuses a field whose name is nearly that of another', async () => {
  await expect(query('SELECT SUM(totl) FROM t', ['{"total":1}'])).rejects.toMatchObject({
    code: 'UNKNOWN_COLUMN',
    hint: 'Did you mean "total"?',
    span: { start: 11, end: 15 },
  });
});

it('refuses a slip inside an element too', async () => {
  await expect(query('SELECT items[1]->skuu FROM t', ['{"items":[{"sku":1}]}'])).rejects.toMatchObject({
    hint: 'Did you mean "sku"?',
  });
});

it('proposes an ARRAY for a field that is not always one', async () => {
  const [text, records] = ['SELECT ARRAY_LENGTH(tags) FROM t;', ['{"tags":[1]}', '{"tags":"x"}']];
  const { message, hint } = await query(text, records).catch((thrown) => thrown);
  expect(message).toContain('needs an array');
  expect(await rowsOf(hint.slice(hint.indexOf('CREATE')) + text, records)).toEqual([[1]]);
});

it('shows values that are not JSON objects whole, bytes as hex', async () => {
  const result = await query('SELECT * FROM t', ['plain', '', { value: Buffer.from([0xff, 0]) }]);
  expect(result).toMatchObject({ names: ['ROWVAL'], rows: [['plain'], [''], ['#0xff00']], counts: { undecodable: 0 } });
});

it('keeps a tombstone as a row, with its key', async () => {
  const result = await query('SELECT * FROM t', ['{"a":1}', { key: 'gone', value: null }], { origins: true });
  expect(result.rows).toEqual([[1], [undefined]]);
  expect(result.origins[1]).toMatchObject({ key: 'gone', offset: '1', tombstone: true });
});

it('counts and keeps a malformed record, and goes on', async () => {
  const result = await query('SELECT a FROM t', ['{"a":1}', '{"a":2,"b":tru}', '[1]', '{"a":3}']);
  expect(result).toMatchObject({ rows: [[1], [3]], counts: { read: 4, matched: 2, undecodable: 2 } });
  expect(result.problems[0]).toMatchObject({
    position: 't, partition 0, offset 1',
    cause: 'Invalid JSON: unexpected "t" at byte 12.',
    value: '{"a":2,"b":tru}',
  });
});

it('stops at LIMIT, even of 0', async () => {
  expect(await query('SELECT a FROM t LIMIT 1', ['{"a":1}', '{"a":2}'])).toMatchObject({
    rows: [[1]],
    counts: { read: 1 },
  });
  expect(await rowsOf('SELECT a FROM t LIMIT 0', ['{"a":1}'])).toEqual([]);
});

it('spreads only the fields of the records that pass WHERE, and none of a tombstone', async () => {
  const records = [
    { key: 'a', value: '{"n":1.50,"n":2.50,"late":true}' },
    { key: 'b', value: '{"n":7}' },
    { key: 'a', value: null },
  ];
  expect(await rowsOf("SELECT * FROM t WHERE ROWKEY = 'a'", records)).toEqual([
    ['#2.50', true],
    [undefined, undefined],
  ]);
});
