import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { sourceNameOf } from '../../../shared/fluent/source-name.ts';
import { compile, ksqlOf, refusalOf, run } from './testing/fluent.ts';

const BOOK =
  'interface Book { id: Key<int>; title: string; price?: decimal<15, 4>; weight: number | null; readonly rank: long; readonly rowTime: bigint }\n';
const COLUMNS = 'title STRING, price DECIMAL(15, 4), weight DOUBLE, rank BIGINT )';

describe('statements', () => {
  it.each([
    [
      "createOrReplaceStream<Book>({ topic: 'shelf', partitions: 1, replicas: 1 })",
      `CREATE OR REPLACE STREAM Books ( id INT KEY, ${COLUMNS} WITH (KAFKA_TOPIC='shelf', PARTITIONS=1, REPLICAS=1, VALUE_FORMAT='JSON');`,
    ],
    [
      "createTable<Book>('stock', { ifNotExists: true, format: 'AVRO' })",
      `CREATE TABLE IF NOT EXISTS stock ( id INT PRIMARY KEY, ${COLUMNS} WITH (KAFKA_TOPIC='stock', FORMAT='AVRO');`,
    ],
    [
      "createOrReplaceTable<Tally>({ key: 'word', source: true, windowType: 'TUMBLING', windowSize: hours(1) }); interface Tally { word: string }",
      "CREATE OR REPLACE SOURCE TABLE Tallies ( word STRING PRIMARY KEY ) WITH (KAFKA_TOPIC='Tallies', WINDOW_TYPE='TUMBLING', WINDOW_SIZE='1 HOUR', VALUE_FORMAT='JSON');",
    ],
    [
      `type Kind = 'a' | 'b'; interface Base { at: Date } interface Box extends Base { kind: Kind; tags: string[]; sizes: Record<string, Array<int>>; lid: { size: double; 'is on': boolean }; trace: Header<'id'> }
      createStream<Box>()`,
      "CREATE STREAM Boxes ( `AT` TIMESTAMP, kind STRING, tags ARRAY<STRING>, sizes MAP<STRING, ARRAY<INT>>, lid STRUCT<`SIZE` DOUBLE, `is on` BOOLEAN>, trace BYTES HEADER('id') ) WITH (KAFKA_TOPIC='Boxes', VALUE_FORMAT='JSON');",
    ],
    [
      "createStream('placed', { topic: 'orders', timestamp: 'ts' })",
      "CREATE STREAM placed WITH (KAFKA_TOPIC='orders', TIMESTAMP='ts');",
    ],
    [
      "createOrReplaceTable('sums').as(from<Book>().groupBy(b => b.title).select(g => ({ title: g.key, n: g.count() })))",
      'CREATE OR REPLACE TABLE sums AS SELECT title, COUNT(*) AS n FROM Books GROUP BY title EMIT CHANGES;',
    ],
    [
      'insertInto<Book>({ id: 1, title: "It\'s", price: 98_765_432_109.8760, weight: 3.1e-4, rank: 9, rowTime: 5 })',
      "INSERT INTO Books (id, title, price, weight) VALUES (1, 'It''s', 98765432109.8760, 3.1e-4);",
    ],
    ["insertInto('a', [{ n: 1 }, { n: -2 }])", 'INSERT INTO a (n) VALUES (1); INSERT INTO a (n) VALUES (-2);'],
    [
      'interface Bag { counts: Record<string, int>; lid: { w: int } } insertInto<Bag>({ counts: { pen: 1 }, lid: { w: 2 } })',
      "INSERT INTO Bags (counts, lid) VALUES (MAP('pen' := 1), STRUCT(w := 2));",
    ],
    [
      "from('a').insertInto<Book>({ queryId: 'q' })",
      "INSERT INTO Books WITH (QUERY_ID='q') SELECT * FROM a EMIT CHANGES;",
    ],
    [
      "dropStream<Book>({ ifExists: true, deleteTopic: true }); dropTable('b')",
      'DROP STREAM IF EXISTS Books DELETE TOPIC; DROP TABLE b;',
    ],
    ["describe<Book>(); explain(pull('a'))", 'DESCRIBE Books; EXPLAIN SELECT * FROM a;'],
    ["set('auto.offset.reset', 'latest')", "SET 'auto.offset.reset' = 'latest';"],
    [
      "pull('Person'); pull('example.movies'); pull('a`; DROP'); pull(exact('Odd'))",
      'SELECT * FROM Person; SELECT * FROM `example.movies`; SELECT * FROM `a``; DROP`; SELECT * FROM `Odd`;',
    ],
  ])('%s', (text, ksql) => {
    expect(ksqlOf(BOOK + text)).toBe(ksql);
  });

  it('names a source by the plural of its interface', () => {
    const names = ['Tweet', 'Person', 'SalesPerson', 'Lead_Actor', 'MyMovies', 'Status'];
    expect(names.map(sourceNameOf)).toEqual(['Tweets', 'People', 'SalesPeople', 'Lead_Actors', 'MyMovies', 'Statuses']);
  });

  it('reads back what it inserts, with every digit', async () => {
    const written = [];
    const declared = `${BOOK}createTable<Book>({ topic: 't', keyFormat: 'JSON' });`;
    await run(`${declared} insertInto<Book>({ id: 1, title: "It's", price: 98765432109.8765, rank: 9 })`, [], {
      written,
    });
    const records = written.map(({ key, value }) => ({ key: Buffer.from(key), value: Buffer.from(value) }));
    expect((await run(`${declared} pull<Book>()`, records)).rows).toEqual([
      [1, "It's", '#98765432109.8765', null, null],
    ]);
  });

  it('quotes the names that a server keeps in lower case, and follows their types', () => {
    const columns = [
      { name: 'userId', type: { kind: 'STRING' } },
      { name: 'TAGS', type: { kind: 'ARRAY', element: { kind: 'STRING' } } },
      { name: 'SEATS', type: { kind: 'MAP', key: { kind: 'INT' }, value: { kind: 'STRING' } } },
    ];
    const text = "pull('myLog').where(t => t.userId.length > t.tags.length).select(t => t.seats[1])";
    expect(ksqlOf(text, { sources: [{ name: 'myLog', columns }] })).toBe(
      'SELECT seats[1] FROM `myLog` WHERE LEN(`userId`) > ARRAY_LENGTH(tags);',
    );
  });

  it('keeps no declaration that would take an array for a text', async () => {
    const text = "createStream('s').as(from('t').select(t => ({ n: t.a.length }))); from('s')";
    expect((await run(text, ['{"a":"xyz"}'])).rows).toEqual([[3]]);
    await expect(run(text, ['{"a":[1]}'])).rejects.toMatchObject({ code: 'TYPE_CONFLICT' });
  });

  it.each([
    ['createStream<Boook>()', 'no type named Boook', 'Boook'],
    ['interface A { n: int } createTable<A>()', 'needs a key', 'A'],
    ['interface A { next: A } createStream<A>()', 'contains itself', 'A'],
    ['interface A { n: string | int } createStream<A>()', 'a union of different types', 'string | int'],
    ['interface A { n: any } createStream<A>()', 'the type any', 'any'],
    ['interface A { n: decimal } createStream<A>()', 'number of digits', 'decimal'],
    ['insertInto<Book>({ titel: 1 })', 'Book has no field "titel"', 'titel'],
    ['from<Book>().select(b => b.titel)', 'Book has no field "titel"', 'titel'],
    ["createTable('x').as(from<Book>().partitionBy(b => b.title))", 'makes a stream', 'b.title'],
    ['from()', 'needs the name', 'from()'],
  ])('refuses %s', (text, message, place) => {
    expect(refusalOf(BOOK + text)).toMatchObject({ message: expect.stringContaining(message), at: place });
  });

  it("compiles the manual's examples to the ksql that it shows", () => {
    const manual = readFileSync(new URL('../../../docs/fluent.md', import.meta.url), 'utf8');
    const examples = [...manual.matchAll(/```ts\r?\n(.*?)```\s*(?:```sql\r?\n(.*?)```)?/gs)];
    expect(examples.length).toBeGreaterThan(3);
    for (const [, text, ksql] of examples) {
      if (ksql) expect(ksqlOf(text)).toBe(ksql.trim().replace(/\s*\n\s*/g, ' '));
      else expect(compile(text)).not.toEqual([]);
    }
  });
});
