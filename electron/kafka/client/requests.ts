/// <reference path="./kafkajs.d.ts" />
import type { EncodedRequest } from 'kafkajs/src/network/connection.js';
import Decoder from 'kafkajs/src/protocol/decoder.js';
import Encoder from 'kafkajs/src/protocol/encoder.js';
import protocol from 'kafkajs/src/protocol/requests/index.js';
import type { AbortedTransaction } from '../records/aborted-transactions.ts';
import type { Address } from './address.ts';

/**
 * A request and the decoder of its reply. Error codes are left in the reply: kafkajs's own parsers throw on the first,
 * so that one leaderless partition would spoil the answer for all.
 */
export interface Exchange<Reply> {
  readonly request: EncodedRequest;
  decode(payload: Buffer): Promise<Reply>;
}

/** The versions that Riffle speaks. Before v4, Metadata cannot be told not to create a topic. */
export const APIS = {
  fetch: { key: 1, min: 4, max: 11 },
  listOffsets: { key: 2, min: 2, max: 3 },
  metadata: { key: 3, min: 4, max: 6 },
} as const;

export interface Versions extends Readonly<Record<keyof typeof APIS, number>> {
  /** The broker's highest version of every API that it has, by key. */
  readonly offered: ReadonlyMap<number, number>;
}
export type Request<Reply> = (versions: Versions) => Exchange<Reply>;

/** Shorter than a connection's patience, so that the broker's own account of a delay arrives. */
export const BROKER_TIMEOUT_MILLIS = 10_000;

const ISOLATION_LEVELS = { uncommitted: 0, committed: 1 };
export type Isolation = keyof typeof ISOLATION_LEVELS;

/** The highest version of each API key that the broker takes. */
export function apiVersionsExchange(): Exchange<Map<number, number>> {
  const { request, response } = protocol.requests.ApiVersions.protocol({ version: 0 })();
  return {
    request,
    decode: async (payload) => {
      const { apiVersions } = await response.decode(payload);
      return new Map(apiVersions.map(({ apiKey, maxVersion }) => [apiKey, maxVersion]));
    },
  };
}

export interface PartitionMetadata {
  readonly partitionId: number;
  /** -1 if it has none. */
  readonly leader: number;
  readonly replicas: readonly number[];
  readonly isr: readonly number[];
  /** From v5 on. */
  readonly offlineReplicas?: readonly number[];
}

export interface TopicMetadata {
  readonly name: string;
  readonly errorCode: number;
  readonly internal: boolean;
  readonly partitions: readonly PartitionMetadata[];
}

export interface Metadata {
  readonly clusterId: string | null;
  /** The broker to ask for a new topic. Under KRaft it is any live one. */
  readonly controllerId: number;
  readonly brokers: ReadonlyMap<number, Address>;
  readonly topics: readonly TopicMetadata[];
}

export function metadataRequest(topics: readonly string[] | 'all'): Request<Metadata> {
  return (versions) => {
    const { request, response } = protocol.requests.Metadata.protocol({ version: versions.metadata })({ topics: [] });
    // kafkajs would send "no topics" as "all topics".
    const [names, count] = topics === 'all' ? [[], -1] : [topics, topics.length];
    const allowTopicCreation = false;
    const encode = async (): Promise<Encoder> =>
      new Encoder().writeArray(names, 'string', count).writeBoolean(allowTopicCreation);
    return {
      request: { ...request, encode },
      decode: async (payload) => {
        const { clusterId, controllerId, brokers, topicMetadata } = await response.decode(payload);
        return {
          clusterId,
          controllerId,
          brokers: new Map(brokers.map(({ nodeId, host, port }) => [nodeId, { host: host.toLowerCase(), port }])),
          topics: topicMetadata.map((topic) => ({
            name: topic.topic,
            errorCode: topic.topicErrorCode,
            internal: topic.isInternal,
            partitions: topic.partitionMetadata,
          })),
        };
      },
    };
  };
}

