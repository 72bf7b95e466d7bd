import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { DEFAULT_GROUP_SETTINGS } from '../../shared/subscription-groups.ts';
import { MemoryEventStore } from '../events/memory/memory-store.ts';
import { SubscriptionTrace } from './subscription-trace.ts';
import { startCollectorDouble } from './testing/collector-double.ts';
import { traceIdsOf, withTraceIds } from './trace-ids.ts';
import { Tracing } from './tracing.ts';

const ids = { traceId: 'a'.repeat(32), spanId: 'b'.repeat(16) };
const members = `"$traceId":"${ids.traceId}","$spanId":"${ids.spanId}"`;
const everything = { filter: '', errorsOnly: false };

function event(metadata = '', rest = {}) {
  const data = Buffer.from('{"card":"4111-private"}');
  return { id: randomUUID(), type: 'Paid', isJson: true, data, metadata: Buffer.from(metadata), ...rest };
}

async function setUp() {
  const folder = await mkdtemp(join(tmpdir(), 'riffle-tracing-'));
  const collector = await startCollectorDouble();
  const ending = new AbortController();
  onTestFinished(async () => {
    ending.abort();
    vi.unstubAllEnvs();
    await Promise.all([rm(folder, { recursive: true }), collector.stop()]);
  });
  const open = async () => {
    const tracing = await Tracing.open(folder, () => {});
    const store = tracing.trace(new MemoryEventStore(), 'local');
    const append = (events = [event()], expected = 'any') => store.append('order-1', events, expected, ending.signal);
    return { tracing, store, append };
  };
  return { folder, collector, open, signal: ending.signal };
}

it.each([
  ['', `{${members}}`],
  [' { }\r\n', ` {${members} }\r\n`],
  ['{\n "n": 9007199254740993, "é": 1.50\n}', `{\n "n": 9007199254740993, "é": 1.50,${members}\n}`],
  ['{"a":{"$traceId":1}}', `{"a":{"$traceId":1},${members}}`],
  ['{"$spanId" : null, "\\u0024traceId":"x" }', `{"$spanId" : "${ids.spanId}", "\\u0024traceId":"${ids.traceId}" }`],
])('adds trace ids to %j and changes nothing else', (metadata, expected) => {
  expect(String(withTraceIds(Buffer.from(metadata), ids))).toBe(expected);
});

it.each([`{${members}`, `[{${members}}]`, `{${members.replace(/a{32}/, '0'.repeat(32))}}`, '{"$traceId":"private"}'])(
  'takes no parent from %s',
  (metadata) => expect(traceIdsOf(Buffer.from(metadata))).toBeUndefined(),
);

it("exports an append and its receipts as one trace, without the event's content", async () => {
  const { open, collector, signal } = await setUp();
  const { tracing, store, append } = await open();
  await tracing.exportTo(collector.address);
  await append([event('{"user":"private"}', { addTraceIds: true }), event('{"user":"private"}')]);
  const received = [];
  for await (const message of store.subscribe({ stream: 'order-1', from: 'start', resolveLinks: false }, signal)) {
    if (message.kind === 'caughtUp') break;
    received.push(...(message.events ?? []));
  }
  const name = { stream: 'order-1', group: 'billing' };
  await store.groups.create(name, { ...DEFAULT_GROUP_SETTINGS, startFrom: 'start' }, undefined, signal);
  for await (const _ of (await store.groups.consume(name, 10, signal)).deliveries) break;
  await tracing.flush();

  const [appended, ...others] = collector.spans();
  const { traceId, spanId } = appended;
  const common = { 'db.system': 'kurrentdb', 'db.kurrentdb.stream': 'order-1', 'db.kurrentdb.event.type': 'Paid' };
  expect(appended).toMatchObject({ name: 'streams.append', attributes: common });
  expect(received.map(({ event }) => String(Buffer.from(event.metadata)))).toEqual([
    `{"user":"private","$traceId":"${traceId}","$spanId":"${spanId}"}`,
    '{"user":"private"}',
  ]);
  const child = (subscription) => ({
    name: 'streams.subscribe',
    parentSpanId: spanId,
    attributes: { ...common, 'db.kurrentdb.subscription.id': subscription },
  });
  expect(others.filter((span) => span.traceId === traceId)).toMatchObject([
    child(expect.any(String)),
    child('order-1::billing'),
  ]);
  expect(collector.requests).toMatchObject([{ path: '/v1/traces', body: expect.not.stringContaining('private') }]);
  expect(tracing.list({ ...everything, filter: `${traceId} BILLING` }).matched).toBe(1);
});

