import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { workspacePath, workspaceText } from '../workspace/workspace-file.ts';
import { fileOption, jsonRows, riffleQuery, startRiffle } from './testing/riffle.ts';

it.each([
  ['out', 0, '3 records written to out\n'],
  ['pageviews', 1, 'makes the records of "pageviews" itself'],
  ['a/b', 2, "A topic's name is made of"],
])('needs no --allow-writes on the Sandbox, for the topic %s', async (topic, status, message) => {
  const run = await riffleQuery('--to-topic', topic, 'SELECT order_id FROM orders LIMIT 3;');
  expect(run).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

it.each(['g', 'out'])('writes to no file, for the topic %s', async (topic) => {
  const files = [...fileOption('f', ['{"n":1}']), ...fileOption('g', [])];
  const run = await riffleQuery(...files, '--allow-writes', '--to-topic', topic, 'SELECT n FROM f;');
  expect(run).toMatchObject({ status: 1, stderr: expect.stringMatching(/files cannot be written to/i) });
});

it('fails when a closed pipe cuts its writing short', async () => {
  const { child, ended, prints } = startRiffle(
    'query',
    '--follow',
    '--to-topic',
    'out',
    'SELECT order_id FROM orders;',
  );
  await prints('order_id');
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining('before it had written everything') });
});

it("applies a saved connection's declarations, and no other's", async () => {
  const folder = tempFolder();
  const declare = (connectionId, field) => ({
    connectionId,
    kind: 'STREAM',
    name: 'S',
    text: `CREATE STREAM s (${field} STRING) WITH (KAFKA_TOPIC='orders', VALUE_FORMAT='JSON');`,
  });
  const declarations = [declare('sandbox', 'region'), declare('other', 'status')];
  writeFileSync(workspacePath(folder), workspaceText({ connections: [], tabs: [], declarations }));
  const { stdout } = await riffleQuery(
    '--connection',
    'Sandbox',
    '--user-data-dir',
    folder,
    'SELECT * FROM s LIMIT 1;',
  );
  expect(jsonRows(stdout)).toEqual([{ REGION: expect.any(String) }]);
});
