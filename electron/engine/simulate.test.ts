import { expect, it } from 'vitest';
import { simulate } from './simulate.ts';

const VISITS = "CREATE STREAM visits (page STRING KEY, ms INT) WITH (KAFKA_TOPIC='visits', FORMAT='JSON');";
const visit = (timestamp, page, ms) => ({
  topic: 'visits',
  key: JSON.stringify(page),
  value: JSON.stringify({ ms }),
  timestamp,
});

async function written(statement, inputs) {
  const { outputs } = await simulate([VISITS, statement], inputs);
  return outputs.map(({ key, value, window }) => [key, value, ...(window ? [window.start, window.end] : [])].join(' '));
}

it('deletes a session that grows, and writes the new one', async () => {
  const statement =
    'CREATE TABLE s AS SELECT page, COUNT(*) n FROM visits WINDOW SESSION (10 MILLISECONDS) GROUP BY page;';
  expect(await written(statement, [visit(0, 'a', 1), visit(20, 'a', 1), visit(10, 'a', 1)])).toEqual([
    '"a" {"N":1} 0 0',
    '"a" {"N":1} 20 20',
    '"a" null 0 0',
    '"a" null 20 20',
    '"a" {"N":3} 0 20',
  ]);
});

it("applies a server's default grace period of a day", async () => {
  const statement =
    'CREATE TABLE s AS SELECT page, COUNT(*) n FROM visits WINDOW TUMBLING (SIZE 1 HOUR) GROUP BY page;';
  expect(await written(statement, [visit(86_400_000, 'a', 1), visit(0, 'b', 1)])).toEqual([
    '"a" {"N":1} 86400000 90000000',
  ]);
});

it('cuts a number to fit its declared type, as a server does', async () => {
  expect(await written('CREATE STREAM s AS SELECT * FROM visits;', [visit(0, 'a', 2.9)])).toEqual(['"a" {"MS":2}']);
});

it('moves the key with PARTITION BY', async () => {
  expect(await written('CREATE STREAM s AS SELECT * FROM visits PARTITION BY ms;', [visit(0, 'a', 5)])).toEqual([
    '5 {"PAGE":"a"}',
  ]);
});

it.each([
  ['CREATE STREAM s AS SELECT ms FROM visits;', /must include the key PAGE/],
  ['CREATE TABLE s AS SELECT COUNT(*) FROM visits;', /needs a GROUP BY/],
  ['CREATE STREAM s AS SELECT page, COUNT(*) FROM visits GROUP BY page;', /gives a table/],
  ["CREATE STREAM s AS SELECT page, ARRAY[ms] FROM visits PARTITION BY MAP('a' := 1);", /holds a MAP/],
  ['CREATE STREAM s AS SELECT * FROM nowhere;', /no stream or table named NOWHERE/],
])('refuses %s', async (statement, message) => {
  await expect(written(statement, [])).rejects.toThrow(message);
});
