import { createServer } from 'node:http2';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { original } from '../../shared/events.ts';
import { StreamBrowse } from '../events/browse/stream-browse.ts';
import { createEventSource } from '../events/source/source.ts';
import { NEVER, newEvents, readEvents, testController } from '../events/testing/events.ts';
import { listen } from '../kafka/testing/proxy.ts';
import { faultyProxy, until } from '../network/testing/faulty-proxy.ts';
import { RunReport } from '../results/run-report.ts';
import { clientOf, connected } from './testing/doubles.ts';

const upTo = (count) => Array.from({ length: count }, (_, n) => n);

async function setUp(count) {
  const { double, access } = await connected();
  await double.store.append('a', newEvents(count), 'any', NEVER);
  const proxy = await faultyProxy(double.address);
  return { double, proxy, client: clientOf({ ...access, hosts: proxy.address }) };
}

function start(client, topic, to) {
  const run = { revisions: [], waits: [], missed: undefined, caughtUp: false };
  const listener = { notice() {}, waiting: (why) => run.waits.push(why), missed: (text) => (run.missed = text) };
  const source = createEventSource(async () => client, { isRemote: true });
  const { signal } = testController();
  const reading = async () => {
    const read = await source.readEvents(
      { topic, range: { from: { kind: 'start' }, to: { kind: to } }, listener },
      signal,
    );
    for await (const batch of read.batches()) {
      run.revisions.push(
        ...batch.filter((each) => original(each).stream === 'a').map((each) => Number(original(each).revision)),
      );
      run.caughtUp = read.caughtUp;
    }
  };
  return Object.assign(run, {
    ended: reading().catch((error) => (signal.aborted ? undefined : Promise.reject(error))),
  });
}

describe('a read', () => {
  it.each(['a', '$all'])('of %s gives each event once, though its connections are cut at any byte', async (topic) => {
    const { proxy, client } = await setUp(600);
    // gRPC opens a second connection each time, which it does not use.
    proxy.faults.push(...[9001, 4567, 20_003].flatMap((after) => Array(2).fill({ after, kind: 'cut' })));
    const run = start(client, topic, 'present');
    await run.ended;
    expect([run.revisions, run.missed, proxy.struck]).toEqual([upTo(600), undefined, 3]);
    expect(run.waits[0]).toContain('cut short');
  });

  it('that is live notices a server that hangs, and goes on when it is back', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true, advanceTimeDelta: 2 });
    onTestFinished(() => vi.useRealTimers());
    const { double, proxy, client } = await setUp(3);
    const run = start(client, 'a', 'live');
    await until(() => run.caughtUp);
    await double.store.append('a', newEvents(1), 'any', NEVER);
    await until(() => run.revisions.length === 4);
    proxy.freeze();
    await double.store.append('a', newEvents(2), 'any', NEVER);
    await until(() => vi.advanceTimersByTime(2000) && run.waits.length > 0);
    proxy.thaw();
    await until(() => run.revisions.length >= 6);
    expect([run.revisions, run.missed, run.waits.at(-1)]).toEqual([upTo(6), undefined, undefined]);
  });

  it.each([
    ['a', /4 events of "a" .* from revision 6 to 9/],
    ['$all', /ended its read of \$all before/],
  ])('of %s is incomplete if the server ends it early, as though all were well', async (topic, reason) => {
    const { double, client } = await setUp(10);
    double.misbehave({ kind: 'interrupt', afterEvents: 6, end: 'ok' });
    const run = start(client, topic, 'present');
    await run.ended;
    expect([run.revisions, run.missed]).toEqual([upTo(6), expect.stringMatching(reason)]);
  });
});

it('marks a live read and a live view incomplete when $maxCount overtakes them in an outage', async () => {
  const { double, client } = await setUp(3);
  const run = start(client, 'a', 'live');
  const report = new RunReport();
  const view = new StreamBrowse({ stream: 'a', start: { kind: 'newest' }, live: true }, report);
  onTestFinished(() => view.result.close());
  view.run(client, testController().signal).catch(() => {});
  await until(() => run.caughtUp && report.phase.kind === 'live');
  await double.stop();
  await double.store.append('a', newEvents(5), 'any', NEVER);
  await double.store.append(
    '$$a',
    [{ ...newEvents(1)[0], type: '$metadata', data: Buffer.from('{"$maxCount":2}') }],
    'any',
    NEVER,
  );
  await double.restart();
  await until(() => run.revisions.length === 5 && view.result.rowCount === 5);
  const reason = '3 events of "a" had gone before the read got there: from revision 3 to 5.';
  expect([run.revisions, run.missed, report.incomplete]).toEqual([[0, 1, 2, 6, 7], reason, reason]);
});

it.each([
  ['a message that is no Protobuf', '00 00000003 0aff01'],
  ['a length of 4 GiB', '00 ffffffff 00'],
  ['a compression that nobody asked for', '01 00000002 0a00'],
])('names %s as the cause', async (_, digits) => {
  const server = createServer((request, response) => {
    request.resume();
    response.writeHead(200, { 'content-type': 'application/grpc' }).addTrailers({ 'grpc-status': '0' });
    response.end(Buffer.from(digits.replaceAll(' ', ''), 'hex'));
  });
  const client = clientOf({ kind: 'kurrent', hosts: (await listen(server)).address });
  for (const call of [() => readEvents(client, {}), () => client.groups.list(NEVER)])
    await expect(call()).rejects.toMatchObject({ code: expect.stringMatching(/^(KURRENT|LIMIT|INTERRUPTED)$/) });
});
