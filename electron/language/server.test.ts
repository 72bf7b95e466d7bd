import { expect, it, vi } from 'vitest';
import { RiffleError } from '../../shared/errors.ts';
import { complete as completeFluent } from './fluent/service.ts';
import { ServerKnowledge } from './server-knowledge.ts';
import { check, complete, explain } from './service.ts';

const [STRING, BIGINT] = [{ kind: 'STRING' }, { kind: 'BIGINT' }];
const RIDES = {
  name: 'RIDES',
  kind: 'STREAM',
  topic: 'rides',
  valueFormat: 'PROTOBUF',
  fields: [
    { name: 'ID', type: BIGINT, role: 'key' },
    { name: 'driver name', type: STRING },
    { name: 'SIZE', type: BIGINT },
    { name: 'PLACE', type: { kind: 'STRUCT', fields: [{ name: 'zone', type: STRING }] } },
  ],
};
const TOTALS = {
  name: 'Totals',
  kind: 'TABLE',
  topic: 'totals',
  windowType: 'TUMBLING',
  fields: [{ name: 'DRIVER', type: STRING, role: 'key' }],
};

function setUp(read = vi.fn(async () => ({ sources: [RIDES, TOTALS], topics: [{ name: 'rides' }] }))) {
  return { read, context: { saved: [], mayConnect: true, knowledge: new ServerKnowledge(read, () => {}) } };
}

/** `|` marks the cursor. */
const place = (marked) => ({ text: marked.replace('|', ''), position: marked.indexOf('|'), explicit: true });

async function underlined(text) {
  const { context } = setUp();
  await context.knowledge.learn();
  return (await check(text, context)).map(({ severity, span }) => [severity, text.slice(span.start, span.end)]);
}

it.each([
  ['SELECT * FROM |', ['RIDES', '`Totals`']],
  ['SELECT place->| FROM rides', ['`zone`']],
  ['SELECT r.| FROM rides r', ['ID', '`driver name`', '`SIZE`', 'PLACE', 'ROWTIME', 'ROWPARTITION', 'ROWOFFSET']],
  ['SELECT t.| FROM `Totals` t', expect.arrayContaining(['DRIVER', 'WINDOWSTART'])],
  ["CREATE STREAM s WITH (KAFKA_TOPIC='|')", ['rides']],
  [
    "CREATE STREAM s (a INT) WITH (KAFKA_TOPIC='t', FORMAT='AVRO', VALUE_SCHEMA_ID=1); SELECT s.| FROM s",
    expect.arrayContaining(['A']),
  ],
])("completes %s from the server's schemas", async (marked, expected) => {
  const { options } = await complete(place(marked), setUp().context);
  expect(options.map(({ label, insert }) => insert ?? label)).toEqual(expected);
});

it('explains a column and a source', async () => {
  const { context } = setUp();
  expect(await explain(place('SELECT my_udf(|id) FROM rides'), context)).toMatchObject({ column: { type: 'BIGINT' } });
  expect(await explain(place('SELECT * FROM |rides'), context)).toMatchObject({ title: 'Stream on the topic rides' });
});

it.each([
  'TERMINATE ALL;',
  "CREATE SOURCE CONNECTOR c WITH ('connector.class'='x'); SELECT * FROM made_by_it;",
  'SELECT my_udf(id), rowkey FROM rides EMIT CHANGES;',
  'SELECT rowid FROM rides;',
  'SELECT ABS(place) FROM rides;',
  'DROP STREAM rides DELETE TOPIC;',
  "CREATE STREAM s (k INT KEY) WITH (KAFKA_TOPIC='t', VALUE_FORMAT='AVRO'); SELECT inferred FROM s;",
  'CREATE STREAM s AS SELECT id, my_udf(id) AS x FROM rides; SELECT x FROM s;',
  'ALTER STREAM rides ADD COLUMN tip INT; SELECT tip FROM rides;',
])('underlines nothing in %s', async (text) => {
  expect(await underlined(text)).toEqual([]);
});

it('warns of a name that the server does not have', async () => {
  expect(await underlined('SELECT * FROM ride; SELECT idd FROM rides; SELECT * FROM totals;')).toEqual([
    ['warning', 'ride'],
    ['warning', 'idd'],
    ['warning', 'totals'],
  ]);
});

it('asks nothing of the server for a tab that is merely open, and then doubts no name', async () => {
  const { read, context } = setUp();
  expect(await check('SELECT x FROM y;', { ...context, mayConnect: false })).toEqual([]);
  expect(read).not.toHaveBeenCalled();
});

it('does not repeat a refused sign-in', async ({ onTestFinished }) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { read, context } = setUp(vi.fn().mockRejectedValue(new RiffleError('AUTHENTICATION', 'Refused.')));
  await context.knowledge.learn();
  vi.advanceTimersByTime(3_600_000);
  await context.knowledge.learn();
  expect(read).toHaveBeenCalledOnce();
});

it('offers Fluent only the pseudocolumns that a server has', async () => {
  const { options } = await completeFluent(place("from('rides').where(r => r.|"), setUp().context);
  const labels = options.filter(({ kind }) => kind === 'pseudocolumn').map(({ label }) => label);
  expect(labels).toEqual(['rowTime', 'rowPartition', 'rowOffset']);
});
