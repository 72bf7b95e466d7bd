import fc from 'fast-check';
import { expect, it } from 'vitest';
import { RiffleError } from '../../../shared/errors.ts';
import { fuzzing } from '../../../shared/testing/fuzz.ts';
import { NONE_PAUSED } from '../../sources/source.ts';
import { notKafka } from '../client/failures.ts';
import { Writer } from '../client/wire.ts';
import { anyEdits, edited } from '../testing/edits.ts';
import { batch, GZIP } from '../testing/log-builder.ts';
import { FETCH } from '../testing/proxy.ts';
import { recordsOf } from '../testing/reading.ts';
import { Bandwidth } from './bandwidth.ts';
import { KafkaRead } from './kafka-read.ts';
import { TopicClient } from './topic-client.ts';

const END = 6n;
const BROKER = { nodeId: 1, address: { host: 'double.invalid', port: 9092 } };
const VALUES = [0, 1].flatMap((partition) => [0, 1, 2, 3, 4, 5].map((offset) => `${partition}@${offset}`));
const THROTTLE_BYTES = 4;
/** How far a partition's high watermark lies before its first batch. */
const END_BEFORE_BATCHES = 24;

/** A Fetch v4 reply with all of both partitions, and where its batches' offsets lie. */
function wholeLog() {
  const batches = (partition: number) =>
    [0, 2, 4].map((first) => {
      const records = [first, first + 1].map((offset) => ({ value: `${partition}@${offset}` }));
      return batch(BigInt(first), records, first === 2 ? GZIP : {});
    });
  const writer = new Writer(false).writeInt32(0).count(1).string('t');
  writer.structs([0, 1], (partition) => {
    writer.writeInt32(partition).writeInt16(0).writeInt64(END).writeInt64(END).count(0);
    writer.writeBytes(Buffer.concat(batches(partition)));
  });
  const reply = writer.buffer;
  return { reply, offsetsAt: [0, 1].flatMap(batches).map((each) => reply.indexOf(each)) };
}

/** Reads from a double of a cluster, which gives `first` in answer to the first fetch and `later` to the others. */
async function readThrough(first: Buffer, later: Buffer) {
  const replies = [first];
  const cluster = {
    answering: true,
    pin() {},
    describe: async () => ({ leaders: new Map([0, 1].map((partition) => [partition, BROKER])) }),
    async send(_, request) {
      const exchange = request({ offered: { get: () => 4 } });
      if (exchange.request.apiKey !== FETCH) throw notKafka(BROKER.address);
      const asked = (await exchange.request.encode()).buffer;
      const reply = replies.pop() ?? onlyAsked(later, asked);
      return exchange.decode(reply).catch(() => Promise.reject(notKafka(BROKER.address)));
    },
  };
  const ending = new AbortController();
  const context = { name: 't', cluster, bandwidth: new Bandwidth(), patienceMillis: 60_000, signal: ending.signal };
  const spans = [0, 1].map((partition) => ({ partition, start: 0n, end: END }));
  const read = new KafkaRead(await TopicClient.open(context), { spans });
  const records = [];
  try {
    for (let batches = await read.poll(NONE_PAUSED); batches; batches = await read.poll(NONE_PAUSED))
      records.push(...batches.flatMap(recordsOf));
    return { records };
  } catch (error) {
    return { records, error };
  } finally {
    ending.abort();
  }
}

/** Leaves out of `reply` the partition that `request` does not name. Both partitions take the same room. */
function onlyAsked(reply: Buffer, request: Buffer) {
  const [countAt, partitionsAt] = [24, 15];
  if (request.readInt32BE(countAt) === 2) return reply;
  const size = (reply.length - partitionsAt) / 2;
  const start = partitionsAt + size * request.readInt32BE(countAt + 4);
  const half = Buffer.concat([reply.subarray(0, partitionsAt), reply.subarray(start, start + size)]);
  half.writeInt32BE(1, partitionsAt - 4);
  return half;
}

it('delivers every record once and unaltered after a damaged reply, or fails with a clear error', async () => {
  const { reply, offsetsAt } = wholeLog();
  const outcomes = { whole: 0, failed: 0 };

  async function check(edits) {
    const damaged = edited(reply, edits).fill(0, 0, THROTTLE_BYTES);
    // No checksum covers a batch's offset, and one that lies within what the reply gives as the log passes for compaction.
    const offsetOf = (bytes: Buffer, at: number) => (at + 8 <= bytes.length ? bytes.readBigInt64BE(at) : END);
    const endOf = (index) => offsetOf(damaged, offsetsAt[index - (index % 3)] - END_BEFORE_BATCHES);
    const isPlausible = (at, index) =>
      offsetOf(damaged, at) !== offsetOf(reply, at) && (offsetOf(damaged, at) <= endOf(index) || endOf(index) === -1n);
    if (offsetsAt.some(isPlausible)) return;

    const { records, error } = await readThrough(damaged, reply);
    for (const { partition, offset, value } of records) expect(value).toBe(`${partition}@${offset}`);
    const values = records.map(({ value }) => value).sort();
    if (error) expect(error).toBeInstanceOf(RiffleError);
    expect(values).toEqual(error ? [...new Set(values)] : VALUES);
    outcomes[error ? 'failed' : 'whole']++;
  }

  // A negative end of the log, and then a last batch far beyond the true one.
  const overwrite = (at, byte) => ({ at, patch: Buffer.from([byte]), kind: 'write' });
  await check([overwrite(offsetsAt[3] - END_BEFORE_BATCHES, 0x80), overwrite(offsetsAt[5], 1)]);

  // Many at a time, as each waits before it asks again.
  const many = fc.array(anyEdits, { minLength: 1, maxLength: 200, size: 'max' });
  await fc.assert(
    fc.asyncProperty(many, async (cases) => void (await Promise.all(cases.map(check)))),
    fuzzing(8),
  );
  expect(Math.min(outcomes.whole, outcomes.failed)).toBeGreaterThan(20);
});
