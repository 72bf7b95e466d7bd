import { createServer } from 'node:net';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { RiffleError } from '../../../shared/errors.ts';
import { fuzzing } from '../../../shared/testing/fuzz.ts';
import { describeClassicGroupsRequest, describeConsumerGroupsRequest } from '../admin/protocol/group-requests.ts';
import { commitRequest, fetchCommitsRequest } from '../admin/protocol/offset-requests.ts';
import { createTopicRequest, deleteTopicRequest, describeConfigsRequest } from '../admin/protocol/topic-requests.ts';
import { anyEdits, edited } from '../testing/edits.ts';
import { batch } from '../testing/log-builder.ts';
import { listen } from '../testing/proxy.ts';
import recorded from '../testing/recorded-replies.json' with { type: 'json' };
import { BrokerSocket } from './broker-socket.ts';
import { apiVersionsExchange, fetchRequest, listOffsetsRequest, metadataRequest } from './requests.ts';
import { authenticateRequest, handshakeRequest } from './sasl/requests.ts';
import { produceRequest, producerIdRequest } from './write-requests.ts';

const at = (request, version = 99) => request({ offered: { get: () => version } });
const partitions = [0, 1].map((partition) => ({ partition, fetchOffset: 0n, maxBytes: 1000 }));
const fetch = fetchRequest({ topic: 'fuzzed', topicId: recorded.topicId, partitions, maxBytes: 1000, maxWaitTime: 0 });

/** Each has its reply in the recording, as Apache Kafka 4.2.1 gave it. */
const EXCHANGES = {
  ApiVersions: apiVersionsExchange(),
  CreateTopics: at(createTopicRequest({ topic: 'fuzzed', partitions: 2, configs: [] })),
  'Metadata v4': at(metadataRequest(['fuzzed']), 4),
  Metadata: at(metadataRequest(['fuzzed'])),
  InitProducerId: at(producerIdRequest()),
  Produce: at(produceRequest('fuzzed', [{ partition: 0, bytes: batch(0n, [{ value: 'a' }]) }])),
  ListOffsets: at(listOffsetsRequest('fuzzed', [0, 1], -1, 'committed')),
  'Fetch v4': at(fetch, 4),
  'Fetch v11': at(fetch, 11),
  Fetch: at(fetch),
  OffsetCommit: at(commitRequest('fuzzers', [{ topic: 'fuzzed', partition: 0, to: '1' }])),
  OffsetFetch: at(fetchCommitsRequest(['fuzzers'])),
  DescribeGroups: at(describeClassicGroupsRequest(['fuzzers'])),
  ConsumerGroupDescribe: at(describeConsumerGroupsRequest(['fuzzers'])),
  DescribeConfigs: at(describeConfigsRequest('fuzzed')),
  DeleteTopics: at(deleteTopicRequest('fuzzed')),
};

const replyTo = (name: string) => Buffer.from(recorded.replies[name], 'base64');
const whole = (value: unknown) => inspect(value, { depth: null, maxArrayLength: null, breakLength: Infinity });

/** Gives nothing if the reply is refused. What it gives is no larger than the bytes can account for. */
async function decoded({ decode }, bytes: Buffer) {
  try {
    const reply = await decode(bytes);
    expect(whole(reply).length).toBeLessThan(200 + bytes.length * 40);
    return reply;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}

describe.each(Object.entries(EXCHANGES))('a reply to %s', (name, exchange) => {
  const reply = replyTo(name);

  it('is refused if it is cut anywhere, or followed by more', async () => {
    expect(await decoded(exchange, reply)).toBeDefined();
    for (let end = 0; end < reply.length; end++)
      expect(await decoded(exchange, reply.subarray(0, end))).toBeUndefined();
    expect(await decoded(exchange, Buffer.concat([reply, Buffer.alloc(1)]))).toBeUndefined();
  });

  it('is refused or stays small, however it is damaged', async () => {
    await fc.assert(
      fc.asyncProperty(anyEdits, async (edits) => void (await decoded(exchange, edited(reply, edits)))),
      fuzzing(150),
    );
  });
});

it.each([
  ['a count of 2^31 strings that each step back', handshakeRequest('PLAIN'), '00007ffffffffffe'],
  ['a challenge longer than its reply', authenticateRequest(''), '0000ffff0000000961'],
  ['2^32 tagged fields', metadataRequest([]), 'ffffffff0f'],
])('refuses %s', async (_, request, hex) => {
  const exchange = at(request);
  await expect(exchange.decode(Buffer.from(hex, 'hex'))).rejects.toThrow(RangeError);
});

it('ends a request with its reply or an error that names the broker, whatever frame answers it', async () => {
  let answer: Buffer;
  const frame = (correlation: number, name: string) => {
    const bytes = Buffer.concat([Buffer.alloc(8), replyTo(name)]);
    bytes.writeInt32BE(bytes.length - 4);
    bytes.writeInt32BE(correlation, 4);
    return bytes;
  };
  const double = await listen(
    createServer({ noDelay: true }, (socket) => {
      socket.once('data', () => socket.once('data', () => socket.end(answer)).write(frame(0, 'ApiVersions')));
    }),
  );
  const { signal } = new AbortController();
  const honest = frame(1, 'Fetch');
  const inHeader = (edits) => edits.map((edit) => ({ ...edit, at: edit.at % 12 }));

  async function ask(bytes: Buffer) {
    answer = bytes;
    const socket = new BrokerSocket({ address: { host: '127.0.0.1', port: double.port }, serverName: '' });
    try {
      await socket.connect(signal);
      await socket.greet(signal);
      return await socket.send(EXCHANGES.Fetch, signal);
    } finally {
      socket.close();
    }
  }

  expect((await ask(honest)).partitions).toHaveLength(2);
  await fc.assert(
    fc.asyncProperty(fc.oneof(anyEdits, anyEdits.map(inHeader)), async (edits) => {
      const bytes = edited(honest, edits);
      const outcome = await ask(bytes).catch((error) => error);
      if (outcome instanceof Error) {
        expect(outcome).toBeInstanceOf(RiffleError);
        expect(outcome.message).toContain(double.address);
      } else {
        expect(bytes.readInt32BE(4)).toBe(1);
        expect(outcome).toEqual(await EXCHANGES.Fetch.decode(bytes.subarray(8, 4 + bytes.readInt32BE(0))));
      }
    }),
    fuzzing(100),
  );
});
