import { describe, expect, it } from 'vitest';
import { at, query, rowsOf } from './testing/query.ts';

const ORDERS = [at(1, { item: 'a', price: 1.5 }), at(2, { item: 'b', price: 2 }), at(3, { item: 'a', price: 3 })];
const TOTALS = 'CREATE TABLE totals AS SELECT item, SUM(price) AS total FROM t GROUP BY item;';

describe('declarations', () => {
  const declare = async (text, declarations = []) =>
    (await query(text, ORDERS, { request: { declarations } })).declarations;

  it('are handed to the workspace, and hold in a later run', async () => {
    const saved = await declare(`CREATE TYPE money AS DECIMAL(5, 2); ${TOTALS}`);
    expect(saved.map(({ kind, name }) => [kind, name])).toEqual([
      ['TYPE', 'MONEY'],
      ['TABLE', 'TOTALS'],
    ]);
    const request = { declarations: saved.map(({ text }) => text) };
    const result = await query("SELECT CAST(total AS money) FROM totals WHERE item = 'a'", ORDERS, { request });
    expect(result).toMatchObject({ rows: [['#4.50']], declarations: undefined });
  });

  it('are replaced by a script that makes them again, and what rests on them follows', async () => {
    const declarations = [
      'CREATE STREAM dear AS SELECT * FROM t WHERE price > 1;',
      'CREATE STREAM items AS SELECT item FROM dear;',
    ];
    const text = 'CREATE STREAM dear AS SELECT * FROM t WHERE price > 2; SELECT * FROM items;';
    expect(await rowsOf(text, ORDERS, { request: { declarations } })).toEqual([['a']]);
  });

  it('hold an INSERT once, however often it is run', async () => {
    const text = 'INSERT INTO d SELECT * FROM t; SELECT COUNT(*) FROM d;';
    const declarations = (await declare(text, ['CREATE STREAM d AS SELECT * FROM t;'])).map((each) => each.text);
    expect(await query(text, ORDERS, { request: { declarations } })).toMatchObject({
      rows: [[6]],
      declarations: undefined,
    });
  });

  it('outlive a DROP that is not run, and keep an ALTER that comes before', async () => {
    const text =
      'DROP TABLE totals; CREATE STREAM t (item STRING); ALTER STREAM t ADD COLUMN price DOUBLE; SELECT * FROM t;';
    const request = { declarations: [TOTALS], span: { start: text.indexOf('SELECT'), end: text.length } };
    const result = await query(text, ORDERS, { request });
    expect(result.names).toEqual(['ITEM', 'PRICE']);
    expect(result.declarations.map(({ name }) => name)).toEqual(['TOTALS', 'T']);
  });

  it('keep a type that one of them uses', async () => {
    const both = ['CREATE TYPE money AS DOUBLE;', 'CREATE STREAM t (price ARRAY<money>);'];
    await expect(declare('DROP TYPE money;', both)).rejects.toThrow('T uses MONEY.');
  });

  it('do not hide a real topic that a derived stream names', async () => {
    const text = "CREATE STREAM d WITH (KAFKA_TOPIC='t') AS SELECT * FROM t WHERE price > 2; SELECT COUNT(*) FROM t;";
    expect(await rowsOf(text, ORDERS)).toEqual([[3]]);
  });

  it('can be dropped, unless another reads them', async () => {
    const both = [TOTALS, 'CREATE TABLE large AS SELECT * FROM totals WHERE total > 3;'];
    await expect(declare('DROP TABLE totals;', both)).rejects.toThrow('LARGE reads from TOTALS.');
    expect(await declare('DROP TABLE large; DROP TABLE totals;', both)).toEqual([]);
  });

  it("name themselves when they are at fault, as they have no place in the user's text", async () => {
    const declarations = ["CREATE STREAM s WITH (KAFKA_TOPIC='gone');"];
    const error = await query('SELECT * FROM s', ORDERS, { request: { declarations } }).catch((thrown) => thrown);
    expect(error).toMatchObject({
      message: expect.stringMatching(/saved declaration of S.*no topic named "gone"/),
      span: undefined,
    });
  });

  it.each([
    'CREATE STREAM a AS SELECT * FROM a;',
    "CREATE STREAM s WITH (KAFKA_TOPIC='t'); CREATE STREAM a WITH (KAFKA_TOPIC='t') AS SELECT * FROM s;",
    'CREATE STREAM a AS SELECT * FROM t; INSERT INTO a SELECT * FROM a;',
  ])('cannot rest on themselves: %s', async (text) => {
    await expect(declare(text)).rejects.toThrow(/itself/);
  });
});

it('passes values through a derived stream as they were written, late fields too', async () => {
  const text = 'CREATE STREAM s AS SELECT *, id + 1 AS next FROM t; SELECT * FROM s;';
  const result = await query(text, ['{"id":9007199254740993,"p":1.10}', '{"id":1,"late":null}'], { batchSize: 1 });
  expect(result.names).toEqual(['NEXT', 'id', 'p', 'late']);
  expect(result.rows[0].slice(0, 3)).toEqual(['#9007199254740994', '#9007199254740993', '#1.10']);
  expect(result.rows[1]).toEqual([2, 1, undefined, null]);
});

it('keeps a numeric group key a number, and widens through a derived table', async () => {
  const text = 'CREATE TABLE s AS SELECT k, SUM(v) AS total FROM t GROUP BY k; SELECT k, total / 2 FROM s;';
  expect(await rowsOf(text, ['{"k":7,"v":5}', '{"k":8,"v":0.5}'])).toEqual([
    [7, 2.5],
    [8, 0.25],
  ]);
});