interface ListedOffset {
  readonly topic: string;
  readonly partition: number;
  readonly errorCode: number;
  readonly offset: bigint;
  /** Of the record found by time; otherwise -1. */
  readonly timestamp: number;
}

export function listOffsetsRequest(
  topic: string,
  partitions: readonly number[],
  timestamp: number,
  isolation: Isolation,
): Request<ListedOffset[]> {
  return listTopicsOffsetsRequest(new Map([[topic, partitions]]), timestamp, isolation);
}

export function listTopicsOffsetsRequest(
  partitionsByTopic: ReadonlyMap<string, readonly number[]>,
  timestamp: number,
  isolation: Isolation,
): Request<ListedOffset[]> {
  return (versions) => {
    const { request, response } = protocol.requests.ListOffsets.protocol({ version: versions.listOffsets })({
      isolationLevel: ISOLATION_LEVELS[isolation],
      topics: [...partitionsByTopic].map(([topic, partitions]) => ({
        topic,
        partitions: partitions.map((partition) => ({ partition, timestamp })),
      })),
    });
    return {
      request,
      decode: async (payload) =>
        (await response.decode(payload)).responses.flatMap(({ topic, partitions }) =>
          partitions.map(({ partition, errorCode, offset, timestamp }) => ({
            topic,
            partition,
            errorCode,
            offset: BigInt(offset),
            timestamp: Number(timestamp),
          })),
        ),
    };
  };
}

interface FetchFields {
  readonly topic: string;
  readonly partitions: readonly { partition: number; fetchOffset: bigint; maxBytes: number }[];
  readonly maxBytes: number;
  readonly maxWaitTime: number;
  readonly isolation?: Isolation;
}

export interface FetchedPartition {
  readonly partition: number;
  readonly errorCode: number;
  readonly highWatermark: bigint;
  readonly lastStableOffset: bigint;
  readonly aborted: readonly AbortedTransaction[];
  /** Whole batches as they lie in the log, and perhaps the start of one more. */
  readonly records: Buffer;
}

export interface FetchReply {
  readonly size: number;
  readonly throttleMillis: number;
  readonly errorCode: number;
  readonly partitions: readonly FetchedPartition[];
}

export function fetchRequest(fields: FetchFields): Request<FetchReply> {
  const { topic, partitions, maxBytes, maxWaitTime, isolation = 'committed' } = fields;
  return ({ fetch: version }) => ({
    request: protocol.requests.Fetch.protocol({ version })({
      isolationLevel: ISOLATION_LEVELS[isolation],
      topics: [{ topic, partitions }],
      minBytes: 1,
      maxBytes,
      maxWaitTime,
    }).request,
    decode: async (payload) => decodeFetch(payload, version),
  });
}

function decodeFetch(payload: Buffer, version: number): FetchReply {
  const decoder = new Decoder(payload);
  const throttleMillis = decoder.readInt32();
  const errorCode = version >= 7 ? decoder.readInt16() : 0;
  if (version >= 7) decoder.readInt32(); // session id
  const topics = decoder.readArray(() => {
    decoder.readString(); // topic
    return decoder.readArray(() => decodeFetchedPartition(decoder, version));
  });
  return { size: payload.length, throttleMillis, errorCode, partitions: topics.flat() };
}

function decodeFetchedPartition(decoder: Decoder, version: number): FetchedPartition {
  const partition = decoder.readInt32();
  const errorCode = decoder.readInt16();
  const highWatermark = decoder.readInt64();
  const stable = decoder.readInt64();
  if (version >= 5) decoder.readInt64(); // log start offset
  const aborted = decoder.readArray(() => ({ producerId: decoder.readInt64(), firstOffset: decoder.readInt64() }));
  if (version >= 11) decoder.readInt32(); // preferred read replica
  const records = decoder.readBytes() ?? Buffer.alloc(0);
  // Services without transactions leave the last stable offset at -1.
  const lastStableOffset = stable < 0n ? highWatermark : stable;
  return { partition, errorCode, highWatermark, lastStableOffset, aborted, records };
}
