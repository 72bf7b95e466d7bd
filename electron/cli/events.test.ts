import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startKurrentDouble } from '../../e2e/doubles/kurrent.ts';
import { NEVER, newEvent, newLink } from '../events/testing/events.ts';
import { fileOption, jsonRows, riffleQuery, startRiffle } from './testing/riffle.ts';

const STREAM = 'заказ-a/b #1';

async function setUp(options) {
  const double = await startKurrentDouble(options);
  onTestFinished(double.stop);
  const append = (stream, ...events) => double.store.append(stream, events, 'any', NEVER);
  const placed = newEvent('Placed', '{\n  "id": 9007199254740993\n}', '{"by":"web"}');
  await append(STREAM, placed, { ...newEvent('Scanned'), isJson: false, data: Buffer.from([0, 255]) });
  return { double, append, placed, kurrent: ['--kurrent', double.connectionString] };
}

describe('riffle read --kurrent', () => {
  it('prints events exactly, over TLS, with links resolved and dead ones marked', async () => {
    const { append, placed, kurrent } = await setUp({ secure: true });
    await append('links', newLink(`0@${STREAM}`), newLink(`1@${STREAM}`), newLink('3@gone'));
    const { status, stdout } = await startRiffle('read', ...kurrent, 'links').ended;
    expect(stdout.split('\n')[0].replace(/"timestamp":\d{13}/, '"timestamp":1')).toBe(
      `{"stream":"${STREAM}","revision":0,"type":"Placed","id":"${placed.id}","timestamp":1,` +
        '"data":{"id":9007199254740993},"metadata":{"by":"web"},"position":9007199254739991,' +
        '"valueFormat":"json","metadataFormat":"json","link":{"stream":"links","revision":0}}',
    );
    expect(jsonRows(stdout).slice(1)).toMatchObject([
      { type: 'Scanned', data: { $base64: 'AP8=' }, metadata: null, valueFormat: 'bytes' },
      { stream: 'links', revision: 2, data: '3@gone', deadLink: true },
    ]);
    expect(status).toBe(0);
  });

  it('searches $all, and follows it across a restart with no gap and no repeat', async () => {
    const { double, append, kurrent } = await setUp();
    const following = startRiffle('read', ...kurrent, '--follow', '--contains', 'web', '$all');
    await vi.waitUntil(() => double.subscriptions === 1, { timeout: 20_000 });
    await double.stop();
    await append('cart-1', newEvent('Opened', '{"via":"w\\u0065b"}'), newEvent('Closed'), newEvent('Last', '"web"'));
    await double.restart();
    await following.prints('Last');
    following.child.kill('SIGINT');
    const { status, stdout } = await following.ended;
    expect([status, jsonRows(stdout).map(({ type }) => type)]).toEqual([0, ['Placed', 'Opened', 'Last']]);
  });

  it('names a missing stream, and what is wrong with a connection string without its password', async () => {
    const { kurrent } = await setUp();
    const [missing, mistyped] = await Promise.all([
      startRiffle('read', ...kurrent, 'order-9').ended,
      startRiffle('read', '--kurrent', 'https://admin:hunter2@127.0.0.1', 'order-9').ended,
    ]);
    expect(missing).toMatchObject({ status: 1, stderr: expect.stringContaining('no stream named "order-9"') });
    expect(mistyped).toMatchObject({ status: 1, stderr: expect.stringContaining('kurrentdb://') });
    expect(mistyped.stderr).not.toContain('hunter2');
  });
});

describe('riffle query', () => {
  it('joins a category with a table from another source', async () => {
    const { kurrent } = await setUp();
    const { stdout, status } = await riffleQuery(
      ...kurrent,
      ...fileOption('shops', ['{"channel":"web","city":"Oslo"}']),
      '--current-state',
      `CREATE TABLE s (channel STRING PRIMARY KEY, city STRING) WITH (KAFKA_TOPIC='shops');
       SELECT e.id AS id, city FROM \`$ce-заказ\` e JOIN s ON e.ROWMETADATA->\`by\` = s.channel;`,
    );
    expect([status, stdout]).toEqual([0, '{"ID":9007199254740993,"CITY":"Oslo"}\n']);
  });
});