it('exports only while the user has set an address, whatever the environment says', async () => {
  const { open, collector } = await setUp();
  vi.stubEnv('OTEL_EXPORTER_OTLP_ENDPOINT', collector.address);
  vi.stubEnv('OTEL_EXPORTER_OTLP_HEADERS', 'x-key=ambient');
  vi.stubEnv('OTEL_RESOURCE_ATTRIBUTES', 'team=ambient');
  vi.stubEnv('OTEL_TRACES_SAMPLER', 'always_off');
  const first = await open();
  await first.append();
  await expect(first.tracing.exportTo('localhost:4318')).rejects.toThrow('not a web address');
  await expect(first.tracing.exportTo(collector.address.replace('//', '//me:pw@'))).rejects.toThrow('password');
  await first.tracing.exportTo(collector.address);
  await first.tracing.flush();
  expect(collector.requests).toEqual([]);

  const { tracing, append } = await open();
  await append();
  await tracing.flush();
  await append();
  await tracing.exportTo('');
  await tracing.flush();
  expect(collector.spans()).toHaveLength(1);
  expect(JSON.stringify(collector.requests)).not.toContain('ambient');
  expect((await open()).tracing.list(everything).export.address).toBe('');
});

it('shows why an export failed, and counts what was lost', async () => {
  const { open, collector, folder } = await setUp();
  await writeFile(join(folder, 'tracing.json'), '{');
  const { tracing, append } = await open();
  expect(tracing.list(everything).export.error.message).toContain('could not be read');
  await tracing.exportTo(collector.address);
  const statusAfter = async (reply) => {
    Object.assign(collector.reply, reply);
    await append();
    await tracing.flush();
    const { exported, lost, error } = tracing.list(everything).export;
    return [exported, lost, error?.message];
  };
  expect(await statusAfter({ status: 503 })).toEqual([0, 1, expect.stringContaining('HTTP 503')]);
  const partial = { status: 200, body: '{"partialSuccess":{"rejectedSpans":"1"}}' };
  expect(await statusAfter(partial)).toEqual([0, 2, expect.stringContaining('rejected 1 span')]);
  expect(await statusAfter({ body: '' })).toEqual([1, 2, undefined]);
});

it('bounds the spans of a fast subscription, counts the rest, and keeps an error in the list', async () => {
  const { tracing, append } = await (await setUp()).open();
  await append([event()], 7n);
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const report = vi.fn((operations) => tracing.spans.subscribed(operations));
  const trace = new SubscriptionTrace({ connectionId: 'local', stream: '$all' }, report);
  const batch = Array(1000).fill({ event: { ...event(), stream: 's', revision: 0n } });
  for (let batches = 0; batches < 6000; batches++) {
    trace.received(batch);
    vi.advanceTimersByTime(10);
  }
  trace.ended();
  expect(report).toHaveBeenCalledTimes(61);
  expect(tracing.list(everything)).toMatchObject({ matched: 1002, untraced: 6_000_000 - 60 * 20 });
  expect(tracing.list({ filter: '', errorsOnly: true }).spans).toMatchObject([
    { name: 'streams.append', error: 'A conflict: the stream does not exist.' },
  ]);
});