it('merges the streams that INSERT adds to a derived one by time', async () => {
  const other = [{ ...at(2, { n: 2 }), topic: 'u' }];
  const text = 'CREATE STREAM s AS SELECT n FROM t; INSERT INTO s SELECT n FROM u; SELECT n FROM s;';
  expect(await rowsOf(text, [at(1, { n: 1 }), at(3, { n: 3 }), ...other])).toEqual([[1], [2], [3]]);
});

it('takes variables as values, never as SQL', async () => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is ksql's own syntax
  const text = "DEFINE wanted = 'b'' OR ''1''=''1'; SELECT item FROM t WHERE item = '${wanted}';";
  expect(await rowsOf(text, ORDERS)).toEqual([]);
});

it('lists, describes and explains', async () => {
  expect((await rowsOf(`${TOTALS} SHOW TABLES;`, ORDERS))[0].slice(0, 2)).toEqual(['TOTALS', null]);
  expect(await rowsOf('DESCRIBE t;', ORDERS)).toEqual([
    ['item', 'STRING', 'INFERRED'],
    ['price', 'DECIMAL', 'INFERRED'],
  ]);
  const steps = await rowsOf(`${TOTALS} EXPLAIN SELECT * FROM totals WHERE total > 3;`, ORDERS);
  expect(steps.map(([, operator, , after]) => [operator, after])).toEqual([
    ['Read stream', null],
    ['Aggregate', '1'],
    ['Read table', '2'],
    ['Filter', '3'],
    ['Select', '4'],
  ]);
});

it('counts rows in and out of each step', async () => {
  const { plan } = await query('SELECT item, COUNT(*) FROM t WHERE price > 1.5 GROUP BY item', [...ORDERS, 'junk']);
  expect(plan.map(({ rowsIn, rowsOut }) => [rowsIn, rowsOut])).toEqual([
    [4, 3],
    [3, 2],
    [2, 2],
  ]);
});

it('blames the group, not the last record, for a failure after grouping', async () => {
  const { problems } = await query('SELECT item, 1 / (COUNT(*) - 2) FROM t GROUP BY item', ORDERS, {
    updates: 'final',
  });
  expect(problems).toMatchObject([{ kind: 'failed', position: 'the group (a)', value: null }]);
});

it('writes nothing without a writer', async () => {
  await expect(query("INSERT INTO t (item) VALUES ('c');", ORDERS)).rejects.toMatchObject({ code: 'WRITES_OFF' });
});

describe.each([1, 1000])('a derived table gives the direct answer, in batches of %i', (batchSize) => {
  it.each([
    ['CREATE TABLE d AS SELECT k, SUM(v) x FROM t GROUP BY k; SELECT x / 2 FROM d;', [[60.5]]],
    [
      'CREATE STREAM t (k INT, v DECIMAL(4, 2)); CREATE TABLE d AS SELECT k, SUM(v) x FROM t GROUP BY k; SELECT x FROM d;',
      [['#121.00']],
    ],
    ['CREATE TABLE d AS SELECT COUNT(*) n FROM t; SELECT n FROM d;', [[2]]],
    [
      'CREATE TABLE d AS SELECT k, COUNT(*) n FROM t GROUP BY k; SELECT n, COUNT(*) FROM d GROUP BY n;',
      [
        [1, 0],
        [2, 1],
      ],
    ],
    [
      "CREATE TABLE d AS SELECT k, STRUCT(n := COUNT(*), at := CAST('2024-01-01' AS DATE)) s FROM t GROUP BY k; SELECT s FROM d;",
      [['#{"N":2,"AT":"2024-01-01"}']],
    ],
  ])('%s', async (text, rows) => {
    expect(await rowsOf(text, ['{"k":1,"v":60.5}', '{"k":1,"v":60.5}'], { batchSize })).toEqual(rows);
  });
});

it('gives the chosen time field to every stream that has it', async () => {
  const records = [at(0, { k: 1, ts: 5000 }), { ...at(9e9, { k: 1, ts: 5000 }), topic: 'u' }];
  const request = { timeField: 'ts' };
  expect(await rowsOf('SELECT t.k FROM t JOIN u WITHIN 1 SECOND ON t.k = u.k', records, { request })).toEqual([[1]]);
  const derived =
    'CREATE TABLE d AS SELECT k, COUNT(*) n FROM t WINDOW TUMBLING (SIZE 1 SECOND) GROUP BY k; SELECT WINDOWSTART FROM d;';
  expect(await rowsOf(derived, records, { request })).toEqual([[5000]]);
});

it('describes a derived sum of sampled fractions as a DECIMAL', async () => {
  expect((await rowsOf(`${TOTALS} DESCRIBE totals;`, ORDERS)).at(-1)).toEqual(['TOTAL', 'DECIMAL', null]);
});

it('heads a cast with its type, though no value fits', async () => {
  expect((await query('SELECT CAST(item AS INT) FROM t', ORDERS)).types).toEqual(['INT']);
});

it('says what will make the topic of a stream that nothing has written to', async () => {
  await expect(query('CREATE STREAM q (a INT) WITH (PARTITIONS=1); SELECT a FROM q;', ORDERS)).rejects.toMatchObject({
    code: 'UNKNOWN_TOPIC',
    hint: 'The first INSERT makes it.',
  });
});
