import { createServer } from 'node:http';
import { expect, it } from 'vitest';
import { NEVER, newEvents } from '../events/testing/events.ts';
import { listen } from '../kafka/testing/proxy.ts';
import { connected } from '../kurrent/testing/doubles.ts';
import { fileOption, jsonRows, riffleQuery, startRiffle } from './testing/riffle.ts';

const incomplete = (reason) => ({
  status: 1,
  stderr: expect.stringMatching(new RegExp(`^incomplete: .*${reason}`, 'm')),
});

it.each([
  ['read', 'a'],
  ['query', 'SELECT ROWREVISION FROM `a`;'],
  ['query', '--lang', 'sql', 'SELECT 1 FROM a'],
])('prints the events that it got, and says that others were missed: %s %s', async (command, ...args) => {
  const { double } = await connected();
  await double.store.append('a', newEvents(10), 'any', NEVER);
  double.misbehave({ kind: 'interrupt', afterEvents: 6, end: 'ok' });
  const outcome = await startRiffle(command, '--kurrent', double.connectionString, ...args).ended;
  expect(outcome).toMatchObject(incomplete('4 events of "a"'));
  expect(jsonRows(outcome.stdout)).toHaveLength(6);
});

it('says so of a record that it could not decode', async () => {
  const outcome = await riffleQuery(...fileOption('t', ['{"n":1}', '{"n":', '{"n":3}']), 'SELECT n FROM t;');
  expect(outcome).toMatchObject({ ...incomplete('1 record could not'), stdout: '{"n":1}\n{"n":3}\n' });
});

it('says so when a download breaks off after rows were printed, each of them whole', async () => {
  const line = JSON.stringify({ s: 'x'.repeat(500) });
  let reply;
  const { address } = await listen(
    createServer((_, response) => {
      reply = response;
      response.write(`${`${line}\n`.repeat(20_000)}{"s":"cu`);
    }),
  );
  const { prints, ended } = startRiffle('query', '--file', `t=http://${address}/t.ndjson`, 'SELECT s FROM t;');
  await prints(line);
  reply.destroy();
  const { stdout, ...outcome } = await ended;
  expect(outcome).toMatchObject(incomplete('ended early'));
  expect(new Set(stdout.split('\n'))).toEqual(new Set([line, '']));
});
